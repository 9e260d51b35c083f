#include "common/base/parameters.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const struct parameter *find(const struct parameter *table, const char *field, size_t length)
{
    while (table->field && (strncmp(table->field, field, length) != 0 || table->field[length])) {
        table++;
    }
    return table->field ? table : NULL;
}

/* Takes the next row from a list of fields that it excludes. NULL at the end. */
static const struct parameter *next_excluded(const struct parameter *table, const char **list)
{
    size_t length = *list ? strcspn(*list, " ") : 0;
    if (length == 0) {
        return NULL;
    }
    const struct parameter *row = find(table, *list, length);
    *list += length + strspn(*list + length, " ");
    return row;
}

static struct money_text format_limit(enum parameter_kind kind, int64_t limit)
{
    struct money_text text = money_format(limit);
    if (kind == PARAMETER_DECIMAL) {
        snprintf(text.text, sizeof text.text, "%g", (double)limit / 100);
    } else if (kind != PARAMETER_MONEY) {
        snprintf(text.text, sizeof text.text, "%s", count_format((uint64_t)limit).text);
    }
    return text;
}

bool parameter_read_number(const struct parameter *parameter, const cJSON *item, int64_t *value,
                           struct refusal *why)
{
    enum parameter_kind kind = parameter->kind;
    double scale = kind == PARAMETER_DECIMAL ? 100 : 1;
    double number = round(cJSON_GetNumberValue(item) * scale);
    bool is_whole = number / scale == item->valuedouble && number <= (double)JSON_MAX_INTEGER;
    if (is_whole && number >= (double)parameter->least && number <= (double)parameter->most) {
        *value = (int64_t)number;
        return true;
    }
    return REFUSE(
        why, is_whole && number > (double)parameter->most ? REFUSAL_TOO_LARGE : REFUSAL_BAD_REQUEST,
        "\"%s\" must be %sfrom %s to %s", parameter->field,
        kind == PARAMETER_COUNT   ? "a whole number "
        : is_whole                ? ""
        : kind == PARAMETER_MONEY ? "a whole number of cents, "
                                  : "a number with at most two decimals, ",
        format_limit(kind, parameter->least).text, format_limit(kind, parameter->most).text);
}

static bool read_value(const struct parameter *row, const cJSON *object, void *value,
                       struct refusal *why)
{
    const cJSON *item = json_field(object, row->field);
    if (!item || row->read) {
        return !item || row->read(row, item, value, why);
    }
    switch (row->kind) {
    case PARAMETER_SWITCH:
        return json_read_boolean(object, row->field, value, why);
    case PARAMETER_COUNT:
    case PARAMETER_MONEY:
    case PARAMETER_DECIMAL:
        return parameter_read_number(row, item, value, why);
    case PARAMETER_SEED:
        return json_read_seed(object, row->field, value, why);
    case PARAMETER_GROUP:
        return cJSON_IsObject(item)
                   ? parameters_read(row->group, item, value, why)
                   : REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be an object", row->field);
    default:
        return true;
    }
}

static bool has_field(const cJSON *object, const struct parameter *row)
{
    return json_field(object, row->field) && !cJSON_IsFalse(json_field(object, row->field));
}

bool parameters_read(const struct parameter *table, const cJSON *object, void *values,
                     struct refusal *why)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        if (!find(table, item->string, strlen(item->string))) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%.40s\" is not a field that is known here",
                          item->string);
        }
    }
    for (const struct parameter *row = table, *other; row->field; row++) {
        for (const char *list = row->excludes; (other = next_excluded(table, &list));) {
            if (has_field(object, row) && has_field(object, other)) {
                return REFUSE(why, REFUSAL_BAD_REQUEST,
                              "\"%s\" and \"%s\" cannot be given together", row->field,
                              other->field);
            }
        }
    }
    for (const struct parameter *row = table; row->field; row++) {
        if (!read_value(row, object, (char *)values + row->offset, why)) {
            return false;
        }
    }
    return true;
}

void parameters_write(const struct parameter *table, const void *values, struct buffer *out)
{
    for (const struct parameter *row = table; row->field; row++) {
        const void *value = (const char *)values + row->offset;
        if (row->kind == PARAMETER_SWITCH) {
            json_write_boolean(out, row->field, *(const bool *)value);
        } else if (row->kind != PARAMETER_COUNT && row->kind != PARAMETER_MONEY) {
            row->write(row, value, out);
        } else if (*(const int64_t *)value >= row->least) {
            json_write_integer(out, row->field, *(const int64_t *)value);
        }
    }
}

/* "2,3", "3-4-5x", "24 249 999". A leading 0 would be the rest of a number such as 1,000. */
static bool add_counts(const char *flag, const char *text, cJSON *list, struct refusal *why)
{
    const char *at = strcasecmp(text, "none") == 0 ? "0" : text + strspn(text, " ");
    while (*at != '\0') {
        size_t digits = strspn(at, "0123456789");
        if (digits == 0 || digits > 9 || (digits > 1 && *at == '0')) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "%s takes whole numbers with commas only between them, not \"%.40s\"",
                          flag, text);
        }
        cJSON_AddItemToArray(list, cJSON_CreateNumber((double)strtol(at, NULL, 10)));
        at += digits + strspn(at + digits, " ,-/xX");
    }
    return true;
}

/* A hyphen may be typed for a space. */
static const char *spell(const char *const *names, const char *typed)
{
    for (; *names; names++) {
        size_t at = 0;
        while (typed[at] &&
               ((*names)[at] == typed[at] || ((*names)[at] == ' ' && typed[at] == '-'))) {
            at++;
        }
        if ((*names)[at] == typed[at]) {
            return *names;
        }
    }
    return typed;
}

/* Keeps letters, in lower case, and the hyphens and spaces between them. */
static void add_names(const char *const *names, const char *text, cJSON *list)
{
    for (text += strspn(text, ", "); *text != '\0'; text += strspn(text, ", ")) {
        char name[40] = "";
        for (size_t length = 0; *text != '\0' && *text != ','; text++) {
            if (length < sizeof name - 1 &&
                (isalpha((unsigned char)*text) || strchr("- ", *text))) {
                name[length++] = (char)tolower((unsigned char)*text);
            }
        }
        cJSON_AddItemToArray(list, cJSON_CreateString(spell(names, name)));
    }
}

static bool add_value(const struct parameter *row, const struct arguments *arguments, cJSON *object,
                      struct refusal *why)
{
    const char *flag = row->flag.name;
    const char *text = options_value(arguments, flag);
    uint64_t count;
    int64_t hundredths;
    char digits[24];
    switch (row->kind) {
    case PARAMETER_SWITCH:
        return cJSON_AddTrueToObject(object, row->field);
    case PARAMETER_COUNT:
        return count_parse(flag, text, (uint64_t)row->least, (uint64_t)row->most, &count, why) &&
               cJSON_AddNumberToObject(object, row->field, (double)count);
    case PARAMETER_MONEY:
        return options_money(arguments, flag, &hundredths, why) &&
               cJSON_AddNumberToObject(object, row->field, (double)hundredths);
    case PARAMETER_DECIMAL:
        return money_parse(text, MONEY_MAX, &hundredths, why) && !strchr(text, '$')
                   ? cJSON_AddNumberToObject(object, row->field, (double)hundredths / 100) != NULL
                   : REFUSE(why, REFUSAL_BAD_REQUEST,
                            "%s takes a number such as 4 or 2.5, not \"%.40s\"", flag, text);
    case PARAMETER_SEED:
        return count_parse(flag, text, 0, UINT64_MAX, &count, why) &&
               snprintf(digits, sizeof digits, "%" PRIu64, count) > 0 &&
               cJSON_AddStringToObject(object, row->field, digits);
    case PARAMETER_TEXT:
        return cJSON_AddStringToObject(object, row->field, text);
    case PARAMETER_COUNTS:
        return add_counts(flag, text, cJSON_AddArrayToObject(object, row->field), why);
    case PARAMETER_NAMES:
        cJSON_AddArrayToObject(object, row->field);
        for (int i = 0; i < arguments->flag_count; i++) {
            if (strcmp(arguments->flags[i].name, flag) == 0) {
                add_names(row->names, arguments->flags[i].value,
                          cJSON_GetObjectItem(object, row->field));
            }
        }
        return true;
    default:
        return true;
    }
}

static bool has_flag(const struct arguments *arguments, const struct parameter *row)
{
    return row->flag.name && options_value(arguments, row->flag.name);
}

bool parameters_from_flags(const struct parameter *table, const struct arguments *arguments,
                           cJSON *object, struct refusal *why)
{
    for (const struct parameter *row = table, *other; row->field; row++) {
        for (const char *list = row->excludes; (other = next_excluded(table, &list));) {
            if (has_flag(arguments, row) && has_flag(arguments, other)) {
                return REFUSE(why, REFUSAL_BAD_REQUEST, "choose one of %s and %s", row->flag.name,
                              other->flag.name);
            }
        }
    }
    bool added = true;
    for (const struct parameter *row = table; added && row->field; row++) {
        added = row->group ? parameters_from_flags(row->group, arguments,
                                                   cJSON_AddObjectToObject(object, row->field), why)
                           : !has_flag(arguments, row) || add_value(row, arguments, object, why);
    }
    return added;
}

void parameters_name_flags(const struct parameter *table, struct refusal *why)
{
    for (const struct parameter *row = table; row->field; row++) {
        char quoted[48];
        snprintf(quoted, sizeof quoted, "\"%s\"", row->field);
        const char *at = strstr(why->message, quoted);
        const char *typed = strstr(why->message, "not \""); /* from here on, the user's words */
        if (row->group) {
            parameters_name_flags(row->group, why);
        } else if (at && row->flag.name && (!typed || at < typed)) {
            refusal_set(why, why->code, "%.*s%s%s", (int)(at - why->message), why->message,
                        row->flag.name, at + strlen(quoted));
        }
    }
}

static void list_flags(const struct parameter *table, struct buffer *list)
{
    for (const struct parameter *row = table; row && row->field; row++) {
        if (row->flag.name) {
            buffer_append(list, &row->flag, sizeof row->flag);
        }
    }
}

struct flag *parameters_list_flags(const struct parameter *table, const struct flag *others)
{
    struct buffer list = {0};
    list_flags(table, &list);
    for (; others->name; others++) {
        buffer_append(&list, others, sizeof *others);
    }
    for (const struct parameter *row = table; row && row->field; row++) {
        list_flags(row->group, &list);
    }
    buffer_append(&list, others, sizeof *others);
    return (struct flag *)(void *)list.bytes;
}
