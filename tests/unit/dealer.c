#include "common/craps/table/dealer.h"

#include "common/craps/report/generator.h"
#include "tests/unit/suite.h"

static struct bet_layout layout;
static struct felt felt;
static struct purse purse;
static struct calls calls;
static struct settlement settlement;

static void open_table(void)
{
    struct casino casino = casino_default();
    casino.minimum = 500;
    casino.maximum = 50000;
    layout = (struct bet_layout){0};
    layout_build(&layout, &casino);
    felt = (struct felt){0};
    calls = (struct calls){0};
    purse = (struct purse){.cash = 10000};
}

static int slot_of(enum bet_kind kind, int number)
{
    return layout_slot(&layout, (struct bet){kind, number});
}

static enum objection bet(enum bet_kind kind, int number, int64_t dollars)
{
    return dealer_bet(&layout, &felt, &purse, slot_of(kind, number), 100 * dollars);
}

static void roll(int first, int second)
{
    dealer_roll(&layout, &felt, &purse, &calls, roll_of(first, second), &settlement);
}

START_TEST(a_bet_that_is_refused_changes_nothing)
{
    ck_assert_int_eq(bet(BET_PASS, 0, 4), OBJECTION_TABLE_MINIMUM);
    ck_assert_int_eq(bet(BET_PASS, 0, 501), OBJECTION_TABLE_MAXIMUM);
    ck_assert_int_eq(bet(BET_PASS, 0, 101), OBJECTION_NO_CASH);
    ck_assert_int_eq(bet(BET_BUY, 4, 100), OBJECTION_NO_CASH);
    ck_assert_int_eq(bet(BET_PASS, 0, -5), OBJECTION_NO_AMOUNT);
    ck_assert_int_eq(bet(BET_COME, 0, 10), OBJECTION_WRONG_MOMENT);
    ck_assert_int_eq(bet(BET_PASS_ODDS, 6, 10), OBJECTION_WRONG_MOMENT);
    ck_assert(!slots_any(felt.up));
    ck_assert_int_eq(purse.cash, 10000);
}
END_TEST

START_TEST(a_pass_bet_is_a_contract_once_it_has_a_point)
{
    ck_assert_int_eq(bet(BET_PASS, 0, 20), OBJECTION_NONE);
    ck_assert_int_eq(bet(BET_PASS, 0, 10), OBJECTION_NONE);
    roll(2, 2);
    ck_assert_int_eq(settlement.results[0].fate, FATE_TRAVELLED);
    ck_assert_int_eq(bet(BET_PASS, 4, 0), OBJECTION_CONTRACT);
    ck_assert_int_eq(bet(BET_PASS, 4, 20), OBJECTION_WRONG_MOMENT);
    ck_assert_int_eq(bet(BET_PASS_ODDS, 4, 31), OBJECTION_ODDS_LIMIT);
    ck_assert_int_eq(bet(BET_PASS_ODDS, 4, 30), OBJECTION_NONE);
    ck_assert_int_eq(bet(BET_PLACE, 6, 12), OBJECTION_NONE);
    dealer_see_off(&layout, &felt, &purse);
    ck_assert_int_eq(purse.cash, 6000);
    roll(1, 3);
    ck_assert_int_eq(settlement.count, 2);
    ck_assert_int_eq(settlement.results[1].gain, 6000);
    ck_assert_int_eq(purse.cash, 17000);
}
END_TEST

START_TEST(odds_come_down_with_their_flat_bet)
{
    bet(BET_DONT_PASS, 0, 10);
    roll(4, 5);
    ck_assert_int_eq(bet(BET_DONT_PASS_ODDS, 9, 60), OBJECTION_NONE);
    ck_assert_int_eq(bet(BET_DONT_PASS, 9, 5), OBJECTION_NONE);
    ck_assert_int_eq(purse.cash, 9500);
}
END_TEST

START_TEST(a_call_overrides_the_custom)
{
    int six = slot_of(BET_PLACE, 6);
    bet(BET_PLACE, 6, 12);
    ck_assert(!dealer_is_working(&layout, &felt, &calls, six));
    roll(3, 4);
    ck_assert_int_eq(settlement.results[0].fate, FATE_OFF);
    dealer_call(&layout, &calls, slots_of(six), true);
    roll(3, 3);
    ck_assert_int_eq(settlement.results[0].gain, 1400);
    dealer_call(&layout, &calls, slots_of(six), false);
    ck_assert(!dealer_is_working(&layout, &felt, &calls, six));
}
END_TEST

START_TEST(even_stakes_follow_the_price)
{
    ck_assert_int_eq(dealer_even_unit(&layout, slot_of(BET_PLACE, 8)), 600);
    ck_assert_int_eq(dealer_even_unit(&layout, slot_of(BET_DONT_PASS_ODDS, 5)), 300);
    ck_assert_int_eq(dealer_even_unit(&layout, slot_of(BET_HORN, 0)), 400);
    ck_assert_int_eq(dealer_even_unit(&layout, slot_of(BET_FIELD, 0)), 100);
}
END_TEST

START_TEST(the_account_of_a_roll_adds_up_to_what_was_paid)
{
    struct casino casino = casino_default();
    casino.chip = _i & 1 ? 100 : 1;
    casino.commission_on_wins = _i & 2;
    casino.hop_pays[0] = _i == 3 ? 1 : 15;
    layout = (struct bet_layout){0};
    layout_build(&layout, &casino);
    purse.cash = INT64_C(1) << 40;
    struct craps_generator random = craps_generator_open(1, (uint64_t)_i);
    for (int i = 0; i < 3000; i++) {
        for (struct slots bets = layout.offered; slots_any(bets);) {
            int64_t amount = (int64_t)(craps_generator_next(&random) % 3000);
            dealer_bet(&layout, &felt, &purse, slots_take(&bets), amount);
        }
        int64_t wealth = felt_wealth(&felt, &purse);
        dealer_roll(&layout, &felt, &purse, &calls,
                    (int)(craps_generator_next(&random) % ROLL_COUNT), &settlement);
        for (int result = 0; result < settlement.count; result++) {
            wealth += settlement.results[result].gain;
        }
        ck_assert_int_eq(wealth, felt_wealth(&felt, &purse));
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("dealer");
    tcase_add_checked_fixture(tests, open_table, NULL);
    tcase_add_test(tests, a_bet_that_is_refused_changes_nothing);
    tcase_add_test(tests, a_pass_bet_is_a_contract_once_it_has_a_point);
    tcase_add_test(tests, odds_come_down_with_their_flat_bet);
    tcase_add_test(tests, a_call_overrides_the_custom);
    tcase_add_test(tests, even_stakes_follow_the_price);
    tcase_add_loop_test(tests, the_account_of_a_roll_adds_up_to_what_was_paid, 0, 4);
    Suite *suite = suite_create("dealer");
    suite_add_tcase(suite, tests);
    return suite;
}
