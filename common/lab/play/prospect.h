/* What a player who has no bet up can be proved never to do, on any dice.
 *
 * Each value is given a range that holds on all later turns, and each rule is followed every way
 * that its range allows. This takes about as long as a few turns, however far off a bet may be.
 * Both are for an evening just after its turn, and "true" only says that there is no proof. */
#pragma once

#include "common/lab/play/evening.h"

bool prospect_may_bet(const struct evening *evening);

/* Whether it may bet, lack the cash for a bet, or end the evening. */
bool prospect_may_act(const struct evening *evening);
