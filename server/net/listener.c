#include "server/net/listener.h"

#include "common/base/memory.h"
#include "server/log.h"

#include <unistd.h>

static void on_connection_closed(struct connection *connection)
{
    struct listener *listener = CONTAINER_OF(connection->group, struct listener, connections);
    admission_release(&listener->admission, connection->origin);
    listener->idle_since = uv_now(listener->tcp.loop);
}

static bool make_room(struct listener *listener)
{
    struct connections *group = &listener->connections;
    if (group->count > listener->max_connections) {
        connections_shed_one(group);
    }
    return group->count <= listener->max_connections;
}

static void turn_away(struct listener *listener, struct connection *connection,
                      const struct sockaddr *peer, const char *reason)
{
    const struct service *service = listener->connections.service;
    if (service->write_refusal) {
        struct buffer line = {0};
        service->write_refusal(&line, reason);
        uv_try_write((uv_stream_t *)&connection->tcp,
                     &(uv_buf_t){.base = line.bytes, .len = line.length}, 1);
        buffer_free(&line);
    }
    connection_abort(connection);
    listener->turned_away++;
    log_event("turned %s away: %s", address_of_socket(peer).host, reason);
}

static void on_connection(uv_stream_t *stream, int status)
{
    struct listener *listener = CONTAINER_OF(stream, struct listener, tcp);
    if (status < 0) {
        log_event("cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    struct connection *connection = connection_accept(&listener->connections, stream);
    struct sockaddr_storage storage;
    struct sockaddr *peer = (struct sockaddr *)&storage;
    if (uv_tcp_getpeername(&connection->tcp, peer, &(int){sizeof storage}) < 0) {
        connection_abort(connection);
    } else if (!admission_admit(&listener->admission, peer, &connection->origin)) {
        turn_away(listener, connection, peer, "Your address has too many connections open");
    } else if (!make_room(listener)) {
        turn_away(listener, connection, peer, "The server has too many connections open");
    } else {
        connection_serve(connection);
    }
}

/* A name's first address may be of a family that this machine lacks. */
static int bind_first_usable(uv_tcp_t *tcp, const struct addrinfo *found)
{
    while (found->ai_next) {
        int probe = socket(found->ai_family, SOCK_STREAM, 0);
        bool usable = probe >= 0 && (bind(probe, found->ai_addr, found->ai_addrlen) == 0 ||
                                     errno != EADDRNOTAVAIL);
        if (probe >= 0) {
            close(probe);
        }
        if (usable) {
            break;
        }
        found = found->ai_next;
    }
    return uv_tcp_bind(tcp, found->ai_addr, 0);
}

bool listener_open(struct listener *listener, uv_loop_t *loop, struct address *address,
                   const struct service *service, void *context, size_t max_connections,
                   struct refusal *why)
{
    *listener = (struct listener){.max_connections = max_connections, .idle_since = uv_now(loop)};
    connections_init(&listener->connections, service, context, on_connection_closed);
    uv_tcp_init(loop, &listener->tcp);
    struct addrinfo *found = address_resolve(address, why);
    if (!found) {
        return false;
    }
    int error = bind_first_usable(&listener->tcp, found);
    freeaddrinfo(found);
    struct sockaddr_storage bound;
    if (error < 0 ||
        (error = uv_listen((uv_stream_t *)&listener->tcp, SOMAXCONN, on_connection)) < 0 ||
        (error = uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound,
                                    &(int){sizeof bound})) < 0) {
        return REFUSE(why, REFUSAL_BUSY, "%s", uv_strerror(error));
    }
    *address = address_of_socket((struct sockaddr *)&bound);
    return true;
}

void listener_close(struct listener *listener)
{
    if (!listener->tcp.loop || uv_is_closing((uv_handle_t *)&listener->tcp)) {
        return;
    }
    uv_close((uv_handle_t *)&listener->tcp, NULL);
    struct connection *connection;
    TAILQ_FOREACH (connection, &listener->connections.all, link) {
        connection_abort(connection);
    }
}

uint64_t listener_next_deadline(const struct listener *listener)
{
    return deadline_earlier(deadline_queue_next(&listener->connections.strangers),
                            deadline_queue_next(&listener->connections.lingering));
}

void listener_run_clocks(struct listener *listener, uint64_t now)
{
    deadline_queue_run(&listener->connections.strangers, now);
    deadline_queue_run(&listener->connections.lingering, now);
}
