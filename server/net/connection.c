#include "server/net/connection.h"

#include "common/base/memory.h"
#include "os/ip.h"
#include "server/heap.h"
#include "server/web/http.h"

#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

enum {
    READ_BYTES = 16 * 1024,
    /* To take in more than this at once is a chore. A few moves are far less. */
    QUICK_READ_BYTES = 2048,
    /* The kernel would otherwise take megabytes for each peer that does not read. */
    SEND_BUFFER_BYTES = 128 * 1024,
    /* A peer whose machine answers nothing, or that takes no output, for this long is dropped. */
    DEAD_PEER_MS = 60000,
    KEEPALIVE_SECONDS = 15,
};

/* About what OpenSSL holds only until a handshake ends. A crowd's would stay with the heap. */
enum { TLS_HANDSHAKE_BYTES = 40 * 1024 };

struct connection {
    uv_tcp_t tcp;
    struct transport transport;
    struct peer peer;
    struct tls *tls; /* or NULL */
    struct chore chore;
    struct buffer unread; /* what was read for that chore; nothing more is, until it is done */
    bool paused;
    bool has_spoken;
    size_t queued_bytes; /* of the writes that are not wholly done */
    bool input_ended;
    bool output_ended;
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
    if (connection->peer.registry) {
        peer_closed(&connection->peer);
    }
    buffer_free(&connection->unread);
    tls_free(connection->tls);
    free(connection);
}

/* It is freed on a later turn of the loop, so doing this twice is safe. */
static void abort_connection(struct connection *connection)
{
    if (!is_aborted(connection)) {
        chore_cancel(&connection->chore);
        uv_close((uv_handle_t *)&connection->tcp, on_closed);
    }
}

/* Any other error is the peer's own way of leaving. */
static void fail(struct connection *connection, int error)
{
    if (error == UV_ETIMEDOUT) {
        peer_drop(&connection->peer, "Its machine answers nothing, or takes no output");
    }
    abort_connection(connection);
}

static void on_written(uv_write_t *request, int status)
{
    struct queued_write *write = CONTAINER_OF(request, struct queued_write, request);
    struct connection *connection = request->handle->data;
    connection->queued_bytes -= write->length;
    free(write);
    if (status < 0) {
        fail(connection, status);
    } else if (!is_aborted(connection)) {
        peer_drained(&connection->peer);
    }
}

static int queue_write(struct connection *connection, const char *bytes, size_t length)
{
    struct queued_write *write = memory_resize(NULL, 1, sizeof *write + length);
    write->length = length;
    memcpy(write->bytes, bytes, length);
    uv_buf_t rest = {.base = write->bytes, .len = length};
    int error = uv_write(&write->request, stream_of(connection), &rest, 1, on_written);
    if (error < 0) {
        free(write);
        return error;
    }
    connection->queued_bytes += length;
    return 0;
}

static void write_bytes(struct connection *connection, const char *bytes, size_t length)
{
    if (length == 0 || is_aborted(connection)) {
        return;
    }
    uv_buf_t all = {.base = (char *)bytes, .len = length};
    int result = uv_try_write(stream_of(connection), &all, 1);
    size_t sent = result > 0 ? (size_t)result : 0;
    if (sent < length && (result >= 0 || result == UV_EAGAIN)) {
        result = queue_write(connection, bytes + sent, length - sent);
    }
    if (result < 0) {
        fail(connection, result);
    }
}

static void write_and_free(struct connection *connection, struct buffer *bytes)
{
    write_bytes(connection, bytes->bytes, bytes->length);
    buffer_free(bytes);
}

static void send_bytes(struct transport *transport, const char *bytes, size_t length)
{
    struct connection *connection = connection_of(transport);
    if (connection->tls) {
        struct buffer records = {0};
        tls_write(connection->tls, bytes, length, &records);
        write_and_free(connection, &records);
    } else {
        write_bytes(connection, bytes, length);
    }
}

static size_t bytes_queued(const struct transport *transport)
{
    return connection_of(transport)->queued_bytes;
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle;
    (void)suggested;
    static char bytes[READ_BYTES]; /* each read is used up before the next */
    *buffer = uv_buf_init(bytes, sizeof bytes);
}

/* Someone who typed http:// can only be told so in plain text. */
static void refuse_plain_text(struct connection *connection)
{
    static const char reason[] = "This port is encrypted, so its links start with https://";
    struct buffer refusal = {0};
    http_write_last_words(&refusal, 400, reason);
    write_and_free(connection, &refusal);
    peer_drop(&connection->peer, reason);
}

static void decrypt(struct connection *connection, const char *bytes, size_t length)
{
    if (!connection->has_spoken && *bytes != TLS_FIRST_BYTE) {
        refuse_plain_text(connection);
        return;
    }
    connection->has_spoken = true;
    struct buffer plain = {0};
    struct buffer records = {0};
    bool was_ready = tls_is_ready(connection->tls);
    enum tls_state state =
        tls_read(connection->tls, bytes, length, &plain, &records, &(struct refusal){0});
    write_and_free(connection, &records);
    if (!was_ready && tls_is_ready(connection->tls)) {
        heap_note_freed(TLS_HANDSHAKE_BYTES);
    }
    if (plain.length > 0) {
        peer_received(&connection->peer, plain.bytes, plain.length);
    }
    buffer_free(&plain);
    if (state == TLS_FAILED) {
        peer_drop(&connection->peer, "TLS failed: it may not trust the certificate");
    } else if (state == TLS_ENDED) {
        peer_input_ended(&connection->peer);
    }
}

static void take_input(struct connection *connection, const char *bytes, size_t length)
{
    if (connection->tls && !connection->peer.closing) {
        decrypt(connection, bytes, length);
    } else {
        peer_received(&connection->peer, bytes, length);
    }
}

static bool may_take_input(struct connection *connection, size_t length)
{
    bool shakes_hands = connection->tls && !tls_is_ready(connection->tls);
    return (!shakes_hands && length <= QUICK_READ_BYTES) ||
           chores_admit(&connection->peer.registry->chores, &connection->chore,
                        shakes_hands ? CHORE_OF_NEWCOMER : CHORE_OF_SESSION);
}

static void on_read(uv_stream_t *stream, ssize_t length, const uv_buf_t *buffer)
{
    struct connection *connection = stream->data;
    if (length == UV_EOF && !connection->output_ended) {
        connection->input_ended = true;
        peer_input_ended(&connection->peer);
    } else if (length < 0) {
        fail(connection, (int)length);
    } else if (length > 0 && may_take_input(connection, (size_t)length)) {
        take_input(connection, buffer->base, (size_t)length);
    } else if (length > 0) {
        buffer_append(&connection->unread, buffer->base, (size_t)length);
        uv_read_stop(stream);
    }
}

static void pause_input(struct transport *transport, bool paused)
{
    struct connection *connection = connection_of(transport);
    connection->paused = paused;
    if (paused) {
        uv_read_stop(stream_of(connection));
    } else if (!connection->input_ended && !connection->chore.line) {
        uv_read_start(stream_of(connection), on_allocate, on_read);
    }
}

static void take_unread(struct chore *chore)
{
    struct connection *connection = CONTAINER_OF(chore, struct connection, chore);
    take_input(connection, connection->unread.bytes, connection->unread.length);
    buffer_free(&connection->unread);
    pause_input(&connection->transport, connection->paused);
}

static void on_output_ended(uv_shutdown_t *request, int status)
{
    struct connection *connection = request->handle->data;
    free(request);
    connection->output_ended = true;
    if (status < 0 || connection->input_ended) {
        abort_connection(connection);
    }
}

/* Closing with input unread would send a reset, which can destroy the last output on its way. So
 * the input is read and dropped until the peer closes too. */
static void close_connection(struct transport *transport, bool abruptly)
{
    struct connection *connection = connection_of(transport);
    if (connection->tls) {
        struct buffer goodbye = {0};
        tls_end(connection->tls, &goodbye);
        write_and_free(connection, &goodbye);
    }
    if (abruptly || is_aborted(connection)) {
        abort_connection(connection);
        return;
    }
    pause_input(transport, false);
    uv_shutdown_t *request = memory_zeroed(1, sizeof *request);
    if (uv_shutdown(request, stream_of(connection), on_output_ended) < 0) {
        free(request);
        abort_connection(connection);
    }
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

void connection_accept(uv_stream_t *listener, const struct entrance *entrance,
                       struct tls_context *tls)
{
    static const struct transport_calls calls = {send_bytes, bytes_queued, pause_input,
                                                 close_connection};
    struct connection *connection = memory_zeroed(1, sizeof *connection);
    connection->transport.calls = &calls;
    connection->chore.resume = take_unread;
    uv_tcp_init(listener->loop, &connection->tcp);
    connection->tcp.data = connection;
    struct sockaddr_storage storage;
    struct sockaddr *address = (struct sockaddr *)&storage;
    if (uv_accept(listener, stream_of(connection)) < 0 ||
        uv_tcp_getpeername(&connection->tcp, address, &(int){sizeof storage}) < 0) {
        abort_connection(connection);
        return;
    }
    connection->tls = tls ? tls_accept(tls) : NULL;
    tune_socket(&connection->tcp);
    pause_input(&connection->transport, false);
    peer_open(&connection->peer, entrance, &connection->transport, ip_of_socket(address));
}
