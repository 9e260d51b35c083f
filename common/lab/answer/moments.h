/* Exact sums, so that the order in which evenings are added cannot change a result. */
#pragma once

#include "common/lab/answer/packing.h"

/* An integer of 192 bits in two's complement, lowest word first. */
struct wide_sum {
    uint64_t words[3];
};

/* For values of less than 2^62 either way. A zeroed one is empty. */
struct moments {
    struct wide_sum sum;
    struct wide_sum squares;
};

struct estimate {
    double mean;
    double error; /* the standard error of the mean; not a number for a single value */
};

void moments_add(struct moments *moments, int64_t value);
void moments_merge(struct moments *into, const struct moments *from);
void moments_pack(struct moments *moments, struct packing *packing);
struct estimate moments_estimate(const struct moments *moments, uint64_t count);

/* Half the width of the 95% interval of a mean of `count` values with this standard error. */
double moments_margin(double error, uint64_t count);

/* The same for a share, by the wider side of Wilson's interval, which holds even for 0 and 1. */
double moments_share_margin(double share, uint64_t count);
