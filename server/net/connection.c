#include "server/net/connection.h"

#include "common/base/memory.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum {
    READ_BYTES = 16 * 1024,
    /* The kernel would otherwise take megabytes for each peer that does not read. */
    SEND_BUFFER_BYTES = 128 * 1024,
    /* A peer whose machine answers nothing, or that takes no output, for this long is dropped. */
    DEAD_PEER_MS = 60000,
    KEEPALIVE_SECONDS = 15,
    GIVE_WAY_AFTER_MS = 3000,
};

struct queued_write {
    uv_write_t request;
    size_t length;
    char bytes[];
};

static struct connection *connection_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct connection, transport);
}

static uv_stream_t *stream_of(struct connection *connection)
{
    return (uv_stream_t *)&connection->tcp;
}

static bool is_aborted(const struct connection *connection)
{
    return uv_is_closing((const uv_handle_t *)&connection->tcp);
}

static void on_closed(uv_handle_t *handle)
{
    struct connection *connection = handle->data;
    if (connection->peer) {
        connection->group->service->closed(connection->peer);
    }
    TAILQ_REMOVE(&connection->group->all, connection, link);
    connection->group->closed(connection);
    free(connection);
}

void connection_abort(struct connection *connection)
{
    if (!is_aborted(connection)) {
        deadline_clear(&connection->deadline);
        connection->group->count--;
        uv_close((uv_handle_t *)&connection->tcp, on_closed);
    }
}

static void on_written(uv_write_t *request, int status)
{
    struct queued_write *write = CONTAINER_OF(request, struct queued_write, request);
    struct connection *connection = request->handle->data;
    connection->group->queued_bytes -= write->length;
    free(write);
    if (status < 0) {
        connection_abort(connection);
    } else if (!is_aborted(connection)) {
        connection->group->service->drained(connection->peer);
    }
}

static bool queue_write(struct connection *connection, const char *bytes, size_t length)
{
    if (connection->group->queued_bytes + length > CONNECTIONS_MAX_QUEUED_BYTES) {
        return false;
    }
    struct queued_write *write = memory_resize(NULL, 1, sizeof *write + length);
    write->length = length;
    memcpy(write->bytes, bytes, length);
    uv_buf_t rest = {.base = write->bytes, .len = length};
    if (uv_write(&write->request, stream_of(connection), &rest, 1, on_written) < 0) {
        free(write);
        return false;
    }
    connection->group->queued_bytes += length;
    return true;
}

static void send_bytes(struct transport *transport, const char *bytes, size_t length)
{
    struct connection *connection = connection_of(transport);
    if (is_aborted(connection) || connection->finishing) {
        return;
    }
    uv_buf_t all = {.base = (char *)bytes, .len = length};
    int result = uv_try_write(stream_of(connection), &all, 1);
    size_t sent = result > 0 ? (size_t)result : 0;
    if ((result < 0 && result != UV_EAGAIN) ||
        (sent < length && !queue_write(connection, bytes + sent, length - sent))) {
        connection_abort(connection);
    }
}

static size_t bytes_queued(const struct transport *transport)
{
    return uv_stream_get_write_queue_size(stream_of(connection_of(transport)));
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[READ_BYTES]; /* each read is used up before the next */
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void end_quiet(struct connection *connection)
{
    connection->quiet_since = uv_now(connection->tcp.loop);
    TAILQ_REMOVE(&connection->group->all, connection, link);
    TAILQ_INSERT_TAIL(&connection->group->all, connection, link);
}

void connections_shed_one(struct connections *group)
{
    for (struct connection *quiet;
         (quiet = TAILQ_FIRST(&group->all)) &&
         quiet->quiet_since + GIVE_WAY_AFTER_MS <= uv_now(quiet->tcp.loop);) {
        end_quiet(quiet); /* so that the next search does not start with it again */
        if (!is_aborted(quiet) &&
            !(group->service->is_occupied && group->service->is_occupied(quiet->peer))) {
            connection_abort(quiet);
            return;
        }
    }
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    const struct service *service = connection->group->service;
    if (length == UV_EOF && !connection->output_ended) {
        connection->input_ended = true;
        service->input_ended(connection->peer);
    } else if (length < 0) {
        connection_abort(connection);
    } else if (length > 0 && !connection->finishing) {
        if (memchr(buffer->base, '\n', (size_t)length)) {
            deadline_clear(&connection->deadline);
            end_quiet(connection);
        }
        service->received(connection->peer, buffer->base, (size_t)length);
    }
}

static void pause_input(struct transport *transport, bool paused)
{
    struct connection *connection = connection_of(transport);
    if (paused) {
        uv_read_stop(stream_of(connection));
    } else if (!connection->input_ended) {
        uv_read_start(stream_of(connection), on_allocate, on_read);
    }
}

static void on_output_ended(uv_shutdown_t *request, int status)
{
    struct connection *connection = request->handle->data;
    free(request);
    connection->output_ended = true;
    if (status < 0 || connection->input_ended) {
        connection_abort(connection);
    }
}

/* Closing with input unread would send a reset, which can destroy the last output on its way. So
 * the input is read and dropped until the peer closes too. */
static void close_connection(struct transport *transport, bool abruptly)
{
    struct connection *connection = connection_of(transport);
    if (abruptly || is_aborted(connection)) {
        connection_abort(connection);
    } else if (!connection->finishing) {
        connection->finishing = true;
        deadline_set(&connection->deadline, &connection->group->lingering,
                     uv_now(connection->tcp.loop));
        pause_input(transport, false);
        uv_shutdown_t *request = memory_zeroed(1, sizeof *request);
        if (uv_shutdown(request, stream_of(connection), on_output_ended) < 0) {
            free(request);
            connection_abort(connection);
        }
    }
}

static const struct transport_calls calls = {send_bytes, bytes_queued, pause_input,
                                             close_connection};

static void on_deadline(struct deadline *deadline)
{
    connection_abort(CONTAINER_OF(deadline, struct connection, deadline));
}

void connections_init(struct connections *group, const struct service *service, void *context,
                      void (*closed)(struct connection *connection))
{
    *group = (struct connections){.service = service, .context = context, .closed = closed};
    TAILQ_INIT(&group->all);
    deadline_queue_init(&group->strangers, CONNECTION_FIRST_LINE_MS, on_deadline);
    deadline_queue_init(&group->lingering, CONNECTION_LINGER_MS, on_deadline);
}

struct connection *connection_accept(struct connections *group, uv_stream_t *listener)
{
    struct connection *connection = memory_zeroed(1, sizeof *connection);
    connection->transport.calls = &calls;
    connection->group = group;
    uv_tcp_init(listener->loop, &connection->tcp);
    connection->tcp.data = connection;
    connection->quiet_since = uv_now(listener->loop);
    TAILQ_INSERT_TAIL(&group->all, connection, link);
    group->count++;
    uv_accept(listener, stream_of(connection)); /* if it failed, so will all that follows */
    return connection;
}

static void tune_socket(uv_tcp_t *tcp)
{
    uv_tcp_nodelay(tcp, true);
    uv_tcp_keepalive(tcp, true, KEEPALIVE_SECONDS);
    uv_send_buffer_size((uv_handle_t *)tcp, &(int){SEND_BUFFER_BYTES});
#ifdef TCP_USER_TIMEOUT
    uv_os_fd_t socket;
    if (uv_fileno((uv_handle_t *)tcp, &socket) == 0) {
        setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){DEAD_PEER_MS}, sizeof(int));
    }
#endif
}

void connection_serve(struct connection *connection)
{
    struct connections *group = connection->group;
    tune_socket(&connection->tcp);
    deadline_set(&connection->deadline, &group->strangers, uv_now(connection->tcp.loop));
    connection->peer = group->service->open(group->context, &connection->transport);
    pause_input(&connection->transport, false);
}
