/* Craps, as a game that the client can play. */
#pragma once

#include "client/game.h"
#include "common/base/parameters.h"

extern const struct client_game craps_client_game;

/* The flags with which a command opens a craps table. */
extern const struct parameter craps_table_parameters[];
