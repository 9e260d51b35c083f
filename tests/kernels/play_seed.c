/* "play_seed SEED ROUNDS" prints the kernel's name, the wins and the rolls. It needs no library,
 * so that scripts/check-kernels can build it for other CPUs. */
#include "common/craps/report/kernel.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef KERNEL
#define KERNEL craps_kernel_at(0)
#endif

int main(int count, char **words)
{
    if (count != 3) {
        return EXIT_FAILURE;
    }
    const struct craps_kernel *kernel = KERNEL;
    struct craps_sums sums = kernel->play((struct craps_run){
        .seed = strtoull(words[1], NULL, 10),
        .rounds = strtoull(words[2], NULL, 10),
        .breakdown = true,
    });
    uint64_t wins_by_total = 0;
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        wins_by_total += sums.wins_by_total[total];
    }
    printf("%s %" PRIu64 " %" PRIu64 "\n", kernel->name, sums.wins, sums.rolls);
    return wins_by_total == sums.wins ? EXIT_SUCCESS : EXIT_FAILURE;
}
