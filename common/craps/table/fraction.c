#include "common/craps/table/fraction.h"

#include <inttypes.h>
#include <stdio.h>

/* `positive` keeps the result positive and within range whatever `any` is. */
static int64_t common_divisor(int64_t any, int64_t positive)
{
    while (any != 0) {
        int64_t rest = any == -1 ? 0 : positive % any;
        positive = any;
        any = rest;
    }
    return positive < 0 ? -positive : positive;
}

static struct fraction inexact(double value)
{
    return (struct fraction){.value = value};
}

struct fraction fraction_of(int64_t numerator, int64_t denominator)
{
    int64_t divisor = common_divisor(numerator, denominator);
    return (struct fraction){numerator / divisor, denominator / divisor,
                             (double)numerator / (double)denominator};
}

static bool is_zero(struct fraction fraction)
{
    return fraction_is_exact(fraction) && fraction.numerator == 0;
}

struct fraction fraction_add(struct fraction a, struct fraction b)
{
    if (is_zero(b)) {
        return a;
    }
    if (!fraction_is_exact(a) || !fraction_is_exact(b)) {
        return inexact(a.value + b.value);
    }
    int64_t shared = common_divisor(a.denominator, b.denominator);
    int64_t left = 0;
    int64_t right = 0;
    int64_t numerator = 0;
    int64_t denominator = 0;
    if (__builtin_mul_overflow(a.numerator, b.denominator / shared, &left) ||
        __builtin_mul_overflow(b.numerator, a.denominator / shared, &right) ||
        __builtin_add_overflow(left, right, &numerator) ||
        __builtin_mul_overflow(a.denominator, b.denominator / shared, &denominator)) {
        return inexact(a.value + b.value);
    }
    return fraction_of(numerator, denominator);
}

struct fraction fraction_subtract(struct fraction a, struct fraction b)
{
    return is_zero(b) ? a : fraction_add(a, fraction_multiply(b, fraction_of(-1, 1)));
}

struct fraction fraction_multiply(struct fraction a, struct fraction b)
{
    if (!fraction_is_exact(a) || !fraction_is_exact(b)) {
        return inexact(a.value * b.value);
    }
    struct fraction left = fraction_of(a.numerator, b.denominator);
    struct fraction right = fraction_of(b.numerator, a.denominator);
    int64_t numerator = 0;
    int64_t denominator = 0;
    if (__builtin_mul_overflow(left.numerator, right.numerator, &numerator) ||
        __builtin_mul_overflow(left.denominator, right.denominator, &denominator)) {
        return inexact(a.value * b.value);
    }
    return fraction_of(numerator, denominator);
}

struct fraction fraction_divide(struct fraction a, struct fraction divisor)
{
    if (!fraction_is_exact(divisor)) {
        return inexact(a.value / divisor.value);
    }
    return fraction_multiply(a, fraction_of(divisor.denominator, divisor.numerator));
}

struct fraction_text fraction_format(struct fraction fraction)
{
    struct fraction_text result;
    snprintf(result.text, sizeof result.text, "%" PRId64 "/%" PRId64, fraction.numerator,
             fraction.denominator);
    return result;
}
