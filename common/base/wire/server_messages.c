#include "common/base/wire/server_messages.h"

#include <inttypes.h>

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
    *greeting =
        (struct greeting){.scripted_dice = cJSON_IsTrue(json_field(message, "scripted_dice")),
                          .on_demand = cJSON_IsTrue(json_field(message, "on_demand")),
                          .guests = cJSON_IsTrue(json_field(message, "guests")),
                          .clocks = {-1, -1}};
    const cJSON *name;
    cJSON_ArrayForEach (name, json_field(message, "rules")) {
        enum rules_id rules;
        if (cJSON_IsString(name) && rules_find(name->valuestring, &rules)) {
            greeting->rules.set |= 1U << rules;
        }
    }
    json_read_integer(message, "turn_ms", 0, INT64_MAX, &greeting->clocks.turn_ms, why);
    json_read_integer(message, "reconnect_ms", 0, INT64_MAX, &greeting->clocks.reconnect_ms, why);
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
