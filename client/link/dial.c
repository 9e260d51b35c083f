#include "client/link/dial.h"

#include "client/loop.h"

#include <inttypes.h>

/* For each address. Long enough for two lost packets to be sent again. */
enum { GREETING_TIMEOUT_MS = 4000 };

static bool read_greeting(const cJSON *message, struct greeting *greeting, struct refusal *why)
{
    int64_t protocol;
    if (link_is_refusal(message, why)) {
        return REFUSE(why, REFUSAL_BUSY, "it turned us away: %s", why->message);
    }
    if (!json_field_is(message, "type", "welcome") ||
        !json_read_integer(message, "protocol", 0, INT64_MAX, &protocol, why)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "what answers there is not a dice server");
    }
    *greeting =
        (struct greeting){.scripted_dice = cJSON_IsTrue(json_field(message, "scripted_dice")),
                          .on_demand = cJSON_IsTrue(json_field(message, "on_demand")),
                          .clocks = {-1, -1}};
    json_read_integer(message, "turn_ms", 0, INT64_MAX, &greeting->clocks.turn_ms, why);
    json_read_integer(message, "reconnect_ms", 0, INT64_MAX, &greeting->clocks.reconnect_ms, why);
    return protocol == PROTOCOL_VERSION ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "it speaks protocol %" PRId64 ", and this dice speaks %d", protocol,
                  PROTOCOL_VERSION);
}

static enum dial_outcome check_attempt(const struct dial *dial, struct link *link,
                                       struct refusal *why)
{
    cJSON *message = link_take(link);
    if (message || link->garbled) {
        bool greeted = read_greeting(message, &link->greeting, why);
        cJSON_Delete(message);
        return greeted ? DIAL_GREETED : DIAL_FAILED;
    }
    if (link_fault(link)) {
        refusal_set(why, REFUSAL_NOT_FOUND, "%s", link_fault(link));
    } else if (loop_now() < dial->deadline) {
        return DIAL_PENDING;
    } else if (socket_has_connected(link->socket)) {
        refusal_set(why, REFUSAL_BUSY,
                    "it sent no greeting, so it is not a dice server, or not a working one");
    } else {
        refusal_set(why, REFUSAL_BUSY, "connection timed out");
    }
    return DIAL_FAILED;
}

enum dial_outcome dial_continue(struct dial *dial, struct link *link, const struct address *address,
                                struct refusal *why)
{
    if (!dial->addresses) {
        dial->next = dial->addresses = address_resolve(address, why);
    }
    enum dial_outcome outcome = link->socket ? check_attempt(dial, link, why) : DIAL_FAILED;
    while (outcome == DIAL_FAILED && dial->next) {
        link_close(link);
        *link = (struct link){.socket = socket_connect(dial->next->ai_addr)};
        dial->next = dial->next->ai_next;
        dial->deadline = loop_now() + GREETING_TIMEOUT_MS;
        outcome = check_attempt(dial, link, why);
    }
    if (outcome == DIAL_FAILED) {
        link_close(link);
        refusal_set(why, why->code, "cannot reach a server at %s: %s", address_format(address).text,
                    why->message);
    }
    if (outcome != DIAL_PENDING) {
        dial_cancel(dial);
    }
    return outcome;
}

void dial_cancel(struct dial *dial)
{
    if (dial->addresses) {
        freeaddrinfo(dial->addresses);
    }
    *dial = (struct dial){0};
}
