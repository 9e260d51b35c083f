/* What a player who has opened a table is told about filling it. */
#pragma once

#include "client/duel/client_game.h"

void invitation_show(const struct client_game *client);

/* For when nobody has come for a while. */
void invitation_hint(const struct seat_details *details);
