/* The three questions. Each is asked until its answer is valid, by the rules that the server checks
 * it with again. Each returns false if the question lapsed, or the player left instead. */
#pragma once

#include "client/game/sitting.h"

bool get_table_amount(struct sitting *sitting, struct player *player, int64_t *amount);

bool get_wager(struct sitting *sitting, struct player *player, int64_t first_wager, int64_t balance,
               int64_t *wager);

bool get_vote(struct sitting *sitting, struct player *player, bool *go_on);
