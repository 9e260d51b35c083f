#include "common/craps/log/fairness.h"

#include "common/craps/table/roll.h"

#include <math.h>

enum { LEAST_EXPECTED = 5 };

double fairness_expected_total(uint64_t rolls, int total)
{
    return (double)rolls * roll_ways(total) / ROLL_COUNT;
}

/* The upper tail, from that of one or two degrees of freedom and a term for every two more. */
static double upper_tail(double statistic, int degrees)
{
    double half = statistic / 2;
    bool odd = degrees % 2 != 0;
    double tail = odd ? erfc(sqrt(half)) : 0;
    double term = exp(-half) * (odd ? sqrt(half) / tgamma(1.5) : 1);
    for (int reached = odd ? 3 : 2; reached <= degrees; reached += 2) {
        tail += term;
        term *= statistic / reached;
    }
    return fmin(tail, 1);
}

static void add_count(struct chi_square *test, uint64_t count, double expected)
{
    test->statistic += ((double)count - expected) * ((double)count - expected) / expected;
}

struct fairness fairness_of(const struct dice_list *dice, const struct log_reading *reading)
{
    unsigned dice_per_roll = reading->kind == DICE_FACES ? 1 : 2;
    struct fairness fairness = {
        .rolls = dice->count / dice_per_roll,
        .dice = dice->count,
        .has_faces = reading->kind != DICE_TOTALS,
        .has_totals = reading->kind != DICE_FACES,
        .has_order = reading->kind != DICE_FACES && !reading->is_tally,
        .of_faces = {.degrees = CRAPS_FACES - 1,
                     .rolls_needed = LEAST_EXPECTED * CRAPS_FACES / dice_per_roll},
        .of_totals = {.degrees = CRAPS_HIGHEST_TOTAL - CRAPS_LOWEST_TOTAL,
                      .rolls_needed = LEAST_EXPECTED * CRAPS_FACES * CRAPS_FACES},
    };
    for (size_t index = 0; index < dice->count; index++) {
        fairness.faces[dice->faces[index]]++;
    }
    int point = CRAPS_NO_POINT;
    uint64_t hand = 0;
    for (size_t index = 0; fairness.has_totals && index < fairness.rolls; index++) {
        struct dice_pair roll = dice_list_roll(dice, index);
        fairness.totals[dice_pair_total(roll)]++;
        hand++;
        fairness.longest_hand = hand > fairness.longest_hand ? hand : fairness.longest_hand;
        if (pass_line_play(&point, dice_pair_total(roll)) == CRAPS_LOSS &&
            dice_pair_total(roll) == 7) {
            hand = 0;
        }
    }
    for (int face = 1; face <= CRAPS_FACES; face++) {
        add_count(&fairness.of_faces, fairness.faces[face], (double)fairness.dice / CRAPS_FACES);
    }
    for (int total = CRAPS_LOWEST_TOTAL; total <= CRAPS_HIGHEST_TOTAL; total++) {
        add_count(&fairness.of_totals, fairness.totals[total],
                  fairness_expected_total(fairness.rolls, total));
    }
    fairness.of_faces.p_value = upper_tail(fairness.of_faces.statistic, fairness.of_faces.degrees);
    fairness.of_totals.p_value =
        upper_tail(fairness.of_totals.statistic, fairness.of_totals.degrees);
    return fairness;
}
