/* Rounds roll by roll: a dice list that holds one round after another. */
#pragma once

#include "common/craps/log/dice_list.h"
#include "common/craps/report/sums.h"

/* The rolls of a list from `first` up to, but not including, `end`. */
struct craps_round {
    size_t first, end;
    enum craps_outcome outcome;
};

/* Moves on to the next round; start from a zeroed one. False if the dice end before it does. */
bool craps_rounds_next(const struct dice_list *dice, struct craps_round *round);

/* Counts the finished rounds, with their breakdown. */
struct craps_sums craps_rounds_count(const struct dice_list *dice);

/* The first `rounds` rounds of a seed, at most CRAPS_CHUNK_ROUNDS. Free with dice_list_free. */
struct dice_list craps_rounds_of_seed(uint64_t seed, size_t rounds);
