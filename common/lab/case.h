/* A case is what an engine answers: one strategy, with a value for each name that is varied, and
 * the terms of its evening. */
#pragma once

#include "common/lab/play/evening.h"

enum {
    /* A trial cannot be cut into slices, so this bounds how long a worker is out of reach. */
    TRIAL_MAX_WORK = 100000000,
    ROLLS_PER_SHOOTER = 9,
    MAX_PACE = 1000, /* rolls an hour */
};

struct strategy_case {
    const char *name;
    char label[200]; /* for a refusal: "martingale with stake=5" */
    struct program *program;
    struct evening_terms terms;
};

/* Compiles a strategy, with other starts for some names if `starts` is not NULL. The refusal of a
 * mistake starts with the name, line and column. */
struct program *case_compile(const char *name, const char *text, const struct casino *casino,
                             struct given_start *starts, struct refusal *why);

/* About how many rolls an evening has. */
int64_t terms_rolls(const struct evening_terms *terms);

/* The rolls in so many hundredths of an hour: at least one. */
int64_t rolls_in_hours(int64_t hours, int64_t pace);

/* Refuses terms under which there is nothing to play for, or nothing to play with. */
bool terms_make_sense(const struct evening_terms *terms, const struct casino *casino,
                      struct refusal *why);

/* Before evenings are sampled: shortens one that has no length of its own to what a trial of this
 * program may take. */
void terms_fit(struct evening_terms *terms, const struct program *program);
