/* The row that names the columns of a log. */
#pragma once

#include "common/craps/log/columns.h"

/* Finds the row that names the dice, if one of the first few does, and starts the body after it. */
bool log_header_find(struct log_cursor start, struct log_columns *table);

/* Moves past the first rows if they are words rather than rolls, and returns how many. If all the
 * rows are like that, none is a title. */
size_t log_header_skip_titles(struct log_cursor *cursor);
