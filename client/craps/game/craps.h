/* Craps, as a game that the client can play. */
#pragma once

#include "client/game.h"

extern const struct client_game craps_client_game;
