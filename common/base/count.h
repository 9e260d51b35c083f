/* Whole numbers as people type and read them. */
#pragma once

#include "common/base/refusal.h"

#include <stdint.h>

/* Reads "1000000", "1,000,000", "1_000_000", "1e6" or "2.5e6", from `min` to `max`. `what` names
 * the value in the refusal: "--rounds". */
bool count_parse(const char *what, const char *text, uint64_t min, uint64_t max, uint64_t *count,
                 struct refusal *why);

/* Reads digits, which one of `separators` may split into threes. Too many give UINT64_MAX. */
bool count_parse_digits(const char *text, const char *separators, uint64_t *count);

struct count_text {
    char text[27];
};

/* "1,234,567". Use it within one expression, like money_format. */
struct count_text count_format(uint64_t count);
