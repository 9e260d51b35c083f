#include "tests/bench/yardstick.h"

#include <stdbool.h>
#include <time.h>

static uint64_t state[4] = {1, 2, 3, 4};

static uint64_t rotate_left(uint64_t bits, int places)
{
    return (bits << places) | (bits >> (64 - places));
}

/* xoshiro256++, by Blackman and Vigna. */
static uint64_t draw(void)
{
    uint64_t result = state[0] + rotate_left(state[0] + state[3], 23);
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 45);
    return result;
}

/* Lemire's method: scale 32 bits to 36 outcomes, and draw again in the few uneven cases. */
static int throw_dice(void)
{
    const uint32_t uneven = (uint32_t)((UINT64_C(1) << 32) % 36);
    for (;;) {
        uint64_t scaled = 36 * (draw() >> 32);
        if ((uint32_t)scaled >= uneven) {
            int outcome = (int)(scaled >> 32);
            return (outcome / 6 + 1) + (outcome % 6 + 1);
        }
    }
}

static bool wins_round(uint64_t *rolls)
{
    int point = throw_dice();
    ++*rolls;
    if (point == 7 || point == 11) {
        return true;
    }
    if (point == 2 || point == 3 || point == 12) {
        return false;
    }
    for (;;) {
        int total = throw_dice();
        ++*rolls;
        if (total == point || total == 7) {
            return total == point;
        }
    }
}

double yardstick_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct yardstick yardstick_measure(uint64_t rounds)
{
    uint64_t rolls = 0;
    uint64_t wins = 0;
    double start = yardstick_seconds();
    for (uint64_t round = 0; round < rounds; round++) {
        wins += wins_round(&rolls);
    }
    double seconds = yardstick_seconds() - start;
    return (struct yardstick){(double)rounds / seconds, (double)rolls / seconds, wins};
}
