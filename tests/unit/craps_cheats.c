/* A player's witness against a server that cheats: an honest table's events, altered on the way. */
#include "common/craps/game/witness.h"
#include "tests/unit/craps_host.h"
#include "tests/unit/suite.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum { ME, OTHER };

#define HEX "'0000000000000000000000000000000000000000000000000000000000000000'"
#define NULLS "null,null,null,null,null,null"

static struct craps_witness witness;
static int rolls_without_share;
static size_t heard; /* bytes of the table's events */
static struct refusal charge;

static enum craps_verdict tell(char *text, size_t length, bool is_live)
{
    struct craps_event event;
    craps_host_requote(text);
    cJSON *message = json_parse(text, length, &charge);
    ck_assert_msg(message, "%s: %s", text, charge.message);
    enum craps_verdict verdict = craps_witness_event(&witness, message, is_live, &event, &charge);
    rolls_without_share += verdict == CRAPS_EVENT_NEW && event.type == CRAPS_ROLLED &&
                           !fair_present(&event.shares[ME]);
    cJSON_Delete(message);
    return verdict;
}

static struct buffer take_next_event(void)
{
    struct buffer line = {0};
    const char *start = craps_host.events.bytes + heard;
    buffer_append(&line, start, strcspn(start, "\n"));
    heard += line.length + 1;
    return line;
}

/* Passes on the honest events, up to the first that has this text, or all if it is NULL. */
static void hear_until(const char *text, bool is_live)
{
    while (heard < craps_host.events.length) {
        size_t before = heard;
        struct buffer line = take_next_event();
        bool stops = text && strstr(line.bytes, text);
        ck_assert_msg(stops || tell(line.bytes, line.length, is_live) != CRAPS_EVENT_WRONG, "%s",
                      charge.message);
        buffer_free(&line);
        if (stops) {
            heard = before;
            return;
        }
    }
    ck_assert_ptr_null(text);
}

/* Tells an event of these fields, with the next seq. */
static enum craps_verdict forge(const char *fields)
{
    struct buffer line = {0};
    buffer_printf(&line, "{'seq':%" PRId64 ",%s}", witness.audit.game.state.seq + 1, fields);
    enum craps_verdict verdict = tell(line.bytes, line.length, true);
    buffer_free(&line);
    return verdict;
}

/* Tells the next honest event, with `length` bytes after a text replaced. */
static enum craps_verdict alter(const char *after, size_t length, const char *replacement)
{
    struct buffer honest = take_next_event();
    struct buffer line = {0};
    const char *at = strstr(honest.bytes, after);
    ck_assert_ptr_nonnull(at);
    at += strlen(after);
    buffer_printf(&line, "%.*s%s%s", (int)(at - honest.bytes), honest.bytes, replacement,
                  at + length);
    enum craps_verdict verdict = tell(line.bytes, line.length, true);
    buffer_free(&honest);
    buffer_free(&line);
    return verdict;
}

#define ASSERT_CAUGHT(verdict, words)                                                              \
    ck_assert_msg((verdict) == CRAPS_EVENT_WRONG && strstr(charge.message, words), "%s",           \
                  charge.message)

#define ASSERT_DOUBT(words) ck_assert(witness.doubt &&strstr(witness.doubt, words))

enum delivery { TAKEN, ONLY_ACKNOWLEDGED, LOST };

/* Sends what the witness has to send, and returns how many requests that was. */
static int send_requests(enum delivery delivery)
{
    struct lines lines = {0};
    struct refusal why;
    int count = 0;
    craps_witness_send(&witness, randombytes_buf, &lines.bytes);
    for (struct line line; lines_take(&lines, &line); count++) {
        ck_assert(delivery != TAKEN || craps_host_try(ME, line.text, &why));
        cJSON *echo = json_parse(line.text, line.length, &why); /* it has the reply's id */
        ck_assert(delivery == LOST || craps_witness_reply(&witness, echo, NULL) >= 0);
        cJSON_Delete(echo);
    }
    lines_free(&lines);
    return count;
}

static void move(struct craps_move move, enum delivery delivery)
{
    move.roll = witness.audit.game.state.roll;
    ck_assert_msg(craps_witness_move(&witness, &move, &charge), "%s", charge.message);
    send_requests(delivery);
    hear_until(NULL, true);
}

static void bet_on_field(int64_t cents, enum delivery delivery)
{
    int slot = layout_find(&witness.audit.game.layout, "field");
    move((struct craps_move){CRAPS_MOVE_BET, .changes = {1, {{slot, CALL_NONE, cents}}}}, delivery);
}

static void sit_down(void)
{
    craps_host_open("'house':{" CRAPS_HOST_NO_LIMITS "}", NULL);
    witness = (struct craps_witness){.seat = ME};
    heard = 0;
    rolls_without_share = 0;
    craps_host_seat(PRESENCE_SHARING);
    craps_host_seat(PRESENCE_SHARING);
    hear_until(NULL, false);
    bet_on_field(500, TAKEN);
}

static void close_bets(void)
{
    craps_host_ready(OTHER);
    move((struct craps_move){.type = CRAPS_MOVE_READY}, TAKEN);
}

static void list_commitments(bool with_other)
{
    close_bets();
    send_requests(TAKEN);
    if (with_other) {
        craps_host_commit(OTHER);
    } else {
        craps_host_run_out(CRAPS_CLOCK_COMMITS);
    }
    hear_until(NULL, true);
}

static void roll_until(const char *text)
{
    list_commitments(true);
    send_requests(TAKEN);
    craps_host_reveal(OTHER);
    hear_until(text, true);
}

/* It comes back with only its testimony, and the server starts where it is asked to. */
static void kill_and_return(void)
{
    witness = (struct craps_witness){.seat = ME, .testimony = witness.testimony};
    ck_assert_int_eq(craps_witness_reconnect(&witness), 0);
    heard = 0;
}

START_TEST(an_honest_server_is_neither_accused_nor_doubted)
{
    for (int roll = 0; roll < 60; roll++) {
        roll_until("\"paid\"");
        ck_assert_ptr_null(witness.doubt);
        hear_until(NULL, true);
        bet_on_field(100, TAKEN);
    }
    ck_assert_int_gt(witness.audit.game.snapshot, 1);
    ck_assert_int_eq(witness.audit.rolls_verified, 60);
    ck_assert_int_eq(rolls_without_share, 0);
}
END_TEST

START_TEST(it_asks_for_a_share_before_bets_close)
{
    ck_assert_int_eq(send_requests(LOST), 0);
    ASSERT_CAUGHT(forge("'type':'prompt','ask':'reveal','roll':1,'commits':[null,null," NULLS "]"),
                  "before bets closed");
}
END_TEST

START_TEST(it_changes_a_bet_after_bets_close)
{
    list_commitments(true);
    ASSERT_CAUGHT(forge("'type':'staked','roll':1,'seat':2,'cash':49900,"
                        "'bets':[{'bet':'two','cents':100}]"),
                  "after bets closed");
}
END_TEST

START_TEST(it_makes_a_bet_in_my_name)
{
    ASSERT_CAUGHT(forge("'type':'staked','roll':1,'seat':1,'cash':50000,'bets':[]"),
                  "you did not make");
}
END_TEST

START_TEST(it_lets_another_bet_for_nothing)
{
    ASSERT_CAUGHT(forge("'type':'staked','roll':1,'seat':2,'cash':50000,"
                        "'bets':[{'bet':'two','cents':100}]"),
                  "do not add up");
}
END_TEST

START_TEST(it_loses_a_bet_that_it_accepted)
{
    bet_on_field(900, ONLY_ACKNOWLEDGED);
    craps_host_ready(OTHER);
    hear_until(NULL, true);
    craps_host_run_out(CRAPS_CLOCK_BETS);
    ASSERT_CAUGHT(alter("", 0, ""), "accepted your bet");
}
END_TEST

START_TEST(it_adds_a_commitment_late)
{
    list_commitments(false);
    send_requests(TAKEN);
    char mine[FAIR_DIGITS + 3];
    snprintf(mine, sizeof mine, "%s\",", witness.testimony.share.hex);
    ASSERT_CAUGHT(alter(mine, strlen("null"), HEX), "added after the others were known");
    ASSERT_CAUGHT(
        forge("'type':'prompt','ask':'reveal','roll':1,'commits':[null," HEX "," NULLS "]"),
        "a second time");
}
END_TEST

START_TEST(it_drops_a_committed_share)
{
    roll_until("\"rolled\"");
    ASSERT_CAUGHT(alter("\"shares\":[", FAIR_DIGITS + 2, "null"), "committed, and then left out");
}
END_TEST

START_TEST(it_swaps_its_secret)
{
    roll_until("\"rolled\"");
    ASSERT_CAUGHT(alter("\"secret\":", FAIR_DIGITS + 2, HEX), "not the one that it committed to");
}
END_TEST

START_TEST(it_turns_a_die)
{
    roll_until("\"rolled\"");
    char face = strstr(craps_host.events.bytes + heard, "\"dice\":[")[strlen("\"dice\":[")];
    ASSERT_CAUGHT(alter("\"dice\":[", 1, face == '1' ? "2" : "1"), "dice do not follow");
}
END_TEST

START_TEST(it_scripts_the_dice)
{
    roll_until("\"rolled\"");
    ASSERT_CAUGHT(alter("{", 0, "'scripted':true,"), "scripted");
}
END_TEST

START_TEST(it_short_pays)
{
    roll_until("\"paid\"");
    ASSERT_CAUGHT(alter("\"cash\":", 1, "3"), "not paid by the rules");
    ASSERT_CAUGHT(forge("'type':'prompt','ask':'bet','roll':2,'shooter':1,'commit':" HEX),
                  "not paid by the rules");
}
END_TEST

START_TEST(it_leaves_my_commitment_out)
{
    close_bets();
    send_requests(_i == 0 ? ONLY_ACKNOWLEDGED : LOST);
    craps_host_run_out(CRAPS_CLOCK_COMMITS);
    enum craps_verdict verdict = alter("", 0, "");
    if (_i == 0) {
        ASSERT_CAUGHT(verdict, "accepted your commitment");
    } else {
        ASSERT_DOUBT("came late");
        ck_assert_int_eq(send_requests(LOST), 0);
        hear_until(NULL, true);
        ck_assert_int_eq(rolls_without_share, 1);
    }
}
END_TEST

START_TEST(it_does_not_ask_for_my_share)
{
    craps_host_set_presence(ME, PRESENCE_HERE);
    close_bets();
    ASSERT_DOUBT("not asked");
}
END_TEST

START_TEST(it_voids_a_roll_and_blames_me)
{
    list_commitments(false);
    send_requests(_i == 0 ? ONLY_ACKNOWLEDGED : LOST);
    craps_host_run_out(CRAPS_CLOCK_SHARES);
    enum craps_verdict verdict = alter("", 0, "");
    if (_i == 0) {
        ASSERT_CAUGHT(verdict, "accepted your share");
    } else {
        ASSERT_DOUBT("never came");
        ck_assert_int_eq(witness.audit.no_rolls, 1);
    }
}
END_TEST

START_TEST(it_rewinds_to_a_roll_that_was_made)
{
    roll_until(NULL);
    ASSERT_CAUGHT(forge("'type':'prompt','ask':'bet','roll':1,'shooter':1,'commit':" HEX),
                  "where roll 2 belongs");
}
END_TEST

/* Knowing the share, it would choose another secret. */
START_TEST(it_rewinds_while_the_player_is_gone)
{
    list_commitments(true);
    send_requests(LOST);
    kill_and_return();
    hear_until("\"ask\":\"bet\"", false);
    ck_assert_int_eq(alter("\"commit\":", FAIR_DIGITS + 2, HEX), CRAPS_EVENT_SEEN);
    hear_until("\"reveal\"", false);
    ck_assert(craps_witness_is_owed_events(&witness));
    ck_assert_int_eq(send_requests(LOST), 0);
    ASSERT_CAUGHT(alter("", 0, ""), "not as you saw it");
}
END_TEST

START_TEST(a_player_who_is_killed_still_reveals)
{
    list_commitments(false);
    kill_and_return();
    hear_until(NULL, false);
    ck_assert_int_eq(send_requests(TAKEN), 1);
    hear_until(NULL, true);
    ck_assert_int_eq(witness.audit.rolls_verified, 1);
}
END_TEST

START_TEST(it_changes_the_last_event_over_a_new_connection)
{
    size_t last = heard;
    bet_on_field(700, TAKEN);
    craps_witness_reconnect(&witness);
    heard = last;
    ASSERT_CAUGHT(alter("\"cents\":", 1, "8"), "not as you saw it");
}
END_TEST

START_TEST(it_alters_a_snapshot)
{
    for (int i = 0; i < 250; i++) {
        craps_host_leave(craps_host_seat(PRESENCE_HERE));
    }
    hear_until("\"snapshot\"", true);
    ASSERT_CAUGHT(alter("\"cash\":", 1, "3"), "snapshot does not follow");
}
END_TEST

START_TEST(a_skip_to_a_snapshot_is_allowed_only_on_returning_and_is_told)
{
    for (int i = 0; i < 250; i++) {
        craps_host_leave(craps_host_seat(PRESENCE_HERE));
    }
    const char *events = craps_host.events.bytes;
    size_t snapshot = (size_t)(strstr(events + heard, "{\"type\":\"snapshot\"") - events);
    heard = snapshot;
    ASSERT_CAUGHT(alter("", 0, ""), "belongs");
    craps_witness_reconnect(&witness);
    heard = snapshot;
    ck_assert_int_eq(alter("", 0, ""), CRAPS_EVENT_NEW);
    ASSERT_DOUBT("away for too long");
    hear_until(NULL, false);
    roll_until(NULL);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("cheats");
    tcase_add_checked_fixture(tests, sit_down, craps_host_close);
    tcase_add_test(tests, an_honest_server_is_neither_accused_nor_doubted);
    tcase_add_test(tests, it_asks_for_a_share_before_bets_close);
    tcase_add_test(tests, it_changes_a_bet_after_bets_close);
    tcase_add_test(tests, it_makes_a_bet_in_my_name);
    tcase_add_test(tests, it_lets_another_bet_for_nothing);
    tcase_add_test(tests, it_loses_a_bet_that_it_accepted);
    tcase_add_test(tests, it_adds_a_commitment_late);
    tcase_add_test(tests, it_drops_a_committed_share);
    tcase_add_test(tests, it_swaps_its_secret);
    tcase_add_test(tests, it_turns_a_die);
    tcase_add_test(tests, it_scripts_the_dice);
    tcase_add_test(tests, it_short_pays);
    tcase_add_loop_test(tests, it_leaves_my_commitment_out, 0, 2);
    tcase_add_test(tests, it_does_not_ask_for_my_share);
    tcase_add_loop_test(tests, it_voids_a_roll_and_blames_me, 0, 2);
    tcase_add_test(tests, it_rewinds_to_a_roll_that_was_made);
    tcase_add_test(tests, it_rewinds_while_the_player_is_gone);
    tcase_add_test(tests, a_player_who_is_killed_still_reveals);
    tcase_add_test(tests, it_changes_the_last_event_over_a_new_connection);
    tcase_add_test(tests, it_alters_a_snapshot);
    tcase_add_test(tests, a_skip_to_a_snapshot_is_allowed_only_on_returning_and_is_told);
    Suite *suite = suite_create("craps cheats");
    suite_add_tcase(suite, tests);
    return suite;
}
