#include "common/base/count.h"

#include "common/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TYPED_MAX = 100 };

/* UINT64_MAX is itself a legal seed, so overflow needs a flag of its own. */
struct number {
    uint64_t value;
    bool overflowed;
};

static void append_digit(struct number *number, int digit)
{
    number->overflowed |= __builtin_mul_overflow(number->value, 10, &number->value) ||
                          __builtin_add_overflow(number->value, digit, &number->value);
}

static bool read_grouped(const char *text, const char *separators, struct number *number)
{
    char separator = '\0';
    size_t run = 0;
    for (; *text; text++) {
        if (isdigit((unsigned char)*text)) {
            append_digit(number, *text - '0');
            run++;
        } else if (separator ? *text == separator && run == 3
                             : strchr(separators, *text) && run >= 1 && run <= 3) {
            separator = *text;
            run = 0;
        } else {
            return false;
        }
    }
    return separator ? run == 3 : run > 0;
}

bool count_parse_digits(const char *text, const char *separators, uint64_t *count)
{
    struct number number = {0};
    bool valid = read_grouped(text, separators, &number);
    *count = number.overflowed ? UINT64_MAX : number.value;
    return valid;
}

/* Shifts digits rather than multiplying a double, which would round above 2^53. */
static bool read_scientific(char *mantissa, const char *power, struct number *number)
{
    char *point = strchr(mantissa, '.');
    const char *decimals = point ? point + 1 : "";
    if (point) {
        *point = '\0';
    }
    uint64_t exponent;
    if (!read_grouped(mantissa, "", number) ||
        !count_parse_digits(power + (*power == '+'), "", &exponent) ||
        decimals[strspn(decimals, "0123456789")]) {
        return false;
    }
    for (uint64_t i = 0; i < exponent && i < TYPED_MAX * 2; i++) {
        append_digit(number, *decimals ? *decimals++ - '0' : 0);
    }
    return decimals[strspn(decimals, "0")] == '\0';
}

bool count_parse(const char *what, const char *text, uint64_t min, uint64_t max, uint64_t *count,
                 struct refusal *why)
{
    char copy[TYPED_MAX];
    text_copy(copy, sizeof copy, text);
    char *digits = text_trim(copy);
    digits += *digits == '+';
    char *power = strpbrk(digits, "eE");
    if (power) {
        *power++ = '\0';
    }
    struct number number = {0};
    if (strlen(text) >= sizeof copy || !(power ? read_scientific(digits, power, &number)
                                               : read_grouped(digits, ",_' ", &number))) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s takes a whole number from %s to %s, not \"%s\"",
                      what, count_format(min).text, count_format(max).text, text);
    }
    if (number.overflowed || number.value > max) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "%s is over the limit of %s", what,
                      count_format(max).text);
    }
    if (number.value < min) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s must be at least %s", what,
                      count_format(min).text);
    }
    *count = number.value;
    return true;
}

struct count_text count_format(uint64_t count)
{
    char digits[21];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    struct count_text result = {{0}};
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *out++ = ',';
        }
        *out++ = digits[i];
    }
    return result;
}
