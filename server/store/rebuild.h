/* Reads games back: whole, through the rules, or a page at a time. */
#pragma once

#include "server/store/read.h"

enum rebuild_start { REBUILD_FROM_FIRST_EVENT, REBUILD_FROM_SNAPSHOT };

/* Rebuilds game->record.number. If `state` is not NULL, the game is left there, with its secrets if
 * it is live, for its type to close. If there is no such game, the refusal is REFUSAL_NOT_FOUND. */
bool store_rebuild(struct store *store, struct stored_game *game, enum rebuild_start start,
                   void **state, struct refusal *why);

/* Answers one lookup, with nothing that is damaged. */
void store_look_up(struct store *store, struct lookup *lookup);
