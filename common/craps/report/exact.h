/* The exact chances of a round, worked out from rules.h and the 36 rolls. */
#pragma once

#include "common/craps/rules.h"
#include "common/craps/table/fraction.h"

struct craps_exact {
    struct fraction win, house_edge, rolls;
    /* The chance that a round comes out on this total and is won, or lost. */
    struct fraction win_by_total[CRAPS_HIGHEST_TOTAL + 1];
    struct fraction loss_by_total[CRAPS_HIGHEST_TOTAL + 1];
};

struct craps_exact craps_exact_values(void);
