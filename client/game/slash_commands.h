/* What a player may type at any time: /help, /say and the like. */
#pragma once

#include "client/game/narrator.h"
#include "client/game/player.h"

enum slash_outcome { SLASH_DONE, SLASH_QUIT };

/* `line` starts with a slash, and is cut up. */
enum slash_outcome slash_command_run(char *line, const struct narrator *narrator,
                                     struct player *player);
