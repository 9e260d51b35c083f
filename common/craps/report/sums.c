#include "common/craps/report/sums.h"

void craps_sums_add(struct craps_sums *sum, const struct craps_sums *part)
{
    sum->rounds += part->rounds;
    sum->wins += part->wins;
    sum->rolls += part->rolls;
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        sum->rounds_by_total[total] += part->rounds_by_total[total];
        sum->wins_by_total[total] += part->wins_by_total[total];
    }
}
