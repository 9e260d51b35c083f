/* Exact fractions that fall back on floating point when they outgrow 64 bits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct fraction {
    int64_t numerator;
    int64_t denominator; /* positive and in lowest terms, or 0 if only `value` is known */
    double value;
};

/* The denominator must be positive. */
struct fraction fraction_of(int64_t numerator, int64_t denominator);

struct fraction fraction_add(struct fraction a, struct fraction b);
struct fraction fraction_subtract(struct fraction a, struct fraction b);
struct fraction fraction_multiply(struct fraction a, struct fraction b);

/* The divisor must be positive. */
struct fraction fraction_divide(struct fraction a, struct fraction divisor);

struct fraction_text {
    char text[42];
};

/* An exact one as "244/495". Use it within one expression, like money_format. */
struct fraction_text fraction_format(struct fraction fraction);

static inline bool fraction_is_exact(struct fraction fraction)
{
    return fraction.denominator != 0;
}
