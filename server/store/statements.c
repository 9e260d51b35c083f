#include "server/store/statements.h"

#define SELECT_GAME                                                                                \
    "SELECT number, key, table_name, public, token_hash1, token_hash2, rules, ante, checksum,"     \
    " ended, lost_moves, terms, snapshot FROM games"
#define SELECT_ENTRY                                                                               \
    "SELECT id, after_seq, last_seq, checksum, events,"                                            \
    " iif(checksum IS NULL, private || ':' || share1 || ':' || share2, private) FROM entries"

/* The entries of game ?1, from the one whose id `start` selects back to the one that holds event
 * ?2 + 1. A damaged link ends the chain: it cannot loop, or lead into another game. */
#define CHAIN(start)                                                                               \
    "WITH RECURSIVE chain (id, previous, after_seq) AS ("                                          \
    "  SELECT id, previous, after_seq FROM entries WHERE id = " start " AND ifnull(game, ?1) = ?1" \
    "  UNION ALL SELECT e.id, e.previous, e.after_seq FROM chain AS c CROSS JOIN entries AS e"     \
    "  WHERE c.after_seq > ?2 AND e.id = c.previous AND e.id < c.id"                               \
    "  AND e.last_seq = c.after_seq AND ifnull(e.game, ?1) = ?1) "
#define IN_CHAIN " WHERE id IN (SELECT id FROM chain)"
#define HEAD "(SELECT entry FROM heads WHERE game = ?1)"
#define LAST_MARK "(SELECT entry FROM marks WHERE game = ?1 ORDER BY last_seq DESC LIMIT 1)"
#define NEXT_MARK                                                                                  \
    "(SELECT entry FROM marks WHERE game = ?1 AND last_seq > ?2 ORDER BY last_seq LIMIT 1)"

static const char *const sql[SQL_COUNT] = {
    [SQL_GAME_BY_NUMBER] = SELECT_GAME " WHERE number = ?",
    [SQL_GAME_BY_KEY] = SELECT_GAME " WHERE key = ?",
    [SQL_SEATS] = "SELECT seat, token_hash, guest_hash FROM seats WHERE game = ?",
    [SQL_TABLE] = "SELECT name, opener, idle_since, game, checksum, contents FROM tables"
                  " WHERE name = ?1 AND ifnull(idle_since, ?2) >= ?2",
    [SQL_TABLE_NAMES] = "SELECT name FROM tables",
    [SQL_NEXT_GAME] = "SELECT number FROM games WHERE number > ?1"
                      " UNION SELECT game FROM heads WHERE game > ?1 ORDER BY 1 LIMIT 1",
    [SQL_HEAD_ENTRY] = SELECT_ENTRY " WHERE id = " HEAD,
    [SQL_FINAL_ENTRY] = SELECT_ENTRY " WHERE id = " LAST_MARK,
    [SQL_PAGE] = (CHAIN("coalesce(" NEXT_MARK ", " HEAD ")") SELECT_ENTRY IN_CHAIN " ORDER BY id"),
    /* A game that has lost its record still holds its number. */
    [SQL_HIGHEST_NUMBERS] = "SELECT max((SELECT ifnull(max(number), 0) FROM games),"
                            "  (SELECT ifnull(max(game), 0) FROM heads),"
                            "  (SELECT ifnull(max(game), 0) FROM seats),"
                            "  (SELECT ifnull(max(game), 0) FROM marks)),"
                            " max((SELECT ifnull(max(id), 0) FROM entries),"
                            "  (SELECT ifnull(max(last_entry), 0) FROM expired))",
    [SQL_LIVE_GAMES] = "SELECT game FROM heads ORDER BY game",

    [SQL_BEGIN] = "BEGIN IMMEDIATE",
    [SQL_COMMIT] = "COMMIT",
    [SQL_ADD_GAME] =
        "INSERT INTO games (number, terms, snapshot, checksum, key, table_name, public,"
        " rules, token_hash1, token_hash2) VALUES (?, ?, ?, ?, ?, ?, ?, ?, '', '')",
    [SQL_CHANGE_GAME] =
        "UPDATE games SET terms = ?2, snapshot = ?3, checksum = ?4 WHERE number = ?1",
    [SQL_ADD_SEAT] = "INSERT INTO seats VALUES (?, ?, ?, ?)",
    [SQL_DROP_SEATS] = "DELETE FROM seats WHERE game = ?",
    [SQL_PUT_TABLE] = "REPLACE INTO tables VALUES (?1, ?2, iif(?3, ?4, NULL), ?5, ?6, ?7)",
    [SQL_DROP_OLD_TABLES] = "DELETE FROM tables WHERE rowid IN"
                            " (SELECT rowid FROM tables WHERE idle_since < ? LIMIT ?)",
    [SQL_DROP_SURPLUS_TABLES] =
        "DELETE FROM tables WHERE rowid IN"
        " (SELECT rowid FROM tables WHERE opener = ? AND idle_since IS NOT NULL"
        "  ORDER BY idle_since DESC, rowid DESC LIMIT -1 OFFSET ?)",
    [SQL_ADD_ENTRY] = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, '', '', ?, ?)",
    [SQL_PUT_HEAD] = "REPLACE INTO heads VALUES (?, ?)",
    [SQL_PUT_HEADS] = "REPLACE INTO heads SELECT game, id FROM entries WHERE id >= ?",
    [SQL_DROP_HEAD] = "DELETE FROM heads WHERE game = ?",
    [SQL_PUT_MARK] = "INSERT INTO marks VALUES (?, ?, ?)",
    [SQL_END_GAME] = "UPDATE games SET ended = ?2 WHERE number = ?1",
    [SQL_OLDEST_ENDED] = "SELECT number, ended FROM games WHERE ended IS NOT NULL ORDER BY ended",
    [SQL_FIRST_MARKS] =
        "SELECT last_seq, entry FROM marks WHERE game = ? ORDER BY last_seq LIMIT 2",
    [SQL_DROP_CHAIN] = (CHAIN("?3") "DELETE FROM entries" IN_CHAIN),
    [SQL_DROP_MARK] = "DELETE FROM marks WHERE game = ? AND last_seq = ?",
    [SQL_DROP_GAME] = "DELETE FROM games WHERE number = ?",
    [SQL_NOTE_EXPIRY] = "UPDATE expired SET last_entry = ?",
};

bool statements_prepare(struct store *store, int first, int end, struct refusal *why)
{
    for (int i = first; i < end; i++) {
        if (sqlite3_prepare_v3(store->database.sqlite, sql[i], -1, SQLITE_PREPARE_PERSISTENT,
                               &store->statements[i], NULL) != SQLITE_OK) {
            return database_fault(&store->database, why);
        }
    }
    return true;
}

sqlite3_stmt *statement_bind(struct store *store, enum sql_statement which, const char *types, ...)
{
    sqlite3_stmt *statement = store->statements[which];
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i') {
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
        } else {
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        }
    }
    va_end(arguments);
    return statement;
}

bool statement_run(sqlite3_stmt *statement)
{
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

bool statement_end(struct store *store, sqlite3_stmt *statement, struct refusal *why)
{
    return sqlite3_reset(statement) == SQLITE_OK || database_fault(&store->database, why);
}

const char *statement_text(sqlite3_stmt *statement, int column)
{
    const char *stored = (const char *)sqlite3_column_text(statement, column);
    return stored ? stored : "";
}
