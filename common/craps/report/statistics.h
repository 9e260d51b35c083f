/* What a tally shows, beside what the rules predict. */
#pragma once

#include "common/craps/pass_line.h"
#include "common/craps/report/sums.h"
#include "common/craps/table/fraction.h"

/* The exact chances of a round, worked out from rules.h and the 36 rolls. */
struct craps_exact {
    struct fraction win, house_edge, rolls;
    /* The chance that a round comes out on this total and is won, or lost. */
    struct fraction win_by_total[CRAPS_HIGHEST_TOTAL + 1];
    struct fraction loss_by_total[CRAPS_HIGHEST_TOTAL + 1];
};

struct craps_exact craps_exact_values(void);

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
struct craps_statistics craps_statistics_of(const struct craps_sums *sums);
