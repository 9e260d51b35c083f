/* What is counted over a number of finished rounds. */
#pragma once

#include "common/craps/pass_line.h"

#include <stddef.h>
#include <stdint.h>

struct craps_sums {
    uint64_t rounds, wins, rolls;
    /* The breakdown, indexed by come-out total. Kernels gather it only on request. */
    uint64_t rounds_by_total[CRAPS_HIGHEST_TOTAL + 1];
    uint64_t wins_by_total[CRAPS_HIGHEST_TOTAL + 1];
};

void craps_sums_add(struct craps_sums *sum, const struct craps_sums *part);
