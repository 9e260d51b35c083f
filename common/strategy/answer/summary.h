/* What many evenings of one strategy add up to. */
#pragma once

#include "common/base/buffer.h"
#include "common/strategy/answer/distribution.h"
#include "common/strategy/answer/moments.h"
#include "common/strategy/play/evening.h"

enum { NEED_UNKNOWN = -1 };

struct trial {
    int64_t result; /* final wealth less the bankroll */
    int64_t wagered;
    int64_t rolls;
    int64_t needed; /* the bankroll with which no bet is refused, or NEED_UNKNOWN */
    enum ending ending;
};

/* A zeroed one is empty. */
struct summary {
    struct moments result;
    struct wide_sum wagered;
    uint64_t rolls;
    uint64_t ahead;
    uint64_t endings[ENDING_COUNT];
    struct distribution results;
    struct distribution lengths;
    struct distribution lengths_to_ruin;
    struct distribution needs;
};

void summary_add(struct summary *summary, const struct trial *trial);

/* Round bins that suit the results of all the summaries, none of them empty. */
struct histogram summary_histogram(const struct summary *summaries, int count);

/* Writes its fields into an open object. */
void summary_write(struct buffer *out, const struct summary *summary, int64_t bankroll,
                   struct histogram histogram);

void summary_free(struct summary *summary);
