#include "common/lab/answer/moments.h"

#include "common/base/memory.h"

#include <math.h>

static inline void add_wide(struct wide_sum *sum, struct wide_sum added)
{
    uint64_t carry = __builtin_add_overflow(sum->words[0], added.words[0], &sum->words[0]);
    carry = __builtin_add_overflow(sum->words[1], carry, &sum->words[1]);
    carry += __builtin_add_overflow(sum->words[1], added.words[1], &sum->words[1]);
    sum->words[2] += added.words[2] + carry;
}

static double wide_sum_value(struct wide_sum sum)
{
    const uint64_t *words = sum.words;
    if (words[2] >> 63) {
        return -(wide_sum_value((struct wide_sum){{~words[0], ~words[1], ~words[2]}}) + 1);
    }
    return ldexp((double)words[2], 128) + ldexp((double)words[1], 64) + (double)words[0];
}

void moments_add(struct moments *moments, int64_t value)
{
    uint64_t sign = value < 0 ? UINT64_MAX : 0;
    uint64_t size = ((uint64_t)value ^ sign) - sign;
    uint64_t upper = size >> 32;
    uint64_t lower = size & UINT32_MAX;
    add_wide(&moments->sum, (struct wide_sum){{(uint64_t)value, sign, sign}});
    add_wide(&moments->squares, (struct wide_sum){{lower * lower}});
    if (upper != 0) {
        uint64_t cross = 2 * upper * lower;
        add_wide(&moments->squares,
                 (struct wide_sum){{cross << 32, upper * upper + (cross >> 32)}});
    }
}

void moments_merge(struct moments *into, const struct moments *from)
{
    add_wide(&into->sum, from->sum);
    add_wide(&into->squares, from->squares);
}

void moments_pack(struct moments *moments, struct packing *packing)
{
    packing_numbers(packing, moments->sum.words, COUNT_OF(moments->sum.words));
    packing_numbers(packing, moments->squares.words, COUNT_OF(moments->squares.words));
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

double moments_share_margin(double share, uint64_t count)
{
    double pull = 1.959964 * 1.959964 / (double)count;
    return (pull * fabs(0.5 - share) + sqrt(pull * (share * (1 - share) + pull / 4))) / (1 + pull);
}
