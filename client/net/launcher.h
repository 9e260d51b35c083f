/* Starts a server for a user who has none, as tmux does. */
#pragma once

#include "common/base/buffer.h"
#include "os/address.h"

/* Returns once it listens. If it exits instead, `why` has its last words; it may just have lost the
 * race to a server that another client started at the same moment. */
bool launcher_start_server(struct refusal *why);

/* Starts one that stops when this program does, however that ends. Each flag ends with a NUL. */
bool launcher_start_companion(const struct buffer *flags, struct address *listening,
                              struct refusal *why);
