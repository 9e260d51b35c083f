/* What the last line of the screen says beside the questions. */
#pragma once

#include "client/duel/client_game.h"

/* Whom the player is waiting for, and for what, unless it is only the server. */
void status_line_show_waiting(const struct client_game *client);

/* Shows a clock that is running low. Returns when it next changes. */
uint64_t status_line_show_clock(const struct client_game *client);
