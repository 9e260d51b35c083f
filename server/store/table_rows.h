/* The rows of tables that outlive their games. */
#pragma once

#include "server/store/batch.h"

enum {
    TABLE_KEEP_DAYS = 30,
    IDLE_TABLES_PER_ADDRESS = 100,
    IDLE_TABLES_IN_MEMORY = 1000, /* for this machine, which on a disk has no limit */
};

struct store;

/* Finds it by its name, in any case. If there is none, its contents stay empty. */
bool store_read_table(struct store *store, struct table_record *table, struct refusal *why);

/* The rest are for this folder. */

/* Also deletes a few that have expired, and those that this one pushes past its opener's limit. */
bool table_rows_write(struct store *store, const struct table_record *table);

/* At start-up: deletes all that have expired, and takes those that were in use as idle from now. */
bool table_rows_adopt(struct store *store, struct refusal *why);
