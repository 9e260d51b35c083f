/* The client's end of a server's /ws: TLS if the URL asks for it, the handshake, then lines. It
 * works on bytes that the caller carries, and every call appends what is to be sent to `out`. */
#pragma once

#include "os/tls.h"
#include "os/url.h"

struct web_stream;

/* `tls` is for a secure URL. `table` is a hint for a router, or "". */
struct web_stream *web_stream_open(const struct url *url, const char *table,
                                   struct tls_context *tls, struct buffer *out);

/* Appends to `lines` what has arrived of them. False once nothing more will: `why` is then
 * NOT_FOUND if the server has merely gone. */
bool web_stream_read(struct web_stream *stream, const char *bytes, size_t length,
                     struct buffer *lines, struct buffer *out, struct refusal *why);

/* Takes whole lines, and drops them until the handshake is done. */
void web_stream_write(struct web_stream *stream, const char *lines, size_t length,
                      struct buffer *out);

/* Takes NULL too. */
void web_stream_free(struct web_stream *stream);
