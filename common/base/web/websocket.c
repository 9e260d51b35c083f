#include "common/base/web/websocket.h"

#include "common/base/memory.h"

#include <openssl/sha.h>
#include <sodium.h>
#include <stdlib.h>
#include <wslay/wslay.h>

/* wslay's context takes 9 KiB, but between messages it holds nothing. So a WebSocket has one only
 * while a message is part-way in, or once it is closing, and otherwise they share a spare. */
struct codec {
    wslay_event_context_ptr wslay;
    enum websocket_role role;
    int64_t unframed; /* the bytes taken, less the whole length of each frame that has begun */
    bool in_message;  /* more fragments are to come */
    bool in_text;     /* the frame that is arriving is part of a text message */
    /* For the length of a call. */
    const char *input;
    size_t input_length;
    struct buffer *lines;
    struct buffer *output;
};

struct websocket {
    enum websocket_role role;
    struct codec *codec; /* or NULL */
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
    struct codec *codec = context;
    size_t length = room < codec->input_length ? room : codec->input_length;
    if (length == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, codec->input, length);
    codec->unframed += (int64_t)length;
    codec->input += length;
    codec->input_length -= length;
    return (ssize_t)length;
}

static ssize_t give_output(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t length,
                           int flags, void *context)
{
    (void)wslay;
    (void)flags;
    const struct codec *codec = context;
    buffer_append(codec->output, bytes, length);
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
    struct codec *codec = context;
    /* wslay takes only the shortest form of a length, and a mask from a client alone. */
    uint64_t length = frame->payload_length;
    int head = (length < 126 ? 2 : length < 65536 ? 4 : 10) + 4 * (codec->role == WEBSOCKET_SERVER);
    codec->unframed -= head + (int64_t)(length < INT64_MAX / 2 ? length : INT64_MAX / 2);
    codec->in_message = wslay_is_ctrl_frame(frame->opcode) ? codec->in_message : !frame->fin;
    codec->in_text = frame->opcode == WSLAY_TEXT_FRAME || frame->opcode == WSLAY_CONTINUATION_FRAME;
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
    const struct codec *codec = context;
    struct buffer *lines = codec->lines;
    if (codec->in_text && chunk->data_length > 0) {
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
    const struct codec *codec = context;
    if (message->opcode == WSLAY_TEXT_FRAME) {
        buffer_append_string(codec->lines, "\n");
    }
}

static struct codec *new_codec(enum websocket_role role)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = take_input,
                                                           .send_callback = give_output,
                                                           .genmask_callback = draw_mask,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_frame_recv_chunk_callback = on_chunk,
                                                           .on_msg_recv_callback = on_message};
    struct codec *codec = memory_zeroed(1, sizeof *codec);
    codec->role = role;
    int error = role == WEBSOCKET_SERVER
                    ? wslay_event_context_server_init(&codec->wslay, &callbacks, codec)
                    : wslay_event_context_client_init(&codec->wslay, &callbacks, codec);
    if (error) {
        abort(); /* out of memory */
    }
    wslay_event_config_set_no_buffering(codec->wslay, true);
    return codec;
}

static void free_codec(struct codec *codec)
{
    if (codec) {
        wslay_event_context_free(codec->wslay);
        free(codec);
    }
}

static struct codec *spares[2]; /* for each role */

static struct codec *borrow_codec(struct websocket *websocket, struct buffer *out)
{
    if (!websocket->codec) {
        struct codec **spare = &spares[websocket->role];
        websocket->codec = *spare ? *spare : new_codec(websocket->role);
        *spare = NULL;
    }
    websocket->codec->output = out;
    return websocket->codec;
}

static void return_codec_if_idle(struct websocket *websocket)
{
    struct codec *codec = websocket->codec;
    if (codec->unframed == 0 && !codec->in_message && wslay_event_get_read_enabled(codec->wslay) &&
        wslay_event_get_write_enabled(codec->wslay)) {
        free_codec(spares[codec->role]);
        spares[codec->role] = codec;
        websocket->codec = NULL;
    }
}

struct websocket *websocket_new(enum websocket_role role)
{
    struct websocket *websocket = memory_zeroed(1, sizeof *websocket);
    websocket->role = role;
    return websocket;
}

enum websocket_state websocket_read(struct websocket *websocket, const char *bytes, size_t length,
                                    struct buffer *lines, struct buffer *out)
{
    struct codec *codec = borrow_codec(websocket, out);
    codec->input = bytes;
    codec->input_length = length;
    codec->lines = lines;
    if (wslay_event_recv(codec->wslay) < 0) {
        wslay_event_shutdown_read(codec->wslay);
    }
    wslay_event_send(codec->wslay);
    enum websocket_state state = wslay_event_get_close_received(codec->wslay) ? WEBSOCKET_CLOSED
                                 : wslay_event_get_read_enabled(codec->wslay) ? WEBSOCKET_OPEN
                                                                              : WEBSOCKET_BROKEN;
    return_codec_if_idle(websocket);
    return state;
}

void websocket_write(struct websocket *websocket, const char *lines, size_t length,
                     struct buffer *out)
{
    const struct codec *codec = borrow_codec(websocket, out);
    const char *end = lines + length;
    for (const char *next; (next = memchr(lines, '\n', (size_t)(end - lines))); lines = next + 1) {
        const struct wslay_event_msg message = {WSLAY_TEXT_FRAME, (const uint8_t *)lines,
                                                (size_t)(next - lines)};
        wslay_event_queue_msg(codec->wslay, &message);
        wslay_event_send(codec->wslay);
    }
    return_codec_if_idle(websocket);
}

void websocket_end(struct websocket *websocket, struct buffer *out)
{
    const struct codec *codec = borrow_codec(websocket, out);
    wslay_event_queue_close(codec->wslay, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    wslay_event_send(codec->wslay);
}

void websocket_free(struct websocket *websocket)
{
    if (websocket) {
        free_codec(websocket->codec);
        free(websocket);
    }
}
