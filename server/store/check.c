#include "server/store/check.h"

#include "common/base/text.h"
#include "server/store/rebuild.h"
#include "server/store/statements.h"
#include "server/store/store.h"
#include "server/store/table_rows.h"

#include <inttypes.h>
#include <stdlib.h>

/* Where the list of games cannot be read, this many numbers in a row are tried one by one. */
enum { MOST_GUESSES = 100000 };

struct inspection {
    struct store *store;
    FILE *out;
    int64_t games;
    int64_t damaged_games;
    int64_t file_faults;
};

static void report_file(struct inspection *inspection, const char *fault)
{
    char line[sizeof(struct refusal)];
    text_copy(line, sizeof line, fault);
    text_defuse(line);
    fprintf(inspection->out, "the file: %s\n", line);
    inspection->file_faults++;
}

static void check_pages(struct inspection *inspection)
{
    struct database *database = &inspection->store->database;
    struct refusal why;
    sqlite3_stmt *row = NULL;
    sqlite3_prepare_v2(database->sqlite, "PRAGMA main.integrity_check(10)", -1, &row, NULL);
    while (row && sqlite3_step(row) == SQLITE_ROW) {
        char *lines = sqlite3_mprintf("%s", statement_text(row, 0));
        char *rest = lines;
        for (const char *line; (line = strsep(&rest, "\n"));) {
            if (line[0] != '*' && strcmp(line, "ok") != 0) {
                report_file(inspection, line);
            }
        }
        sqlite3_free(lines);
    }
    if (!row || sqlite3_reset(row) != SQLITE_OK) {
        database_fault(database, &why);
        report_file(inspection, why.message);
    }
    sqlite3_finalize(row);
}

static bool has_head(struct store *store, int64_t number)
{
    sqlite3_stmt *row = statement_bind(store, SQL_HEAD_ENTRY, "i", number);
    bool found = sqlite3_step(row) == SQLITE_ROW;
    sqlite3_reset(row);
    return found;
}

/* In a transaction of its own, since a server may be playing or deleting it. */
static void check_game(struct inspection *inspection, int64_t number)
{
    struct store *store = inspection->store;
    struct stored_game game = {.record.number = number};
    struct refusal why;
    sqlite3_exec(store->database.sqlite, "BEGIN", NULL, NULL, NULL);
    bool sound = store_rebuild(store, &game, REBUILD_FROM_FIRST_EVENT, NULL, &why);
    bool exists = sound || why.code != REFUSAL_NOT_FOUND || has_head(store, number);
    sqlite3_exec(store->database.sqlite, "ROLLBACK", NULL, NULL, NULL);
    inspection->games += exists;
    if (exists && !sound) {
        char *key = game.record.key;
        text_defuse(key);
        fprintf(inspection->out, "game %" PRId64 " (%s): %s\n", number, *key ? key : "id unknown",
                why.message);
        inspection->damaged_games++;
    }
}

static void check_games(struct inspection *inspection)
{
    struct store *store = inspection->store;
    for (int64_t number = 0, guesses = 0; number < store->last_game && guesses < MOST_GUESSES;) {
        sqlite3_stmt *row = statement_bind(store, SQL_NEXT_GAME, "i", number);
        int result = sqlite3_step(row);
        int64_t next = result == SQLITE_ROW ? sqlite3_column_int64(row, 0) : 0;
        sqlite3_reset(row);
        if (result == SQLITE_DONE) {
            return;
        }
        guesses = next > number ? 0 : guesses + 1;
        number = next > number ? next : number + 1;
        check_game(inspection, number);
    }
}

static void check_tables(struct inspection *inspection)
{
    struct store *store = inspection->store;
    sqlite3_stmt *names = statement_bind(store, SQL_TABLE_NAMES, "");
    while (sqlite3_step(names) == SQLITE_ROW) {
        struct table_record table = {0};
        struct refusal why;
        text_copy(table.name, sizeof table.name, statement_text(names, 0));
        if (!store_read_table(store, &table, &why)) {
            refusal_set(&why, why.code, "table %s: %s", table.name, why.message);
            report_file(inspection, why.message);
        }
        buffer_free(&table.contents);
    }
    sqlite3_reset(names);
}

bool check_database(const char *path, FILE *out, int64_t *faults, struct refusal *why)
{
    struct inspection inspection = {.store = store_open_to_read(path, why), .out = out};
    if (!inspection.store) {
        return false;
    }
    if (store_has_lost_moves(inspection.store, why)) {
        refusal_set(why, why->code, "moves that were acknowledged are lost: %s", why->message);
        report_file(&inspection, why->message);
    }
    check_pages(&inspection);
    check_games(&inspection);
    check_tables(&inspection);
    store_close(inspection.store);
    fprintf(out, "%s: %" PRId64 " game(s), %" PRId64 " damaged%s\n", path, inspection.games,
            inspection.damaged_games, inspection.file_faults ? "; the file itself has faults" : "");
    *faults = inspection.damaged_games + inspection.file_faults;
    return true;
}
