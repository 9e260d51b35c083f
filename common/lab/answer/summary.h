/* What many evenings of one strategy add up to. Summaries of any ranges of trials can be merged. */
#pragma once

#include "common/lab/answer/distribution.h"
#include "common/lab/answer/histogram.h"
#include "common/lab/answer/moments.h"
#include "common/lab/engine/trial.h"

/* A zeroed one is empty. */
struct summary {
    struct moments result;
    struct moments wagered;
    struct moments returned; /* the two together, which shows how they vary together */
    int64_t most_wagered;
    uint64_t rolls;
    uint64_t ahead;
    uint64_t endings[ENDING_COUNT];
    struct distribution results;
    struct distribution lengths;
    struct distribution lengths_to_ruin;
    struct distribution needs; /* the bankrolls with which no bet is refused */
};

/* The most memory that one holds for this many trials, beyond itself. */
size_t summary_bytes(const struct evening_terms *terms, uint64_t trials);

/* Adds all but the trial's need. */
void summary_add(struct summary *summary, const struct trial *trial);
void summary_merge(struct summary *into, const struct summary *from);

/* Readies one that is not empty for the next two. */
void summary_sort(struct summary *summary);

/* Round bins that suit the results of all the summaries. */
struct histogram summary_histogram(const struct summary *summaries, int count);

/* Writes its fields into an open object. */
void summary_write(struct buffer *out, const struct summary *summary,
                   const struct evening_terms *terms, struct histogram histogram);

/* Writes one, or reads into an empty one. */
void summary_pack(struct summary *summary, struct packing *packing);

void summary_free(struct summary *summary);
