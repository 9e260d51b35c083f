/* Counts rounds by their come-out total and result. Counting is what costs, so it counts as little
 * as will determine all 17 figures, and breakdown_read() works them out by subtraction.
 *
 * A round with a point takes two steps at least, so a lane ends at most one in each pair of steps,
 * and the point that it holds between the two is that round's. Those are counted by the pair. */
#pragma once

#include "common/craps/report/kernels/circuit.h"
#include "common/craps/report/kernels/counter.h"
#include "common/craps/report/sums.h"

enum { BATCH_PAIRS = BATCH_STEPS / 2, POINT_COUNT = 6 };

/* The points, by the three digits that a lane keeps of their sums. None has all the digits of one
 * that comes before it. */
static const struct point_digits {
    int total;
    unsigned digits;
} point_digits[POINT_COUNT] = {{9, 07}, {8, 06}, {5, 03}, {6, 04}, {4, 02}, {10, 00}};

/* Each lane's roll, and its game before that roll. */
struct breakdown_batch {
    word sum_ones[BATCH_STEPS], sum_eights[BATCH_STEPS];
    word coming_out[BATCH_STEPS + 1];
    word point_ones[BATCH_STEPS], point_twos[BATCH_STEPS], point_fours[BATCH_STEPS];
};

struct breakdown {
    struct counter began_odd, began_over_nine, won_over_nine;
    /* Rounds on every point that has all the digits of point_digits[i]. */
    struct counter ended[POINT_COUNT], made[POINT_COUNT];
    /* Pairs of steps that are yet to be counted: two batches fill these. */
    word pair_ended[BATCH_STEPS], pair_made[BATCH_STEPS];
    word pair_has_digits[POINT_COUNT - 1][BATCH_STEPS];
    int pairs;
};

KERNEL_INLINE void breakdown_note(struct breakdown_batch *batch, int step,
                                  struct sliced_games games, struct sliced_sums sum)
{
    batch->sum_ones[step] = sum.ones;
    batch->sum_eights[step] = sum.eights;
    batch->coming_out[step] = games.coming_out;
    batch->point_ones[step] = games.ones;
    batch->point_twos[step] = games.twos;
    batch->point_fours[step] = games.fours;
}

KERNEL_TARGET static void breakdown_count_pairs(struct breakdown *breakdown)
{
    for (int point = 0; point < POINT_COUNT - 1; point++) {
        const word *has_digits = breakdown->pair_has_digits[point];
        counter_add_masked(&breakdown->ended[point], breakdown->pair_ended, has_digits);
        counter_add_masked(&breakdown->made[point], breakdown->pair_made, has_digits);
    }
    counter_add(&breakdown->ended[POINT_COUNT - 1], breakdown->pair_ended);
    counter_add(&breakdown->made[POINT_COUNT - 1], breakdown->pair_made);
    breakdown->pairs = 0;
}

/* `coming_out` is as the batch left it. */
KERNEL_INLINE void breakdown_add(struct breakdown *breakdown, struct breakdown_batch *batch,
                                 const word *began, const word *won, word coming_out)
{
    counter_add_masked(&breakdown->began_odd, began, batch->sum_ones);
    counter_add_masked(&breakdown->began_over_nine, began, batch->sum_eights);
    counter_add_masked(&breakdown->won_over_nine, won, batch->sum_eights);

    batch->coming_out[BATCH_STEPS] = coming_out;
    for (int step = 0, pair = breakdown->pairs; step < BATCH_STEPS; step += 2, pair++) {
        const word *out = &batch->coming_out[step];
        breakdown->pair_ended[pair] = (~out[0] & out[1]) | (~out[1] & out[2]);
        breakdown->pair_made[pair] = (~out[0] & won[step]) | (~out[1] & won[step + 1]);
        word ones = batch->point_ones[step + 1];
        word twos = batch->point_twos[step + 1];
        word fours = batch->point_fours[step + 1];
#pragma GCC unroll 8
        for (int point = 0; point < POINT_COUNT - 1; point++) {
            unsigned digits = point_digits[point].digits;
            const word all = ~(word){0};
            breakdown->pair_has_digits[point][pair] =
                (digits & 1 ? ones : all) & (digits & 2 ? twos : all) & (digits & 4 ? fours : all);
        }
    }
    breakdown->pairs += BATCH_PAIRS;
    if (breakdown->pairs == BATCH_STEPS) {
        breakdown_count_pairs(breakdown);
    }
}

/* Takes from each point's count those of the points with more digits. Returns their sum. */
KERNEL_TARGET static uint64_t breakdown_separate(const struct counter *counters, uint64_t *by_total)
{
    for (int point = 0; point < POINT_COUNT; point++) {
        struct point_digits own = point_digits[point];
        by_total[own.total] = counter_total(&counters[point]);
        for (int other = 0; other < point; other++) {
            if ((point_digits[other].digits & own.digits) == own.digits) {
                by_total[own.total] -= by_total[point_digits[other].total];
            }
        }
    }
    return counter_total(&counters[POINT_COUNT - 1]);
}

/* Completes a tally that has its rounds and wins. Every round must have ended. */
KERNEL_TARGET static void breakdown_read(struct breakdown *breakdown, struct craps_sums *sums)
{
    for (int pair = breakdown->pairs; pair < BATCH_STEPS; pair++) {
        breakdown->pair_ended[pair] = breakdown->pair_made[pair] = (word){0};
    }
    breakdown_count_pairs(breakdown);

    uint64_t *rounds = sums->rounds_by_total;
    uint64_t *wins = sums->wins_by_total;
    uint64_t points = breakdown_separate(breakdown->ended, rounds);
    uint64_t naturals = sums->wins - breakdown_separate(breakdown->made, wins);
    rounds[11] = wins[11] = counter_total(&breakdown->won_over_nine) - wins[10];
    rounds[7] = wins[7] = naturals - wins[11];
    rounds[12] = counter_total(&breakdown->began_over_nine) - rounds[10] - rounds[11];
    rounds[3] = counter_total(&breakdown->began_odd) - rounds[5] - rounds[9] - naturals;
    rounds[2] = sums->rounds - points - naturals - rounds[3] - rounds[12];
}
