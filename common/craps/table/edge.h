/* The exact house edge of a bet, found by following its definition through every roll. */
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
