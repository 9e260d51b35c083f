/* Reading a reply that may lack any field, and passing it on as JSON or CSV. */
#pragma once

#include "client/query.h"
#include "client/typeset.h"
#include "common/lab/figure.h"

#include <cJSON.h>

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV };

/* From --json and --csv. */
bool reply_format(const struct arguments *arguments, enum format *format, struct refusal *why);

/* Sends a request that is whole, as query_server does, and defuses the reply. */
enum exit_status reply_ask(const struct arguments *arguments, const cJSON *request,
                           const char *reply_type, const char *unit, struct query_reply *reply);

/* Makes every string in a reply safe for a terminal; a strategy's `text` keeps its line ends. Call
 * it before any other function here. */
void reply_defuse(cJSON *reply);

/* A path is a field, or two with a dot between them: "percentiles.50", or "dice.0" in a list. */
const cJSON *reply_item(const cJSON *object, const char *path);
double reply_number(const cJSON *object, const char *path);    /* not a number if there is none */
int64_t reply_whole(const cJSON *object, const char *path);    /* the nearest, or 0 */
const char *reply_text(const cJSON *object, const char *path); /* "" if there is none */
bool reply_is_true(const cJSON *object, const char *path);

/* An answer's figure, and half its 95% interval, as text; "-" if it has none. */
struct cell reply_figure(const cJSON *answer, const struct figure *figure);
struct cell reply_margin(const cJSON *answer, const struct figure *figure);

/* A column headed FIELD_text gives the field at `path` in a form that no spreadsheet changes. */
struct csv_column {
    const char *heading;
    const char *path; /* NULL if it is the heading */
};

/* Only CSV has a heading. `columns` ends with {0}. */
void reply_print_heading(enum format format, const struct csv_column *columns);

/* Print a line for an object, and for each in a list. */
void reply_print_item(const cJSON *item, enum format format, const struct csv_column *columns);
void reply_print_items(const cJSON *items, enum format format, const struct csv_column *columns);
