/* A lineup is cases that one engine answers side by side: on the same dice, and with one scale for
 * their histograms. A comparison is one lineup, and a sweep has one for each of its cases. */
#pragma once

#include "common/base/simulation.h"
#include "common/lab/answer/ranking.h"
#include "common/lab/answer/summary.h"
#include "common/lab/case.h"

enum { LINEUP_MAX_CASES = 20, EXACT_STEPS = 100 /* of progress, for each case */ };

struct lineup {
    const struct engine *engine;
    int count;
    struct strategy_case cases[LINEUP_MAX_CASES];
    struct simulation_room room; /* set before the first `advance` */
    void *work;                  /* the engine's own, once it is open */
    bool is_unrelated;           /* its cases are not compared: they have no `differences` */

    /* For sampling */
    uint64_t seed;
    uint64_t first_trial; /* from 0; the end is not included */
    uint64_t end_trial;
    const struct figure *ranked_by; /* or NULL */
    struct trial *evenings;         /* if not NULL, the first case's trials go here, unsummed */

    /* For exact answers */
    size_t most_listed;    /* a `distribution` of more amounts is null */
    double most_seconds;   /* for each, if less than the engine's own limit; or 0 */
    uint64_t more_at_once; /* than one case, which takes as much more memory */
};

struct answer_gist {
    bool never_bets;
    double mean_rolls; /* these two are only for evenings that are measured in rolls */
    int64_t median_rolls;
    int64_t low; /* the results at the 1st and the 99th percentile */
    int64_t high;
};

/* `advance`, `run` and `merge` keep the contracts in common/base/simulation.h. */
struct engine {
    void (*open)(struct lineup *lineup, struct simulation_size *size); /* adds to its bytes */
    enum simulation_outcome (*advance)(struct lineup *lineup, struct simulation_stage *next,
                                       struct refusal *why);
    void *(*run)(const struct lineup *lineup, uint64_t slice);
    void (*merge)(struct lineup *lineup, void *result);

    /* Once it is done: one case by the mean, the median or a counted share; its gist;
     * and its fields, into an open object. */
    struct answer_standing (*standing)(const struct lineup *lineup, int index,
                                       const struct figure *figure);
    struct answer_gist (*gist)(const struct lineup *lineup, int index);
    void (*write)(const struct lineup *lineup, int index, struct histogram histogram,
                  struct buffer *out);

    void (*close)(struct lineup *lineup);
};

extern const struct engine sampling_engine;
extern const struct engine exact_engine;

/* Opens the engine on the cases, and sets the memory that they take and their steps of progress. */
void lineup_open(struct lineup *lineup, struct simulation_size *size);

/* Refuses as busy if the allowance has no room. */
bool lineup_take_memory(struct allowance *allowance, size_t bytes, struct refusal *why);

/* Writes a case's answer into an open object. */
void lineup_write(const struct lineup *lineup, int index, struct buffer *out);

/* Frees its cases too, and leaves it zeroed. It need not have been opened. */
void lineup_free(struct lineup *lineup);

/* What only a sampled lineup has: the `warnings` field alone; what a shard has played, as text that
 * needs no escaping; and, in place of playing, the sum of `count` shards, which are in order. If
 * that is refused, one of them has failed. */
void sampled_write_warnings(const struct lineup *lineup, int index, struct buffer *out);
void sampled_pack(struct lineup *lineup, struct shard_sums *to);
bool sampled_unpack(struct lineup *lineup, struct shard_sums *shards, size_t count,
                    struct refusal *why);
