/* A conversation with a server that has greeted us. */
#pragma once

#include "client/net/socket.h"
#include "common/base/options.h"
#include "common/base/wire/server_messages.h"

struct channel {
    struct socket *socket; /* NULL while closed */
    struct greeting greeting;
    bool garbled;
    struct line line; /* of the message last taken */
};

void channel_close(struct channel *channel);

/* A whole message. */
void channel_send_line(struct channel *channel, const struct buffer *line);

/* message_answers knows the reply. */
void channel_send(struct channel *channel, struct request request);

/* The next message, to be freed with cJSON_Delete, or NULL if none has arrived. */
cJSON *channel_take(struct channel *channel);

/* Once channel_take has returned NULL: why nothing more will arrive, or NULL. */
const char *channel_fault(const struct channel *channel);

/* Waits for the next message. NULL, with the reason, after a fault or a signal to stop. */
cJSON *channel_await(struct channel *channel, struct refusal *why);

/* Sends a request and waits for its reply, dropping other messages. NULL if it was refused too. */
cJSON *channel_ask(struct channel *channel, struct request request, struct refusal *why);

/* Says why a call above failed, unless it was for a signal. */
enum exit_status channel_complain(const struct refusal *why);

/* Opens a channel without waiting: tries each of a server's addresses, and reads its greeting.
 * Zeroed while no dialling is going on. */
struct dial {
    struct addrinfo *addresses;
    const struct addrinfo *next;
    bool is_web;
    uint64_t deadline; /* by when to call dial_continue again */
};

enum dial_outcome { DIAL_PENDING, DIAL_GREETED, DIAL_FAILED };

/* Begins with a zeroed dial and a closed channel, and goes on at each further call. After a
 * failure, `why` is NOT_FOUND if no server is there, or one was just going. `table` is "" if not
 * known. */
enum dial_outcome dial_continue(struct dial *dial, struct channel *channel,
                                const struct endpoint *endpoint, const char *table,
                                struct refusal *why);

/* Gives up on one that is pending. The channel is the caller's to close. */
void dial_cancel(struct dial *dial);
