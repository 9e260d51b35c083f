/* Putting answers in order, and telling which places are within the noise. */
#pragma once

#include "common/lab/engine/trial.h"
#include "common/lab/request.h"

enum { SCORE_GROUPS = 128 };

/* The ranked figure, summed over groups of evenings. Any two answers can be compared on the same
 * dice from these, where keeping every pair's differences would take the square of the memory.
 * A zeroed one is empty. */
struct scores {
    uint64_t groups[SCORE_GROUPS]; /* in two's complement */
};

void scores_add(struct scores *scores, enum rank_figure figure, const struct trial *trial);
void scores_merge(struct scores *into, const struct scores *from);

struct answer_standing {
    int strategy;         /* its place in the request, from 0 */
    double merit;         /* the figure, signed so that more is better */
    double below;         /* how far a sampled median's 95% interval reaches down */
    double above;         /* and up */
    struct scores scores; /* of any other sampled figure */
};

/* Of a sampled mean or share. */
struct answer_standing standing_of_scores(const struct scores *scores, uint64_t trials);

/* Writes the fields of an answer into an open object. */
struct answer_writer {
    void (*write)(const void *context, size_t answer, struct buffer *out);
    const void *context;
};

/* Writes `strategies`: each answer with its place, in the order and way that the request asks. */
void ranking_write(struct buffer *out, const struct strategy_request *request,
                   const struct answer_standing *standings, size_t count,
                   struct answer_writer writer);
