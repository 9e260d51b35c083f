/* Counts the set bits of many words at five operations a word (the Harley-Seal method): adders
 * fold a batch in half until one word of carries is left, and only its bits are counted. */
#pragma once

#include <stddef.h>

#include "common/craps/kernels/word.h"

enum { COUNTER_DIGITS = 5, BATCH_STEPS = 1 << COUNTER_DIGITS };

struct counter {
    word digits[COUNTER_DIGITS]; /* a small count for each lane */
    word overflows;              /* for each element, how often one of those has wrapped */
};

KERNEL_TARGET static void counter_add(struct counter *counter, const word batch[BATCH_STEPS])
{
    word carries[BATCH_STEPS / 2];
    const word *addends = batch;
#pragma GCC unroll 8
    for (int place = 0; place < COUNTER_DIGITS; place++) {
        size_t pairs = (size_t)BATCH_STEPS >> (place + 1);
        word digit = counter->digits[place];
#pragma GCC unroll 32
        for (size_t pair = 0; pair < pairs; pair++) {
            carries[pair] = word_add_bits(&digit, addends[2 * pair], addends[2 * pair + 1]);
        }
        counter->digits[place] = digit;
        addends = carries;
    }
    counter->overflows += word_count_bits(carries[0]);
}

/* The count so far in each element. */
KERNEL_INLINE word counter_read(const struct counter *counter)
{
    word count = counter->overflows;
    for (int place = COUNTER_DIGITS - 1; place >= 0; place--) {
        count = 2 * count + word_count_bits(counter->digits[place]);
    }
    return count;
}
