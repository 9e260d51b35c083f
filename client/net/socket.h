/* A TCP connection that carries lines, bare or over a WebSocket, and notices when the server has
 * gone silent. */
#pragma once

#include "common/base/wire/lines.h"
#include "os/endpoint.h"

enum { SOCKET_MAX_LINE_BYTES = 64 * 1024 * 1024 };

struct socket;

/* Does not wait. A failure shows as a fault. `address` is one of the endpoint's, and `table` is a
 * hint for a router, or "". */
struct socket *socket_connect(const struct endpoint *endpoint, const struct sockaddr *address,
                              const char *table);

bool socket_has_connected(const struct socket *socket);

void socket_send(struct socket *socket, const struct buffer *bytes);

/* Does not wait. The line is valid until the loop runs or this is called again. */
bool socket_take(struct socket *socket, struct line *line);

/* Why nothing more will arrive, or NULL: NOT_FOUND if the server is not there, or has gone. Lines
 * that came before may still be there to take. */
const struct refusal *socket_fault(const struct socket *socket);

/* Takes NULL too. */
void socket_close(struct socket *socket);
