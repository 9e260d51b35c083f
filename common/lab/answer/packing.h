/* Whole numbers as compact text, for a shard's partial result. One list of a thing's parts serves
 * to write it and to read it. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

struct packing {
    struct buffer *to; /* NULL when reading */
    const char *from;
    bool failed; /* what was read makes no sense; all that follows reads as 0 */
};

void packing_number(struct packing *packing, uint64_t *value);
void packing_numbers(struct packing *packing, uint64_t *values, size_t count);

/* Reading fails past the limit, and past 2^60 either way. */
void packing_limited(struct packing *packing, uint64_t *value, uint64_t limit);
void packing_signed(struct packing *packing, int64_t *value);

void packing_flag(struct packing *packing, bool *flag);

/* A size that the reader must agree on. */
void packing_constant(struct packing *packing, uint64_t constant);
