/* Putting answers in order, and telling which places are within the noise. */
#pragma once

#include "common/lab/engine/trial.h"
#include "common/lab/figure.h"

enum { SCORE_GROUPS = 128 };

/* The ranked figure, summed over groups of evenings. Any two answers can be compared on the same
 * dice from these, where keeping every pair's differences would take the square of the memory.
 * A zeroed one is empty. */
struct scores {
    uint64_t groups[SCORE_GROUPS]; /* signed so that more is better, modulo 2^64 */
};

void scores_add(struct scores *scores, const struct figure *figure, const struct trial *trials,
                size_t count, const struct evening_terms *terms);
void scores_merge(struct scores *into, const struct scores *from);

/* How an answer stands by one figure. */
struct answer_standing {
    double value;         /* a result is less the bankroll */
    double below;         /* how far a sampled median's 95% interval reaches down */
    double above;         /* and up */
    struct scores scores; /* of any other sampled figure */
};

struct ranked_answer {
    struct answer_standing standing;
    bool never_bets; /* and so has no place */
    int strategy;    /* its place in the request, from 0 */
    size_t start;    /* of its fields, in the ranking's text */
    size_t end;
};

struct ranking {
    const struct figure *figure; /* NULL to leave the answers unranked */
    uint64_t trials;             /* 0 if they are exact */
    bool best_first;
    const struct ranked_answer *answers;
    size_t count;
    const char *text;
};

/* Writes `strategies`: each answer, with its place. */
void ranking_write(struct buffer *out, const struct ranking *ranking);
