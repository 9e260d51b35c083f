/* The rules of a round of craps. */
#pragma once

#include <stdint.h>

enum {
    CRAPS_FACES = 6,
    CRAPS_LOWEST_TOTAL = 2,
    CRAPS_HIGHEST_TOTAL = 12,
    CRAPS_NO_POINT = 0,
};

struct dice_pair {
    uint8_t first, second; /* each from 1 to 6 */
};

enum craps_outcome { CRAPS_UNDECIDED, CRAPS_WIN, CRAPS_LOSS };

static inline int dice_pair_total(struct dice_pair roll)
{
    return roll.first + roll.second;
}

/* Plays one roll. `*point` is CRAPS_NO_POINT before a come-out, and again once it is decided. */
enum craps_outcome pass_line_play(int *point, int total);
