/* Round bins for showing how evenings end, and the percentiles that every answer gives. */
#pragma once

#include "common/base/buffer.h"

#include <stdint.h>

enum { HISTOGRAM_MAX_BINS = 20, PERCENTILE_COUNT = 9 };

extern const int percentile_percents[PERCENTILE_COUNT];

/* Bins of equal width, of results. The first also takes all below it, and the last all above. */
struct histogram {
    int64_t from;
    int64_t width;
    int bins;
};

struct histogram histogram_over(int64_t low, int64_t high);

int histogram_bin(struct histogram histogram, int64_t result);

/* Begins the `histogram` object, in wealth. The caller adds what lies in the bins, and ends it. */
void histogram_begin(struct buffer *out, struct histogram histogram, int64_t bankroll);

void percentiles_write(struct buffer *out, const char *name,
                       const int64_t values[PERCENTILE_COUNT]);
