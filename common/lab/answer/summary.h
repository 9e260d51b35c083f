/* What many evenings of one strategy add up to. Summaries of any ranges of trials can be merged. */
#pragma once

#include "common/lab/answer/distribution.h"
#include "common/lab/answer/histogram.h"
#include "common/lab/answer/moments.h"
#include "common/lab/engine/trial.h"
#include "common/lab/figure.h"

/* A zeroed one is empty. */
struct summary {
    struct moments result;
    struct moments wagered;
    struct moments returned; /* the two together, which shows how they vary together */
    int64_t most_wagered;
    uint64_t rolls;
    uint64_t counts[FIGURE_MAX]; /* of the shares that go by final wealth */
    uint64_t lost_counts;        /* a bit for each that a shard could not give */
    uint64_t endings[ENDING_COUNT];
    struct distribution results;
    struct distribution lengths;
    struct distribution lengths_to_ruin;
    struct distribution needs; /* the bankrolls with which no bet is refused */
};

/* The most memory that one holds for this many trials, beyond itself. */
size_t summary_bytes(const struct evening_terms *terms, uint64_t trials);

/* Adds all but the trials' needs. */
void summary_add(struct summary *summary, const struct trial *trials, size_t count,
                 const struct evening_terms *terms);
void summary_merge(struct summary *into, const struct summary *from);

/* Readies one that is not empty for the next two. */
void summary_sort(struct summary *summary);

/* Of the mean, the edge, or a share that is counted. */
struct estimate summary_estimate(const struct summary *summary, const struct figure *figure,
                                 const struct evening_terms *terms);

/* Writes its fields into an open object. */
void summary_write(struct buffer *out, const struct summary *summary,
                   const struct evening_terms *terms, struct histogram histogram);

/* What a shard has added up. The form of `sums` is fixed, since released clients merge it. So a
 * share that came later is packed apart, and `from` is NULL if the shard's server did not know it.
 */
struct shard_sums {
    struct packing sums;
    struct packing shares[FIGURE_MAX];
};

/* Writes one, or reads into an empty one. */
void summary_pack(struct summary *summary, const struct evening_terms *terms,
                  struct shard_sums *packed);

void summary_free(struct summary *summary);
