/* Which columns of a log hold its rolls. */
#pragma once

#include "common/craps/log/table.h"

/* Chooses the columns by their headings and by what they hold. False if that is not clear. Without
 * a header, set only `body` first. */
bool log_columns_find(struct log_table *table);

/* Takes the columns that the user chose instead, from 1. With no second, the first holds pairs,
 * totals or one die. */
void log_columns_take(struct log_table *table, const int columns[2], bool totals);
