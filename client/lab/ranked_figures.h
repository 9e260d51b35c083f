/* What the table and the grid of a ranking show of each answer. */
#pragma once

#include "client/typeset.h"

#include <cJSON.h>

struct ranked_figure {
    const char *name; /* as for --rank-by */
    const char *heading;
    const char *words;
    const char *path;
    bool is_money;
};

enum { RANKED_FIGURE_COUNT = 7 };

/* The most useful first. */
extern const struct ranked_figure ranked_figures[RANKED_FIGURE_COUNT];

/* The first, if none has the name. */
const struct ranked_figure *ranked_figure_named(const char *name);

struct cell ranked_figure_cell(const struct ranked_figure *figure, const cJSON *answer);

/* A varied value, which is in hundredths, as it would be typed. */
struct cell cell_varied(int64_t value);
int64_t varied_value(const cJSON *answer, const char *name);

/* How good an answer is among `count`, from the best down. */
enum tier { TIER_BEST, TIER_NOISE, TIER_TENTH, TIER_QUARTER, TIER_HALF, TIER_REST };

enum tier tier_of(const cJSON *answer, int count);

/* "**", "*", "+" or nothing, which tier_print_key explains. */
struct cell tier_mark(enum tier tier);
void tier_print_key(bool is_exact);
