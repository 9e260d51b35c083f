/* Counts the set bits of many words at five operations a word (the Harley-Seal method): adders
 * fold a batch in half until one word of carries is left, and only its bits are counted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/craps/report/kernels/word.h"

enum { COUNTER_DIGITS = 5, BATCH_STEPS = 1 << COUNTER_DIGITS };

struct counter {
    word digits[COUNTER_DIGITS]; /* a small count for each lane */
    word overflows;              /* for each element, how often one of those has wrapped */
};

/* Counts a batch of `words`, each ANDed with its mask if `masked`. */
KERNEL_INLINE void counter_fold(struct counter *counter, const word *words, bool masked,
                                const word *masks)
{
    word carries[BATCH_STEPS / 2];
    word digit = counter->digits[0];
#pragma GCC unroll 32
    for (size_t pair = 0; pair < BATCH_STEPS / 2; pair++) {
        word left = masked ? words[2 * pair] & masks[2 * pair] : words[2 * pair];
        word right = masked ? words[2 * pair + 1] & masks[2 * pair + 1] : words[2 * pair + 1];
        carries[pair] = word_add_bits(&digit, left, right);
    }
    counter->digits[0] = digit;
#pragma GCC unroll 8
    for (int place = 1; place < COUNTER_DIGITS; place++) {
        size_t pairs = (size_t)BATCH_STEPS >> (place + 1);
        digit = counter->digits[place];
#pragma GCC unroll 32
        for (size_t pair = 0; pair < pairs; pair++) {
            carries[pair] = word_add_bits(&digit, carries[2 * pair], carries[2 * pair + 1]);
        }
        counter->digits[place] = digit;
    }
    counter->overflows += word_count_bits(carries[0]);
}

KERNEL_TARGET static void counter_add(struct counter *counter, const word words[BATCH_STEPS])
{
    counter_fold(counter, words, false, NULL);
}

/* Counts only the bits that are set in `masks` too. */
KERNEL_TARGET static void counter_add_masked(struct counter *counter, const word words[BATCH_STEPS],
                                             const word masks[BATCH_STEPS])
{
    counter_fold(counter, words, true, masks);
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

KERNEL_TARGET static uint64_t counter_total(const struct counter *counter)
{
    return word_sum(counter_read(counter));
}
