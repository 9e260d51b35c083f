/* Keeps a client's game going: its connections, its bots and the screen. */
#pragma once

#include "client/duel/client_game.h"

/* Connects the players and sends them to their seats. Call game_loop_close whatever the result. */
enum exit_status game_loop_open(struct client_game *client);

/* Deals with what the server has sent, and lets the bots move. */
void game_loop_update(struct client_game *client);

/* Waits until there may be something to update, or something to read. */
void game_loop_wait(struct client_game *client);

/* Says how it ended, and lets go of everything. */
enum exit_status game_loop_close(struct client_game *client, enum exit_status status);
