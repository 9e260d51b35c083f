#include "common/craps/report/statistics.h"

#include "common/craps/table/roll.h"

#include <math.h>

static void add(struct fraction *sum, int64_t numerator, int64_t denominator)
{
    *sum = fraction_add(*sum, fraction_of(numerator, denominator));
}

/* Adds what follows from one of the 36 come-out rolls. */
static void add_come_out(struct craps_exact *exact, int total)
{
    int64_t ways[] = {[CRAPS_UNDECIDED] = 0, [CRAPS_WIN] = 0, [CRAPS_LOSS] = 0};
    int point = CRAPS_NO_POINT;
    ways[pass_line_play(&point, total)]++;
    for (int index = 0; point != CRAPS_NO_POINT && index < ROLL_COUNT; index++) {
        int same_point = point;
        ways[pass_line_play(&same_point, roll_total(index))]++;
    }
    /* Other rolls change nothing, so only the deciding ones share out the chances. */
    int64_t deciding = ways[CRAPS_WIN] + ways[CRAPS_LOSS];
    add(&exact->win, ways[CRAPS_WIN], ROLL_COUNT * deciding);
    add(&exact->win_by_total[total], ways[CRAPS_WIN], ROLL_COUNT * deciding);
    add(&exact->loss_by_total[total], ways[CRAPS_LOSS], ROLL_COUNT * deciding);
    add(&exact->house_edge, ways[CRAPS_LOSS] - ways[CRAPS_WIN], ROLL_COUNT * deciding);
    add(&exact->rolls, 1, ROLL_COUNT);
    if (point != CRAPS_NO_POINT) {
        add(&exact->rolls, 1, deciding); /* 1 round in 36 then waits 36/deciding rolls */
    }
}

struct craps_exact craps_exact_values(void)
{
    const struct fraction zero = fraction_of(0, 1);
    struct craps_exact exact = {.win = zero, .house_edge = zero, .rolls = zero};
    for (int total = 0; total <= CRAPS_HIGHEST_TOTAL; total++) {
        exact.win_by_total[total] = exact.loss_by_total[total] = zero;
    }
    for (int index = 0; index < ROLL_COUNT; index++) {
        add_come_out(&exact, roll_total(index));
    }
    return exact;
}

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

struct craps_statistics craps_statistics_of(const struct craps_sums *sums)
{
    struct craps_exact exact = craps_exact_values();
    double rounds = (double)sums->rounds;
    double wins = (double)sums->wins;
    struct craps_estimate rate =
        estimate_rate((struct craps_figure){wins / rounds, exact.win}, rounds);
    struct craps_statistics statistics = {
        .win_rate = rate,
        .house_edge = {.figure = {(rounds - 2 * wins) / rounds, exact.house_edge},
                       .low = 1 - 2 * rate.high,
                       .high = 1 - 2 * rate.low},
        .rolls_per_round = {(double)sums->rolls / rounds, exact.rolls},
    };
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        uint64_t won = sums->wins_by_total[total];
        uint64_t lost = sums->rounds_by_total[total] - won;
        statistics.wins[total] = share_of(won, rounds, exact.win_by_total[total]);
        statistics.losses[total] = share_of(lost, rounds, exact.loss_by_total[total]);
    }
    return statistics;
}
