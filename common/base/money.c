#include "common/base/money.h"

#include "common/base/count.h"
#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

enum { TYPED_MAX = 100 };

#define MINUS_SIGN "\xE2\x88\x92"

static bool not_an_amount(struct refusal *why)
{
    return REFUSE(why, REFUSAL_BAD_REQUEST,
                  "That is not an amount. Please enter dollars, such as 5 or 5.50");
}

static bool skip(char **text, const char *prefix)
{
    if (strncmp(*text, prefix, strlen(prefix)) != 0) {
        return false;
    }
    *text = text_trim(*text + strlen(prefix));
    return true;
}

/* Takes off one sign and one dollar sign, in either order, leaving the number. */
static char *strip_signs(char *text, bool *negative)
{
    text = text_trim(text);
    bool dollar = skip(&text, "$");
    *negative = skip(&text, "-") || skip(&text, MINUS_SIGN);
    if (!*negative) {
        skip(&text, "+");
    }
    if (!dollar && !skip(&text, "$") && *text && text[strlen(text) - 1] == '$') {
        text[strlen(text) - 1] = '\0';
    }
    return text_trim(text);
}

/* The last point or comma marks the decimals, unless it groups thousands: in "1,000" and
 * "1.000.000", but not in "0,125" or "1.000". */
static char *find_decimal_mark(char *number)
{
    char *point = strrchr(number, '.');
    char *comma = strrchr(number, ',');
    if (point && comma) {
        return point > comma ? point : comma;
    }
    if (point) {
        return strchr(number, '.') == point ? point : NULL;
    }
    bool groups = comma && (strchr(number, ',') != comma ||
                            (strlen(comma + 1) == 3 && comma != number && number[0] != '0'));
    return groups ? NULL : comma;
}

static bool parse_number(char *number, int64_t *cents, struct refusal *why)
{
    char *mark = find_decimal_mark(number);
    const char *decimals = mark ? mark + 1 : "";
    size_t places = strlen(decimals);
    if (mark) {
        if (strchr(number, *mark) != mark) {
            return not_an_amount(why);
        }
        *mark = '\0';
    }
    uint64_t dollars = 0;
    if (strspn(decimals, "0123456789") != places ||
        (*number ? !count_parse_digits(number, ",.' _", &dollars) : places == 0)) {
        return not_an_amount(why);
    }
    if (strcmp(decimals, "000") == 0 && dollars > 0 && dollars < 1000) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "That is ambiguous: %u.00 or %u000? Please enter one of those",
                      (unsigned)dollars, (unsigned)dollars);
    }
    if (places > 2) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "That has more than two decimals. Please enter whole cents");
    }
    int fraction = (places > 0 ? decimals[0] - '0' : 0) * 10 + (places > 1 ? decimals[1] - '0' : 0);
    *cents = dollars >= INT64_MAX / 100 ? INT64_MAX : (int64_t)dollars * 100 + fraction;
    return true;
}

bool money_parse(const char *text, int64_t limit, int64_t *cents, struct refusal *why)
{
    char copy[TYPED_MAX];
    if (strlen(text) >= sizeof copy) {
        return not_an_amount(why);
    }
    text_copy(copy, sizeof copy, text);
    bool negative;
    int64_t amount;
    if (!parse_number(strip_signs(copy, &negative), &amount, why) ||
        !money_check(negative ? -amount : amount, limit, why)) {
        return false;
    }
    *cents = amount;
    return true;
}

bool money_check(int64_t cents, int64_t limit, struct refusal *why)
{
    if (cents < 0) {
        return REFUSE(why, REFUSAL_NEGATIVE_AMOUNT, "Please enter a non-negative amount");
    }
    if (cents > limit) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "That is over the limit of %s",
                      money_format(limit).text);
    }
    return true;
}

struct money_text money_format(int64_t cents)
{
    uint64_t magnitude = cents < 0 ? -(uint64_t)cents : (uint64_t)cents;
    struct money_text result;
    snprintf(result.text, sizeof result.text, "%s$%s.%02u", cents < 0 ? "-" : "",
             count_format(magnitude / 100).text, (unsigned)(magnitude % 100));
    return result;
}

struct money_text money_format_short(int64_t cents)
{
    struct money_text result = money_format(cents);
    if (cents % 100 == 0) {
        result.text[strlen(result.text) - strlen(".00")] = '\0';
    }
    return result;
}
