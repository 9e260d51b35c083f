/* Kernels count the rounds that engine.h defines, hundreds at a time. All give the same result. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/craps/report/sums.h"

/* The widest kernel plays this many chunks side by side. Work is best cut in multiples of it. */
enum { CRAPS_KERNEL_CHUNKS = 8 };

/* Successive rounds of a seed, from the start of a chunk. */
struct craps_run {
    uint64_t seed, first_chunk, rounds;
    bool breakdown; /* also count by come-out total, which is slower */
};

struct craps_kernel {
    const char *name;
    /* Whether this CPU may call the other two. */
    bool (*is_supported)(void);
    struct craps_sums (*play)(struct craps_run run);
    /* The generator with no game, as a ceiling for the benchmark: the sum of the first `draws`
     * draws from each of the seed's first CRAPS_KERNEL_CHUNKS streams. */
    uint64_t (*draw)(uint64_t seed, uint64_t draws);
};

extern const struct craps_kernel craps_kernel_portable, craps_kernel_avx2, craps_kernel_avx512;

/* The kernels that this CPU can run, fastest first, then NULL. Index 0 is never NULL. */
const struct craps_kernel *craps_kernel_at(size_t index);
