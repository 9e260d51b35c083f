/* What a client keeps of its games for "dice history": their results, and its hidden dice. */
#pragma once

#include "client/duel/client_game.h"

/* Call it after each event that the narrator has told. */
void bookkeeping_note_event(const struct client_game *client, const struct event *event);
