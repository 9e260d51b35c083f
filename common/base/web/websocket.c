#include "common/base/web/websocket.h"

#include "common/base/memory.h"

#include <openssl/sha.h>
#include <sodium.h>
#include <stdlib.h>
#include <wslay/wslay.h>

struct websocket {
    wslay_event_context_ptr wslay;
    bool in_text; /* the frame that is arriving is part of a text message */
    /* For the length of a call. */
    const char *input;
    size_t input_length;
    struct buffer *lines;
    struct buffer *output;
};

static struct websocket_key encode_key(const unsigned char *bytes, size_t length)
{
    struct websocket_key key;
    sodium_bin2base64(key.text, sizeof key.text, bytes, length, sodium_base64_VARIANT_ORIGINAL);
    return key;
}

struct websocket_key websocket_draw_key(void)
{
    unsigned char nonce[16];
    randombytes_buf(nonce, sizeof nonce);
    return encode_key(nonce, sizeof nonce);
}

struct websocket_key websocket_accept_key(const char *key)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* RFC 6455, 1.3 */
    unsigned char digest[SHA_DIGEST_LENGTH] = {0};
    SHA1((const unsigned char *)text.bytes, text.length, digest);
    buffer_free(&text);
    return encode_key(digest, sizeof digest);
}

static ssize_t take_input(wslay_event_context_ptr wslay, uint8_t *bytes, size_t room, int flags,
                          void *context)
{
    (void)flags;
    struct websocket *websocket = context;
    size_t length = room < websocket->input_length ? room : websocket->input_length;
    if (length == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, websocket->input, length);
    websocket->input += length;
    websocket->input_length -= length;
    return (ssize_t)length;
}

static ssize_t give_output(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t length,
                           int flags, void *context)
{
    (void)wslay;
    (void)flags;
    const struct websocket *websocket = context;
    buffer_append(websocket->output, bytes, length);
    return (ssize_t)length;
}

static int draw_mask(wslay_event_context_ptr wslay, uint8_t *bytes, size_t length, void *context)
{
    (void)wslay;
    (void)context;
    randombytes_buf(bytes, length);
    return 0;
}

static void on_frame(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    struct websocket *websocket = context;
    websocket->in_text =
        frame->opcode == WSLAY_TEXT_FRAME || frame->opcode == WSLAY_CONTINUATION_FRAME;
    if (frame->opcode == WSLAY_BINARY_FRAME) {
        wslay_event_queue_close(wslay, WSLAY_CODE_UNSUPPORTED_DATA, NULL, 0);
        wslay_event_shutdown_read(wslay);
    }
}

/* To JSON a tab is what a line break is: white space between values, and an error in a string. */
static void on_chunk(wslay_event_context_ptr wslay,
                     const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *context)
{
    (void)wslay;
    const struct websocket *websocket = context;
    struct buffer *lines = websocket->lines;
    if (websocket->in_text && chunk->data_length > 0) {
        buffer_append(lines, chunk->data, chunk->data_length);
        char *end = lines->bytes + lines->length;
        for (char *at = end - chunk->data_length; (at = memchr(at, '\n', (size_t)(end - at)));) {
            *at = '\t';
        }
    }
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)wslay;
    const struct websocket *websocket = context;
    if (message->opcode == WSLAY_TEXT_FRAME) {
        buffer_append_string(websocket->lines, "\n");
    }
}

struct websocket *websocket_new(enum websocket_role role)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = take_input,
                                                           .send_callback = give_output,
                                                           .genmask_callback = draw_mask,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_frame_recv_chunk_callback = on_chunk,
                                                           .on_msg_recv_callback = on_message};
    struct websocket *websocket = memory_zeroed(1, sizeof *websocket);
    int error = role == WEBSOCKET_SERVER
                    ? wslay_event_context_server_init(&websocket->wslay, &callbacks, websocket)
                    : wslay_event_context_client_init(&websocket->wslay, &callbacks, websocket);
    if (error) {
        abort(); /* out of memory */
    }
    wslay_event_config_set_no_buffering(websocket->wslay, true);
    return websocket;
}

static void flush(struct websocket *websocket, struct buffer *out)
{
    websocket->output = out;
    wslay_event_send(websocket->wslay);
}

enum websocket_state websocket_read(struct websocket *websocket, const char *bytes, size_t length,
                                    struct buffer *lines, struct buffer *out)
{
    websocket->input = bytes;
    websocket->input_length = length;
    websocket->lines = lines;
    bool failed = wslay_event_recv(websocket->wslay) < 0;
    flush(websocket, out);
    return wslay_event_get_close_received(websocket->wslay)            ? WEBSOCKET_CLOSED
           : failed || !wslay_event_get_read_enabled(websocket->wslay) ? WEBSOCKET_BROKEN
                                                                       : WEBSOCKET_OPEN;
}

void websocket_write(struct websocket *websocket, const char *lines, size_t length,
                     struct buffer *out)
{
    const char *end = lines + length;
    for (const char *next; (next = memchr(lines, '\n', (size_t)(end - lines))); lines = next + 1) {
        const struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)lines,
                                                (size_t)(next - lines)};
        wslay_event_queue_msg(websocket->wslay, &message);
        flush(websocket, out);
    }
}

void websocket_end(struct websocket *websocket, struct buffer *out)
{
    wslay_event_queue_close(websocket->wslay, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    flush(websocket, out);
}

void websocket_free(struct websocket *websocket)
{
    if (websocket) {
        wslay_event_context_free(websocket->wslay);
        free(websocket);
    }
}
