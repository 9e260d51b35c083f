/* The games for two, as the rest of the client sees them. */
#pragma once

#include "client/command.h"
#include "client/game.h"

/* clang-format off */
#define LEVEL_FLAG {"--level", "LEVEL", "the computer's bluff: easy, normal (the default) or perfect"}
/* clang-format on */

extern const struct client_game duel_client_game;

extern const struct command local_command;
extern const struct command bot_command;
extern const struct command chart_command;

/* What "dice play --bot" does. */
enum exit_status duel_play_bot(const struct arguments *arguments);
