#include "common/craps/report/kernel.h"

static const struct craps_kernel *const kernels[] = {
#ifdef __x86_64__
    &craps_kernel_avx512,
    &craps_kernel_avx2,
#endif
    &craps_kernel_portable,
    NULL,
};

const struct craps_kernel *craps_kernel_at(size_t index)
{
    for (const struct craps_kernel *const *kernel = kernels; *kernel != NULL; kernel++) {
        if ((*kernel)->is_supported() && index-- == 0) {
            return *kernel;
        }
    }
    return NULL;
}
