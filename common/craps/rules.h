/* The rules of a round of craps. */
#pragma once

#include <stdint.h>

enum {
    CRAPS_FACES = 6,
    CRAPS_LOWEST_TOTAL = 2,
    CRAPS_HIGHEST_TOTAL = 12,
    CRAPS_NO_POINT = 0,
};

struct craps_roll {
    uint8_t first, second; /* each from 1 to 6 */
};

enum craps_outcome { CRAPS_UNDECIDED, CRAPS_WIN, CRAPS_LOSS };

static inline int craps_total(struct craps_roll roll)
{
    return roll.first + roll.second;
}

/* Plays one roll. `*point` is CRAPS_NO_POINT before a come-out, and again once it is decided. */
enum craps_outcome craps_play(int *point, int total);
