#include "tests/simulation/chance.h"

static uint64_t state;

/* SplitMix64 */
static uint64_t next(void)
{
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

void chance_seed(uint64_t seed)
{
    state = seed;
}

int64_t chance_below(int64_t bound)
{
    return (int64_t)(next() % (uint64_t)bound);
}

bool chance_one_in(int64_t odds)
{
    return odds > 0 && chance_below(odds) == 0;
}

void chance_fill(void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)next();
    }
}
