#include "client/saved/seat_format.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"

enum { FORMAT = 2 };

/* The last field, which has the SHA-256 of all the text before it. */
#define CHECKSUM_FIELD ",\"checksum\":"

/* With the strings that are copied in and out around the description below. */
struct seat_fields {
    struct seat_record record;
    const char *server;
    const char *game;
    const char *token;
    const char *table;
    const char *terminal;
};

static const char *const opponents[] = {"remote", "keyboard", "bot"};

#define AT(member) .offset = offsetof(struct seat_fields, member)
static const struct field *const fields = (const struct field[]){
    {"server", FIELD_STRING, AT(server)},
    {"game", FIELD_STRING, AT(game)},
    {"token", FIELD_STRING, AT(token)},
    {"table", FIELD_STRING, AT(table)},
    {"terminal", FIELD_STRING, AT(terminal)},
    {"name", FIELD_NAME, AT(record.player.details.name)},
    {"seat", FIELD_SEAT, AT(record.player.details.seat), .min = 1, .max = MAX_SEATS},
    {"company", FIELD_CHOICE, AT(record.setup.opponent), .choices = opponents, .max = OPPONENT_BOT},
    {"any_table", FIELD_BOOLEAN, AT(record.player.details.any_table)},
    {"table_filled", FIELD_BOOLEAN, AT(record.player.details.table_filled)},
    {"scripted_dice", FIELD_BOOLEAN, AT(record.player.details.scripted_dice)},
    {"on_demand", FIELD_BOOLEAN, AT(record.setup.on_demand)},
    {"rules", FIELD_RULES, AT(record.player.details.rules), .optional = true,
     .choices = rules_names, .max = RULES_COUNT - 1},
    {"ante", FIELD_INTEGER, AT(record.player.details.ante), .optional = true, .max = ANTE_MAX},
    {"stands", FIELD_BOOLEAN, AT(record.player.details.stands), .optional = true},
    {"guest", FIELD_FAIR, AT(record.player.details.guest), .optional = true},
    {0},
};

bool seat_format_write(const struct seat_record *record, char page[SEAT_FORMAT_BYTES])
{
    const struct seat_details *details = &record->player.details;
    struct url_text server = endpoint_format(&record->setup.server);
    const struct seat_fields values = {*record,        server.text,    details->game,
                                       details->token, details->table, record->terminal};
    struct buffer text = {0};
    json_begin_message(&text, "seat");
    json_write_integer(&text, "format", FORMAT);
    fields_write(fields, &values, &text);
    if (*record->setup.server.ca) {
        json_write_string(&text, "ca", record->setup.server.ca);
    }
    record->player.game->write_seat(&record->player, &text);
    json_write_string(&text, "checksum", fair_hash(text.bytes).hex);
    json_end_message(&text);
    bool fits = text.length <= SEAT_FORMAT_BYTES;
    memset(page, ' ', SEAT_FORMAT_BYTES);
    memcpy(page, text.bytes, fits ? text.length : 0);
    buffer_free(&text);
    return fits;
}

static bool checksum_holds(const char *text, size_t length, const cJSON *json)
{
    const char *end = memmem(text, length, CHECKSUM_FIELD, strlen(CHECKSUM_FIELD));
    struct buffer covered = {0};
    buffer_append(&covered, text, end ? (size_t)(end - text) : 0);
    bool holds = json_field_is(json, "checksum", fair_hash(covered.bytes).hex);
    buffer_free(&covered);
    return holds;
}

static bool read_fields(const cJSON *json, int64_t format, struct seat_record *record,
                        struct refusal *why)
{
    struct seat_fields values = {.record.has_checksum = record->has_checksum};
    if (!fields_read(fields, json, &values, why)) {
        return false;
    }
    *record = values.record;
    struct seat_details *details = &record->player.details;
    text_copy(details->game, sizeof details->game, values.game);
    text_copy(details->token, sizeof details->token, values.token);
    text_copy(details->table, sizeof details->table, values.table);
    text_copy(record->terminal, sizeof record->terminal, values.terminal);
    const char *ca = cJSON_GetStringValue(json_field(json, "ca"));
    const struct client_game *game = client_game_for(details->rules.first);
    if (!game || details->seat >= game->seats ||
        !endpoint_parse(values.server, ca, &record->setup.server, why)) {
        return false;
    }
    player_choose_game(&record->player, game);
    return game->read_seat(&record->player, json, format, why);
}

bool seat_format_read(const char *text, size_t length, struct seat_record *record,
                      struct refusal *why)
{
    int64_t format = 0;
    cJSON *json = json_parse(text, length, why);
    bool sound = json && json_read_integer(json, "format", 1, INT64_MAX, &format, why);
    record->has_checksum = format > 1 || json_field(json, "checksum");
    sound = sound && (!record->has_checksum || checksum_holds(text, length, json));
    bool newer = sound && format > FORMAT;
    sound = sound && !newer && read_fields(json, format, record, why);
    cJSON_Delete(json);
    return sound ||
           REFUSE(why, REFUSAL_BAD_REQUEST, newer ? "was saved by a newer dice" : "is damaged");
}
