#include "client/net/channel.h"

#include "client/complain.h"
#include "client/loop.h"

/* For each address. Long enough for two lost packets to be sent again; the web takes up to
 * three more round trips. */
enum { GREETING_TIMEOUT_MS = 4000, WEB_GREETING_TIMEOUT_MS = 8000 };

void channel_close(struct channel *channel)
{
    socket_close(channel->socket);
    channel->socket = NULL;
}

void channel_send_line(struct channel *channel, const struct buffer *line)
{
    if (channel->socket) {
        socket_send(channel->socket, line);
    }
}

void channel_send(struct channel *channel, struct request request)
{
    struct buffer line = {0};
    request_write_tagged(request, &line);
    channel_send_line(channel, &line);
    buffer_free(&line);
}

cJSON *channel_take(struct channel *channel)
{
    while (channel->socket && !channel->garbled && socket_take(channel->socket, &channel->line)) {
        if (!line_is_blank(channel->line)) {
            struct refusal why;
            cJSON *message = json_parse(channel->line.text, channel->line.length, &why);
            channel->garbled = !message;
            return message;
        }
    }
    return NULL;
}

const char *channel_fault(const struct channel *channel)
{
    const struct refusal *fault = channel->socket ? socket_fault(channel->socket) : NULL;
    return !channel->socket   ? "there is no connection"
           : channel->garbled ? "the server sent a line that is not JSON"
           : fault            ? fault->message
                              : NULL;
}

cJSON *channel_await(struct channel *channel, struct refusal *why)
{
    cJSON *message = NULL;
    while (!loop_stop_signal() && !(message = channel_take(channel)) && !channel_fault(channel)) {
        loop_wait(LOOP_FOREVER);
    }
    if (!message) {
        refusal_set(why, REFUSAL_BUSY, "lost the server: %s",
                    loop_stop_signal() ? "interrupted" : channel_fault(channel));
    }
    return message;
}

cJSON *channel_ask(struct channel *channel, struct request request, struct refusal *why)
{
    channel_send(channel, request);
    for (cJSON *message; (message = channel_await(channel, why)); cJSON_Delete(message)) {
        if (message_answers(message, request.type)) {
            if (!message_is_refusal(message, why)) {
                return message;
            }
            cJSON_Delete(message);
            break;
        }
    }
    return NULL;
}

enum exit_status channel_complain(const struct refusal *why)
{
    return loop_stop_signal() ? STATUS_INTERRUPTED : complain(STATUS_FAILED, "%s", why->message);
}

static enum dial_outcome check_attempt(const struct dial *dial, struct channel *channel,
                                       struct refusal *why)
{
    cJSON *message = channel_take(channel);
    if (message || channel->garbled) {
        bool greeted = greeting_read(message, &channel->greeting, why);
        cJSON_Delete(message);
        return greeted ? DIAL_GREETED : DIAL_FAILED;
    }
    if (socket_fault(channel->socket)) {
        *why = *socket_fault(channel->socket);
    } else if (loop_now() < dial->deadline) {
        return DIAL_PENDING;
    } else if (socket_has_connected(channel->socket)) {
        refusal_set(why, REFUSAL_BUSY,
                    "it sent no greeting, so it is not a dice server, or not a working one%s",
                    dial->is_web ? "" : "; a web port needs http:// or https:// before it");
    } else {
        refusal_set(why, REFUSAL_BUSY, "connection timed out");
    }
    return DIAL_FAILED;
}

enum dial_outcome dial_continue(struct dial *dial, struct channel *channel,
                                const struct endpoint *endpoint, const char *table,
                                struct refusal *why)
{
    if (!dial->addresses) {
        dial->next = dial->addresses = address_resolve(&endpoint->url.address, why);
        dial->is_web = endpoint->is_web;
    }
    enum dial_outcome outcome = channel->socket ? check_attempt(dial, channel, why) : DIAL_FAILED;
    /* A bad certificate or path is the answer, which a dead address after it must not hide. */
    while (outcome == DIAL_FAILED && dial->next &&
           !(dial->is_web && channel->socket && why->code == REFUSAL_BAD_REQUEST)) {
        channel_close(channel);
        *channel = (struct channel){.socket = socket_connect(endpoint, dial->next->ai_addr, table)};
        dial->next = dial->next->ai_next;
        dial->deadline =
            loop_now() + (dial->is_web ? WEB_GREETING_TIMEOUT_MS : GREETING_TIMEOUT_MS);
        outcome = check_attempt(dial, channel, why);
    }
    if (outcome == DIAL_FAILED) {
        channel_close(channel);
        refusal_set(why, why->code, "cannot reach a server at %s: %s",
                    endpoint_format(endpoint).text, why->message);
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
