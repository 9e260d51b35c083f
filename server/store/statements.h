/* The store's state, and its SQL, prepared once. For the files of this folder only. */
#pragma once

#include "common/base/buffer.h"
#include "server/store/database.h"

enum sql_statement {
    SQL_GAME_BY_NUMBER,
    SQL_GAME_BY_KEY,
    SQL_SEATS,
    SQL_TABLE,
    SQL_TABLE_NAMES,
    SQL_NEXT_GAME,
    SQL_HEAD_ENTRY,
    SQL_FINAL_ENTRY,
    SQL_PAGE,
    SQL_HIGHEST_NUMBERS,
    SQL_LIVE_GAMES,

    SQL_FIRST_OF_ADOPTED, /* those that need the newest format itself */
    SQL_BEGIN = SQL_FIRST_OF_ADOPTED,
    SQL_COMMIT,
    SQL_ADD_GAME,
    SQL_CHANGE_GAME,
    SQL_ADD_SEAT,
    SQL_DROP_SEATS,
    SQL_PUT_TABLE,
    SQL_DROP_OLD_TABLES,
    SQL_DROP_SURPLUS_TABLES,
    SQL_ADD_ENTRY,
    SQL_PUT_HEAD,
    SQL_PUT_HEADS,
    SQL_DROP_HEAD,
    SQL_PUT_MARK,
    SQL_END_GAME,
    SQL_OLDEST_ENDED,
    SQL_FIRST_MARKS,
    SQL_DROP_CHAIN,
    SQL_DROP_MARK,
    SQL_DROP_GAME,
    SQL_NOTE_EXPIRY,
    SQL_COUNT
};

enum {
    /* As the time at which a game ended: it is gone for all readers, and waits to be deleted. */
    ENDED_AND_FORGOTTEN = 0,
    AUDITED_SLOTS = 256,
    SECONDS_PER_DAY = 24 * 3600,
};

struct store {
    struct database database;
    const char *name;
    sqlite3_stmt *statements[SQL_COUNT];
    int64_t last_game;
    int64_t last_entry;
    struct buffer set_aside; /* int64_t: damaged games, which are neither served nor deleted */
    int64_t
        audited[AUDITED_SLOTS]; /* games found sound by the rules, each at its number modulo this */

    /* For expiry. */
    uint64_t keep_days;
    int64_t ended_count; /* of the games that ended since start-up, those still here */
    int64_t expiry_due;
    int64_t last_batch_entries;
};

/* Prepares those from `first` up to `end`. */
bool statements_prepare(struct store *store, int first, int end, struct refusal *why);

/* Binds the arguments, whose kinds `types` gives ('i' for int64_t, 's' for a string that outlives
 * the statement's use), and returns the statement, ready to step. */
sqlite3_stmt *statement_bind(struct store *store, enum sql_statement which, const char *types, ...);

/* Steps a statement that gives no rows, and resets it. */
bool statement_run(sqlite3_stmt *statement);

#define STATEMENT_RUN(...) statement_run(statement_bind(__VA_ARGS__))

/* Resets a statement, and says why if one of its steps failed. */
bool statement_end(struct store *store, sqlite3_stmt *statement, struct refusal *why);

/* Never NULL. It lasts until the next step. */
const char *statement_text(sqlite3_stmt *statement, int column);
