/* A conversation with a server that has greeted us. */
#pragma once

#include "client/link/socket.h"
#include "common/base/options.h"
#include "common/base/wire/server_messages.h"

struct link {
    struct socket *socket; /* NULL while closed */
    struct greeting greeting;
    bool garbled;
    struct line line; /* of the message last taken */
};

void link_close(struct link *link);

/* A whole message. */
void link_send_line(struct link *link, const struct buffer *line);

/* message_answers knows the reply. */
void link_send(struct link *link, struct request request);

/* The next message, to be freed with cJSON_Delete, or NULL if none has arrived. */
cJSON *link_take(struct link *link);

/* Once link_take has returned NULL: why nothing more will arrive, or NULL. */
const char *link_fault(const struct link *link);

/* Waits for the next message. NULL, with the reason, after a fault or a signal to stop. */
cJSON *link_await(struct link *link, struct refusal *why);

/* Sends a request and waits for its reply, dropping other messages. NULL if it was refused too. */
cJSON *link_ask(struct link *link, struct request request, struct refusal *why);

/* Says why a call above failed, unless it was for a signal. */
enum exit_status link_complain(const struct refusal *why);
