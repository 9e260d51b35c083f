/* Deletes finished games in short steps, each a transaction of its own, so that no move waits long
 * for one or fails with it. A long game goes a page at a time, from its start. */
#include "server/store/statements.h"
#include "server/store/store.h"

#include <inttypes.h>
#include <time.h>

enum {
    /* A step deletes about this many, and as many more as the last batch added, to keep up. */
    ENTRIES_PER_STEP = 500,
    /* The clock may be set meanwhile. */
    LONGEST_WAIT_SECONDS = 3600,
    RETRY_SECONDS = 60,
};

static bool has_too_many_games(const struct store *store)
{
    return !store_is_on_disk(store) && store->ended_count > STORE_MEMORY_GAMES;
}

int64_t store_expiry_due(const struct store *store)
{
    return has_too_many_games(store) ? 0 : store->expiry_due;
}

/* Gives the next game to delete, or 0 and notes when to look again. */
static bool find_expired(struct store *store, int64_t *game, struct refusal *why)
{
    const int64_t now = time(NULL);
    const int64_t keep = (int64_t)store->keep_days * SECONDS_PER_DAY;
    int64_t ended = now;
    *game = 0;
    sqlite3_stmt *row = statement_bind(store, SQL_OLDEST_ENDED, "");
    while (*game == 0 && sqlite3_step(row) == SQLITE_ROW) {
        if (!store_has_set_aside(store, sqlite3_column_int64(row, 0))) {
            *game = sqlite3_column_int64(row, 0);
            ended = sqlite3_column_int64(row, 1);
        }
    }
    bool expired =
        ended == ENDED_AND_FORGOTTEN || has_too_many_games(store) || (keep && ended <= now - keep);
    if (*game == 0 || !expired) {
        const int64_t latest = now + LONGEST_WAIT_SECONDS;
        *game = 0;
        store->expiry_due = !keep ? INT64_MAX : ended < latest - keep ? ended + keep : latest;
    }
    return statement_end(store, row, why);
}

static bool drop_page(struct store *store, int64_t game, int64_t *budget, struct refusal *why)
{
    int64_t last_seq = 0;
    int64_t entry = 0;
    bool is_last = true;
    sqlite3_stmt *marks = statement_bind(store, SQL_FIRST_MARKS, "i", game);
    if (sqlite3_step(marks) == SQLITE_ROW) {
        last_seq = sqlite3_column_int64(marks, 0);
        entry = sqlite3_column_int64(marks, 1);
        is_last = sqlite3_step(marks) != SQLITE_ROW;
    }
    if (!statement_end(store, marks, why) ||
        !STATEMENT_RUN(store, SQL_DROP_CHAIN, "iii", game, INT64_C(0), entry)) {
        return database_fault(&store->database, why);
    }
    *budget -= 1 + sqlite3_changes(store->database.sqlite);
    store->ended_count -= is_last;
    return (STATEMENT_RUN(store, SQL_DROP_MARK, "ii", game, last_seq) &&
            (is_last
                 ? STATEMENT_RUN(store, SQL_DROP_SEATS, "i", game) &&
                       STATEMENT_RUN(store, SQL_DROP_GAME, "i", game)
                 : STATEMENT_RUN(store, SQL_END_GAME, "ii", game, (int64_t)ENDED_AND_FORGOTTEN))) ||
           database_fault(&store->database, why);
}

/* If it fails over one game, *game is that one. */
static bool drop_some(struct store *store, int64_t *game, struct refusal *why)
{
    if (!STATEMENT_RUN(store, SQL_BEGIN, "")) {
        *game = 0;
        return database_fault(&store->database, why);
    }
    for (int64_t budget = ENTRIES_PER_STEP + store->last_batch_entries; *game && budget > 0;) {
        if (!drop_page(store, *game, &budget, why) || !find_expired(store, game, why)) {
            return false;
        }
    }
    *game = 0;
    return (STATEMENT_RUN(store, SQL_NOTE_EXPIRY, "i", store->last_entry) &&
            STATEMENT_RUN(store, SQL_COMMIT, "")) ||
           database_fault(&store->database, why);
}

bool store_expire(struct store *store, struct refusal *why)
{
    int64_t game;
    store->expiry_due = 0;
    if (find_expired(store, &game, why) && (game == 0 || drop_some(store, &game, why))) {
        return true;
    }
    sqlite3_exec(store->database.sqlite, "ROLLBACK", NULL, NULL, NULL);
    if (game == 0 || why->code != REFUSAL_DAMAGED) {
        store->expiry_due = time(NULL) + RETRY_SECONDS;
        return REFUSE(why, why->code, "cannot delete old games from %s: %s", store->name,
                      why->message);
    }
    store_set_aside(store, game);
    return REFUSE(why, why->code, "cannot delete game %" PRId64 " from %s: %s", game, store->name,
                  why->message);
}
