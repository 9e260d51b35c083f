#include "server/net/listener.h"

#include "common/base/memory.h"
#include "server/net/connection.h"
#include "server/server_log.h"

#include <unistd.h>

/* So that a rush cannot hold up the games. The rest wait in the kernel. */
enum { ARRIVALS_PER_TURN = 32 };

static void accept_one(struct listener *listener)
{
    connection_accept((uv_stream_t *)&listener->tcp, &listener->entrance, listener->tls);
}

static void on_next_turn(uv_idle_t *idle)
{
    uv_idle_stop(idle);
    accept_one(CONTAINER_OF(idle, struct listener, next_turn));
}

/* libuv offers no further connection until this one has been accepted. */
static void on_connection(uv_stream_t *stream, int status)
{
    struct listener *listener = CONTAINER_OF(stream, struct listener, tcp);
    if (status < 0) {
        server_log("cannot accept a connection: %s", uv_strerror(status));
    } else if (++listener->arrivals % ARRIVALS_PER_TURN == 0) {
        uv_idle_start(&listener->next_turn, on_next_turn);
    } else {
        accept_one(listener);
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
                   struct refusal *why)
{
    uv_tcp_init(loop, &listener->tcp);
    uv_idle_init(loop, &listener->next_turn);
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
    if (listener->tcp.loop) {
        uv_close((uv_handle_t *)&listener->tcp, NULL);
        uv_close((uv_handle_t *)&listener->next_turn, NULL);
    }
}
