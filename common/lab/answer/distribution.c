#include "common/lab/answer/distribution.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_BINS = 64 };

size_t distribution_bytes(uint64_t values)
{
    size_t capacity = FEWEST_BINS;
    while (capacity < values && capacity < DISTRIBUTION_MAX_BINS) {
        capacity *= 2;
    }
    return capacity * (sizeof(struct distribution_bin) + 2 * sizeof(uint16_t));
}

static uint64_t size_of(int64_t value)
{
    return value < 0 ? ~(uint64_t)value : (uint64_t)value;
}

/* The value with only its leading bits. */
static uint64_t key_of(const struct distribution *distribution, int64_t value)
{
    if (distribution->bits_dropped == 0) {
        return (uint64_t)value;
    }
    int low_bits = distribution->bits_dropped + 1 - __builtin_clzll(size_of(value) | 1);
    return low_bits > 0 ? (uint64_t)value >> low_bits << low_bits : (uint64_t)value;
}

/* The value's place in the index, which holds 0 if it has no bin yet. */
static inline uint16_t *place_of(const struct distribution *distribution, int64_t value)
{
    uint64_t key = key_of(distribution, value);
    size_t mask = 2 * distribution->capacity - 1;
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 49) & mask;
    while (distribution->index[at] != 0 &&
           key_of(distribution, distribution->bins[distribution->index[at] - 1].lowest) != key) {
        at = (at + 1) & mask;
    }
    return &distribution->index[at];
}

static inline void put(struct distribution *distribution, uint16_t *place,
                       struct distribution_bin added)
{
    if (*place == 0) {
        distribution->bins[distribution->bin_count] = added;
        *place = (uint16_t)++distribution->bin_count;
        return;
    }
    struct distribution_bin *bin = &distribution->bins[*place - 1];
    bin->lowest = added.lowest < bin->lowest ? added.lowest : bin->lowest;
    bin->highest = added.highest > bin->highest ? added.highest : bin->highest;
    bin->count += added.count;
}

static void index_again(struct distribution *distribution)
{
    size_t count = distribution->bin_count;
    distribution->bin_count = 0;
    memset(distribution->index, 0, 2 * distribution->capacity * sizeof *distribution->index);
    for (size_t i = 0; i < count; i++) {
        struct distribution_bin bin = distribution->bins[i];
        put(distribution, place_of(distribution, bin.lowest), bin);
    }
}

static void make_room(struct distribution *distribution)
{
    if (distribution->capacity == DISTRIBUTION_MAX_BINS) {
        uint64_t sizes = 1;
        for (size_t i = 0; i < distribution->bin_count; i++) {
            sizes |= size_of(distribution->bins[i].lowest);
        }
        int unused = __builtin_clzll(sizes) - 1; /* dropping these alone would join no bins */
        distribution->bits_dropped =
            1 + (distribution->bits_dropped > unused ? distribution->bits_dropped : unused);
    } else {
        size_t capacity = distribution->capacity > 0 ? 2 * distribution->capacity : FEWEST_BINS;
        distribution->capacity = capacity;
        distribution->bins =
            memory_resize(distribution->bins, capacity, sizeof *distribution->bins);
        distribution->index = memory_resize(distribution->index, 2 * capacity, sizeof(uint16_t));
    }
    index_again(distribution);
}

static inline void add_bin(struct distribution *distribution, struct distribution_bin bin)
{
    uint16_t *place = distribution->capacity > 0 ? place_of(distribution, bin.lowest) : NULL;
    while (!place || (*place == 0 && distribution->bin_count == distribution->capacity)) {
        make_room(distribution);
        place = place_of(distribution, bin.lowest);
    }
    put(distribution, place, bin);
    distribution->count += bin.count;
}

void distribution_add(struct distribution *distribution, int64_t value)
{
    add_bin(distribution, (struct distribution_bin){value, value, 1});
}

void distribution_merge(struct distribution *into, const struct distribution *from)
{
    if (into->bits_dropped < from->bits_dropped) {
        if (into->capacity == 0) {
            make_room(into);
        }
        into->bits_dropped = from->bits_dropped;
        index_again(into);
    }
    for (size_t i = 0; i < from->bin_count; i++) {
        add_bin(into, from->bins[i]);
    }
}

static int compare_bins(const void *a, const void *b)
{
    int64_t left = ((const struct distribution_bin *)a)->lowest;
    int64_t right = ((const struct distribution_bin *)b)->lowest;
    return (left > right) - (left < right);
}

void distribution_sort(struct distribution *distribution)
{
    if (distribution->bin_count > 0) {
        qsort(distribution->bins, distribution->bin_count, sizeof *distribution->bins,
              compare_bins);
        index_again(distribution);
    }
}

int64_t distribution_quantile(const struct distribution *distribution, int thousandths)
{
    return distribution_at(distribution,
                           (distribution->count * (uint64_t)thousandths + 999) / 1000);
}

int64_t distribution_at(const struct distribution *distribution, uint64_t rank)
{
    const struct distribution_bin *bin = distribution->bins;
    for (; rank > bin->count; bin++) {
        rank -= bin->count;
    }
    return 2 * rank <= bin->count + 1 ? bin->lowest : bin->highest;
}

/* Each bin goes as its distance from the one before. */
void distribution_pack(struct distribution *distribution, struct packing *packing)
{
    const uint64_t widest = UINT64_C(1) << 60;
    uint64_t bits_dropped = (uint64_t)distribution->bits_dropped;
    uint64_t bin_count = distribution->bin_count;
    int64_t last = bin_count > 0 ? distribution->bins[0].lowest : 0;
    packing_limited(packing, &bits_dropped, 62);
    packing_limited(packing, &bin_count, DISTRIBUTION_MAX_BINS);
    packing_signed(packing, &last);
    distribution->bits_dropped = (int)bits_dropped;
    for (size_t i = 0; i < bin_count && !packing->failed; i++) {
        struct distribution_bin bin =
            packing->to ? distribution->bins[i] : (struct distribution_bin){last, last, 0};
        uint64_t gap = (uint64_t)(bin.lowest - last);
        uint64_t width = (uint64_t)(bin.highest - bin.lowest);
        packing_limited(packing, &gap, widest - (uint64_t)last);
        bin.lowest = last + (int64_t)gap;
        if (bits_dropped > 0) {
            packing_limited(packing, &width, widest - (uint64_t)bin.lowest);
        }
        last = bin.highest = bin.lowest + (int64_t)width;
        packing_limited(packing, &bin.count, UINT32_MAX);
        if (!packing->to) {
            add_bin(distribution, bin);
        }
    }
}

void distribution_free(struct distribution *distribution)
{
    free(distribution->bins);
    free(distribution->index);
    *distribution = (struct distribution){0};
}
