#include "common/base/memory.h"
#include "common/craps/table/edge.h"
#include "common/lab/answer/moments.h"
#include "common/lab/play/evening.h"
#include "common/lab/play/interpreter.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdlib.h>

/* $1,200 divides by every price, and its commission is exactly 5% in whole dollars. */
enum { STAKE = 120000 };

static struct casino casino_number(int number)
{
    struct casino casino = casino_default();
    casino.crapless = number == 1;
    casino.commission_on_wins = number == 1;
    casino.field_pays[12] += number;
    casino.off_on_come_out = 0;
    return casino;
}

/* Makes a bet by hand and rolls until it is decided, following it if it travels. */
static int64_t loss_on_one_bet(const struct bet_layout *layout, int slot,
                               struct craps_generator *dice)
{
    struct felt felt = {0};
    struct purse purse = {0};
    struct calls calls = {0};
    struct settlement settlement;
    felt_restake(&felt, &purse, slot, dealer_quote(layout, slot, STAKE, STAKE).stake);
    do {
        dealer_roll(layout, &felt, &purse, &calls, evening_draw(dice), &settlement);
    } while (settlement.count == 0 || settlement.results[0].fate == FATE_TRAVELLED);
    return -felt_wealth(&felt, &purse);
}

/* By how many standard errors the engine's loss on a bet differs from the exact one. */
static double deviation(const struct bet_layout *layout, int slot, double edge)
{
    uint64_t count = slots_has(layout->side_bets, slot) ? 1000000 : 100000;
    struct craps_generator dice = craps_generator_open(6, (uint64_t)slot);
    struct moments losses = {0};
    for (uint64_t i = 0; i < count; i++) {
        moments_add(&losses, loss_on_one_bet(layout, slot, &dice));
    }
    struct estimate loss = moments_estimate(&losses, count);
    double outlay = (double)stake_cost(dealer_quote(layout, slot, STAKE, STAKE).stake);
    return fabs(loss.mean - edge * outlay) / loss.error;
}

static struct bet_layout *layout_for(const struct casino *casino)
{
    struct bet_layout *layout = memory_zeroed(1, sizeof *layout);
    layout_build(layout, casino);
    return layout;
}

START_TEST(every_bet_meets_its_exact_edge)
{
    struct casino casino = casino_number(_i);
    struct bet_layout *layout = layout_for(&casino);
    ck_assert_int_eq(slots_count(layout->offered), casino.crapless ? 119 : 123);
    for (struct slots slots = layout->offered; slots_any(slots);) {
        int slot = slots_take(&slots);
        struct bet bet = layout->slot_rules[slot].bet;
        char name[BET_NAME_SIZE];
        bet_name(bet, name);
        ck_assert_msg(deviation(layout, slot, edge_figures(&casino, bet, false).edge.value) < 4,
                      "%s", name);
    }
    free(layout);
}
END_TEST

START_TEST(a_wrong_price_would_be_noticed)
{
    struct casino casino = casino_number(0);
    struct bet field = {BET_FIELD, 0};
    double edge = edge_figures(&casino, field, false).edge.value;
    casino.field_pays[12] = 3;
    struct bet_layout *layout = layout_for(&casino);
    ck_assert(deviation(layout, layout_slot(layout, field), edge) > 4);
    free(layout);
}
END_TEST

/* The engine leans on these: see layout.h and bet_lines.h. */
START_TEST(the_layout_keeps_its_promises)
{
    struct casino casino = casino_number(_i);
    struct bet_layout *layout = layout_for(&casino);
    for (struct slots slots = layout->offered; slots_any(slots);) {
        int slot = slots_take(&slots);
        struct bet bet = layout->slot_rules[slot].bet;
        ck_assert_int_lt(slot, SLOT_LIMIT);
        ck_assert_int_eq(layout_slot(layout, bet), slot);
        ck_assert(slot < WORD_SLOTS || (bet_definitions[bet.kind].numbers != NUMBERS_TRAVELS));
        ck_assert(slot >= WORD_SLOTS || !bet_is(bet.kind, TRAIT_COMMISSION));
        ck_assert(slot >= WORD_SLOTS || !slots_has(layout->side_bets, slot));
        if (bet_is_odds(bet.kind)) {
            ck_assert_int_eq(
                layout_slot(layout, (struct bet){bet_flat_under(bet.kind), bet.number}), slot - 1);
        }
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            ck_assert_int_eq(PRICE_PARTS % bet_decide(&casino, bet, (struct markers){0}, roll).per,
                             0);
        }
    }
    free(layout);
}
END_TEST

START_TEST(fractions_give_up_exactness_but_not_their_value)
{
    struct fraction tiny = fraction_of(1, INT64_C(4000000007));
    struct fraction square = fraction_multiply(tiny, tiny);
    ck_assert(!fraction_is_exact(square));
    ck_assert_double_eq_tol(fraction_divide(square, tiny).value * 4000000007.0, 1, 1e-12);
    struct fraction sum = fraction_add(fraction_of(-6, 8), fraction_of(1, 12));
    ck_assert_int_eq(sum.numerator, -2);
    ck_assert_int_eq(sum.denominator, 3);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("table");
    tcase_add_loop_test(tests, every_bet_meets_its_exact_edge, 0, 2);
    tcase_add_test(tests, a_wrong_price_would_be_noticed);
    tcase_add_loop_test(tests, the_layout_keeps_its_promises, 0, 2);
    tcase_add_test(tests, fractions_give_up_exactness_but_not_their_value);
    Suite *suite = suite_create("strategy table");
    suite_add_tcase(suite, tests);
    return suite;
}
