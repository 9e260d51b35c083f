/* What a craps table's clocks and limits do. The rest is tested over the wire. */
#include "tests/unit/craps_host.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <stdio.h>

enum { ADA, BOB };

#define ASSERT_LAST(sought, text) ck_assert(craps_host_last_has(sought, text))

static int64_t clock_value(enum craps_clock clock)
{
    return craps_host_view().clocks[clock];
}

static void bet(int seat, const char *name, int cents)
{
    craps_host_move(seat, "{'type':'bet','roll':%" PRId64 ",'bets':[{'bet':'%s','cents':%d}]}",
                    craps_host_view().round, name, cents);
}

static void open_for(int players, enum presence presence, const char *faces)
{
    craps_host_open("'house':{" CRAPS_HOST_NO_LIMITS "}", faces);
    for (int i = 0; i < players; i++) {
        craps_host_seat(presence);
    }
}

START_TEST(the_clock_runs_from_the_first_who_is_ready)
{
    open_for(3, PRESENCE_HERE, NULL);
    ck_assert_int_eq(clock_value(CRAPS_CLOCK_BETS), 0);
    craps_host_ready(ADA);
    int64_t started = clock_value(CRAPS_CLOCK_BETS);
    craps_host_ready(BOB);
    bet(ADA, "pass", 500);
    ck_assert(started != 0 && clock_value(CRAPS_CLOCK_BETS) == started);
    bet(BOB, "pass", 500);
    ck_assert_int_eq(clock_value(CRAPS_CLOCK_BETS), 0);
    craps_host_ready(BOB);
    craps_host_run_out(CRAPS_CLOCK_BETS);
    ASSERT_LAST("'ask':'commit'", "'late':[1,3]");
    ASSERT_LAST("'paid'", "'roll':1,");
    ck_assert_int_eq(clock_value(CRAPS_CLOCK_BETS), 0);
}
END_TEST

START_TEST(one_who_lets_two_clocks_run_out_is_not_waited_for)
{
    open_for(2, PRESENCE_HERE, NULL);
    for (int i = 0; i < CRAPS_MAX_LATENESS; i++) {
        craps_host_ready(ADA);
        craps_host_run_out(CRAPS_CLOCK_BETS);
    }
    craps_host_ready(ADA);
    ck_assert_int_eq(craps_host_view().round, 4);
    bet(BOB, "field", 0);
    craps_host_ready(ADA);
    ck_assert_int_eq(craps_host_view().round, 4);
}
END_TEST

START_TEST(nobody_waits_for_one_who_is_away_and_nobody_away_starts_a_roll)
{
    open_for(2, PRESENCE_HERE, NULL);
    craps_host_ready(ADA);
    craps_host_set_presence(ADA, PRESENCE_AWAY);
    ck_assert_int_eq(clock_value(CRAPS_CLOCK_BETS), 0);
    craps_host_set_presence(BOB, PRESENCE_AWAY);
    ck_assert_int_eq(craps_host_view().round, 1);
    craps_host_set_presence(ADA, PRESENCE_HERE);
    ck_assert_int_eq(craps_host_view().round, 2);
}
END_TEST

START_TEST(one_who_misses_a_commitment_is_not_asked_until_they_play)
{
    open_for(2, PRESENCE_SHARING, NULL);
    for (int roll = 1; roll <= 3; roll++) {
        if (roll == 3) {
            craps_host_ready(BOB);
        }
        craps_host_ready(ADA);
        if (roll < 3) {
            craps_host_run_out(CRAPS_CLOCK_BETS);
        }
        ASSERT_LAST("'ask':'commit'", roll == 2 ? "'seats':[1]" : "'seats':[1,2]");
        craps_host_commit(ADA);
        if (roll != 2) {
            craps_host_run_out(CRAPS_CLOCK_COMMITS);
        }
        craps_host_reveal(ADA);
        ck_assert_int_eq(craps_host_view().round, roll + 1);
    }
    ck_assert(!craps_host_last_has("'no_roll'", ""));
}
END_TEST

/* Returns how many rolls pass before the other seat is asked for a share. Bets are then closed. */
static int rolls_until_asked(int other)
{
    for (int rolls = 0;; rolls++) {
        craps_host_ready(ADA);
        craps_host_ready(other);
        craps_host_commit(ADA);
        if (clock_value(CRAPS_CLOCK_COMMITS) != 0) {
            return rolls;
        }
        craps_host_reveal(ADA);
    }
}

START_TEST(a_share_kept_back_voids_the_roll_and_costs_more_each_time)
{
    open_for(2, PRESENCE_SHARING, NULL);
    bet(BOB, "field", 500);
    const int waits[] = {0, 10, 20, 40};
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(rolls_until_asked(BOB), waits[i]);
        craps_host_commit(BOB);
        craps_host_reveal(ADA);
        craps_host_run_out(CRAPS_CLOCK_SHARES);
        ASSERT_LAST("'no_roll'", "'seats':[2]");
        ck_assert(i > 0 || !craps_host_last_has("'paid'", ""));
    }
    craps_host_leave(BOB);
    ck_assert_int_eq(rolls_until_asked(craps_host_seat(PRESENCE_SHARING)), 10);
}
END_TEST

START_TEST(leaving_after_bets_close_takes_nothing_down)
{
    open_for(2, PRESENCE_SHARING, "2234");
    bet(BOB, "place 6", 1200);
    craps_host_set_presence(BOB, PRESENCE_HERE);
    for (int roll = 1; roll <= 2; roll++) {
        craps_host_ready(ADA);
        craps_host_ready(BOB);
        craps_host_commit(ADA);
        if (roll == 2) {
            craps_host_leave(BOB);
        }
        craps_host_reveal(ADA);
    }
    ASSERT_LAST("'vacated'", "'gain':-1200");
    ck_assert_int_eq(craps_host_view().seats[BOB].gain, -1200);
}
END_TEST

START_TEST(one_who_leaves_with_a_share_unsent_holds_nobody_up)
{
    open_for(2, PRESENCE_SHARING, NULL);
    rolls_until_asked(BOB);
    craps_host_commit(BOB);
    craps_host_leave(BOB);
    ASSERT_LAST("'no_roll'", "'seats':[2]");
    ck_assert_int_eq(rolls_until_asked(craps_host_seat(PRESENCE_SHARING)), 10);
}
END_TEST

START_TEST(the_dice_pass_to_the_next_person_at_a_seven_out)
{
    open_for(1, PRESENCE_HERE, "2234");
    craps_host_move(ADA, "{'type':'rival','name':'Line','text':'pass 5'}");
    craps_host_seat(PRESENCE_AWAY);
    const char *const shooters[] = {"'shooter':1", "'shooter':3", "'shooter':3", "'shooter':1"};
    for (int i = 0; i < 4; i++) {
        craps_host_ready(ADA);
        ASSERT_LAST("'ask':'bet'", shooters[i]);
    }
}
END_TEST

START_TEST(a_seat_has_only_so_many_moves_for_a_roll)
{
    struct refusal why;
    open_for(1, PRESENCE_HERE, NULL);
    for (int i = 1; i < CRAPS_MAX_MOVES; i++) { /* bringing money was the first */
        bet(ADA, "field", i);
    }
    ck_assert(!craps_host_try(ADA, "{'type':'bet','roll':1,'bets':[]}", &why));
    ck_assert_int_eq(why.code, REFUSAL_TOO_LARGE);
    craps_host_ready(ADA);
    bet(ADA, "field", 1);
    craps_host.disk_is_full = true;
    ck_assert(!craps_host_try(ADA, "{'type':'ready','roll':2}", &why));
    ck_assert_int_eq(why.code, REFUSAL_BUSY);
    bet(ADA, "field", 0);
    ck_assert(!craps_host_try(ADA, "{'type':'bet','roll':2,'bets':[]}", &why));
    ck_assert_int_eq(why.code, REFUSAL_BUSY);
}
END_TEST

START_TEST(a_table_where_no_dice_roll_still_gets_snapshots)
{
    open_for(1, PRESENCE_HERE, NULL);
    bet(ADA, "field", 500);
    for (int i = 0; i < 300; i++) {
        craps_host_leave(craps_host_seat(PRESENCE_HERE));
    }
    struct game_view view = craps_host_view();
    ck_assert_int_gt(view.snapshot, 1000);
    char prompt[64];
    snprintf(prompt, sizeof prompt, "'seq':%" PRId64 ",'ask':'bet','roll':1,", view.snapshot + 1);
    ASSERT_LAST("'prompt'", prompt);
    craps_host_ready(ADA);
    ASSERT_LAST("'paid'", "'field'");
}
END_TEST

START_TEST(scripted_dice_that_decide_nothing_do_not_roll_for_ever)
{
    open_for(1, PRESENCE_HERE, "22");
    bet(ADA, "small", 100);
    craps_host_leave(ADA);
    ck_assert(craps_host_view().over);
    ck_assert_int_eq(craps_host_view().round, CRAPS_MAX_LAST_ROLLS + 1);
}
END_TEST

START_TEST(whoever_breaks_the_bank_bets_no_more)
{
    struct refusal why;
    craps_host_open("'house':{'field':[10000,10000]," CRAPS_HOST_NO_LIMITS "}", "11");
    craps_host_seat(PRESENCE_HERE);
    craps_host_move(ADA, "{'type':'bring','cents':%d}", BET_LIMIT);
    for (int i = 0; i < 10; i++) {
        bet(ADA, "field", BET_LIMIT);
        craps_host_ready(ADA);
    }
    ck_assert(
        !craps_host_try(ADA, "{'type':'bet','roll':11,'bets':[{'bet':'two','cents':1}]}", &why));
    ck_assert_ptr_nonnull(strstr(why.message, "broken the bank"));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("table");
    tcase_add_checked_fixture(tests, NULL, craps_host_close);
    tcase_add_test(tests, the_clock_runs_from_the_first_who_is_ready);
    tcase_add_test(tests, one_who_lets_two_clocks_run_out_is_not_waited_for);
    tcase_add_test(tests, nobody_waits_for_one_who_is_away_and_nobody_away_starts_a_roll);
    tcase_add_test(tests, one_who_misses_a_commitment_is_not_asked_until_they_play);
    tcase_add_test(tests, a_share_kept_back_voids_the_roll_and_costs_more_each_time);
    tcase_add_test(tests, leaving_after_bets_close_takes_nothing_down);
    tcase_add_test(tests, one_who_leaves_with_a_share_unsent_holds_nobody_up);
    tcase_add_test(tests, the_dice_pass_to_the_next_person_at_a_seven_out);
    tcase_add_test(tests, a_seat_has_only_so_many_moves_for_a_roll);
    tcase_add_test(tests, a_table_where_no_dice_roll_still_gets_snapshots);
    tcase_add_test(tests, scripted_dice_that_decide_nothing_do_not_roll_for_ever);
    tcase_add_test(tests, whoever_breaks_the_bank_bets_no_more);
    Suite *suite = suite_create("craps table");
    suite_add_tcase(suite, tests);
    return suite;
}
