#include "client/net/socket.h"

#include "client/loop.h"
#include "client/net/hosting.h"
#include "client/net/web_stream.h"
#include "common/base/memory.h"
#include "common/base/wire/requests.h"

#include <stdlib.h>

struct socket {
    uv_tcp_t tcp;
    uv_timer_t heartbeat;
    uv_connect_t connect;
    bool connected;
    bool failed;
    struct refusal fault;
    struct web_stream *web; /* or NULL */
    struct buffer opening;  /* what it says as soon as it has connected */
    int silent_beats;
    int handles_closed;
    struct lines lines;
};

struct write {
    uv_write_t request;
    char bytes[];
};

static void end_with(struct socket *socket, const struct refusal *why)
{
    socket->fault = socket->failed ? socket->fault : *why;
    socket->failed = true;
    uv_read_stop((uv_stream_t *)&socket->tcp);
    uv_stop(socket->tcp.loop);
}

static struct refusal describe(int error)
{
    struct refusal why;
    refusal_set(&why, REFUSAL_NOT_FOUND, "%s",
                error == UV_EOF ? "the server closed the connection" : uv_strerror(error));
    return why;
}

static void fail(struct socket *socket, int error)
{
    const struct refusal why = describe(error);
    end_with(socket, &why);
}

/* A failed write is left for the read to report, after the lines that came before it. */
static void on_written(uv_write_t *request, int status)
{
    (void)status;
    uv_stop(request->handle->loop);
    free(request);
}

static void write_bytes(struct socket *socket, const struct buffer *bytes)
{
    if (bytes->length == 0) {
        return;
    }
    struct write *write = memory_zeroed(1, sizeof *write + bytes->length);
    memcpy(write->bytes, bytes->bytes, bytes->length);
    uv_buf_t all = {.base = write->bytes, .len = bytes->length};
    if (uv_write(&write->request, (uv_stream_t *)&socket->tcp, &all, 1, on_written) < 0) {
        free(write);
    }
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[64 * 1024];
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

static void read_web(struct socket *socket, const char *bytes, size_t length)
{
    struct buffer lines = {0};
    struct buffer out = {0};
    struct refusal why;
    if (!web_stream_read(socket->web, bytes, length, &lines, &out, &why)) {
        end_with(socket, &why);
    }
    lines_feed(&socket->lines, buffer_string(&lines), lines.length);
    write_bytes(socket, &out);
    buffer_free(&lines);
    buffer_free(&out);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct socket *socket = CONTAINER_OF(stream, struct socket, tcp);
    if (length < 0 || lines_rest(&socket->lines).length > SOCKET_MAX_LINE_BYTES) {
        fail(socket, length < 0 ? (int)length : UV_EMSGSIZE);
    } else if (length > 0) {
        socket->silent_beats = 0;
        if (socket->web) {
            read_web(socket, buffer->base, (size_t)length);
        } else {
            lines_feed(&socket->lines, buffer->base, (size_t)length);
        }
    }
}

void socket_send(struct socket *socket, const struct buffer *bytes)
{
    struct buffer frames = {0};
    if (socket->web) {
        web_stream_write(socket->web, buffer_string(bytes), bytes->length, &frames);
    }
    write_bytes(socket, socket->web ? &frames : bytes);
    buffer_free(&frames);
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
    write_bytes(socket, &socket->opening);
    uv_read_start((uv_stream_t *)&socket->tcp, on_allocate, on_read);
    uv_timer_start(&socket->heartbeat, on_heartbeat, HEARTBEAT_INTERVAL_MS, HEARTBEAT_INTERVAL_MS);
}

/* A host's certificate is for the name that friends use, not for the address that it uses itself.
 */
static struct tls_context *choose_trust(const struct endpoint *endpoint, struct refusal *why)
{
    const char *own = *endpoint->ca ? NULL : hosting_certificate(endpoint);
    return own ? tls_context_for_pinned_client(own, why)
               : tls_context_for_client(*endpoint->ca ? endpoint->ca : NULL, why);
}

static bool open_web(struct socket *socket, const struct endpoint *endpoint, const char *table)
{
    struct tls_context *tls = NULL;
    if (endpoint->url.secure && !(tls = choose_trust(endpoint, &socket->fault))) {
        return false;
    }
    socket->web = web_stream_open(&endpoint->url, table, tls, &socket->opening);
    tls_context_free(tls);
    return true;
}

struct socket *socket_connect(const struct endpoint *endpoint, const struct sockaddr *address,
                              const char *table)
{
    struct socket *socket = memory_zeroed(1, sizeof *socket);
    uv_tcp_init(loop_get(), &socket->tcp);
    uv_timer_init(loop_get(), &socket->heartbeat);
    socket->failed = endpoint->is_web && !open_web(socket, endpoint, table);
    int error =
        socket->failed ? 0 : uv_tcp_connect(&socket->connect, &socket->tcp, address, on_connect);
    if (error < 0) {
        socket->failed = true;
        socket->fault = describe(error);
    }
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

const struct refusal *socket_fault(const struct socket *socket)
{
    return socket->failed ? &socket->fault : NULL;
}

static void on_closed(uv_handle_t *handle)
{
    struct socket *socket = handle->data;
    if (++socket->handles_closed == 2) {
        lines_free(&socket->lines);
        web_stream_free(socket->web);
        buffer_free(&socket->opening);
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
