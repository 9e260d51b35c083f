#include "client/lab/reply.h"

#include "client/wording.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/money.h"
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

enum exit_status reply_ask(const struct arguments *arguments, const cJSON *request,
                           const char *reply_type, const char *unit, struct query_reply *reply)
{
    struct buffer line = {0};
    json_write_item(&line, NULL, request);
    buffer_append_string(&line, "\n");
    enum exit_status status = query_server(arguments, &line, reply_type, unit, reply);
    if (status == STATUS_DONE) {
        reply_defuse(reply->message);
    }
    buffer_free(&line);
    return status;
}

/* Defusing never lengthens a line, so each moves up to the end of the one before. */
static void defuse_lines(char *text)
{
    char *end = text;
    for (bool more = true; more;) {
        size_t length = strcspn(text, "\n");
        more = text[length] != '\0';
        text[length] = '\0';
        text_defuse(text);
        size_t kept = strlen(text);
        memmove(end, text, kept + 1);
        end[kept] = more ? '\n' : '\0';
        end += kept + 1;
        text += length + 1;
    }
}

void reply_defuse(cJSON *reply)
{
    for (cJSON *item = reply->child; item; item = item->next) {
        if (item->string) {
            text_defuse(item->string);
        }
        if (item->valuestring) {
            bool is_strategy = item->string && strcmp(item->string, "text") == 0;
            (is_strategy ? defuse_lines : text_defuse)(item->valuestring);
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

struct cell reply_figure(const cJSON *answer, const struct figure *figure)
{
    double value = reply_number(answer, figure->path);
    bool is_exact = reply_is_true(answer, "exact");
    if (isnan(value)) {
        return cell_printf("-");
    }
    switch (figure->kind) {
    case FIGURE_RESULT:
        return cell_gain(llround(value) - reply_whole(answer, "bankroll"));
    case FIGURE_MONEY:
        return cell_text(money_format(llround(value)).text);
    case FIGURE_SHARE:
        return is_exact ? cell_chance(value) : cell_share(value);
    case FIGURE_EDGE:
        return cell_printf("%.*f%%", is_exact ? 3 : 2, 100 * value);
    default:
        return cell_text(counted(llround(value), "roll").text);
    }
}

struct cell reply_margin(const cJSON *answer, const struct figure *figure)
{
    struct style style = style_of(stdout);
    const char *sign = typeset_plus_minus(&style);
    double margin = reply_number(reply_item(answer, "margins"), figure->path);
    if (isnan(margin)) {
        return cell_printf("-");
    }
    switch (figure->kind) {
    case FIGURE_SHARE:
        return cell_printf("%s %.*f%%", sign, margin < 0.0005 ? 3 : 1, 100 * fmax(margin, 0.00001));
    case FIGURE_EDGE:
        return cell_printf("%s %.2f%%", sign, 100 * margin);
    default:
        return cell_printf("%s %s", sign, money_format(llround(margin)).text);
    }
}

static void print_json(const cJSON *item)
{
    struct buffer json = {0};
    json_write_item(&json, NULL, item);
    fputs(json.bytes, stdout);
    buffer_free(&json);
}

/* What a spreadsheet may drop from the start of a cell. */
static bool is_padding(uint32_t character)
{
    return character == ' ' || character == '"' || character == 0xa0 || character == 0x202f ||
           character == 0x3000 || (character >= 0x2000 && character <= 0x200a);
}

static bool starts_formula(const char *cell)
{
    enum { FULL_WIDTH_OFFSET = 0xfee0 }; /* East Asian spreadsheets take those signs too */
    uint32_t character = ' ';
    while (is_padding(character)) {
        size_t size = text_decode(cell, strnlen(cell, 4), &character);
        if (size == 0) {
            return false;
        }
        cell += size;
    }
    character -= character > FULL_WIDTH_OFFSET ? FULL_WIDTH_OFFSET : 0;
    return character == '=' || character == '+' || character == '-' || character == '@';
}

/* An apostrophe keeps a spreadsheet from running text as a formula. Where the decimal mark is a
 * comma, cells start after semicolons. A fraction such as -1/6 can do no harm, and stays whole. */
static void print_csv_text(const char *label, const char *text)
{
    bool quoted = text[strcspn(text, ",;\"")] != '\0';
    bool is_fraction =
        *text == '-' && strchr(text, '/') && text[1 + strspn(text + 1, "0123456789/")] == '\0';
    printf("%s%s", quoted ? "\"" : "", label);
    for (const char *at = text; *at != '\0'; at++) {
        bool starts_cell = at == text ? *label == '\0' : at[-1] == ';';
        fputs(starts_cell && !is_fraction && starts_formula(at) ? "'" : "", stdout);
        printf(*at == '"' ? "\"%c" : "%c", *at);
    }
    fputs(quoted ? "\"" : "", stdout);
}

/* A column named FIELD_text repeats FIELD after its name, as in "seed 42". That keeps it text in a
 * spreadsheet, which would round a long seed, and take a fraction for a date. */
static void print_csv_cell(const cJSON *item, const struct csv_column *column)
{
    const char *path = column->path ? column->path : column->heading;
    const cJSON *value = reply_item(item, path);
    char label[32] = "";
    if (strstr(column->heading, "_text")) {
        snprintf(label, sizeof label, "%s ", path);
    }
    if (cJSON_IsString(value)) {
        print_csv_text(label, value->valuestring);
    } else if (cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        print_json(value);
    }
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
        print_csv_cell(item, column);
        fputs(column[1].heading ? "," : "", stdout);
    }
}

void reply_print_item(const cJSON *item, enum format format, const struct csv_column *columns)
{
    if (format == FORMAT_CSV) {
        print_csv_row(item, columns);
    } else {
        print_json(item);
    }
    putchar('\n');
}

void reply_print_items(const cJSON *items, enum format format, const struct csv_column *columns)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, items) {
        reply_print_item(item, format, columns);
    }
}
