/* One evening on the dice of a seed, and how it came out. */
#pragma once

#include "common/lab/play/evening.h"

struct trial {
    uint64_t number; /* from 0: the seed's stream */
    int64_t result;  /* final wealth less the bankroll */
    int64_t lowest;  /* cash less the bankroll */
    int64_t wagered;
    int64_t rolls;
    enum ending ending; /* ENDING_NONE until it is played */
    bool ran_short;
};
