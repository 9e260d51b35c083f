/* Exact figures, found by following the rules through every roll: a bet's house edge, and the
 * length of a shooter's hand. */
#pragma once

#include "common/craps/table/bet.h"
#include "common/craps/table/fraction.h"

/* Commission is exactly 5% here, nothing is rounded, and the bet works on every roll. */
struct bet_figures {
    struct fraction edge; /* the mean loss over the mean wagered, with any commission paid ahead */
    double rolls;         /* the mean, until it is decided */
    double deviation;     /* of its result, for each 1 that it costs to make */
};

/* The bet must exist at this house. Only a line bet can be `with_odds`, the most allowed. */
struct bet_figures edge_figures(const struct casino *casino, struct bet bet, bool with_odds);

enum { HAND_MAX_ROLLS = 4000 }; /* much longer, and the chance is too small for a double */

/* The chance that a hand takes this many rolls or more, the seven-out included. */
double hand_chance(const struct casino *casino, int rolls);
