#include "client/strategy/reply.h"

#include "common/base/json_reader.h"
#include "common/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool reply_format(const struct arguments *arguments, enum format *format, struct refusal *why)
{
    bool json = options_value(arguments, "--json");
    bool csv = options_value(arguments, "--csv");
    *format = json ? FORMAT_JSON : csv ? FORMAT_CSV : FORMAT_TEXT;
    return !(json && csv) || REFUSE(why, REFUSAL_BAD_REQUEST, "choose one of --json and --csv");
}

void reply_defuse(cJSON *reply)
{
    for (cJSON *item = reply->child; item; item = item->next) {
        if (item->string) {
            text_defuse(item->string);
        }
        if (item->valuestring) {
            text_defuse(item->valuestring);
        }
        reply_defuse(item);
    }
}

const cJSON *reply_item(const cJSON *object, const char *path)
{
    char field[32];
    const char *inner = strchr(path, '.');
    snprintf(field, sizeof field, "%.*s", (int)strcspn(path, "."), path);
    const cJSON *item = json_field(object, field);
    if (inner && cJSON_IsArray(item)) {
        return cJSON_GetArrayItem(item, (int)strtol(inner + 1, NULL, 10));
    }
    return inner ? json_field(item, inner + 1) : item;
}

double reply_number(const cJSON *object, const char *path)
{
    const cJSON *item = reply_item(object, path);
    return item && cJSON_IsNumber(item) && fabs(item->valuedouble) < 1e18 ? item->valuedouble : NAN;
}

int64_t reply_whole(const cJSON *object, const char *path)
{
    double number = reply_number(object, path);
    return isnan(number) ? 0 : llround(number);
}

const char *reply_text(const cJSON *object, const char *path)
{
    const char *text = cJSON_GetStringValue(reply_item(object, path));
    return text ? text : "";
}

bool reply_is_true(const cJSON *object, const char *path)
{
    return cJSON_IsTrue(reply_item(object, path));
}

static void print_json(const cJSON *item)
{
    char *json = cJSON_PrintUnformatted(item);
    fputs(json ? json : "", stdout);
    cJSON_free(json);
}

/* An apostrophe keeps a spreadsheet from running text as a formula. */
static void print_csv_text(const char *text)
{
    bool quoted = text[strcspn(text, ",\"")] != '\0';
    fputs(quoted ? "\"" : "", stdout);
    fputs(*text != '\0' && strchr("=+@-", *text) && !strchr(text, '/') ? "'" : "", stdout);
    for (; *text != '\0'; text++) {
        printf(*text == '"' ? "\"%c" : "%c", *text);
    }
    fputs(quoted ? "\"" : "", stdout);
}

void reply_print_heading(enum format format, const struct csv_column *columns)
{
    for (const struct csv_column *column = columns; format == FORMAT_CSV && column->heading;
         column++) {
        printf("%s%c", column->heading, column[1].heading ? ',' : '\n');
    }
}

static void print_csv_row(const cJSON *item, const struct csv_column *columns)
{
    for (const struct csv_column *column = columns; column->heading; column++) {
        const cJSON *value = reply_item(item, column->path ? column->path : column->heading);
        if (cJSON_IsString(value)) {
            print_csv_text(value->valuestring);
        } else if (cJSON_IsNumber(value)) {
            print_json(value);
        }
        fputs(column[1].heading ? "," : "", stdout);
    }
}

void reply_print_items(const cJSON *items, enum format format, const struct csv_column *columns)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        if (format == FORMAT_CSV) {
            print_csv_row(item, columns);
        } else {
            print_json(item);
        }
        putchar('\n');
    }
}
