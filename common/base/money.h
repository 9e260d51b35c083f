/* Amounts as people type and read them. Everywhere else, money is whole cents in an int64_t. */
#pragma once

#include "common/base/refusal.h"

#include <stdint.h>

#define MONEY_MAX INT64_C(100000000000) /* $1,000,000,000.00: the most that anyone brings */

/* Reads "55", "$ 5.50", "1,000", "5,50", "1.234,50" and the like, from 0 to `limit` cents.
 * Refuses with NEGATIVE_AMOUNT, TOO_LARGE or BAD_REQUEST and a message that names the cause. */
bool money_parse(const char *text, int64_t limit, int64_t *cents, struct refusal *why);

/* The checks of money_parse, for an amount that arrived as a number. */
bool money_check(int64_t cents, int64_t limit, struct refusal *why);

struct money_text {
    char text[32];
};

/* "$1,234.50" or "-$0.30". Use it within one expression: printf("%s", money_format(x).text). */
struct money_text money_format(int64_t cents);

/* The same, but whole dollars have no cents: "$1,234". */
struct money_text money_format_short(int64_t cents);
