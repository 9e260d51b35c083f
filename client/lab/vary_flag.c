#include "client/lab/vary_flag.h"

#include "client/complain.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/text.h"

#include <stdlib.h>

#define DIGITS "0123456789"

/* How the commas of a list are told apart. One before 000 or 050 always groups thousands. */
struct commas {
    bool group;       /* so does any that could, as the items are set apart in some other way */
    bool is_doubtful; /* one could well have been meant the other way */
};

static bool groups_thousands(const char *list, const char *comma, struct commas *commas)
{
    const char *lead = comma;
    while (lead > list && strchr(DIGITS, lead[-1])) {
        lead--;
    }
    bool is_decimals = lead - list > 0 && lead[-1] == '.' && (lead - list < 2 || lead[-2] != '.');
    if (lead == comma || comma - lead > 3 || is_decimals || strspn(comma + 1, DIGITS) != 3) {
        return false;
    }
    if (comma[1] == '0') {
        return true;
    }
    /* 100,200 and 25,100 look like lists; 1,500 and 12,500 do not. */
    bool looks_apart = comma - lead == 3 || (strchr("05", comma[-1]) && !strstr(list, ",00"));
    commas->is_doubtful |= commas->group ? comma - lead == 3 : !looks_apart;
    return commas->group;
}

/* Drops the spaces that stand within an item: after "$", and around the marks of a range. */
static void close_up(const char *list, struct buffer *out)
{
    for (const char *at = list; *at != '\0'; at++) {
        const char *next = at + strspn(at, " \t\r\n");
        bool is_within = next > at && (*next == ':' || strncmp(next, "..", 2) == 0 ||
                                       (at > list && strchr("$:.", at[-1])));
        if (next > at) {
            buffer_append_string(out, is_within ? "" : " ");
            at = next - 1;
        } else {
            buffer_append(out, at, 1);
        }
    }
}

/* Leaves a semicolon between items, and no commas. */
static void separate(const char *list, struct commas *commas, struct buffer *out)
{
    for (const char *at = list; *at != '\0'; at++) {
        if (*at == ',' && groups_thousands(list, at, commas)) {
            continue;
        }
        bool is_mark = *at == ',' || *at == ';';
        bool is_gap = *at == ' ' && at > list && !strchr(",;", at[-1]) && !strchr(",;", at[1]);
        if (*at != ' ' || is_gap) {
            buffer_append(out, is_mark || is_gap ? ";" : at, 1);
        }
    }
}

static bool read_number(const char *text, int64_t *value, struct refusal *why)
{
    if (*text == '\0') {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "a value is missing (a shell swallows $5 unless it is in single quotes)");
    }
    bool is_negative = *text == '-';
    if (strspn(text, DIGITS) == 3 && *text == '0') {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "write thousands with no space before %s", text);
    }
    if (!money_parse(text + is_negative, MONEY_MAX, value, why)) {
        return REFUSE(why, why->code,
                      "\"%.40s\" is not a number of at most a billion, with at most two decimals: "
                      "write a list as 5,10,25, and a range as 50..500:50",
                      text);
    }
    *value = is_negative ? -*value : *value;
    return true;
}

/* A number, or FIRST..LAST with an optional :STEP. */
static bool read_item(char *item, struct variation *variation, struct refusal *why)
{
    char *dots = strstr(item, "..");
    char *colon = dots ? strchr(dots, ':') : NULL;
    int64_t first;
    int64_t step = ONE;
    if (colon) {
        *colon = '\0';
    }
    if (dots) {
        *dots = '\0';
        dots += 1 + strspn(dots + 1, ".");
    }
    if (!read_number(item, &first, why)) {
        return false;
    }
    int64_t last = first;
    if ((dots && !read_number(dots, &last, why)) ||
        (colon && !read_number(colon + 1, &step, why))) {
        return false;
    }
    if (step == 0 || (step < 0 && last > first)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "the step must be above 0");
    }
    step = last < first ? -llabs(step) : step;
    for (int64_t i = 0; i <= (last - first) / step; i++) {
        if (!variation_add_value(variation, first + i * step, why)) {
            return false;
        }
    }
    return true;
}

static bool read_items(const char *list, struct commas *commas, struct variation *variation,
                       struct refusal *why)
{
    struct buffer items = {0};
    buffer_append_string(&items, "");
    separate(list, commas, &items);
    char *rest = items.bytes;
    bool read;
    variation->count = 0;
    do {
        read = read_item(strsep(&rest, ";"), variation, why);
    } while (read && rest && *rest != '\0');
    buffer_free(&items);
    return read;
}

static bool is_in_order(const struct variation *variation)
{
    const int64_t *values = variation->values;
    for (size_t i = 2; i < variation->count; i++) {
        if ((values[i] > values[i - 1]) != (values[1] > values[0])) {
            return false;
        }
    }
    return true;
}

/* Where a comma is in doubt, values that come out of order show that it was misread. */
static bool read_list(const char *typed, struct commas *commas, struct variation *variation,
                      struct refusal *why)
{
    struct buffer list = {0};
    close_up(typed, &list);
    const char *text = buffer_string(&list);
    bool is_lone_range = strstr(text, "..") && !strstr(strstr(text, "..") + 3, "..");
    bool is_lone_amount =
        *text == '$' && strspn(text + 1, DIGITS) < 3 && strchr(text, ',') == strrchr(text, ',');
    *commas = (struct commas){.group = strpbrk(text, " ;") || strstr(text, ",$") || is_lone_amount};
    bool read = read_items(text, commas, variation, why);
    if (is_lone_range && (!read || (commas->is_doubtful && !is_in_order(variation)))) {
        *commas = (struct commas){.group = true}; /* as in 500..2,500:500 */
        read = read_items(text, commas, variation, why);
    }
    buffer_free(&list);
    return read && (!commas->is_doubtful || is_in_order(variation) ||
                    REFUSE(why, REFUSAL_BAD_REQUEST,
                           "it is not clear which commas mark thousands: leave those out, or put "
                           "a space after each of the others"));
}

static bool read_flag(const char *value, struct variations *variations, struct refusal *why)
{
    char *name = memory_copy_string(value);
    char *list = strchr(name, '=');
    struct variation *variation = NULL;
    struct commas commas;
    if (list) {
        *list++ = '\0';
        variation = variations_add(variations, text_trim(name), why);
    } else {
        refusal_set(why, REFUSAL_BAD_REQUEST, "write NAME=LIST, as in stake=5,10,25");
    }
    bool read = variation && read_list(text_trim(list), &commas, variation, why);
    if (read && commas.is_doubtful) {
        remark("--vary %.80s is read as %s: if that is wrong, write thousands without commas",
               value, counted((int64_t)variation->count, "value").text);
    }
    free(name);
    return read || REFUSE(why, why->code, "--vary %.80s: %s", value, why->message);
}

bool vary_flags_read(const struct arguments *arguments, struct variations *variations,
                     struct refusal *why)
{
    *variations = (struct variations){0};
    for (int i = 0; i < arguments->flag_count; i++) {
        if (strcmp(arguments->flags[i].name, "--vary") == 0 &&
            !read_flag(arguments->flags[i].value, variations, why)) {
            return false;
        }
    }
    return variations_check_size(variations, arguments->operand_count, why);
}

/* 1,500 and 25,500 are common amounts, and 5,50 is one in much of the world. */
static bool seems_a_list(const char *text)
{
    struct variations variations = {0};
    struct commas commas;
    struct refusal why;
    struct variation *list = variations_add(&variations, "list", &why);
    bool is_list = read_list(text, &commas, list, &why) &&
                   (list->count > 2 || (list->count == 2 && list->values[0] >= 50 * ONE));
    variations_free(&variations);
    return is_list;
}

void vary_flags_suggest(const struct arguments *arguments)
{
    static const char *const flags[] = {"--bankroll", "--goal", "--rolls"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const char *text = options_value(arguments, flags[i]);
        if (text && seems_a_list(text)) {
            const char *quote = strpbrk(text, " $;") ? "'" : "";
            remark("warning: %s %.80s is read as one amount: to try each of several, use --vary "
                   "%s%s=%.80s%s",
                   flags[i], text, quote, flags[i] + 2, text, quote);
        }
    }
}
