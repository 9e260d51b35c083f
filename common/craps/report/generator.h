/* The random numbers of every simulation: Chris Doty-Humphrey's SFC64, from PractRand.
 * What these functions return decides the result of a seed, so it can never change. */
#pragma once

#include <stdint.h>

struct craps_generator {
    uint64_t a, b, c, counter;
};

static inline uint64_t craps_generator_next(struct craps_generator *generator)
{
    uint64_t result = generator->a + generator->b + generator->counter++;
    generator->a = generator->b ^ (generator->b >> 11);
    generator->b = generator->c + (generator->c << 3);
    generator->c = ((generator->c << 24) | (generator->c >> 40)) + result;
    return result;
}

/* The first output of SplitMix64 from this state. No two states give the same output. */
static inline uint64_t craps_generator_mix(uint64_t state)
{
    state += UINT64_C(0x9e3779b97f4a7c15);
    state = (state ^ (state >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    state = (state ^ (state >> 27)) * UINT64_C(0x94d049bb133111eb);
    return state ^ (state >> 31);
}

/* Opens one of a seed's 2^64 streams, for about the cost of 20 draws.
 *
 * No two streams, of one seed or of two, pass through the same state within 2^64 draws. Equal
 * states have equal counters, and so lie equally far from their starts. A step can be undone, so
 * the starts were equal too; but `a` gives back the seed, and then `b` the stream. */
static inline struct craps_generator craps_generator_open(uint64_t seed, uint64_t stream)
{
    enum { WARM_UP_DRAWS = 12 };
    struct craps_generator generator = {.counter = 1};
    generator.a = craps_generator_mix(seed);
    generator.b = craps_generator_mix(generator.a + stream);
    generator.c = craps_generator_mix(generator.b);
    for (int draw = 0; draw < WARM_UP_DRAWS; draw++) {
        (void)craps_generator_next(&generator);
    }
    return generator;
}
