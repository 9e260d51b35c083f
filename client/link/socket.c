#include "client/link/socket.h"

#include "client/loop.h"
#include "common/base/memory.h"
#include "common/wire/requests.h"

#include <stdlib.h>

struct socket {
    uv_tcp_t tcp;
    uv_timer_t heartbeat;
    uv_connect_t connect;
    bool connected;
    int status; /* 0, or libuv's error */
    int silent_beats;
    int handles_closed;
    struct lines lines;
};

struct write {
    uv_write_t request;
    char bytes[];
};

static void fail(struct socket *socket, int error)
{
    socket->status = socket->status < 0 ? socket->status : error;
    uv_read_stop((uv_stream_t *)&socket->tcp);
    uv_stop(socket->tcp.loop);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[64 * 1024];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct socket *socket = CONTAINER_OF(stream, struct socket, tcp);
    if (length < 0 || lines_rest(&socket->lines).length > SOCKET_MAX_LINE_BYTES) {
        fail(socket, length < 0 ? (int)length : UV_EMSGSIZE);
    } else if (length > 0) {
        socket->silent_beats = 0;
        lines_feed(&socket->lines, buffer->base, (size_t)length);
    }
}

/* A failed write is left for the read to report, after the lines that came before it. */
static void on_written(uv_write_t *request, int status)
{
    (void)status;
    uv_stop(request->handle->loop);
    free(request);
}

void socket_send(struct socket *socket, const struct buffer *bytes)
{
    struct write *write = memory_zeroed(1, sizeof *write + bytes->length);
    memcpy(write->bytes, bytes->bytes, bytes->length);
    uv_buf_t all = {.base = write->bytes, .len = bytes->length};
    if (uv_write(&write->request, (uv_stream_t *)&socket->tcp, &all, 1, on_written) < 0) {
        free(write);
    }
}

/* Counts beats, not time, so that a client that was suspended does not blame the server. */
static void on_heartbeat(uv_timer_t *timer)
{
    struct socket *socket = CONTAINER_OF(timer, struct socket, heartbeat);
    if (++socket->silent_beats >= HEARTBEAT_TIMEOUT_MS / HEARTBEAT_INTERVAL_MS) {
        fail(socket, UV_ETIMEDOUT);
        return;
    }
    struct buffer ping = {0};
    request_write(&(struct request){.type = REQUEST_PING}, &ping);
    socket_send(socket, &ping);
    buffer_free(&ping);
}

static void on_connect(uv_connect_t *request, int status)
{
    struct socket *socket = CONTAINER_OF(request, struct socket, connect);
    if (status < 0) {
        fail(socket, status);
        return;
    }
    socket->connected = true;
    uv_tcp_nodelay(&socket->tcp, true);
    uv_read_start((uv_stream_t *)&socket->tcp, on_allocate, on_read);
    uv_timer_start(&socket->heartbeat, on_heartbeat, HEARTBEAT_INTERVAL_MS, HEARTBEAT_INTERVAL_MS);
}

struct socket *socket_connect(const struct sockaddr *address)
{
    struct socket *socket = memory_zeroed(1, sizeof *socket);
    uv_tcp_init(loop_get(), &socket->tcp);
    uv_timer_init(loop_get(), &socket->heartbeat);
    socket->status = uv_tcp_connect(&socket->connect, &socket->tcp, address, on_connect);
    return socket;
}

bool socket_has_connected(const struct socket *socket)
{
    return socket->connected;
}

bool socket_take(struct socket *socket, struct line *line)
{
    return lines_take(&socket->lines, line);
}

const char *socket_fault(const struct socket *socket)
{
    return socket->status == 0        ? NULL
           : socket->status == UV_EOF ? "the server closed the connection"
                                      : uv_strerror(socket->status);
}

static void on_closed(uv_handle_t *handle)
{
    struct socket *socket = handle->data;
    if (++socket->handles_closed == 2) {
        lines_free(&socket->lines);
        free(socket);
    }
}

void socket_close(struct socket *socket)
{
    if (socket) {
        socket->tcp.data = socket->heartbeat.data = socket;
        uv_close((uv_handle_t *)&socket->heartbeat, on_closed);
        uv_close((uv_handle_t *)&socket->tcp, on_closed);
    }
}
