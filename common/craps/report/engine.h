/* Engine 1: which rounds a seed stands for. docs/craps.md defines it in words; this is the same
 * definition in plain C, one roll at a time. Every kernel must count exactly these rounds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/craps/pass_line.h"

enum {
    CRAPS_ENGINE = 1,
    CRAPS_CHUNK_ROUNDS = 1000000, /* chunk k of a run plays on stream k of the seed */
    CRAPS_LANES = 64,             /* games played side by side, one on each bit of a draw */
    CRAPS_STEP_DRAWS = 7,         /* draws, and so bits for each lane, that make one roll */
};

/* Turns seven random bits into a roll. Three of the 128 patterns give each of the 36 rolls; for
 * the other 20 it returns false, and the lane waits for the next step. */
bool craps_engine_roll(unsigned bits, struct dice_pair *roll);

/* Called with each roll and the number of its round in the chunk, from 0. The rolls of a round
 * come in order, but mixed with those of the rounds in other lanes. */
struct craps_observer {
    void (*on_roll)(void *context, size_t round, struct dice_pair roll);
    void *context;
};

/* Plays the first `rounds` rounds of a chunk, at most CRAPS_CHUNK_ROUNDS. */
void craps_engine_play(uint64_t seed, uint64_t chunk, size_t rounds,
                       struct craps_observer observer);
