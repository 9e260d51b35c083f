/* How long a lasting table waits for its guests, at the real lengths and to the millisecond. */
#include "server/core/seating.h"
#include "tests/simulation/talker.h"
#include "tests/unit/suite.h"

#include <stdio.h>

#define BRING "{'type':'bring','cents':100}"
#define BRING_NOTHING "{'type':'bring','cents':0}"

static struct talker *const ada = &talkers[0];
static struct talker *const bob = &talkers[1];
static struct talker *const cy = &talkers[2];
static struct talker *const di = &talkers[3];

static void arrive(struct talker *talker, const char *type)
{
    static const char *const names[TALKERS] = {"Ada", "Bob", "Cy", "Di"};
    int number = (int)(talker - talkers);
    char line[200];
    snprintf(line, sizeof line, "{'type':'%s','table':'t','wait':true,'name':'%s','guest':'%064d'}",
             type, names[number], number);
    say(talker, line);
}

static void join(struct talker *talker)
{
    arrive(talker, "join");
}

static void watch(struct talker *talker)
{
    arrive(talker, "watch");
}

/* What was heard before no longer counts. */
static void go_away(struct talker *talker)
{
    cable_unplug(&talker->cable);
    for (int i = 0; i < TALKERS; i++) {
        buffer_free(&talkers[i].heard);
    }
    wait_for(0);
}

static void finish_game(void)
{
    join(ada);
    join(bob);
    say(ada, BRING_NOTHING);
    say(bob, BRING_NOTHING);
}

START_TEST(a_host_who_is_away_keeps_the_seat_for_ten_minutes)
{
    join(ada);
    watch(cy);
    go_away(ada);
    ck_assert(has_heard(cy, "'present':false,'wins':0,'cents':0,'ms_left':600000"));
    assert_heard_after(KEPT_MS, cy, "'game':null");
}
END_TEST

START_TEST(clocks_start_once_both_have_been_present_together)
{
    join(ada);
    go_away(ada);
    join(bob);
    wait_for(KEPT_MS - 1);
    ck_assert(!has_heard(bob, "timeout") && !has_heard(bob, "warning"));
    watch(ada);
    say(bob, BRING);
    assert_heard_after(HOST_TURN_MS, bob, "'seat':1,'reason':'timeout'");
}
END_TEST

START_TEST(after_that_a_guest_is_held_as_anyone_is)
{
    join(ada);
    join(bob);
    go_away(ada);
    assert_heard_after(HOST_RECONNECT_MS, bob, "'seat':1,'reason':'timeout'");
    assert_heard_after(KEPT_MS - HOST_RECONNECT_MS, bob, "'name':'Ada','seat':null");
}
END_TEST

START_TEST(a_seat_that_is_wanted_is_kept_for_a_minute)
{
    finish_game();
    go_away(ada);
    wait_for(1000);
    join(cy);
    ck_assert(has_heard(cy, "'ms_left':59000"));
    assert_heard_after(KEPT_IF_WANTED_MS - 1000, bob, "'name':'Cy','seat':1");
}
END_TEST

START_TEST(so_is_that_of_a_craps_player_with_no_bet_up)
{
    for (int i = 0; i <= MAX_SEATS; i++) {
        char line[200];
        snprintf(line, sizeof line,
                 "{'type':'join','table':'t','rules':['craps'],'wait':true,'name':'P%d',"
                 "'guest':'%064d'}",
                 i, i);
        say(&talkers[i], line);
    }
    go_away(ada);
    assert_heard_after(KEPT_IF_WANTED_MS, bob, "'name':'P8','seat':1");
}
END_TEST

START_TEST(whoever_waits_gets_such_a_seat_at_once)
{
    finish_game();
    go_away(ada);
    wait_for(KEPT_IF_WANTED_MS);
    join(cy);
    ck_assert(has_heard(cy, "'name':'Cy','seat':1"));
}
END_TEST

START_TEST(a_game_that_never_began_does_not_keep_others_waiting)
{
    join(ada);
    go_away(ada);
    join(bob);
    join(cy);
    assert_heard_after(KEPT_IF_WANTED_MS, bob, "'name':'Cy','seat':1");
    ck_assert(!has_heard(bob, "'name':'Bob','seat':null"));
}
END_TEST

START_TEST(a_waiting_guest_who_is_away_is_passed_over_and_then_dropped)
{
    join(ada);
    join(bob);
    join(cy);
    join(di);
    go_away(cy);
    say(ada, BRING_NOTHING);
    say(bob, BRING_NOTHING);
    ck_assert(has_heard(bob, "'name':'Di','seat':1"));
    say(ada, "{'type':'stand'}");
    assert_heard_after(KEPT_MS, bob, "'name':'Cy','seat':null,'present':false,'wins':0,'cents':0}");
}
END_TEST

START_TEST(one_who_has_been_away_a_minute_no_longer_ends_the_game)
{
    join(ada);
    join(bob);
    join(cy);
    go_away(cy);
    ck_assert(has_heard(ada, "'last_round':10"));
    assert_heard_after(
        KEPT_IF_WANTED_MS, ada,
        "'games':[],'people':[{'name':'Ada','seat':1,'present':true,'wins':0,'cents':0},{'name':'"
        "Bob','seat':2,'present':true,'wins':0,'cents':0},{'name':'Cy'");
}
END_TEST

START_TEST(a_player_who_is_not_ready_gives_way)
{
    finish_game();
    say(bob, "{'type':'rematch'}");
    wait_for(5000);
    join(cy);
    ck_assert(has_heard(ada, "'ms_left':120000"));
    assert_heard_after(READINESS_MS, cy, "'type':'rematched'");
    ck_assert(has_heard(ada, "'name':'Ada','seat':null"));
}
END_TEST

START_TEST(a_player_who_ran_out_of_time_is_the_one_to_go)
{
    join(ada);
    join(bob);
    join(cy);
    say(ada, BRING);
    assert_heard_after(HOST_TURN_MS, ada, "'name':'Cy','seat':2");
    ck_assert(has_heard(ada, "'name':'Bob','seat':null,'present':true,'wins':0,'cents':0}"));
}
END_TEST

START_TEST(a_table_that_nobody_is_at_stays_in_memory_only_for_its_chat)
{
    finish_game();
    go_away(ada);
    go_away(bob);
    ck_assert_uint_eq(talkers_host.core.lobby.table_count, 0);
    watch(ada);
    say(ada, "{'type':'chat','text':'anyone?'}");
    go_away(ada);
    wait_for(LOBBY_CHAT_KEPT_MS - 1);
    watch(cy);
    ck_assert(has_heard(cy, "anyone?"));
    go_away(cy);
    wait_for(LOBBY_CHAT_KEPT_MS);
    ck_assert_uint_eq(talkers_host.core.lobby.table_count, 0);
    watch(di);
    ck_assert(has_heard(di, "'name':'Bob','seat':null") && !has_heard(di, "anyone?"));
}
END_TEST

START_TEST(a_guest_who_was_not_reading_is_told_the_latest)
{
    join(ada);
    watch(cy);
    cy->cable.unread = OUTBOX_FULL_BYTES;
    join(bob);
    ck_assert(!has_heard(cy, "'name':'Bob','seat':2"));
    cable_drain(&cy->cable);
    wait_for(0);
    ck_assert(has_heard(cy, "'name':'Bob','seat':2"));
}
END_TEST

START_TEST(only_so_many_such_tables_keep_their_chat)
{
    for (int table = 0; table <= LOBBY_MAX_CHATS_KEPT; table++) {
        char line[200];
        snprintf(line, sizeof line, "{'type':'join','table':'t%.0d','guest':'%064d'}", table, 0);
        say(ada, line);
        say(ada, "{'type':'chat','text':'anyone?'}\n{'type':'leave'}");
        cable_drain(&ada->cable);
    }
    ck_assert_uint_eq(talkers_host.core.lobby.table_count, LOBBY_MAX_CHATS_KEPT);
    watch(cy);
    ck_assert(has_heard(cy, "not_found")); /* a store in memory keeps no more than that either */
    say(cy, "{'type':'join','table':'t1'}");
    ck_assert(has_heard(cy, "anyone?"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("guest clocks");
    TCase *tests = tcase_create("guest clocks");
    tcase_add_checked_fixture(tests, talkers_set_up, talkers_tear_down);
    tcase_add_test(tests, a_host_who_is_away_keeps_the_seat_for_ten_minutes);
    tcase_add_test(tests, clocks_start_once_both_have_been_present_together);
    tcase_add_test(tests, after_that_a_guest_is_held_as_anyone_is);
    tcase_add_test(tests, a_seat_that_is_wanted_is_kept_for_a_minute);
    tcase_add_test(tests, so_is_that_of_a_craps_player_with_no_bet_up);
    tcase_add_test(tests, whoever_waits_gets_such_a_seat_at_once);
    tcase_add_test(tests, a_game_that_never_began_does_not_keep_others_waiting);
    tcase_add_test(tests, a_waiting_guest_who_is_away_is_passed_over_and_then_dropped);
    tcase_add_test(tests, one_who_has_been_away_a_minute_no_longer_ends_the_game);
    tcase_add_test(tests, a_player_who_is_not_ready_gives_way);
    tcase_add_test(tests, a_player_who_ran_out_of_time_is_the_one_to_go);
    tcase_add_test(tests, a_table_that_nobody_is_at_stays_in_memory_only_for_its_chat);
    tcase_add_test(tests, a_guest_who_was_not_reading_is_told_the_latest);
    tcase_add_test(tests, only_so_many_such_tables_keep_their_chat);
    tcase_set_timeout(tests, 60);
    suite_add_tcase(suite, tests);
    return suite;
}
