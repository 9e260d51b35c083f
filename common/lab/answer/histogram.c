#include "common/lab/answer/histogram.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"

#include <stdio.h>

const int percentile_percents[PERCENTILE_COUNT] = {1, 5, 10, 25, 50, 75, 90, 95, 99};

struct histogram histogram_over(int64_t low, int64_t high)
{
    static const int64_t round_widths[] = {100, 200, 500};
    for (int64_t scale = 1;; scale *= 10) {
        for (size_t i = 0; i < COUNT_OF(round_widths); i++) {
            int64_t width = round_widths[i] * scale;
            int64_t from = low - (low % width + width) % width;
            if ((high - from) / width < HISTOGRAM_MAX_BINS) {
                return (struct histogram){from, width, (int)((high - from) / width) + 1};
            }
        }
    }
}

int histogram_bin(struct histogram histogram, int64_t result)
{
    int64_t place = (result - histogram.from) / histogram.width;
    return place < 0 ? 0 : place < histogram.bins ? (int)place : histogram.bins - 1;
}

void histogram_begin(struct buffer *out, struct histogram histogram, int64_t bankroll)
{
    json_begin_object(out, "histogram");
    json_write_integer(out, "from", bankroll + histogram.from);
    json_write_integer(out, "width", histogram.width);
}

void percentiles_write(struct buffer *out, const char *name, const int64_t values[PERCENTILE_COUNT])
{
    json_begin_object(out, name);
    for (int i = 0; i < PERCENTILE_COUNT; i++) {
        char key[12];
        snprintf(key, sizeof key, "%d", percentile_percents[i]);
        json_write_integer(out, key, values[i]);
    }
    json_end_object(out);
}
