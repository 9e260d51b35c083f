/* Each statistical test is run on the engine, which must pass, and on a crooked player, which must
 * fail. Seeds are fixed; a fair engine would pass with any but about one in a million. */
#include "common/base/memory.h"
#include "common/craps/report/generator.h"
#include "common/craps/report/kernel.h"
#include "common/craps/report/rounds.h"
#include "common/craps/report/statistics.h"
#include "tests/unit/suite.h"

#include <math.h>

#define CHI_SQUARE_LIMIT_35 89.95 /* for 35 degrees of freedom */
#define CHI_SQUARE_LIMIT_16 58.32
#define DEVIATION_LIMIT 4.9
#define ROLLS_VARIANCE (245672.0 / 27225) /* of the rolls in one round */

static void assert_fraction(struct fraction fraction, const char *expected)
{
    struct fraction_text formatted = fraction_format(fraction);
    ck_assert_str_eq(formatted.text, expected);
}

START_TEST(exact_values_are_the_published_ones)
{
    static const char *const wins[] = {"0/1",    "0/1",  "1/36", "2/45", "25/396", "1/6",
                                       "25/396", "2/45", "1/36", "1/18", "0/1"};
    static const char *const losses[] = {"1/36", "1/18", "1/18", "1/15", "5/66", "0/1",
                                         "5/66", "1/15", "1/18", "0/1",  "1/36"};
    struct craps_exact exact = craps_exact_values();
    assert_fraction(exact.win, "244/495");
    assert_fraction(exact.house_edge, "7/495");
    assert_fraction(exact.rolls, "557/165");
    for (int total = 2; total <= 12; total++) {
        assert_fraction(exact.win_by_total[total], wins[total - 2]);
        assert_fraction(exact.loss_by_total[total], losses[total - 2]);
    }
}
END_TEST

START_TEST(intervals_are_wilsons)
{
    struct craps_statistics seven =
        craps_statistics_of(&(struct craps_sums){.rounds = 10, .wins = 7});
    ck_assert_double_eq_tol(seven.win_rate.low, 0.3968, 1e-4);
    ck_assert_double_eq_tol(seven.win_rate.high, 0.8922, 1e-4);
    ck_assert_double_eq_tol(seven.house_edge.figure.observed, -0.4, 1e-12);
    ck_assert_double_eq_tol(seven.house_edge.low, -0.7844, 2e-4);
    ck_assert_double_eq_tol(seven.house_edge.high, 0.2064, 2e-4);
    struct craps_statistics none = craps_statistics_of(&(struct craps_sums){.rounds = 1});
    ck_assert_double_eq_tol(none.win_rate.low, 0, 1e-12);
    ck_assert_double_eq_tol(none.win_rate.high, 0.7935, 1e-4);
}
END_TEST

static struct craps_sums play(uint64_t seed, uint64_t rounds)
{
    return craps_kernel_at(0)->play((struct craps_run){seed, 0, rounds, true});
}

START_TEST(the_interval_holds_the_truth_19_times_in_20)
{
    enum { RUNS = 2000 };
    int inside = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        struct craps_sums sums = play(seed, 2000);
        struct craps_estimate rate = craps_statistics_of(&sums).win_rate;
        inside += rate.low <= 244.0 / 495 && 244.0 / 495 <= rate.high;
    }
    ck_assert_double_eq_tol(inside, 0.95 * RUNS, DEVIATION_LIMIT * sqrt(RUNS * 0.95 * 0.05));
}
END_TEST

/* The classic mistake: 256 is no multiple of 6, so 1 to 4 come up 2% more often than 5 and 6. */
static struct dice_list roll_byte_modulo_6(size_t rolls)
{
    struct craps_generator generator = craps_generator_open(1, 0);
    struct dice_list dice = {memory_zeroed(rolls, 2), .count = 2 * rolls};
    for (size_t index = 0; index < dice.count; index++) {
        dice.faces[index] = (uint8_t)((uint8_t)craps_generator_next(&generator) % 6 + 1);
    }
    return dice;
}

static double chi_square_term(uint64_t count, double expected)
{
    return expected > 0 ? pow((double)count - expected, 2) / expected : count > 0 ? INFINITY : 0;
}

static bool pairs_look_fair(const struct dice_list *dice)
{
    uint64_t counts[36] = {0};
    for (size_t index = 0; index < dice_list_rolls(dice); index++) {
        struct dice_pair roll = dice_list_roll(dice, index);
        counts[6 * (roll.first - 1) + (roll.second - 1)]++;
    }
    double chi_square = 0;
    for (int pair = 0; pair < 36; pair++) {
        chi_square += chi_square_term(counts[pair], (double)dice_list_rolls(dice) / 36);
    }
    return chi_square < CHI_SQUARE_LIMIT_35;
}

START_TEST(pairs_are_uniform_and_a_modulo_die_is_caught)
{
    struct dice_list dice = craps_rounds_of_seed(1, 500000);
    ck_assert(pairs_look_fair(&dice));
    struct dice_list crooked = roll_byte_modulo_6(dice_list_rolls(&dice));
    ck_assert(!pairs_look_fair(&crooked));
    dice_list_free(&crooked);
    dice_list_free(&dice);
}
END_TEST

/* The 17 ways in which a round can come out and end. */
static bool outcomes_look_fair(struct craps_sums sums)
{
    struct craps_statistics statistics = craps_statistics_of(&sums);
    double chi_square = 0;
    for (int total = 2; total <= 12; total++) {
        struct craps_share shares[] = {statistics.wins[total], statistics.losses[total]};
        for (size_t index = 0; index < COUNT_OF(shares); index++) {
            double chance = shares[index].figure.exact.value;
            chi_square += chi_square_term(shares[index].count, chance * (double)sums.rounds);
        }
    }
    return chi_square < CHI_SQUARE_LIMIT_16;
}

START_TEST(outcomes_meet_their_chances_and_a_modulo_die_is_caught)
{
    ck_assert(outcomes_look_fair(play(1, 100000000)));
    struct dice_list crooked = roll_byte_modulo_6(5000000);
    ck_assert(!outcomes_look_fair(craps_rounds_count(&crooked)));
    dice_list_free(&crooked);
}
END_TEST

static bool lengths_look_fair(struct craps_sums sums)
{
    double rounds = (double)sums.rounds;
    return fabs((double)sums.rolls - rounds * 557 / 165) <
           DEVIATION_LIMIT * sqrt(rounds * ROLLS_VARIANCE);
}

/* Short runs, in which the rounds in flight at the end are a large part of all. */
START_TEST(stopping_favours_no_round_and_dropping_the_last_is_caught)
{
    struct craps_sums played_out = {0};
    struct craps_sums cut_off = {0};
    for (uint64_t seed = 0; seed < 1000; seed++) {
        struct craps_sums sums = play(seed, 200);
        craps_sums_add(&played_out, &sums);
        struct dice_list dice = craps_rounds_of_seed(seed, 200);
        sums = craps_rounds_count(
            &(struct dice_list){dice.faces, .count = 20}); /* stops after 10 rolls */
        craps_sums_add(&cut_off, &sums);
        dice_list_free(&dice);
    }
    ck_assert(lengths_look_fair(played_out));
    ck_assert(!lengths_look_fair(cut_off));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("statistics");
    tcase_add_test(tests, exact_values_are_the_published_ones);
    tcase_add_test(tests, intervals_are_wilsons);
    tcase_add_test(tests, the_interval_holds_the_truth_19_times_in_20);
    tcase_add_test(tests, pairs_are_uniform_and_a_modulo_die_is_caught);
    tcase_add_test(tests, outcomes_meet_their_chances_and_a_modulo_die_is_caught);
    tcase_add_test(tests, stopping_favours_no_round_and_dropping_the_last_is_caught);
    Suite *suite = suite_create("craps statistics");
    suite_add_tcase(suite, tests);
    return suite;
}
