/* The kernel for x86-64 with AVX-512: 512 lanes at a time. The compiler finds the rotations and
 * the three-input logic instructions by itself. */
#include "common/craps/report/kernel.h"

#ifdef __x86_64__

#define KERNEL_BYTES 64
#define KERNEL_TARGET __attribute__((target("avx512f")))

#include "common/craps/report/kernels/body.h"

static bool is_supported(void)
{
    return __builtin_cpu_supports("avx512f") != 0;
}

const struct craps_kernel craps_kernel_avx512 = {"avx512", is_supported, kernel_play, kernel_draw};

#endif
