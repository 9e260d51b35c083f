#include "server/store/format.h"

/* Entries are appended in the order of time, whatever their game, so that a commit dirties the last
 * few pages and not one page per table. Each points back to its game's previous one. A chain is
 * entered at its head while the game is live, and at marks, which spare a reader the walk from the
 * far end of a long game. */
static const char to_format_1[] =
    "CREATE TABLE games (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    "  table_name TEXT NOT NULL, public INTEGER NOT NULL,"
    "  token_hash1 TEXT NOT NULL, token_hash2 TEXT NOT NULL, ended INTEGER) STRICT;"
    "CREATE INDEX games_by_end ON games (ended) WHERE ended IS NOT NULL;"
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, previous INTEGER NOT NULL,"
    "  after_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL, events TEXT NOT NULL,"
    "  secret TEXT NOT NULL, share1 TEXT NOT NULL, share2 TEXT NOT NULL) STRICT;"
    "CREATE TABLE heads (game INTEGER PRIMARY KEY, entry INTEGER NOT NULL) STRICT;"
    "CREATE TABLE marks (game INTEGER NOT NULL, last_seq INTEGER NOT NULL, entry INTEGER NOT NULL,"
    "  PRIMARY KEY (game, last_seq)) STRICT, WITHOUT ROWID;";

/* Adds columns, and renames `secret`, without touching a row. ALTER TABLE would do the same, but in
 * newer versions of SQLite it reads the whole table, and fails at one bad page.
 *
 * Rows from format 1 have no checksum, and only they use the two share columns. `expired` holds the
 * highest id that an entry had at the last expiry, which may have deleted that very entry. */
static const char to_format_2[] =
    "CREATE TABLE expired (last_entry INTEGER NOT NULL) STRICT;"
    "INSERT INTO expired VALUES (0);"
    "PRAGMA writable_schema = ON;"
    "UPDATE sqlite_schema SET sql ="
    " 'CREATE TABLE games (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    "  table_name TEXT NOT NULL, public INTEGER NOT NULL,"
    "  token_hash1 TEXT NOT NULL, token_hash2 TEXT NOT NULL, ended INTEGER,"
    "  rules TEXT NOT NULL DEFAULT ''classic'', ante INTEGER NOT NULL DEFAULT 0,"
    "  checksum INTEGER, lost_moves INTEGER NOT NULL DEFAULT 0) STRICT' WHERE name = 'games';"
    "UPDATE sqlite_schema SET sql ="
    " 'CREATE TABLE entries (id INTEGER PRIMARY KEY, previous INTEGER NOT NULL,"
    "  after_seq INTEGER NOT NULL, last_seq INTEGER NOT NULL, events TEXT NOT NULL,"
    "  private TEXT NOT NULL, share1 TEXT NOT NULL, share2 TEXT NOT NULL,"
    "  game INTEGER, checksum INTEGER) STRICT' WHERE name = 'entries';"
    "PRAGMA writable_schema = RESET;";

/* Again no row is touched. A game whose `terms` are NULL is from before, and only such a game uses
 * the columns for an ante and two tokens. A table's `idle_since` is NULL while it is in use. */
static const char to_format_3[] =
    "CREATE TABLE seats (game INTEGER NOT NULL, seat INTEGER NOT NULL, token_hash TEXT NOT NULL,"
    "  guest_hash TEXT NOT NULL, PRIMARY KEY (game, seat)) STRICT, WITHOUT ROWID;"
    "CREATE TABLE tables (name TEXT NOT NULL UNIQUE COLLATE NOCASE, opener TEXT NOT NULL,"
    "  idle_since INTEGER, game INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  contents TEXT NOT NULL) STRICT;"
    "CREATE INDEX tables_by_age ON tables (idle_since);"
    "CREATE INDEX tables_by_opener ON tables (opener, idle_since);"
    "PRAGMA writable_schema = ON;"
    "UPDATE sqlite_schema SET sql ="
    " 'CREATE TABLE games (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
    "  table_name TEXT NOT NULL, public INTEGER NOT NULL,"
    "  token_hash1 TEXT NOT NULL, token_hash2 TEXT NOT NULL, ended INTEGER,"
    "  rules TEXT NOT NULL DEFAULT ''classic'', ante INTEGER NOT NULL DEFAULT 0,"
    "  checksum INTEGER, lost_moves INTEGER NOT NULL DEFAULT 0,"
    "  terms TEXT, snapshot INTEGER NOT NULL DEFAULT 0) STRICT' WHERE name = 'games';"
    "PRAGMA writable_schema = RESET;";

const char *const format_steps[DATABASE_FORMAT] = {to_format_1, to_format_2, to_format_3};

#define FORMAT_3_COLUMNS "NULL AS terms, 0 AS snapshot"
#define FORMAT_3_TABLES                                                                            \
    "CREATE TEMP VIEW seats (game, seat, token_hash, guest_hash) AS SELECT 0, 0, 0, 0 WHERE 0;"    \
    "CREATE TEMP VIEW tables (name, opener, idle_since, game, checksum, contents)"                 \
    "  AS SELECT 0, 0, 0, 0, 0, 0 WHERE 0;"

const char *const format_views[DATABASE_FORMAT] = {
    [1] = ("CREATE TEMP VIEW games AS SELECT *, 'classic' AS rules, 0 AS ante, NULL AS checksum,"
           "  0 AS lost_moves, " FORMAT_3_COLUMNS " FROM main.games;"
           "CREATE TEMP VIEW entries AS SELECT *, secret AS private, NULL AS game, NULL AS checksum"
           "  FROM main.entries;"
           "CREATE TEMP VIEW expired AS SELECT 0 AS last_entry;" FORMAT_3_TABLES),
    [2] = ("CREATE TEMP VIEW games AS SELECT *, " FORMAT_3_COLUMNS
           " FROM main.games;" FORMAT_3_TABLES),
};

const char format_drop_views[] =
    "DROP VIEW temp.games; DROP VIEW temp.seats; DROP VIEW temp.tables;"
    "DROP VIEW IF EXISTS temp.entries; DROP VIEW IF EXISTS temp.expired;";
