/* Plays trials of one strategy: on machines while that pays, and else by the interpreter.
 * The results are the same either way. For one thread at a time. */
#pragma once

#include "common/lab/engine/lanes.h"

struct sampler {
    const struct program *program;
    struct evening_terms terms;
    uint64_t seed;
    struct allowance *allowance;
    const struct lane_kernel *kernel;
    int64_t gain; /* the time that the machines may still lose, in about nanoseconds */
    int parts;
    struct evening_terms part_terms[SPLIT_MAX_PARTS];
    struct machine *machines[SPLIT_MAX_PARTS];
    bool all_lines_acted; /* which a split needs, as it cannot tell what would have been */
    uint64_t walked;      /* trials that the interpreter was spared */
};

/* `rolls` is about how many it will play in all. */
struct sampler sampler_of(const struct program *program, struct evening_terms terms, uint64_t seed,
                          uint64_t rolls, struct allowance *allowance);

/* Plays the numbered trials, which are otherwise zeroed. */
void sampler_play(struct sampler *sampler, struct trial *trials, size_t count,
                  struct finding *findings);

void sampler_free(struct sampler *sampler);
