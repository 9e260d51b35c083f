/* Opens a store, and notices when it has lost moves. */
#include "server/store/store.h"

#include "common/base/memory.h"
#include "server/store/statements.h"
#include "server/store/table_rows.h"

#include <stdlib.h>

static bool read_highest_numbers(struct store *store, struct refusal *why)
{
    sqlite3_stmt *row = statement_bind(store, SQL_HIGHEST_NUMBERS, "");
    if (sqlite3_step(row) == SQLITE_ROW) {
        store->last_game = sqlite3_column_int64(row, 0);
        store->last_entry = sqlite3_column_int64(row, 1);
    }
    return statement_end(store, row, why);
}

static struct store *open_store(const char *path, bool to_serve, uint64_t keep_days,
                                struct refusal *why)
{
    struct store *store = memory_zeroed(1, sizeof *store);
    store->name = path;
    store->keep_days = keep_days;
    store->last_game = store->last_entry = INT64_MAX; /* a reader can do without them */
    if (!database_open(&store->database, path, to_serve, why) ||
        !statements_prepare(store, 0, SQL_FIRST_OF_ADOPTED, why) ||
        (!read_highest_numbers(store, why) && to_serve)) {
        store_close(store);
        return NULL;
    }
    return store;
}

struct store *store_open(const char *path, uint64_t keep_days, struct refusal *why)
{
    return open_store(path, true, keep_days, why);
}

struct store *store_open_to_read(const char *path, struct refusal *why)
{
    return open_store(path, false, 0, why);
}

void store_close(struct store *store)
{
    for (int i = 0; i < SQL_COUNT; i++) {
        sqlite3_finalize(store->statements[i]);
    }
    database_close(&store->database);
    buffer_free(&store->set_aside);
    free(store);
}

const char *store_name(const struct store *store)
{
    return store->name;
}

bool store_is_on_disk(const struct store *store)
{
    return store->database.is_on_disk;
}

bool store_survey(struct store *store, struct store_survey *survey, struct refusal *why)
{
    struct buffer games = {0};
    sqlite3_stmt *row = statement_bind(store, SQL_LIVE_GAMES, "");
    while (sqlite3_step(row) == SQLITE_ROW) {
        buffer_append(&games, &(int64_t){sqlite3_column_int64(row, 0)}, sizeof(int64_t));
    }
    if (!statement_end(store, row, why)) {
        buffer_free(&games);
        return false;
    }
    *survey = (struct store_survey){store->last_game, store->last_entry, (void *)games.bytes,
                                    games.length / sizeof(int64_t)};
    return true;
}

bool store_has_lost_moves(const struct store *store, struct refusal *how)
{
    const struct database_files *files = &store->database.files;
    if (!files->wal_is_damaged && files->receipt <= store->last_entry) {
        return false;
    }
    refusal_set(how, REFUSAL_DAMAGED,
                files->wal_is_damaged ? "%s is damaged"
                : files->had_wal      ? "%s is damaged or cut short"
                : files->bytes > 0    ? "%s is missing, or the database is an older copy"
                                      : "%s is missing, and the database is empty",
                files->paths[FILE_WAL]);
    return true;
}

void store_set_aside(struct store *store, int64_t game)
{
    buffer_append(&store->set_aside, &game, sizeof game);
}

bool store_has_set_aside(const struct store *store, int64_t game)
{
    const int64_t *games = (const void *)store->set_aside.bytes;
    for (size_t i = 0; i < store->set_aside.length / sizeof game; i++) {
        if (games[i] == game) {
            return true;
        }
    }
    return false;
}

/* Which of the live games lost moves cannot be known. Emptying the log keeps its damage from being
 * found anew at the next start. */
static const char note_loss[] =
    "UPDATE games SET lost_moves = 1 WHERE number IN (SELECT game FROM heads);"
    "PRAGMA wal_checkpoint(TRUNCATE);";

bool store_adopt(struct store *store, char **copy, struct refusal *why)
{
    struct database *database = &store->database;
    bool lost = store_has_lost_moves(store, why);
    *copy = NULL;
    if ((lost && database->files.had_wal && !(*copy = files_keep_copy(&database->files, why))) ||
        !database_adopt(database, why) || (lost && !database_execute(database, note_loss, why))) {
        return false;
    }
    if (database->is_on_disk) {
        files_write_receipt(&database->files, store->last_entry);
    }
    return table_rows_adopt(store, why) &&
           statements_prepare(store, SQL_FIRST_OF_ADOPTED, SQL_COUNT, why);
}
