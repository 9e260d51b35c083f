/* Plays a client's game from its first question to its end. */
#pragma once

#include "client/duel/client_game.h"

enum exit_status turns_play(struct client_game *client);
