/* Exact sums, so that the order in which evenings are added cannot change a result. */
#pragma once

#include <stdint.h>

/* A 128-bit integer in two's complement. */
struct wide_sum {
    uint64_t low;
    uint64_t high;
};

/* For values of at most 2^48 either way, and at most 2^30 of them. */
struct moments {
    struct wide_sum sum;
    struct wide_sum squares;
};

struct estimate {
    double mean;
    double error; /* the standard error of the mean; not a number for a single value */
};

void wide_sum_add(struct wide_sum *sum, int64_t value);
double wide_sum_value(struct wide_sum sum);

void moments_add(struct moments *moments, int64_t value);
struct estimate moments_estimate(const struct moments *moments, uint64_t count);

/* Half the width of the 95% interval of a mean of `count` values with this standard error. */
double moments_margin(double error, uint64_t count);
