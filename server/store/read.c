#include "server/store/read.h"

#include "common/base/text.h"
#include "common/base/wire/fields.h"
#include "server/store/checksum.h"
#include "server/store/statements.h"

#include <inttypes.h>
#include <stdio.h>

/* The columns that the statements select. */
enum {
    NUMBER,
    KEY,
    TABLE,
    PUBLIC,
    TOKEN_HASHES,
    RULES = TOKEN_HASHES + 2,
    ANTE,
    RECORD_SUM,
    ENDED,
    LOST_MOVES,
    TERMS,
    SNAPSHOT
};
enum { ID, AFTER_SEQ, LAST_SEQ, ENTRY_SUM, EVENTS, PRIVATE };

static bool passes(struct stored_game *game, sqlite3_stmt *row, int column, int64_t checksum)
{
    if (sqlite3_column_type(row, column) == SQLITE_NULL) {
        game->unchecked = true;
        return true;
    }
    return sqlite3_column_int64(row, column) == checksum;
}

/* Returns the checksum that the row should have. */
static int64_t take_format_2_terms(struct game_record *record, sqlite3_stmt *row)
{
    int64_t ante = sqlite3_column_int64(row, ANTE);
    if (ante != 0) {
        snprintf(record->terms, sizeof record->terms, "\"ante\":%" PRId64, ante);
    }
    for (int seat = 0; seat < 2; seat++) {
        struct fair_value *hash = &record->seats[seat].token_hash;
        text_copy(hash->hex, sizeof hash->hex, statement_text(row, TOKEN_HASHES + seat));
        record->seats[seat].taken = fair_present(hash);
    }
    return checksum_of_format_2_record(record, ante);
}

/* Likewise. The caller ends the statement for the seats. */
static int64_t take_terms(struct store *store, struct game_record *record, sqlite3_stmt *row)
{
    text_copy(record->terms, sizeof record->terms, statement_text(row, TERMS));
    record->snapshot = sqlite3_column_int64(row, SNAPSHOT);
    sqlite3_stmt *seats = statement_bind(store, SQL_SEATS, "i", record->number);
    while (sqlite3_step(seats) == SQLITE_ROW) {
        int64_t number = sqlite3_column_int64(seats, 0);
        if (number >= 1 && number <= MAX_SEATS) {
            struct seat_row *seat = &record->seats[number - 1];
            seat->taken = true;
            text_copy(seat->token_hash.hex, FAIR_DIGITS + 1, statement_text(seats, 1));
            text_copy(seat->guest_hash.hex, FAIR_DIGITS + 1, statement_text(seats, 2));
        }
    }
    return checksum_of_record(record);
}

static bool take_record(struct store *store, struct stored_game *game, sqlite3_stmt *row)
{
    struct game_record *record = &game->record;
    record->number = sqlite3_column_int64(row, NUMBER);
    text_copy(record->key, sizeof record->key, statement_text(row, KEY));
    text_copy(record->table, sizeof record->table, statement_text(row, TABLE));
    record->is_public = sqlite3_column_int(row, PUBLIC);
    game->ended = sqlite3_column_type(row, ENDED) != SQLITE_NULL;
    game->lost_moves = sqlite3_column_int(row, LOST_MOVES);
    return rules_find(statement_text(row, RULES), &record->rules) &&
           passes(game, row, RECORD_SUM,
                  sqlite3_column_type(row, TERMS) == SQLITE_NULL
                      ? take_format_2_terms(record, row)
                      : take_terms(store, record, row)) &&
           strspn(record->key, "0123456789abcdef") == GAME_KEY_DIGITS &&
           field_check_table_name(record->table, &(struct refusal){0});
}

static bool read_record(struct store *store, struct stored_game *game, struct refusal *why)
{
    const struct game_record wanted = game->record;
    sqlite3_stmt *row = wanted.number
                            ? statement_bind(store, SQL_GAME_BY_NUMBER, "i", wanted.number)
                            : statement_bind(store, SQL_GAME_BY_KEY, "s", wanted.key);
    bool found = sqlite3_step(row) == SQLITE_ROW &&
                 (sqlite3_column_type(row, ENDED) != SQLITE_INTEGER ||
                  sqlite3_column_int64(row, ENDED) != ENDED_AND_FORGOTTEN);
    bool sound = !found || take_record(store, game, row);
    if (!statement_end(store, row, why) ||
        !statement_end(store, store->statements[SQL_SEATS], why)) {
        return false;
    }
    game->record.number = found ? game->record.number : 0;
    return sound || REFUSE(why, REFUSAL_DAMAGED, "its record is damaged");
}

static bool entry_passes(struct stored_game *game, sqlite3_stmt *row)
{
    const struct entry_contents entry = {
        .game = game->record.number,
        .last_seq = sqlite3_column_int64(row, LAST_SEQ),
        .ends_game = game->ended && sqlite3_column_int64(row, ID) == game->last_entry,
        .events = statement_text(row, EVENTS),
        .secrets = statement_text(row, PRIVATE)};
    return passes(game, row, ENTRY_SUM, checksum_of_entry(&entry));
}

static bool read_last_entry(struct store *store, struct stored_game *game, struct refusal *why)
{
    sqlite3_stmt *row = statement_bind(store, game->ended ? SQL_FINAL_ENTRY : SQL_HEAD_ENTRY, "i",
                                       game->record.number);
    bool sound = sqlite3_step(row) == SQLITE_ROW;
    if (sound) {
        game->last_entry = sqlite3_column_int64(row, ID);
        game->last_seq = sqlite3_column_int64(row, LAST_SEQ);
        if (game->secrets) {
            buffer_append_string(game->secrets, statement_text(row, PRIVATE));
        }
        sound = game->last_seq > 0 && entry_passes(game, row);
    }
    return statement_end(store, row, why) &&
           (sound || REFUSE(why, REFUSAL_DAMAGED, "its last entry is damaged or missing"));
}

bool read_game(struct store *store, struct stored_game *game, struct refusal *why)
{
    return read_record(store, game, why) &&
           (game->record.number == 0 || read_last_entry(store, game, why));
}

static bool take_events(sqlite3_stmt *row, int64_t *seq, struct buffer *events)
{
    int64_t at = sqlite3_column_int64(row, AFTER_SEQ);
    if (at > *seq) {
        return false;
    }
    const char *line = statement_text(row, EVENTS);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (++at > *seq) {
            buffer_append(events, line, (size_t)(end + 1 - line));
            *seq = at;
        }
    }
    return at == sqlite3_column_int64(row, LAST_SEQ);
}

bool read_page(struct store *store, struct stored_game *game, int64_t *seq, struct buffer *events,
               struct refusal *why)
{
    const int64_t after = *seq;
    bool sound = true;
    sqlite3_stmt *row = statement_bind(store, SQL_PAGE, "ii", game->record.number, after);
    while (sound && sqlite3_step(row) == SQLITE_ROW) {
        sound = entry_passes(game, row) && take_events(row, seq, events);
    }
    return statement_end(store, row, why) &&
           ((sound && *seq > after) ||
            REFUSE(why, REFUSAL_DAMAGED,
                   "its events after number %" PRId64 " are damaged or missing", *seq));
}
