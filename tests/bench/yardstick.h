/* What the engines' speeds are measured against: the pass line as a careful programmer would
 * first write it, with xoshiro256++ and one unbiased draw of 36 for each roll. */
#pragma once

#include <stdint.h>

struct yardstick {
    double rounds_per_second, rolls_per_second;
    uint64_t wins;
};

/* For one thread only. Five million rounds take about a tenth of a second. */
struct yardstick yardstick_measure(uint64_t rounds);

/* The CPU time of the calling thread, which is the yardstick's clock. */
double yardstick_seconds(void);
