/* A listening socket, and who is let in through it. */
#pragma once

#include "os/address.h"
#include "server/net/admission.h"
#include "server/net/connection.h"

struct listener {
    uv_tcp_t tcp;
    struct connections connections;
    struct admission admission;
    size_t max_connections;
    uint64_t turned_away;
    uint64_t idle_since; /* when the last connection closed */
};

/* Binds, and writes the real address and port back. Call listener_close whatever the result. */
bool listener_open(struct listener *listener, uv_loop_t *loop, struct address *address,
                   const struct service *service, void *context, size_t max_connections,
                   struct refusal *why);

/* Closes its connections too. Does nothing to a zeroed listener. */
void listener_close(struct listener *listener);

uint64_t listener_next_deadline(const struct listener *listener);
void listener_run_clocks(struct listener *listener, uint64_t now);
