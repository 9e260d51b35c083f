/* What a tally shows, beside what the rules predict. */
#pragma once

#include "common/craps/report/exact.h"
#include "common/craps/report/tally.h"

struct craps_figure {
    double observed;
    struct fraction exact;
};

/* A figure with its 95% interval. */
struct craps_estimate {
    struct craps_figure figure;
    double low, high;
};

/* Some of the rounds, and their share of all. */
struct craps_share {
    uint64_t count;
    struct craps_figure figure;
};

struct craps_statistics {
    struct craps_estimate win_rate, house_edge;
    struct craps_figure rolls_per_round;
    struct craps_share wins[CRAPS_HIGHEST_TOTAL + 1], losses[CRAPS_HIGHEST_TOTAL + 1];
};

/* The tally must have a breakdown, and at least one round. */
struct craps_statistics craps_statistics_of(const struct craps_tally *tally);
