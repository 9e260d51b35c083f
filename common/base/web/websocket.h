/* Lines over a WebSocket, one to a text message, by wslay, on bytes that the caller carries. Every
 * call appends what is to be sent to `out`. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

#define WEBSOCKET_VERSION "13"

enum { WEBSOCKET_KEY_LENGTH = 24 };

/* Base 64, for the handshake. */
struct websocket_key {
    char text[32];
};

struct websocket_key websocket_draw_key(void);

/* The server's answer to a client's key. */
struct websocket_key websocket_accept_key(const char *key);

enum websocket_role { WEBSOCKET_SERVER, WEBSOCKET_CLIENT };

/* Once the handshake is done. */
struct websocket *websocket_new(enum websocket_role role);

enum websocket_state { WEBSOCKET_OPEN, WEBSOCKET_CLOSED, WEBSOCKET_BROKEN };

/* Appends text to `lines` as it arrives, so that the limits on a line hold for a message however it
 * is cut up. The last line may stay unfinished. Unless it is open, `out` has the goodbye. */
enum websocket_state websocket_read(struct websocket *websocket, const char *bytes, size_t length,
                                    struct buffer *lines, struct buffer *out);

/* Takes whole lines. */
void websocket_write(struct websocket *websocket, const char *lines, size_t length,
                     struct buffer *out);

void websocket_end(struct websocket *websocket, struct buffer *out);

/* Takes NULL too. */
void websocket_free(struct websocket *websocket);
