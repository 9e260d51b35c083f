#include "common/craps/report/statistics.h"

#include <math.h>

/* 95% of a normal distribution lies within this many standard deviations of its mean. */
#define DEVIATIONS_95 1.959963984540054

/* Wilson's score interval, which unlike the textbook one holds up for a handful of rounds. */
static struct craps_estimate estimate_rate(struct craps_figure rate, double rounds)
{
    double weight = DEVIATIONS_95 * DEVIATIONS_95 / rounds;
    double centre = (rate.observed + weight / 2) / (1 + weight);
    double margin =
        sqrt(weight * (rate.observed * (1 - rate.observed) + weight / 4)) / (1 + weight);
    return (struct craps_estimate){rate, fmax(centre - margin, 0), fmin(centre + margin, 1)};
}

static struct craps_share share_of(uint64_t count, double rounds, struct fraction exact)
{
    return (struct craps_share){count, {(double)count / rounds, exact}};
}

struct craps_statistics craps_statistics_of(const struct craps_tally *tally)
{
    struct craps_exact exact = craps_exact_values();
    double rounds = (double)tally->rounds;
    double wins = (double)tally->wins;
    struct craps_estimate rate =
        estimate_rate((struct craps_figure){wins / rounds, exact.win}, rounds);
    struct craps_statistics statistics = {
        .win_rate = rate,
        .house_edge = {.figure = {(rounds - 2 * wins) / rounds, exact.house_edge},
                       .low = 1 - 2 * rate.high,
                       .high = 1 - 2 * rate.low},
        .rolls_per_round = {(double)tally->rolls / rounds, exact.rolls},
    };
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        uint64_t won = tally->wins_by_total[total];
        uint64_t lost = tally->rounds_by_total[total] - won;
        statistics.wins[total] = share_of(won, rounds, exact.win_by_total[total]);
        statistics.losses[total] = share_of(lost, rounds, exact.loss_by_total[total]);
    }
    return statistics;
}
