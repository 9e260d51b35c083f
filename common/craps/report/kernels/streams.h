/* The generator of generator.h, on one stream in each element of a word. */
#pragma once

#include "common/craps/report/generator.h"
#include "common/craps/report/kernels/word.h"

/* A kernel may name a faster way to rotate each element left by 24 bits. */
#ifndef KERNEL_ROTATE_24
#define KERNEL_ROTATE_24(bits) (((bits) << 24) | ((bits) >> 40))
#endif

struct streams {
    word a, b, c, counter;
};

KERNEL_TARGET static void streams_open(struct streams *streams, uint64_t seed,
                                       uint64_t first_stream)
{
    for (unsigned element = 0; element < WORD_ELEMENTS; element++) {
        struct craps_generator generator = craps_generator_open(seed, first_stream + element);
        streams->a[element] = generator.a;
        streams->b[element] = generator.b;
        streams->c[element] = generator.c;
        streams->counter[element] = generator.counter;
    }
}

KERNEL_INLINE word streams_next(struct streams *streams)
{
    word result = streams->a + streams->b + streams->counter;
    streams->counter += 1;
    streams->a = streams->b ^ (streams->b >> 11);
    streams->b = streams->c + (streams->c << 3);
    streams->c = KERNEL_ROTATE_24(streams->c) + result;
    return result;
}
