/* Finds an equilibrium of a round of bluff. docs/bot.md has the method. */
#pragma once

#include "common/duel/bot/policy.h"

/* The most that the best play wins from a solution, in antes a round. */
#define SOLVER_TOLERANCE 0.0005

/* Takes a few milliseconds. `cap` is the smaller balance. */
void solver_solve(struct policy *policy, int64_t ante, int64_t cap);

enum { SOLVER_CACHE_SIZE = 64 };

/* The solutions that were used last: 600 KB, too much for a stack. Zeroed, it is empty. */
struct solver_cache {
    uint64_t uses;
    struct solver_cache_entry {
        double depth;
        uint64_t last_use;
    } entries[SOLVER_CACHE_SIZE];
    struct policy policies[SOLVER_CACHE_SIZE];
};

/* Solves unless it has already. The result lasts until the next call with this cache. */
const struct policy *solver_equilibrium(struct solver_cache *cache, int64_t ante, int64_t cap);
