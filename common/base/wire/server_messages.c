#include "common/base/wire/server_messages.h"

#include "common/base/json_writer.h"

#include <inttypes.h>

/* clang-format off */
#define TIME .optional = true, .absent = -1, .max = JSON_MAX_INTEGER

#define AT(member) .offset = offsetof(struct greeting, member)
static const struct field greeting_fields[] = {
    {"scripted_dice", FIELD_BOOLEAN, AT(scripted_dice)},
    {"turn_ms", FIELD_INTEGER, AT(clocks.turn_ms), TIME},
    {"reconnect_ms", FIELD_INTEGER, AT(clocks.reconnect_ms), TIME},
    {"rules", FIELD_RULES, AT(rules), .optional = true, .choices = rules_names,
        .max = RULES_COUNT - 1},
    {"guests", FIELD_BOOLEAN, AT(guests), .optional = true},
    {"on_demand", FIELD_BOOLEAN, AT(on_demand), .optional = true},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct placing, member)
const struct field placing_fields[] = {
    {"table", FIELD_TABLE_NAME, AT(table)},
    {"game", FIELD_STRING, AT(game), .optional = true},
    {"seat", FIELD_SEAT, AT(seat), .optional = true, .max = MAX_SEATS},
    {"token", FIELD_STRING, AT(token), .optional = true},
    {0},
};
#undef AT

#define AT(member) .offset = offsetof(struct notice, member)
#define SEAT    {"seat", FIELD_SEAT, AT(seat), .min = 1, .max = MAX_SEATS}
#define MS_LEFT {"ms_left", FIELD_INTEGER, AT(ms_left), TIME}
#define LINE    {"name", FIELD_STRING, AT(name), .optional = true}, \
                {"text", FIELD_STRING, AT(text)}, \
                {"line", FIELD_INTEGER, AT(line), .optional = true, .max = INT64_MAX}, \
                {"you", FIELD_BOOLEAN, AT(is_own), .optional = true}, \
                {"earlier", FIELD_BOOLEAN, AT(is_earlier), .optional = true}
static const struct message_shape notices[NOTICE_TYPE_COUNT] = {
    [NOTICE_PRESENCE] = {"presence", {SEAT, {"connected", FIELD_BOOLEAN, AT(connected)}, MS_LEFT}},
    [NOTICE_WARNING] = {"warning", {SEAT, MS_LEFT}},
    [NOTICE_REMATCH] = {"rematch", {SEAT}},
    [NOTICE_CHAT] = {"chat", {SEAT, LINE}},
    [NOTICE_WATCHER_CHAT] = {"watcher_chat", {LINE}},
    [NOTICE_PROGRESS] = {"progress", {{"done", FIELD_INTEGER, AT(done), .max = INT64_MAX},
                                      {"total", FIELD_INTEGER, AT(total), .max = INT64_MAX}}},
    [NOTICE_REPLACED] = {.type = "replaced"},
};
/* clang-format on */

void notice_write(struct notice notice, struct buffer *out)
{
    json_begin_message(out, notices[notice.type].type);
    fields_write(notices[notice.type].fields, &notice, out);
    json_end_message(out);
}

bool notice_read(const cJSON *message, struct notice *notice)
{
    int type = shape_of(notices, NOTICE_TYPE_COUNT, message);
    *notice = (struct notice){(enum notice_type)type, .seat = NOBODY};
    return type >= 0 && fields_read(notices[type].fields, message, notice, &(struct refusal){0});
}

void greeting_write(const struct greeting *greeting, struct buffer *out)
{
    json_begin_message(out, "welcome");
    json_write_integer(out, "protocol", PROTOCOL_VERSION);
    fields_write(greeting_fields, greeting, out);
    json_end_message(out);
}

bool greeting_read(const cJSON *message, struct greeting *greeting, struct refusal *why)
{
    int64_t protocol;
    if (message_is_refusal(message, why)) {
        return REFUSE(why, REFUSAL_BUSY, "it turned us away: %s", why->message);
    }
    if (!json_field_is(message, "type", "welcome") ||
        !json_read_integer(message, "protocol", 0, INT64_MAX, &protocol, why)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "what answers there is not a dice server");
    }
    /* Each field is read alone, since one that makes no sense must not hide the others. */
    *greeting = (struct greeting){.clocks = {-1, -1}};
    for (const struct field *field = greeting_fields; field->name; field++) {
        fields_read((const struct field[]){*field, {0}}, message, greeting, why);
    }
    return protocol == PROTOCOL_VERSION ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "it speaks protocol %" PRId64 ", and this dice speaks %d", protocol,
                  PROTOCOL_VERSION);
}

void request_write_tagged(struct request request, struct buffer *out)
{
    request.id = (struct request_id){true, request.type + 1};
    request_write(&request, out);
}

bool message_answers(const cJSON *message, enum request_type type)
{
    return cJSON_GetNumberValue(json_field(message, "id")) == type + 1;
}

bool message_is_refusal(const cJSON *message, struct refusal *why)
{
    if (!json_field_is(message, "type", "error")) {
        return false;
    }
    enum refusal_code code = REFUSAL_CODE_COUNT - 1;
    while (code > 0 && !json_field_is(message, "code", refusal_code_name(code))) {
        code--;
    }
    const char *text = cJSON_GetStringValue(json_field(message, "message"));
    refusal_set(why, code, "%s", text ? text : refusal_code_name(code));
    return true;
}
