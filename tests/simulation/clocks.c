/* The core's clocks at their real lengths, to the millisecond. */
#include "common/base/memory.h"
#include "common/duel/rules/event.h"
#include "server/core/session.h"
#include "tests/simulation/talker.h"
#include "tests/unit/suite.h"

#include <stdio.h>

enum { WARNING_MS = 30000 };

#define JOIN "{'type':'join','table':'t'}"
#define JOIN_WITH_HEARTBEAT "{'type':'join','table':'t','heartbeat':true}"
#define WAGER "{'type':'wager','round':1,'roll':1,'cents':5}"
#define PING "{'type':'ping'}"

static struct talker *const first = &talkers[0];
static struct talker *const second = &talkers[1];
static struct talker *const third = &talkers[2];

static void start_game(const char *first_join)
{
    say(first, first_join);
    say(second, JOIN);
    say(first, "{'type':'bring','cents':100}");
    say(second, "{'type':'bring','cents':100}");
}

static void resume(struct talker *talker, const struct talker *owner)
{
    struct buffer line = {0};
    buffer_printf(&line, "{'type':'resume',%.*s}", (int)strlen("'token':''") + FAIR_DIGITS,
                  strstr(owner->heard.bytes, "'token'"));
    say(talker, line.bytes);
    buffer_free(&line);
}

static void assert_dropped_after(uint64_t milliseconds, const struct talker *talker)
{
    wait_for(milliseconds - 1);
    ck_assert(!talker->cable.closed_by_server);
    wait_for(1);
    ck_assert(talker->cable.dropped);
}

START_TEST(only_the_player_who_is_waited_for_is_warned_and_timed_out)
{
    start_game(JOIN);
    say(first, WAGER);
    assert_heard_after(HOST_TURN_MS - WARNING_MS, second, "'warning','seat':2,'ms_left':30000");
    assert_heard_after(WARNING_MS, first, "'seat':2,'reason':'timeout'");
    ck_assert(!has_heard(first, "'warning','seat':1"));
    /* Two turns are as long as a connection may be idle, and it must still hear the end. */
    assert_heard_after(HOST_TURN_MS, first, "'seat':1,'reason':'timeout'");
}
END_TEST

START_TEST(nothing_but_an_answer_stops_a_turn_clock)
{
    start_game(JOIN);
    wait_for(1000);
    say(first, WAGER);
    say(second, "{'type':'wager','round':1,'roll':1,'cents':101}");
    say(second, "{'type':'chat','text':'wait'}");
    cable_unplug(&second->cable);
    resume(third, second);
    assert_heard_after(HOST_TURN_MS - 1000, third, "'seat':2,'reason':'timeout'");
}
END_TEST

START_TEST(a_player_waits_for_an_opponent_off_the_clock)
{
    say(first, JOIN);
    wait_for(100 * (uint64_t)SESSION_IDLE_MS);
    say(second, JOIN);
    say(second, "{'type':'bring','cents':100}");
    assert_heard_after(HOST_TURN_MS, first, "'seat':1,'reason':'timeout'");
}
END_TEST

START_TEST(a_seat_is_held_for_the_reconnect_timeout)
{
    start_game(JOIN);
    cable_unplug(&first->cable);
    assert_heard_after(HOST_RECONNECT_MS, second, "'seat':1,'reason':'timeout'");
    ck_assert(has_heard(second, "'seat':1,'connected':false,'ms_left':60000"));
}
END_TEST

START_TEST(a_return_at_the_last_moment_keeps_the_seat)
{
    start_game(JOIN);
    cable_unplug(&first->cable);
    wait_for(HOST_RECONNECT_MS - 1);
    resume(third, first);
    wait_for(HOST_RECONNECT_MS);
    ck_assert(has_heard(second, "'seat':1,'connected':true") && !has_heard(second, "timeout"));
}
END_TEST

START_TEST(the_opponent_is_told_the_shorter_of_the_two_clocks)
{
    start_game(JOIN);
    wait_for(HOST_TURN_MS - 1234);
    cable_unplug(&first->cable);
    wait_for(0);
    ck_assert(has_heard(second, "'seat':1,'connected':false,'ms_left':1234"));
}
END_TEST

START_TEST(a_missed_heartbeat_is_a_disconnection)
{
    start_game(JOIN_WITH_HEARTBEAT);
    for (int i = 0; i < 3; i++) {
        wait_for(HEARTBEAT_TIMEOUT_MS - 1);
        say(first, PING);
    }
    assert_dropped_after(HEARTBEAT_TIMEOUT_MS, first);
    ck_assert(has_heard(second, "'seat':1,'connected':false"));
}
END_TEST

START_TEST(a_heartbeat_that_is_not_listened_to_is_not_missed)
{
    start_game(JOIN_WITH_HEARTBEAT);
    first->cable.unread = OUTBOX_FULL_BYTES;
    say(first, PING);
    wait_for(2 * HEARTBEAT_TIMEOUT_MS);
    cable_drain(&first->cable);
    wait_for(0);
    ck_assert(!first->cable.closed_by_server && has_heard(first, "pong"));
}
END_TEST

START_TEST(a_connection_with_nothing_to_do_is_dropped)
{
    say(first, PING);
    wait_for(1000);
    say(first, ""); /* a blank line is no request */
    assert_dropped_after(SESSION_IDLE_MS - 1000, first);
}
END_TEST

START_TEST(a_watcher_may_be_silent_while_the_game_lasts)
{
    say(first, JOIN);
    say(third, "{'type':'watch','table':'t'}");
    wait_for(3 * SESSION_IDLE_MS);
    say(first, "{'type':'leave'}");
    ck_assert(has_heard(third, "game_over"));
    wait_for(SESSION_IDLE_MS); /* idle time counts from the end of the game, at the earliest */
    assert_dropped_after(SESSION_IDLE_MS, third);
}
END_TEST

START_TEST(a_refused_resume_promises_no_heartbeat)
{
    struct buffer line = {0};
    buffer_printf(&line, "{'type':'resume','heartbeat':true,'token':'%064d'}", 0);
    say(first, line.bytes);
    buffer_free(&line);
    ck_assert(has_heard(first, "not_found"));
    say(first, PING);
    assert_dropped_after(SESSION_IDLE_MS, first);
}
END_TEST

START_TEST(a_finished_table_does_not_keep_an_idle_connection)
{
    say(first, "{'type':'join','table':'t','stay':true}");
    say(second, JOIN);
    say(second, "{'type':'leave'}");
    say(first, "{'type':'chat','text':'oh'}");
    ck_assert(has_heard(first, "'text':'oh'"));
    assert_dropped_after(SESSION_IDLE_MS, first);
    ck_assert_ptr_null(talkers_host.core.lobby.finished);
}
END_TEST

/* Each seat's key is 64 of its number. `fields` ends with the name of the link's. */
static void send_link(int seat, const char *fields, int hashes)
{
    struct fair_value link = {0};
    memset(link.hex, '1' + seat, FAIR_DIGITS);
    for (int i = 0; i < hashes; i++) {
        link = fair_hash(link.hex);
    }
    char line[200];
    snprintf(line, sizeof line, "{'round':1,%s:'%s'}", fields, link.hex);
    say(&talkers[seat], line);
}

static void check(int seat, int roll)
{
    char line[200];
    snprintf(line, sizeof line, "{'type':'act','round':1,'roll':%d,'step':%d,'action':'call'}",
             roll, seat + 1);
    say(&talkers[seat], line);
}

/* The first moves of a round of bluff in which both check. */
static void play_bluff(int moves)
{
    for (int seat = 0; seat < SEATS; seat++) {
        say(&talkers[seat], "{'type':'join','table':'t','rules':['bluff']}");
        say(&talkers[seat], "{'type':'bring','cents':1000}");
    }
    static const char *const links[] = {"'type':'ante','commit'",
                                        "'type':'reveal','roll':1,'share'",
                                        NULL,
                                        "'type':'reveal','roll':2,'share'",
                                        NULL,
                                        "'type':'show','key'"};
    for (int move = 0; move < moves; move++) {
        int stage = move / SEATS;
        if (links[stage]) {
            send_link(move % SEATS, links[stage], 3 - (stage + 1) / 2);
        } else {
            check(move % SEATS, stage / 2);
        }
    }
    ck_assert(!has_heard(first, "error") && !has_heard(second, "error"));
}

/* After so many moves. The first seat has always moved first. */
static const char *const winners_of_an_outage[] = {"null", "null", "null", "1", "2",    "1",
                                                   "null", "1",    "2",    "1", "null", "1"};

START_TEST(one_outage_in_bluff_costs_only_the_seat_that_was_waited_for)
{
    int moves = _i / SEATS;
    int lost_first = _i % SEATS;
    play_bluff(moves);
    say(third, "{'type':'watch','table':'t','rules':['bluff']}");
    cable_unplug(&talkers[lost_first].cable);
    wait_for(5);
    cable_unplug(&talkers[other_seat(lost_first)].cable);
    wait_for(HOST_RECONNECT_MS);
    char winner[20];
    snprintf(winner, sizeof winner, "'winner':%s,", winners_of_an_outage[moves]);
    ck_assert_msg(has_heard(third, winner) && has_heard(third, "game_over"), "%s",
                  third->heard.bytes);
}
END_TEST

START_TEST(a_seat_that_alone_is_away_folds_out_of_turn)
{
    play_bluff(4);
    cable_unplug(&second->cable);
    assert_heard_after(HOST_RECONNECT_MS, first, "'winner':1,'cents':100");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("clocks");
    TCase *tests = tcase_create("clocks");
    tcase_add_checked_fixture(tests, talkers_set_up, talkers_tear_down);
    tcase_add_test(tests, only_the_player_who_is_waited_for_is_warned_and_timed_out);
    tcase_add_test(tests, nothing_but_an_answer_stops_a_turn_clock);
    tcase_add_test(tests, a_player_waits_for_an_opponent_off_the_clock);
    tcase_add_test(tests, a_seat_is_held_for_the_reconnect_timeout);
    tcase_add_test(tests, a_return_at_the_last_moment_keeps_the_seat);
    tcase_add_test(tests, the_opponent_is_told_the_shorter_of_the_two_clocks);
    tcase_add_test(tests, a_missed_heartbeat_is_a_disconnection);
    tcase_add_test(tests, a_heartbeat_that_is_not_listened_to_is_not_missed);
    tcase_add_test(tests, a_connection_with_nothing_to_do_is_dropped);
    tcase_add_test(tests, a_watcher_may_be_silent_while_the_game_lasts);
    tcase_add_test(tests, a_refused_resume_promises_no_heartbeat);
    tcase_add_test(tests, a_finished_table_does_not_keep_an_idle_connection);
    tcase_add_loop_test(tests, one_outage_in_bluff_costs_only_the_seat_that_was_waited_for, 0,
                        SEATS * COUNT_OF(winners_of_an_outage));
    tcase_add_test(tests, a_seat_that_alone_is_away_folds_out_of_turn);
    suite_add_tcase(suite, tests);
    return suite;
}
