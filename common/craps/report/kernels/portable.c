/* The kernel for any CPU. The compiler turns its 128-bit words into NEON or SSE2 instructions,
 * or into pairs of ordinary ones. */
#define KERNEL_BYTES 16
#define KERNEL_TARGET

#include "common/craps/report/kernels/body.h"

static bool is_supported(void)
{
    return true;
}

const struct craps_kernel craps_kernel_portable = {"portable", is_supported, kernel_play,
                                                   kernel_draw};
