/* Whether the player's own clock bears a timeout out. A host gains by calling one falsely: the
 * player folds, or the round is finished without their share. */
#pragma once

#include "client/player/state.h"

/* Takes a witness's doubt. */
#define TIMEOUTS_DOUBT                                                                             \
    "The server says that your %s never reached it. A lost connection would explain that, and so " \
    "would a dishonest host: which it was cannot be told from here."

/* For the event that has just arrived. */
struct timeout_evidence timeouts_find_evidence(const struct player *player);

/* Any timeout is plausible on a clock that is short enough, so the player is told of such clocks.
 */
void timeouts_warn_of_short_clocks(struct player *player);

/* After a timeout that was accepted, but that fell in an outage, which a host can fake. */
void timeouts_explain(struct player *player);
