/* What a range of a comparison's trials adds up to. Parts merge exactly, in any order. */
#pragma once

#include "common/lab/answer/ranking.h"
#include "common/lab/answer/summary.h"
#include "common/lab/play/findings.h"

struct comparison_part {
    struct summary summaries[STRATEGY_MAX_COMPARED];
    struct finding *findings[STRATEGY_MAX_COMPARED];
    struct scores scores[STRATEGY_MAX_COMPARED];
    struct moments leads[]; /* of each strategy over each before it */
};

/* The place of two strategies among the leads. */
static inline int comparison_pair(int later, int earlier)
{
    return later * (later - 1) / 2 + earlier;
}

struct comparison_part *comparison_part_new(const struct strategy_request *request);

/* The most memory that one of so many trials holds. */
size_t comparison_part_bytes(const struct strategy_request *request, uint64_t trials);

void comparison_part_merge(const struct strategy_request *request, struct comparison_part *whole,
                           const struct comparison_part *part);

/* Writes one of so many trials, or reads it into a new one. */
void comparison_part_pack(const struct strategy_request *request, struct comparison_part *part,
                          uint64_t trials, struct packing *packing);

void comparison_part_free(struct comparison_part *part);
