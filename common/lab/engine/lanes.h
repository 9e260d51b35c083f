/* Walking machines with several evenings at once, so that their look-ups overlap. */
#pragma once

#include "common/lab/engine/lane_kernel.h"
#include "common/lab/engine/split.h"
#include "common/lab/engine/trial.h"

struct lanes_order {
    struct machine *const *machines; /* one for each part of the strategy */
    int parts;
    const struct lane_kernel *kernel;
    uint64_t seed;
    int64_t cash;             /* the bankroll and any credit */
    int64_t most_effort;      /* of any machine */
    struct finding *findings; /* for the complaints */
};

/* Plays the numbered trials. One is left unplayed if a machine has no room or effort for it; or,
 * with several parts, if it would have run out of cash or has a complaint. */
void lanes_play(struct lanes_order order, struct trial *trials, size_t count);
