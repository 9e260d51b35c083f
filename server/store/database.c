#include "server/store/database.h"

#include "common/base/buffer.h"
#include "server/store/format.h"

#include <errno.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x44696365, /* "Dice" */
    /* Reading the tables of a larger file would make start-up depend on the finished games. */
    TABLE_CHECK_MAX_BYTES = 4 * 1024 * 1024,
    /* An operator's sqlite3 shell may hold the write lock for a moment. */
    BUSY_WAIT_MS = 10000,
};

/* NULL if none is open. */
static sqlite3_file *log_file(const struct database *database)
{
    sqlite3_file *log = NULL;
    sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    return log && log->pMethods ? log : NULL;
}

/* After a failed COMMIT, only the log itself remembers why. */
static int system_error(const struct database *database)
{
    int error = sqlite3_system_errno(database->sqlite);
    sqlite3_file *log = error ? NULL : log_file(database);
    if (log) {
        log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &error);
    }
    return error;
}

bool database_fault(const struct database *database, struct refusal *why)
{
    int code = sqlite3_errcode(database->sqlite) & 0xFF;
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? system_error(database) : 0;
    bool damaged = code == SQLITE_CORRUPT;
    return REFUSE(why, damaged ? REFUSAL_DAMAGED : REFUSAL_BUSY, "%s%s%s%s",
                  damaged ? "it is damaged: " : "", sqlite3_errmsg(database->sqlite),
                  cause ? ": " : "", cause ? strerror(cause) : "");
}

bool database_execute(struct database *database, const char *sql, struct refusal *why)
{
    return sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fault(database, why);
}

static bool query(struct database *database, const char *sql, int64_t *value, struct refusal *why)
{
    sqlite3_stmt *statement = NULL;
    bool found = (sqlite3_prepare_v2(database->sqlite, sql, -1, &statement, NULL) == SQLITE_OK &&
                  sqlite3_step(statement) == SQLITE_ROW) ||
                 database_fault(database, why);
    *value = found ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return found;
}

/* One transaction, so a kill leaves the old format or the new. */
static bool upgrade(struct database *database, struct refusal *why)
{
    struct buffer sql = {0};
    buffer_append_string(&sql, "BEGIN IMMEDIATE;");
    for (int64_t format = database->format; format < DATABASE_FORMAT; format++) {
        buffer_append_string(&sql, format_steps[format]);
    }
    buffer_printf(&sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;",
                  APPLICATION_ID, DATABASE_FORMAT);
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_DEFENSIVE, false, NULL); /* on in macOS */
    bool upgraded = database_execute(database, sql.bytes, why);
    buffer_free(&sql);
    database->format = DATABASE_FORMAT;
    return upgraded;
}

static bool check_format(struct database *database, struct refusal *why)
{
    int64_t application;
    if (!query(database, "PRAGMA application_id", &application, why) ||
        !query(database, "PRAGMA user_version", &database->format, why)) {
        return false;
    }
    if (application != APPLICATION_ID) {
        return REFUSE(why, REFUSAL_BUSY, "it is another program's database");
    }
    return (database->format >= 1 && database->format <= DATABASE_FORMAT) ||
           REFUSE(why, REFUSAL_BUSY,
                  "it has format %d, and this server knows format %d: use a newer dice-server",
                  (int)database->format, DATABASE_FORMAT);
}

/* Every game writes to these tables, so none could be played on a broken page of theirs. SQLite
 * reports those under a line of stars. Any other fault is in one row, and concerns one game. */
static bool check_shared_tables(struct database *database, struct refusal *why)
{
    int64_t faults;
    return query(database,
                 "SELECT count(*) FROM sqlite_schema, pragma_quick_check(name)"
                 " WHERE name IN ('games', 'seats', 'heads', 'marks', 'tables') AND quick_check "
                 "GLOB '[*]*'",
                 &faults, why) &&
           (faults == 0 || REFUSE(why, REFUSAL_DAMAGED, "it is damaged: restore it from a backup"));
}

static bool read_file(struct database *database, bool to_serve, struct refusal *why)
{
    const struct database_files *files = &database->files;
    sqlite3_busy_timeout(database->sqlite, BUSY_WAIT_MS);
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, files->had_wal, NULL);
    /* A first start that was killed half-way rolls back to no pages at all. */
    int64_t pages;
    if (!database_execute(database, "PRAGMA temp_store = MEMORY", why) ||
        !query(database, "PRAGMA page_count", &pages, why)) {
        return false;
    }
    if (pages == 0 && (!database->is_on_disk || lseek(files->database, 0, SEEK_END) == 0)) {
        return to_serve ? upgrade(database, why) : REFUSE(why, REFUSAL_DAMAGED, "it is empty");
    }
    return check_format(database, why) &&
           (!to_serve || files->bytes > TABLE_CHECK_MAX_BYTES ||
            check_shared_tables(database, why)) &&
           (database->format == DATABASE_FORMAT ||
            database_execute(database, format_views[database->format], why));
}

bool database_open(struct database *database, const char *path, bool to_serve, struct refusal *why)
{
    *database = (struct database){.is_on_disk = strcmp(path, ":memory:") != 0};
    if (database->is_on_disk) {
        if (!files_open(&database->files, path, to_serve, why)) {
            *database = (struct database){0};
            return false;
        }
        path = database->files.paths[FILE_DATABASE];
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    bool opened = (sqlite3_open_v2(path, &database->sqlite, flags, NULL) == SQLITE_OK ||
                   database_fault(database, why)) &&
                  read_file(database, to_serve, why);
    if (!opened) {
        database_close(database);
    }
    return opened;
}

/* The last server may have died between writing a commit and syncing it. Nobody may hear of that
 * commit while a power cut could still take it back. */
static bool sync_log(const struct database *database, struct refusal *why)
{
    sqlite3_file *log = database->is_on_disk ? log_file(database) : NULL;
    return !log || log->pMethods->xSync(log, SQLITE_SYNC_FULL) == SQLITE_OK ||
           REFUSE(why, REFUSAL_BUSY, "its log cannot be synced: %s", strerror(errno));
}

bool database_adopt(struct database *database, struct refusal *why)
{
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false, NULL);
    if (database->is_on_disk) {
        files_make_private(&database->files);
    }
    return sync_log(database, why) &&
           database_execute(database,
                            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                            "PRAGMA fullfsync = ON;" /* or macOS leaves it in the drive's cache */
                            "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 16777216;"
                            "PRAGMA cache_size = -1024",
                            why) &&
           (database->format == DATABASE_FORMAT ||
            (database_execute(database, format_drop_views, why) && upgrade(database, why)));
}

void database_close(struct database *database)
{
    sqlite3_close(database->sqlite);
    if (database->is_on_disk) {
        files_close(&database->files);
    }
    *database = (struct database){0};
}
