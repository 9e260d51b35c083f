#include "client/net/web_stream.h"

#include "common/base/memory.h"
#include "common/base/web/http_head.h"
#include "common/base/web/websocket.h"

#include <stdlib.h>

struct web_stream {
    struct tls *tls;       /* or NULL */
    struct buffer request; /* until TLS is ready for it */
    struct buffer response;
    struct websocket_key key;
    struct websocket *websocket; /* NULL until the handshake is done */
};

static void send_and_free(struct web_stream *stream, struct buffer *bytes, struct buffer *out)
{
    if (bytes->length > 0 && stream->tls) {
        tls_write(stream->tls, bytes->bytes, bytes->length, out);
    } else if (bytes->length > 0) {
        buffer_append(out, bytes->bytes, bytes->length);
    }
    buffer_free(bytes);
}

struct web_stream *web_stream_open(const struct url *url, const char *table,
                                   struct tls_context *tls, struct buffer *out)
{
    struct web_stream *stream = memory_zeroed(1, sizeof *stream);
    stream->key = websocket_draw_key();
    buffer_printf(&stream->request,
                  "GET %s/ws%s%s HTTP/1.1\r\nHost: %s\r\nUser-Agent: dice/" PACKAGE_VERSION "\r\n"
                  "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: %s\r\n"
                  "Sec-WebSocket-Version: " WEBSOCKET_VERSION "\r\n\r\n",
                  url->path, *table ? "?table=" : "", table, url_authority(url).text,
                  stream->key.text);
    if (url->secure) {
        stream->tls = tls_connect(tls, url->address.host, out);
    } else {
        send_and_free(stream, &stream->request, out);
    }
    return stream;
}

/* A dice server explains itself in a sentence. A proxy's page of HTML is not worth quoting. */
static bool refuse_status(const struct http_head *head, const char *body, struct refusal *why)
{
    const char *type = http_head_field(head, "Content-Type");
    const char *location = http_head_field(head, "Location");
    int length = type && strstr(type, "text/plain") ? (int)strcspn(body, "\r\n") : 0;
    length -= length > 0 && body[length - 1] == '.';
    if (head->status / 100 == 3 && location) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "it redirects to %s, which is not followed",
                      location);
    }
    if (head->status == 404 || head->status / 100 <= 2) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "it has no dice WebSocket under that path (HTTP %d)", head->status);
    }
    return REFUSE(why, head->status >= 500 ? REFUSAL_BUSY : REFUSAL_BAD_REQUEST,
                  "it answered HTTP %d%s%.*s", head->status, length ? ": " : "", length, body);
}

/* Leaves in the response whatever followed a good handshake. */
static bool read_handshake(struct web_stream *stream, struct refusal *why)
{
    struct http_head head;
    enum http_head_state state = http_head_read(HTTP_HEAD_RESPONSE, &stream->response, &head);
    const char *accept = http_head_field(&head, "Sec-WebSocket-Accept");
    if (state == HTTP_HEAD_WHOLE && head.status == 101 && accept &&
        strcmp(accept, websocket_accept_key(stream->key.text).text) == 0) {
        stream->websocket = websocket_new(WEBSOCKET_CLIENT);
        buffer_consume(&stream->response, head.length);
    } else if (state == HTTP_HEAD_WHOLE) {
        refuse_status(&head, stream->response.bytes + head.length, why);
    } else if (state != HTTP_HEAD_PARTIAL) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "it does not speak HTTP%s",
                    *stream->response.bytes == '{' ? "; for the line port, leave out http://" : "");
    }
    http_head_free(&head);
    return stream->websocket || state == HTTP_HEAD_PARTIAL;
}

static bool read_frames(struct web_stream *stream, const char *bytes, size_t length,
                        struct buffer *lines, struct buffer *out, struct refusal *why)
{
    struct buffer frames = {0};
    enum websocket_state state = websocket_read(stream->websocket, bytes, length, lines, &frames);
    send_and_free(stream, &frames, out);
    return state == WEBSOCKET_OPEN ||
           (state == WEBSOCKET_CLOSED
                ? REFUSE(why, REFUSAL_NOT_FOUND, "the server closed the connection")
                : REFUSE(why, REFUSAL_BAD_REQUEST,
                         "the server sent something other than WebSocket text"));
}

static bool read_plain(struct web_stream *stream, const char *bytes, size_t length,
                       struct buffer *lines, struct buffer *out, struct refusal *why)
{
    if (stream->websocket) {
        return read_frames(stream, bytes, length, lines, out, why);
    }
    struct buffer *response = &stream->response;
    buffer_append(response, bytes, length);
    bool goes_on = read_handshake(stream, why);
    if (stream->websocket) {
        goes_on = read_frames(stream, response->bytes, response->length, lines, out, why);
        buffer_free(response);
    }
    return goes_on;
}

bool web_stream_read(struct web_stream *stream, const char *bytes, size_t length,
                     struct buffer *lines, struct buffer *out, struct refusal *why)
{
    if (!stream->tls) {
        return read_plain(stream, bytes, length, lines, out, why);
    }
    struct buffer plain = {0};
    enum tls_state state = tls_read(stream->tls, bytes, length, &plain, out, why);
    if (tls_is_ready(stream->tls)) {
        send_and_free(stream, &stream->request, out);
    }
    bool goes_on = read_plain(stream, buffer_string(&plain), plain.length, lines, out, why);
    buffer_free(&plain);
    return goes_on && state != TLS_FAILED &&
           (state == TLS_OPEN ||
            REFUSE(why, REFUSAL_NOT_FOUND, "the server closed the connection"));
}

void web_stream_write(struct web_stream *stream, const char *lines, size_t length,
                      struct buffer *out)
{
    if (stream->websocket) {
        struct buffer frames = {0};
        websocket_write(stream->websocket, lines, length, &frames);
        send_and_free(stream, &frames, out);
    }
}

void web_stream_free(struct web_stream *stream)
{
    if (stream) {
        tls_free(stream->tls);
        websocket_free(stream->websocket);
        buffer_free(&stream->request);
        buffer_free(&stream->response);
        free(stream);
    }
}
