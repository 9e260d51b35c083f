/* The kernel for x86-64 with AVX2: 256 lanes at a time. */
#include "common/craps/report/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define KERNEL_BYTES 32
#define KERNEL_TARGET __attribute__((target("avx2")))

/* AVX2 cannot rotate, but 24 bits are three bytes, which it can shuffle. */
#define ROTATED_BYTES _mm_setr_epi8(5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12)
#define KERNEL_ROTATE_24(bits)                                                                     \
    ((word)_mm256_shuffle_epi8((__m256i)(bits), _mm256_set_m128i(ROTATED_BYTES, ROTATED_BYTES)))

#include "common/craps/report/kernels/body.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx2") != 0;
}

const struct craps_kernel craps_kernel_avx2 = {"avx2", is_supported, kernel_play, kernel_draw};

#endif
