#include "common/wire/requests.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "common/wire/fields.h"

/* clang-format off */
#define AT(member) .offset = offsetof(struct request, member)
#define ROUND      {"round", FIELD_INTEGER, AT(move.round), .min = 1, .max = INT64_MAX}
#define ROLL       {"roll", FIELD_INTEGER, AT(move.roll), .min = 1, .max = ROLLS}
#define CENTS      {"cents", FIELD_INTEGER, AT(move.cents), .min = INT64_MIN, .max = INT64_MAX}
#define AFTER      {"after", FIELD_INTEGER, AT(after), .optional = true, .max = INT64_MAX}
#define HEARTBEAT  {"heartbeat", FIELD_BOOLEAN, AT(heartbeat), .optional = true}

static const struct message_shape shapes[REQUEST_TYPE_COUNT] = {
    [REQUEST_WAGER] = {"wager", {
        ROUND, ROLL, CENTS, {"commit", FIELD_FAIR, AT(move.commit), .optional = true}}},
    [REQUEST_REVEAL] = {"reveal", {ROUND, ROLL, {"share", FIELD_FAIR, AT(share)}}},
    [REQUEST_VOTE] = {"vote", {ROUND, {"continue", FIELD_BOOLEAN, AT(move.go_on)}}},
    [REQUEST_BRING] = {"bring", {CENTS}},
    [REQUEST_JOIN] = {"join", {
        {"table", FIELD_TABLE_NAME, AT(table), .optional = true},
        {"name", FIELD_NAME, AT(move.name), .optional = true},
        HEARTBEAT}},
    [REQUEST_RESUME] = {"resume", {{"token", FIELD_STRING, AT(token)}, AFTER, HEARTBEAT}},
    [REQUEST_LEAVE] = {"leave", {{0}}},
    [REQUEST_CHAT] = {"chat", {{"text", FIELD_STRING, AT(text)}}},
    [REQUEST_TABLES] = {"tables", {AFTER}},
    [REQUEST_WATCH] = {"watch", {{"table", FIELD_TABLE_NAME, AT(table)}}},
    [REQUEST_HISTORY] = {"history", {{"game", FIELD_STRING, AT(game)}, AFTER}},
    [REQUEST_CANCEL] = {"cancel", {{0}}},
    [REQUEST_PING] = {"ping", {{0}}},
};
/* clang-format on */

static const enum event_type move_types[REQUEST_TYPE_COUNT] = {
    [REQUEST_WAGER] = EVENT_WAGERED, [REQUEST_VOTE] = EVENT_VOTED, [REQUEST_BRING] = EVENT_BROUGHT,
    [REQUEST_JOIN] = EVENT_SEATED,   [REQUEST_LEAVE] = EVENT_LEFT,
};

bool request_check_chat(const char *text, struct refusal *why)
{
    if (text_length(text) > CHAT_MAX_CHARACTERS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "A chat message is at most %d characters",
                      CHAT_MAX_CHARACTERS);
    }
    return *text || REFUSE(why, REFUSAL_BAD_REQUEST, "There is nothing to say");
}

bool request_read(const cJSON *message, struct request *request, struct refusal *why)
{
    *request = (struct request){0};
    if (json_field(message, "id")) {
        if (!json_read_integer(message, "id", INT64_MIN, INT64_MAX, &request->id.value, why)) {
            return false;
        }
        request->id.given = true;
    }
    const char *name;
    if (!json_read_string(message, "type", &name, why)) {
        return false;
    }
    int type = shape_find(shapes, REQUEST_TYPE_COUNT, name);
    if (type < 0) {
        return REFUSE(why, REFUSAL_UNKNOWN_TYPE, "There is no request \"%.40s\"", name);
    }
    request->type = (enum request_type)type;
    request->move.type = move_types[type];
    return fields_read(shapes[type].fields, message, request, why) &&
           (type != REQUEST_CHAT || request_check_chat(request->text, why));
}

void request_write(const struct request *request, struct buffer *out)
{
    reply_begin(out, shapes[request->type].type, request->id);
    fields_write(shapes[request->type].fields, request, out);
    json_end_message(out);
}

void reply_begin(struct buffer *out, const char *type, struct request_id id)
{
    json_begin_message(out, type);
    if (id.given) {
        json_write_integer(out, "id", id.value);
    }
}

void reply_refusal(struct buffer *out, const struct refusal *why, struct request_id id)
{
    reply_begin(out, "error", id);
    json_write_string(out, "code", refusal_code_name(why->code));
    json_write_string(out, "message", why->message);
    json_end_message(out);
}
