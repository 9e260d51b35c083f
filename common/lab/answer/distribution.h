/* How some whole numbers are spread, in memory that does not grow with their count.
 *
 * It is exact up to DISTRIBUTION_MAX_BINS different values. Past that, values share a bin if their
 * leading bits agree, with as many bits kept as fit. Either way a percentile is a value that really
 * occurred, and the order of adding and merging changes nothing. */
#pragma once

#include "common/lab/answer/packing.h"

enum { DISTRIBUTION_MAX_BINS = 16384 };

struct distribution_bin {
    int64_t lowest;
    int64_t highest;
    uint64_t count;
};

/* A zeroed one is empty. */
struct distribution {
    uint64_t count;
    int bits_dropped; /* of the 63 */
    size_t bin_count;
    size_t capacity;
    struct distribution_bin *bins;
    uint16_t *index; /* a hash table of bins, from 1, with twice the capacity */
};

/* The most memory that it takes for this many different values. */
size_t distribution_bytes(uint64_t values);

void distribution_add(struct distribution *distribution, int64_t value);
void distribution_merge(struct distribution *into, const struct distribution *from);

/* Puts the bins in rising order. */
void distribution_sort(struct distribution *distribution);

/* The lowest value that at least this many thousandths of the values are at or below. It must be
 * sorted, and not empty. */
int64_t distribution_quantile(const struct distribution *distribution, int thousandths);

/* The same for the value that comes at this place, from 1. */
int64_t distribution_at(const struct distribution *distribution, uint64_t rank);

/* Writes a sorted one, or reads into an empty one. */
void distribution_pack(struct distribution *distribution, struct packing *packing);

void distribution_free(struct distribution *distribution);
