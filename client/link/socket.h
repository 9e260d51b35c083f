/* A TCP connection that carries lines, and notices when the server has gone silent. */
#pragma once

#include "common/wire/lines.h"
#include "os/address.h"

enum { SOCKET_MAX_LINE_BYTES = 64 * 1024 * 1024 };

struct socket;

/* Tries each of the name's addresses. If it fails, `why` is NOT_FOUND when nothing listens. */
struct socket *socket_connect(const struct address *address, struct refusal *why);

void socket_send(struct socket *socket, const struct buffer *bytes);

/* Does not wait. The line is valid until the loop runs or this is called again. */
bool socket_take(struct socket *socket, struct line *line);

/* Why nothing more will arrive, or NULL. Lines that came before may still be there to take. */
const char *socket_fault(const struct socket *socket);

/* Takes NULL too. */
void socket_close(struct socket *socket);
