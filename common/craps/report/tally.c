#include "common/craps/report/tally.h"

void craps_tally_add(struct craps_tally *sum, const struct craps_tally *part)
{
    sum->rounds += part->rounds;
    sum->wins += part->wins;
    sum->rolls += part->rolls;
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        sum->rounds_by_total[total] += part->rounds_by_total[total];
        sum->wins_by_total[total] += part->wins_by_total[total];
    }
}
