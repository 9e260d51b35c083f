/* Keeps a visit going: its connections, its bots and the screen. */
#pragma once

#include "client/visit/visit.h"

/* Connects the players and sends them to their seats. Call game_loop_close whatever the result. */
enum exit_status game_loop_open(struct visit *visit);

/* Deals with what the server has sent, and lets the bots move. */
void game_loop_update(struct visit *visit);

/* Waits until there may be something to update, or something to read. */
void game_loop_wait(struct visit *visit);

/* Says how it ended, and lets go of everything. */
enum exit_status game_loop_close(struct visit *visit, enum exit_status status);
