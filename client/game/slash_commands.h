/* What a player may type at any time: /help, /say and the like. */
#pragma once

#include "client/game/sitting.h"

/* `line` starts with a slash, and is cut up. */
void slash_command_run(struct sitting *sitting, char *line);
