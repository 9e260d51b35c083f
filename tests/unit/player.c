/* The player on made-up time, for what would take too long to wait for. */
#include "client/duel/side.h"
#include "client/player/dialogue.h"

#include "tests/unit/suite.h"

#include <sodium.h>

#define WELCOME "{\"type\":\"welcome\",\"protocol\":1,\"turn_ms\":300000,\"reconnect_ms\":60000}"

static struct player player;
static struct instant now;
static struct player_output output;

static void take_output(void)
{
    buffer_free(&output.send);
    buffer_free(&output.reports);
    output = player_take_output(&player);
}

static void pass(uint64_t milliseconds)
{
    now.steady += milliseconds;
    now.wall += milliseconds;
    dialogue_tick(&player, now);
    take_output();
}

static cJSON *parse(const char *text)
{
    struct refusal why;
    cJSON *message = json_parse(text, strlen(text), &why);
    ck_assert_msg(message, "%s", why.message);
    return message;
}

static void receive(const char *text)
{
    cJSON *message = parse(text);
    dialogue_receive(&player, message, now);
    cJSON_Delete(message);
    pass(0);
}

static void greet(void)
{
    struct greeting greeting;
    struct refusal why;
    cJSON *message = parse(WELCOME);
    ck_assert(greeting_read(message, &greeting, &why));
    cJSON_Delete(message);
    dialogue_connect(&player, &greeting, now);
    take_output();
}

static void open_table(void)
{
    player = (struct player){.entropy = randombytes_buf, .details.table = "t"};
    player_choose_game(&player, client_game_for(RULES_CLASSIC));
    now = (struct instant){1, 1};
    greet();
    struct buffer joined = {0};
    buffer_printf(&joined,
                  "{\"type\":\"joined\",\"id\":%d,\"table\":\"t\",\"game\":\"g\",\"seat\":1,"
                  "\"token\":\"k\"}",
                  REQUEST_JOIN + 1);
    receive(joined.bytes);
    buffer_free(&joined);
    receive("{\"type\":\"seated\",\"seq\":1,\"seat\":1}");
}

static bool reported(enum report_kind kind)
{
    const struct player_report *report = (const void *)output.reports.bytes;
    return output.reports.length == sizeof *report && report->kind == kind;
}

START_TEST(an_empty_seat_is_reported_once_after_twenty_seconds)
{
    side_answer(&player, 500, now);
    pass(19999);
    ck_assert_uint_eq(output.reports.length, 0);
    pass(1);
    ck_assert(reported(REPORT_STILL_ALONE));
    pass(60000);
    ck_assert_uint_eq(output.reports.length, 0);
}
END_TEST

START_TEST(a_table_that_filled_is_not_reported)
{
    receive("{\"type\":\"seated\",\"seq\":2,\"seat\":2}");
    pass(60000);
    ck_assert_uint_eq(output.reports.length, 0);
}
END_TEST

START_TEST(a_move_is_to_be_saved_with_its_sending)
{
    side_answer(&player, 500, now);
    take_output();
    ck_assert(output.save);
    ck_assert(side_of(&player)->witness.testimony.move_pending);
    ck_assert_ptr_nonnull(strstr(output.send.bytes, "\"cents\":500"));
}
END_TEST

START_TEST(it_retries_for_two_minutes_and_then_keeps_its_seat)
{
    uint64_t start = now.steady;
    for (dialogue_disconnect(&player, "down", false, now); player.state == PLAYER_OFFLINE;
         dialogue_disconnect(&player, "down", false, now)) {
        ck_assert_uint_ge(player.alarm - now.steady, 50);
        ck_assert_uint_le(player.alarm - now.steady, 3750);
        pass(player.alarm - now.steady);
    }
    ck_assert_uint_gt(now.steady - start, 120000);
    ck_assert_uint_le(now.steady - start, 123750);
    ck_assert(player_has_failed(&player) && player_may_resume(&player));
}
END_TEST

START_TEST(a_sleep_that_outlasts_the_heartbeat_is_noticed_by_the_wall_clock)
{
    pass(60000);
    ck_assert(!dialogue_was_suspended(&player, (struct instant){now.steady, now.wall + 19999}));
    ck_assert(dialogue_was_suspended(&player, (struct instant){now.steady, now.wall + 20000}));
    ck_assert(!dialogue_was_suspended(&player, (struct instant){now.steady, now.wall - 30000}));
}
END_TEST

static void free_output(void)
{
    take_output();
    take_output();
    player_free(&player);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("player");
    TCase *tests = tcase_create("time");
    tcase_add_checked_fixture(tests, open_table, free_output);
    tcase_add_test(tests, an_empty_seat_is_reported_once_after_twenty_seconds);
    tcase_add_test(tests, a_table_that_filled_is_not_reported);
    tcase_add_test(tests, a_move_is_to_be_saved_with_its_sending);
    tcase_add_test(tests, it_retries_for_two_minutes_and_then_keeps_its_seat);
    tcase_add_test(tests, a_sleep_that_outlasts_the_heartbeat_is_noticed_by_the_wall_clock);
    suite_add_tcase(suite, tests);
    return suite;
}
