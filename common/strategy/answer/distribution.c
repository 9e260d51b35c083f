#include "common/strategy/answer/distribution.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { BIN_BITS = 10, BINS = 1 << BIN_BITS, ALL_BINS = DISTRIBUTION_OCTAVES * BINS };

struct distribution_bin {
    uint64_t count;
    int64_t lowest;
};

/* Like the bits of a floating-point number, this grows with the value. */
static int index_of(int64_t value)
{
    uint64_t size = value < 0 ? ~(uint64_t)value : (uint64_t)value;
    int dropped = size < 2 * BINS ? 0 : 63 - __builtin_clzll(size) - BIN_BITS;
    int rank = dropped * BINS + (int)(size >> dropped);
    return value < 0 ? ALL_BINS / 2 - 1 - rank : ALL_BINS / 2 + rank;
}

void distribution_add(struct distribution *distribution, int64_t value)
{
    int index = index_of(value);
    struct distribution_bin **octave = &distribution->octaves[index / BINS];
    if (!*octave) {
        *octave = memory_zeroed(BINS, sizeof **octave);
    }
    struct distribution_bin *bin = &(*octave)[index % BINS];
    if (bin->count++ == 0 || value < bin->lowest) {
        bin->lowest = value;
    }
    if (distribution->count++ == 0 || value > distribution->highest) {
        distribution->highest = value;
    }
}

/* The first bin with anything in it from `*index` on, or NULL. Moves `*index` past it. */
static const struct distribution_bin *next_bin(const struct distribution *distribution, int *index)
{
    while (*index < ALL_BINS) {
        const struct distribution_bin *octave = distribution->octaves[*index / BINS];
        const struct distribution_bin *bin = octave ? &octave[*index % BINS] : NULL;
        *index += octave ? 1 : BINS;
        if (bin && bin->count > 0) {
            return bin;
        }
    }
    return NULL;
}

int64_t distribution_quantile(const struct distribution *distribution, int thousandths)
{
    uint64_t rank = (distribution->count * (uint64_t)thousandths + 999) / 1000;
    uint64_t passed = 0;
    int index = 0;
    for (const struct distribution_bin *bin; (bin = next_bin(distribution, &index));) {
        passed += bin->count;
        if (passed >= rank && rank < distribution->count) {
            return bin->lowest;
        }
    }
    return distribution->highest;
}

void distribution_count(const struct distribution *distribution, struct histogram histogram,
                        uint64_t *counts)
{
    int index = 0;
    for (const struct distribution_bin *bin; (bin = next_bin(distribution, &index));) {
        int64_t place = (bin->lowest - histogram.from) / histogram.width;
        counts[place < 0 ? 0 : place < histogram.bins ? place : histogram.bins - 1] += bin->count;
    }
}

void distribution_free(struct distribution *distribution)
{
    for (int i = 0; i < DISTRIBUTION_OCTAVES; i++) {
        free(distribution->octaves[i]);
    }
    *distribution = (struct distribution){0};
}
