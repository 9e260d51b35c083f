/* The figures of an answer, a row each. JSON, CSV, the text, rankings and the page all follow this
 * one table. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"
#include "common/lab/play/evening.h"

enum figure_kind {
    FIGURE_RESULT, /* wealth, which is shown less the bankroll */
    FIGURE_MONEY,
    FIGURE_SHARE, /* of evenings */
    FIGURE_EDGE,
    FIGURE_ROLLS,
};

enum figure_trait {
    FIGURE_STARTS_GROUP = 1 << 0,
    FIGURE_IS_DETAIL = 1 << 1,    /* of the figure above it */
    FIGURE_IS_RARE = 1 << 2,      /* shown only if it is above nothing */
    FIGURE_HAS_INTERVAL = 1 << 3, /* when it is sampled */
    FIGURE_NEEDS_GOAL = 1 << 4,
    FIGURE_LESS_IS_BETTER = 1 << 5,
};

struct figure {
    const char *path; /* in an answer: a field, or "percentiles.50" */
    const char *label;
    enum figure_kind kind;
    unsigned traits;

    /* A share that has one of these is counted, ranked and merged with no further code. Any other
     * figure is written by the engines that have it: answer/summary.c and answer/exact.c. */
    bool (*ends_with)(int64_t wealth, const struct evening_terms *terms);
    unsigned endings; /* a bit for each enum ending that it counts */

    int column; /* in a ranking, from 1; the later ones give way in a narrow window */
    const char *heading;
    const char *rank_by; /* its name for --rank-by, or NULL */
    const char *words;   /* for "the best ..." */
};

enum { FIGURE_MAX = 40 };

/* In the order shown. */
extern const struct figure figures[];
extern const int figure_count;

/* NULL if there is none. */
const struct figure *figure_at(const char *path);

/* The figure that --rank-by calls so, in any case. NULL if it is refused. */
const struct figure *figure_to_rank_by(const char *name, struct refusal *why);

static inline bool figure_is_median(const struct figure *figure)
{
    return strcmp(figure->path, "percentiles.50") == 0;
}

/* Whether it is a share that these terms have, and that the table says how to count. */
static inline bool figure_is_counted(const struct figure *figure, const struct evening_terms *terms)
{
    return (figure->endings != 0 || figure->ends_with) &&
           (terms->goal > 0 || !(figure->traits & FIGURE_NEEDS_GOAL));
}

/* Whether such a share counts an evening. */
static inline bool figure_counts(const struct figure *figure, enum ending ending, int64_t wealth,
                                 const struct evening_terms *terms)
{
    return figure->ends_with ? figure->ends_with(wealth, terms) : figure->endings >> ending & 1;
}

/* Writes the table as a reply's `figures`. */
void figures_write(struct buffer *out);
