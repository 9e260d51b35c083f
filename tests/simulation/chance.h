/* All the chance in a simulation comes from one seed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void chance_seed(uint64_t seed);

/* From 0 to `bound` - 1. */
int64_t chance_below(int64_t bound);

/* Never, if `odds` is 0. */
bool chance_one_in(int64_t odds);

void chance_fill(void *bytes, size_t size);
