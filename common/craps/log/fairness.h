/* Whether the rolls in a log look like those of fair dice. */
#pragma once

#include "common/craps/log/dice_list.h"

/* Pearson's test of some counts against those of fair dice. */
struct chi_square {
    double statistic;
    int degrees;
    double p_value;        /* how often fair dice would be at least this uneven */
    uint64_t rolls_needed; /* for every count to expect 5, below which the test means little */
};

struct fairness {
    uint64_t rolls;
    bool has_faces;
    uint64_t faces[CRAPS_FACES + 1];
    uint64_t totals[CRAPS_HIGHEST_TOTAL + 1];
    uint64_t longest_hand; /* in rolls, with its seven-out if it had one */
    struct chi_square of_faces, of_totals;
};

/* The list must have a roll. */
struct fairness fairness_of(const struct dice_list *dice);

/* How often fair dice would show this face, or this total, in so many rolls. */
double fairness_expected_face(uint64_t rolls);
double fairness_expected_total(uint64_t rolls, int total);
