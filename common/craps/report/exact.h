/* The exact chances of a round, worked out from rules.h and the 36 rolls. */
#pragma once

#include "common/craps/rules.h"

#include <stdint.h>

/* In lowest terms. */
struct craps_fraction {
    int64_t numerator, denominator;
};

struct craps_exact {
    struct craps_fraction win, house_edge, rolls;
    /* The chance that a round comes out on this total and is won, or lost. */
    struct craps_fraction win_by_total[CRAPS_HIGHEST_TOTAL + 1];
    struct craps_fraction loss_by_total[CRAPS_HIGHEST_TOTAL + 1];
};

struct craps_exact craps_exact_values(void);

static inline double craps_fraction_value(struct craps_fraction fraction)
{
    return (double)fraction.numerator / (double)fraction.denominator;
}

struct craps_fraction_text {
    char text[42];
};

/* "244/495". Use it within one expression, like money_format. */
struct craps_fraction_text craps_fraction_format(struct craps_fraction fraction);
