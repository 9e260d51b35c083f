/* What is counted over a number of finished rounds. */
#pragma once

#include "common/craps/rules.h"

#include <stddef.h>
#include <stdint.h>

struct craps_tally {
    uint64_t rounds, wins, rolls;
    /* The breakdown, indexed by come-out total. Kernels gather it only on request. */
    uint64_t rounds_by_total[CRAPS_HIGHEST_TOTAL + 1];
    uint64_t wins_by_total[CRAPS_HIGHEST_TOTAL + 1];
};

void craps_tally_add(struct craps_tally *sum, const struct craps_tally *part);
