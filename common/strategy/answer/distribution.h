/* How some whole numbers are spread, in memory that does not grow with their count.
 *
 * Values share a bin only if they are within a thousandth of each other, and each bin keeps the
 * lowest value that it has seen. So a percentile is a value that really occurred, whatever the
 * order of adding, and it is exact unless another lies that close. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { DISTRIBUTION_OCTAVES = 2 * 54 };

/* A zeroed one is empty. */
struct distribution {
    uint64_t count;
    int64_t highest;
    struct distribution_bin *octaves[DISTRIBUTION_OCTAVES]; /* allocated as needed */
};

/* Bins of equal width. The first also takes all below it, and the last all above. */
struct histogram {
    int64_t from;
    int64_t width;
    int bins;
};

void distribution_add(struct distribution *distribution, int64_t value);

/* The lowest value that at least this many thousandths of the values are at or below. */
int64_t distribution_quantile(const struct distribution *distribution, int thousandths);

/* Adds to `histogram.bins` counts. */
void distribution_count(const struct distribution *distribution, struct histogram histogram,
                        uint64_t *counts);

void distribution_free(struct distribution *distribution);
