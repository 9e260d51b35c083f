/* Arithmetic on a strategy's values. It rounds towards 0, stops at VALUE_LIMIT, and gives 0 for a
 * division by 0. Inline, for the engine's speed. */
#pragma once

#include "common/lab/language/program.h"

static inline int64_t arithmetic_limited(int64_t value)
{
    return value > VALUE_LIMIT ? VALUE_LIMIT : value < -VALUE_LIMIT ? -VALUE_LIMIT : value;
}

static inline int64_t arithmetic_product(int64_t a, int64_t b)
{
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product)) {
        return (a < 0) == (b < 0) ? VALUE_LIMIT : -VALUE_LIMIT;
    }
    return product / ONE;
}

static inline int64_t arithmetic_rounded(int64_t value, int64_t step, enum rounding rounding)
{
    if (step <= 0) {
        return value;
    }
    value += rounding == ROUNDING_UP ? step - 1 : rounding == ROUNDING_NEAREST ? step / 2 : 0;
    return arithmetic_limited(value - (value % step + step) % step);
}

static inline bool arithmetic_ordered(const struct expression *comparison, int64_t left,
                                      int64_t right)
{
    return comparison->constant >> ((left >= right) + (left > right)) & 1;
}

/* For any expression with two sides, given their values. */
static inline int64_t arithmetic_combine(const struct expression *expression, int64_t left,
                                         int64_t right)
{
    switch (expression->operation) {
    case OPERATION_COMPARE:
        return arithmetic_ordered(expression, left, right);
    case OPERATION_AND:
        return (left != 0) & (right != 0);
    case OPERATION_OR:
        return (left | right) != 0;
    case OPERATION_ADD:
        return arithmetic_limited(left + right);
    case OPERATION_SUBTRACT:
        return arithmetic_limited(left - right);
    case OPERATION_MULTIPLY:
        return arithmetic_limited(arithmetic_product(left, right));
    case OPERATION_DIVIDE:
        return right != 0 ? arithmetic_limited(arithmetic_limited(left) * ONE / right) : 0;
    case OPERATION_ROUND:
        return arithmetic_rounded(left, right, (enum rounding)expression->constant);
    case OPERATION_SMALLER:
        return left < right ? left : right;
    default:
        return left > right ? left : right;
    }
}
