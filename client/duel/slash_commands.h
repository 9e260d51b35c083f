/* What a player may type at any time: /help, /say and the like. */
#pragma once

#include "client/duel/client_game.h"

void slash_command_say(struct client_game *client, const char *text);

/* A command_source. */
const char *slash_command_name(size_t index);

/* Whether this is a command's name less its slash. */
bool slash_command_exists(const char *word);

/* `line` starts with a command's name, with or without its slash, and is cut up. */
void slash_command_run(struct client_game *client, char *line);
