#include "common/strategy/answer/moments.h"

#include <math.h>

static void add_halves(struct wide_sum *sum, uint64_t low, uint64_t high)
{
    sum->low += low;
    sum->high += high + (sum->low < low);
}

void wide_sum_add(struct wide_sum *sum, int64_t value)
{
    add_halves(sum, (uint64_t)value, value < 0 ? UINT64_MAX : 0);
}

double wide_sum_value(struct wide_sum sum)
{
    if (sum.high >> 63) {
        return -(ldexp((double)~sum.high, 64) + (double)~sum.low + 1);
    }
    return ldexp((double)sum.high, 64) + (double)sum.low;
}

void moments_add(struct moments *moments, int64_t value)
{
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    uint64_t upper = size >> 32;
    uint64_t lower = size & UINT32_MAX;
    uint64_t cross = 2 * upper * lower;
    wide_sum_add(&moments->sum, value);
    add_halves(&moments->squares, lower * lower, upper * upper);
    add_halves(&moments->squares, cross << 32, cross >> 32);
}

struct estimate moments_estimate(const struct moments *moments, uint64_t count)
{
    double n = (double)count;
    double mean = wide_sum_value(moments->sum) / n;
    double spread = fmax(0, wide_sum_value(moments->squares) / n - mean * mean);
    return (struct estimate){mean, count > 1 ? sqrt(spread / (n - 1)) : NAN};
}

/* Student's t: a table for the fewest values, and the Cornish-Fisher series after that. */
double moments_margin(double error, uint64_t count)
{
    static const double fewest[] = {NAN, NAN, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
    if (count < sizeof fewest / sizeof *fewest) {
        return error * fewest[count];
    }
    double freedom = (double)(count - 1);
    return error * (1.959964 + (2.372272 + (2.822499 + 2.555850 / freedom) / freedom) / freedom);
}
