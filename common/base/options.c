#include "common/base/options.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/spelling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_MAX = 366 * 24 * 3600, HELP_COLUMN = 26, HELP_WIDTH = 79 };

static const struct flag standard_flags[] = {
    {"--help", NULL, "show this help"},
    {"--version", NULL, "show the version"},
    {0},
};

static const struct flag *find_flag(const struct usage *usage, const char *name,
                                    struct refusal *why)
{
    const struct flag *lists[] = {usage->flags, standard_flags};
    struct spelling guess = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct flag *flag = lists[i]; flag->name; flag++) {
            if (strcmp(flag->name, name) == 0) {
                return flag;
            }
            spelling_offer(&guess, flag->name);
        }
    }
    if (guess.best) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "unknown option %s: did you mean %s?", name,
                    guess.best);
    } else {
        refusal_set(why, REFUSAL_BAD_REQUEST, "unknown option %s: see %s --help", name,
                    usage->name);
    }
    return NULL;
}

/* Returns how many words the flag took, or 0. `next` is NULL after the last word. */
static int parse_flag(const struct usage *usage, const char *word, const char *next,
                      struct given_flag *given, struct refusal *why)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const struct flag *flag = find_flag(usage, strcmp(name, "-h") == 0 ? "--help" : name, why);
    const char *equals = strchr(word, '=');
    if (!flag) {
        return 0;
    }
    if (!flag->value && equals) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s takes no value", name);
    }
    bool takes_next = flag->value && !equals;
    if (takes_next && (!next || strncmp(next, "--", 2) == 0)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s needs a value: %s %s", name, name, flag->value);
    }
    *given = (struct given_flag){flag->name, takes_next ? next : equals ? equals + 1 : ""};
    return takes_next ? 2 : 1;
}

static bool check_operands(const struct usage *usage, const struct arguments *arguments,
                           struct refusal *why)
{
    if (options_value(arguments, "--help") || options_value(arguments, "--version")) {
        return true;
    }
    if (arguments->operand_count < usage->min_operands) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s is missing: see %s --help", usage->operands,
                      usage->name);
    }
    if (arguments->operand_count > usage->max_operands) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "unexpected argument \"%s\": see %s --help",
                      arguments->operands[usage->max_operands], usage->name);
    }
    return true;
}

bool options_parse(const struct usage *usage, int count, char *const *words,
                   struct arguments *arguments, struct refusal *why)
{
    *arguments = (struct arguments){0};
    if (count > ARGUMENTS_MAX) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "more than %d arguments", ARGUMENTS_MAX);
    }
    bool flags_ended = false;
    for (int i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        if (flags_ended || words[i][0] != '-' || words[i][1] == '\0') {
            arguments->operands[arguments->operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            flags_ended = true;
        } else {
            taken = parse_flag(usage, words[i], i + 1 < count ? words[i + 1] : NULL,
                               &arguments->flags[arguments->flag_count++], why);
        }
        if (taken == 0) {
            return false;
        }
    }
    return check_operands(usage, arguments, why);
}

static void write_flags(const struct flag *flags, struct buffer *out)
{
    for (const struct flag *flag = flags; flag->name; flag++) {
        size_t line_start = out->length;
        buffer_printf(out, "  %s %s ", flag->name, flag->value ? flag->value : "");
        for (const char *word = flag->help; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            if (out->length - line_start + 1 + length > HELP_WIDTH) {
                buffer_append(out, "\n", 1);
                line_start = out->length;
            }
            do {
                buffer_append(out, " ", 1);
            } while (out->length - line_start < HELP_COLUMN);
            buffer_append(out, word, length);
            word += length;
        }
        buffer_append(out, "\n", 1);
    }
}

bool options_answer(const struct usage *usage, const struct arguments *arguments,
                    struct buffer *out)
{
    if (options_value(arguments, "--version")) {
        buffer_printf(out, "%.*s %s\n", (int)strcspn(usage->name, " "), usage->name,
                      PACKAGE_VERSION);
        return true;
    }
    if (!options_value(arguments, "--help")) {
        return false;
    }
    buffer_printf(out, "Usage: %s [OPTION]...%s%s\n%s\n\nOptions:\n", usage->name,
                  usage->operands ? " " : "", usage->operands ? usage->operands : "",
                  usage->summary);
    write_flags(usage->flags, out);
    write_flags(standard_flags, out);
    buffer_printf(out, "\nExamples:\n%s", usage->examples);
    return true;
}

const char *options_value(const struct arguments *arguments, const char *name)
{
    for (int i = arguments->flag_count - 1; i >= 0; i--) {
        if (strcmp(arguments->flags[i].name, name) == 0) {
            return arguments->flags[i].value;
        }
    }
    return NULL;
}

bool options_count(const struct arguments *arguments, const char *name, uint64_t min, uint64_t max,
                   uint64_t *value, struct refusal *why)
{
    const char *text = options_value(arguments, name);
    return !text || count_parse(name, text, min, max, value, why);
}

bool options_money(const struct arguments *arguments, const char *name, int64_t *cents,
                   struct refusal *why)
{
    const char *text = options_value(arguments, name);
    return !text || money_parse(text, MONEY_MAX, cents, why) ||
           REFUSE(why, why->code, "%s %s: %s", name, text, why->message);
}

bool options_seconds(const struct arguments *arguments, const char *name, uint64_t *milliseconds,
                     struct refusal *why)
{
    const char *text = options_value(arguments, name);
    if (!text) {
        return true;
    }
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "s") != 0) ||
        !(seconds >= 0 && seconds <= SECONDS_MAX)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s takes seconds, from 0 to a year, not \"%s\"",
                      name, text);
    }
    *milliseconds = (uint64_t)ceil(seconds * 1000); /* up, since 0 means no limit */
    return true;
}
