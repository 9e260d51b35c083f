#include "common/duel/wire/requests.h"

#include "common/base/json_writer.h"

/* clang-format off */
#define AT(member) .offset = offsetof(struct request, member)
#define ROUND      {"round", FIELD_INTEGER, AT(move.round), .min = 1, .max = INT64_MAX}
#define ROLL       {"roll", FIELD_INTEGER, AT(move.roll), .min = 1, .max = ROLLS}
#define CENTS      {"cents", FIELD_INTEGER, AT(move.cents), .min = INT64_MIN, .max = INT64_MAX}
#define AFTER      {"after", FIELD_INTEGER, AT(after), .optional = true, .max = INT64_MAX}
#define HEARTBEAT  {"heartbeat", FIELD_BOOLEAN, AT(heartbeat), .optional = true}
#define STAY       {"stay", FIELD_BOOLEAN, AT(stay), .optional = true}
#define NAME       {"name", FIELD_NAME, AT(move.name), .optional = true}
#define RULES      {"rules", FIELD_RULES, AT(rules), .optional = true, \
                    .choices = rules_names, .max = RULES_COUNT - 1}
#define NO_FIELDS  {0}
#define EVENT_NONE EVENT_TYPE_COUNT
/* clang-format on */

static const struct message_shape shapes[REQUEST_TYPE_COUNT] = {
#define ROW(type, name, move, size, sender, handler, ...) {name, {__VA_ARGS__}},
#include "common/duel/wire/request_table.h"
};

static const struct {
    enum event_type move;
    size_t size_limit;
} kinds[REQUEST_TYPE_COUNT] = {
#define ROW(type, name, move, size, ...) {EVENT_##move, REQUEST_##size##_BYTES},
#include "common/duel/wire/request_table.h"
};

size_t request_size_limit(const char *start, size_t length)
{
    char name[16];
    switch (json_peek_string(start, length, "type", name, sizeof name)) {
    case JSON_PEEK_FOUND: {
        int type = shape_find(shapes, REQUEST_TYPE_COUNT, name);
        return type < 0 ? REQUEST_SHORT_BYTES : kinds[type].size_limit;
    }
    case JSON_PEEK_UNKNOWN:
        return REQUEST_LONG_BYTES;
    default:
        return REQUEST_SHORT_BYTES;
    }
}

bool request_read(cJSON **message, struct request *request, struct refusal *why)
{
    *request = (struct request){.message = message};
    if (json_field(*message, "id")) {
        if (!json_read_integer(*message, "id", INT64_MIN, INT64_MAX, &request->id.value, why)) {
            return false;
        }
        request->id.given = true;
    }
    const char *name;
    if (!json_read_string(*message, "type", &name, why)) {
        return false;
    }
    int type = shape_find(shapes, REQUEST_TYPE_COUNT, name);
    if (type < 0) {
        return REFUSE(why, REFUSAL_UNKNOWN_TYPE, "There is no request \"%.40s\"", name);
    }
    request->type = (enum request_type)type;
    request->move.type = kinds[type].move;
    return fields_read(shapes[type].fields, *message, request, why);
}

struct request request_for_move(const struct event *move)
{
    struct request request = {.move = *move};
    while (kinds[request.type].move != move->type) {
        request.type++;
    }
    return request;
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
