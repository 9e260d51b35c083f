#include "common/lab/answer/packing.h"

/* A digit holds five bits of a number, lowest first, and a sixth that says whether more follow. */
enum { DIGIT_BITS = 5, MORE = 1 << DIGIT_BITS };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static void write_number(struct buffer *to, uint64_t value)
{
    for (; value >= MORE; value /= MORE) {
        buffer_append(to, &digits[MORE + value % MORE], 1);
    }
    buffer_append(to, &digits[value], 1);
}

static uint64_t read_number(struct packing *packing)
{
    uint64_t value = 0;
    for (int shift = 0; !packing->failed && shift < 64; shift += DIGIT_BITS) {
        const char *digit = memchr(digits, *packing->from, sizeof digits - 1);
        if (!digit) {
            break;
        }
        packing->from++;
        value |= (uint64_t)(digit - digits) % MORE << shift;
        if (digit - digits < MORE) {
            return value;
        }
    }
    packing->failed = true;
    return 0;
}

void packing_number(struct packing *packing, uint64_t *value)
{
    if (packing->to) {
        write_number(packing->to, *value);
    } else {
        *value = read_number(packing);
    }
}

void packing_numbers(struct packing *packing, uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        packing_number(packing, &values[i]);
    }
}

void packing_limited(struct packing *packing, uint64_t *value, uint64_t limit)
{
    packing_number(packing, value);
    if (!packing->to && *value > limit) {
        packing->failed = true;
        *value = 0;
    }
}

void packing_signed(struct packing *packing, int64_t *value)
{
    uint64_t folded = *value < 0 ? 2 * ~(uint64_t)*value + 1 : 2 * (uint64_t)*value;
    packing_limited(packing, &folded, UINT64_C(1) << 61);
    *value = folded % 2 != 0 ? ~(int64_t)(folded / 2) : (int64_t)(folded / 2);
}

void packing_flag(struct packing *packing, bool *flag)
{
    uint64_t value = *flag;
    packing_limited(packing, &value, 1);
    *flag = value != 0;
}

void packing_constant(struct packing *packing, uint64_t constant)
{
    uint64_t value = constant;
    packing_number(packing, &value);
    packing->failed |= value != constant;
}
