#include "client/lab/casino_flags.h"

#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/casino_rules.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

struct casino_flag {
    const char *flag;
    const char *field;
    bool (*write)(const struct casino_flag *, const struct arguments *, struct buffer *,
                  struct refusal *);
};

static bool write_switch(const struct casino_flag *row, const struct arguments *arguments,
                         struct buffer *out, struct refusal *why)
{
    (void)arguments;
    (void)why;
    json_write_boolean(out, row->field, true);
    return true;
}

static bool write_amount(const struct casino_flag *row, const struct arguments *arguments,
                         struct buffer *out, struct refusal *why)
{
    int64_t cents = 0;
    bool read = options_money(arguments, row->flag, &cents, why);
    json_write_integer(out, row->field, cents);
    return read;
}

/* "2,3", "3-4-5x", "24 249 999". A leading 0 would be the rest of a number such as 1,000. */
static bool write_numbers(const struct casino_flag *row, const struct arguments *arguments,
                          struct buffer *out, struct refusal *why)
{
    static const char separators[] = " ,-/xX";
    const char *text = options_value(arguments, row->flag);
    const char *at = strcasecmp(text, "none") == 0 ? "0" : text + strspn(text, " ");
    json_begin_array(out, row->field);
    while (*at != '\0') {
        size_t digits = strspn(at, "0123456789");
        if (digits == 0 || digits > 9 || (digits > 1 && *at == '0')) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "%s takes whole numbers with commas only between them, not \"%.40s\"",
                          row->flag, text);
        }
        json_write_integer(out, NULL, strtol(at, NULL, 10));
        at += digits + strspn(at + digits, separators);
    }
    json_end_array(out);
    return true;
}

static void write_bet_names(struct buffer *out, const char *text)
{
    for (text += strspn(text, ", "); *text != '\0'; text += strspn(text, ", ")) {
        char name[40] = "";
        for (size_t length = 0; *text != '\0' && *text != ','; text++) {
            if (length < sizeof name - 1 &&
                (isalpha((unsigned char)*text) || strchr("- ", *text))) {
                name[length++] = (char)tolower((unsigned char)*text);
            }
        }
        if (strncmp(name, "odds-", 5) == 0) {
            name[4] = ' ';
        }
        json_write_string(out, NULL, name);
    }
}

/* "place,buy", and the flag may be repeated. */
static bool write_bets(const struct casino_flag *row, const struct arguments *arguments,
                       struct buffer *out, struct refusal *why)
{
    (void)why;
    json_begin_array(out, row->field);
    for (int i = 0; i < arguments->flag_count; i++) {
        if (strcmp(arguments->flags[i].name, row->flag) == 0) {
            write_bet_names(out, arguments->flags[i].value);
        }
    }
    json_end_array(out);
    return true;
}

static const struct casino_flag casino_flags[] = {
    {"--table-min", "minimum", write_amount},
    {"--table-max", "maximum", write_amount},
    {"--odds", "odds", write_numbers},
    {"--field", "field", write_numbers},
    {"--fire", "fire", write_numbers},
    {"--hop", "hop", write_numbers},
    {"--small-tall-all", "small_tall_all", write_numbers},
    {"--commission-on-wins", "commission_on_wins", write_switch},
    {"--chip", "chip", write_amount},
    {"--working", "working", write_bets},
    {"--off", "off", write_bets},
    {"--crapless", "crapless", write_switch},
};

/* A refusal starts with the quoted field, and the user typed a flag. */
static void name_the_flag(struct refusal *why)
{
    for (size_t i = 0; i < COUNT_OF(casino_flags); i++) {
        size_t length = strlen(casino_flags[i].field);
        if (strncmp(why->message + 1, casino_flags[i].field, length) == 0 &&
            why->message[length + 1] == '"') {
            refusal_set(why, why->code, "%s%s", casino_flags[i].flag, why->message + length + 2);
            return;
        }
    }
}

static bool write_rules(const struct arguments *arguments, struct buffer *out, struct refusal *why)
{
    json_begin_object(out, "house");
    for (size_t i = 0; i < COUNT_OF(casino_flags); i++) {
        const struct casino_flag *row = &casino_flags[i];
        if (options_value(arguments, row->flag) && !row->write(row, arguments, out, why)) {
            return false;
        }
    }
    json_end_object(out);
    return true;
}

bool casino_flags_write(const struct arguments *arguments, struct buffer *request,
                        struct casino *casino, struct refusal *why)
{
    if (!write_rules(arguments, request, why)) {
        return false;
    }
    struct buffer closed = {0};
    buffer_printf(&closed, "%s}", request->bytes);
    cJSON *message = json_parse(closed.bytes, closed.length, why);
    bool valid = message && casino_rules_read(message, casino, why);
    if (!valid) {
        name_the_flag(why);
    }
    cJSON_Delete(message);
    buffer_free(&closed);
    return valid;
}
