/* The kernels' machine word: as many 64-bit elements as a vector register holds. Each element
 * belongs to one chunk, and each of its bits to one lane of that chunk.
 *
 * The headers in this folder are compiled once for each instruction set. A kernel's source file
 * defines KERNEL_BYTES, the width of a register, and KERNEL_TARGET, the attribute that allows
 * its instructions, then includes body.h. */
#pragma once

#include <stdint.h>

/* For functions that take or return words, which must stay in registers. */
#define KERNEL_INLINE KERNEL_TARGET static inline __attribute__((always_inline))

typedef uint64_t word __attribute__((vector_size(KERNEL_BYTES)));

enum { WORD_ELEMENTS = KERNEL_BYTES / sizeof(uint64_t) };

/* Adds three one-bit numbers in every lane: leaves the sum in `*digit` and returns the carry. */
KERNEL_INLINE word word_add_bits(word *digit, word left, word right)
{
    word one_of_two = left ^ right;
    word carry = (left & right) | (one_of_two & *digit);
    *digit ^= one_of_two;
    return carry;
}

/* How many bits are set in each element. */
KERNEL_INLINE word word_count_bits(word bits)
{
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    bits += bits >> 8;
    bits += bits >> 16;
    bits += bits >> 32;
    return bits & 0xff;
}

KERNEL_INLINE uint64_t word_sum(word numbers)
{
    uint64_t sum = 0;
    for (int element = 0; element < WORD_ELEMENTS; element++) {
        sum += numbers[element];
    }
    return sum;
}

KERNEL_INLINE uint64_t word_least(word numbers)
{
    uint64_t least = numbers[0];
    for (int element = 1; element < WORD_ELEMENTS; element++) {
        least = numbers[element] < least ? numbers[element] : least;
    }
    return least;
}
