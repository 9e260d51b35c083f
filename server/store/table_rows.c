#include "server/store/table_rows.h"

#include "common/base/text.h"
#include "server/store/checksum.h"
#include "server/store/statements.h"

#include <inttypes.h>
#include <time.h>

enum { NAME, OPENER, IDLE_SINCE, GAME, CHECKSUM, CONTENTS };

/* More than one, so that they go faster than they come. */
enum { EXPIRED_PER_WRITE = 4 };

static int64_t oldest_kept(void)
{
    return time(NULL) - (int64_t)TABLE_KEEP_DAYS * SECONDS_PER_DAY;
}

bool store_read_table(struct store *store, struct table_record *table, struct refusal *why)
{
    char name[sizeof table->name];
    memcpy(name, table->name, sizeof name);
    sqlite3_stmt *row = statement_bind(store, SQL_TABLE, "si", name, oldest_kept());
    bool sound = true;
    if (sqlite3_step(row) == SQLITE_ROW) {
        text_copy(table->name, sizeof table->name, statement_text(row, NAME));
        text_copy(table->opener, sizeof table->opener, statement_text(row, OPENER));
        table->is_idle = sqlite3_column_type(row, IDLE_SINCE) != SQLITE_NULL;
        int64_t idle_seconds = time(NULL) - sqlite3_column_int64(row, IDLE_SINCE);
        table->idle_seconds = table->is_idle && idle_seconds > 0 ? idle_seconds : 0;
        table->game = sqlite3_column_int64(row, GAME);
        buffer_append_string(&table->contents, statement_text(row, CONTENTS));
        sound = sqlite3_column_int64(row, CHECKSUM) == checksum_of_table(table);
    }
    sound = statement_end(store, row, why) &&
            (sound || REFUSE(why, REFUSAL_DAMAGED, "its row is damaged"));
    if (!sound) {
        buffer_free(&table->contents);
    }
    return sound;
}

bool table_rows_write(struct store *store, const struct table_record *table)
{
    bool is_limited = table->is_idle && (table->opener[0] || !store->database.is_on_disk);
    int64_t limit = table->opener[0] ? IDLE_TABLES_PER_ADDRESS : IDLE_TABLES_IN_MEMORY;
    return STATEMENT_RUN(store, SQL_PUT_TABLE, "ssiiiis", table->name, table->opener,
                         (int64_t)table->is_idle, (int64_t)(time(NULL) - table->idle_seconds),
                         table->game, checksum_of_table(table), buffer_string(&table->contents)) &&
           STATEMENT_RUN(store, SQL_DROP_OLD_TABLES, "ii", oldest_kept(),
                         (int64_t)EXPIRED_PER_WRITE) &&
           (!is_limited ||
            STATEMENT_RUN(store, SQL_DROP_SURPLUS_TABLES, "si", table->opener, limit));
}

bool table_rows_adopt(struct store *store, struct refusal *why)
{
    struct buffer sql = {0};
    buffer_printf(&sql,
                  "DELETE FROM tables WHERE idle_since < %" PRId64 ";"
                  "UPDATE tables SET idle_since = %" PRId64 " WHERE idle_since IS NULL;",
                  oldest_kept(), (int64_t)time(NULL));
    bool done = database_execute(&store->database, sql.bytes, why);
    buffer_free(&sql);
    return done;
}
