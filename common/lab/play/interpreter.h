/* Playing an evening: betting and rolling in turn. */
#pragma once

#include "common/craps/report/generator.h"
#include "common/lab/play/evening.h"

/* `activities` has one for each of the program's statements. */
void evening_begin(struct evening *evening, const struct program *program,
                   struct evening_terms terms, struct activity *activities);

/* Does what the player does before a roll. False if the evening has ended and no bet is left. */
bool evening_prepare(struct evening *evening);

void evening_roll(struct evening *evening, int roll);

/* For when the dice run out: notes what the last roll brought about, and moves no money. */
void evening_close(struct evening *evening);

/* Prepares and rolls until the evening is over. */
void evening_play(struct evening *evening, struct craps_generator dice);

/* The next roll of a stream, exactly uniform. A seed's results depend on this for ever. */
static inline int evening_draw(struct craps_generator *dice)
{
    const uint32_t uneven = (uint32_t)((UINT64_C(1) << 32) % ROLL_COUNT);
    uint64_t scaled;
    do {
        scaled = (craps_generator_next(dice) >> 32) * ROLL_COUNT;
    } while ((uint32_t)scaled < uneven);
    return (int)(scaled >> 32);
}
