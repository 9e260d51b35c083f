#include "server/store/checksum.h"

/* Against accidents only, so it can be quick: SipHash would add a twentieth to the cost of a move.
 * Each step can be undone, so a change to any one word changes the 64-bit sum. */
static uint64_t add_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return sum ^ sum >> 32;
}

/* The same on every machine. Compilers make one load of it. */
static uint64_t read_little_endian(const uint8_t *b)
{
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static uint64_t mix(uint64_t sum, int64_t number, const char *text)
{
    size_t length = strlen(text);
    sum = add_word(add_word(sum, length), (uint64_t)number);
    for (; length >= 8; length -= 8, text += 8) {
        sum = add_word(sum, read_little_endian((const uint8_t *)text));
    }
    uint8_t rest[8] = {0};
    memcpy(rest, text, length + 1);
    return add_word(sum, read_little_endian(rest));
}

/* SQLite stores this in four bytes. */
static int64_t shorten(uint64_t sum)
{
    return (int64_t)(sum & UINT32_MAX) + INT32_MIN;
}

static uint64_t mix_names(const struct game_record *record)
{
    return mix(mix(0, record->number, record->key), record->is_public, record->table);
}

int64_t checksum_of_record(const struct game_record *record)
{
    uint64_t sum = mix(mix_names(record), record->snapshot, rules_names[record->rules]);
    sum = mix(sum, 0, record->terms);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const struct seat_row *row = &record->seats[seat];
        if (row->taken) {
            sum = mix(mix(sum, seat, row->token_hash.hex), seat, row->guest_hash.hex);
        }
    }
    return shorten(sum);
}

int64_t checksum_of_format_2_record(const struct game_record *record, int64_t ante)
{
    uint64_t sum = mix(mix_names(record), ante, rules_names[record->rules]);
    for (int seat = 0; seat < 2; seat++) {
        sum = mix(sum, seat, record->seats[seat].token_hash.hex);
    }
    return shorten(sum);
}

int64_t checksum_of_table(const struct table_record *table)
{
    return shorten(mix(mix(0, table->game, table->name), 0, buffer_string(&table->contents)));
}

int64_t checksum_of_entry(const struct entry_contents *entry)
{
    uint64_t sum = mix(add_word(0, (uint64_t)entry->game), entry->last_seq, entry->events);
    return shorten(mix(sum, entry->ends_game, entry->secrets));
}
