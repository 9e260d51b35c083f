/* Whether the rolls in a log look like those of fair dice. */
#pragma once

#include "common/craps/log/log.h"

/* Pearson's test of some counts against those of fair dice. */
struct chi_square {
    double statistic;
    int degrees;
    double p_value;        /* how often fair dice would be at least this uneven */
    uint64_t rolls_needed; /* for every count to expect 5, below which the test means little */
};

struct fairness {
    uint64_t rolls; /* or throws, of one die */
    uint64_t dice;
    bool has_faces, has_totals, has_order;
    uint64_t faces[CRAPS_FACES + 1];
    uint64_t totals[CRAPS_HIGHEST_TOTAL + 1];
    uint64_t longest_hand; /* in rolls, with its seven-out if it had one */
    struct chi_square of_faces, of_totals;
};

/* The list must have a roll. */
struct fairness fairness_of(const struct dice_list *dice, const struct log_reading *reading);

/* How often fair dice would show this total in so many rolls. */
double fairness_expected_total(uint64_t rolls, int total);
