#include "common/base/wire/requests.h"

#include "common/base/json_writer.h"

/* clang-format off */
#define AT(member) .offset = offsetof(struct request, member)
#define AFTER      {"after", FIELD_INTEGER, AT(after), .optional = true, .max = INT64_MAX}
#define HEARTBEAT  {"heartbeat", FIELD_BOOLEAN, AT(heartbeat), .optional = true}
#define STAY       {"stay", FIELD_BOOLEAN, AT(stay), .optional = true}
#define NAME       {"name", FIELD_NAME, AT(name), .optional = true}
#define RULES      {"rules", FIELD_RULES, AT(rules), .optional = true, \
                    .choices = rules_names, .max = RULES_COUNT - 1}
#define ANTE       {"ante", FIELD_INTEGER, AT(ante), .optional = true, .min = 1, .max = ANTE_MAX}
#define GUEST      {"guest", FIELD_FAIR, AT(guest), .optional = true}
#define SEEN       {"game", FIELD_STRING, AT(game), .optional = true}, AFTER
#define SHARES     {"shares", FIELD_BOOLEAN, AT(shares), .optional = true}
#define NO_FIELDS  {0}
/* clang-format on */

static const struct message_shape shapes[REQUEST_TYPE_COUNT] = {
#define ROW(type, name, size, sender, handler, ...) {name, {__VA_ARGS__}},
#include "common/base/wire/request_table.h"
};

static const size_t size_limits[REQUEST_TYPE_COUNT] = {
#define ROW(type, name, size, ...) REQUEST_##size##_BYTES,
#include "common/base/wire/request_table.h"
};

size_t request_size_limit(const char *start, size_t length)
{
    char name[16];
    switch (json_peek_string(start, length, "type", name, sizeof name)) {
    case JSON_PEEK_FOUND: {
        int type = shape_find(shapes, REQUEST_TYPE_COUNT, name);
        return type < 0 ? REQUEST_SHORT_BYTES : size_limits[type];
    }
    case JSON_PEEK_UNKNOWN:
        return REQUEST_LONG_BYTES;
    default:
        return REQUEST_SHORT_BYTES;
    }
}

bool request_is_quick(const char *input, size_t length)
{
    enum { QUICK_BYTES = 1024 };
    const char *end = memchr(input, '\n', length < QUICK_BYTES ? length : QUICK_BYTES);
    char name[16];
    if (!end || json_peek_string(input, (size_t)(end - input), "type", name, sizeof name) !=
                    JSON_PEEK_FOUND) {
        return false;
    }
    int type = shape_find(shapes, REQUEST_TYPE_COUNT, name);
    return type < 0 || type == REQUEST_PING;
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
    request->type = type < 0 ? REQUEST_MOVE : (enum request_type)type;
    return fields_read(shapes[request->type].fields, *message, request, why);
}

int request_find_move(const struct message_shape *moves, int count, const cJSON *message,
                      struct refusal *why)
{
    const char *name;
    int type = -1;
    if (json_read_string(message, "type", &name, why) &&
        (type = shape_find(moves, count, name)) < 0) {
        refusal_set(why, REFUSAL_UNKNOWN_TYPE, "There is no request \"%.40s\"", name);
    }
    return type;
}

void request_write(const struct request *request, struct buffer *out)
{
    reply_begin(out, shapes[request->type].type, request->id);
    fields_write(shapes[request->type].fields, request, out);
    if (request->terms && *request->terms) {
        buffer_printf(out, ",%s", request->terms);
    }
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
