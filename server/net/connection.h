/* One TCP connection, as a transport for a service. */
#pragma once

#include "server/deadline.h"
#include "server/transport.h"

#include <uv.h>

enum {
    /* A connection must finish its first line within this time. */
    CONNECTION_FIRST_LINE_MS = 60000,
    /* How long a closing connection's peer gets to take the last output. */
    CONNECTION_LINGER_MS = 60000,
    /* What all connections together may have queued, before the one that adds more is dropped. */
    CONNECTIONS_MAX_QUEUED_BYTES = 256 * 1024 * 1024,
};

struct connection;

/* What the connections of one listener share. */
struct connections {
    const struct service *service;
    void *context;
    void (*closed)(struct connection *connection);
    TAILQ_HEAD(, connection) all; /* the longest quiet first */
    size_t count;
    size_t queued_bytes;
    struct deadline_queue strangers; /* those yet to finish a line */
    struct deadline_queue lingering;
};

struct connection {
    uv_tcp_t tcp;
    struct transport transport;
    struct connections *group;
    void *peer;            /* the service's, once it is served */
    struct origin *origin; /* the listener's */
    struct deadline deadline;
    bool input_ended;
    bool finishing;
    bool output_ended;
    uint64_t quiet_since;
    TAILQ_ENTRY(connection) link;
};

void connections_init(struct connections *group, const struct service *service, void *context,
                      void (*closed)(struct connection *connection));

/* Closes one that has been quiet for a while and has nothing going on, if it finds one. */
void connections_shed_one(struct connections *group);

/* Accepts a connection, for the caller to serve or abort. */
struct connection *connection_accept(struct connections *group, uv_stream_t *listener);

void connection_serve(struct connection *connection);

/* Closes at once. It is freed on a later turn of the loop, so doing this twice is safe. */
void connection_abort(struct connection *connection);
