/* The witness, on the games that the page's checker is also held to. tests/cases/records/README.md
 * gives their format. */
#include "common/duel/audit/witness.h"
#include "common/duel/wire/events.h"
#include "tests/unit/suite.h"

#include <glob.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reading {
    const char *path;
    int line;
    struct duel_witness witness;
    struct duel_witness before_supposing;
};

#define REQUIRE(reading, holds, detail)                                                            \
    ck_assert_msg(holds, "%s:%d, seen from seat %d: %s", (reading)->path, (reading)->line,         \
                  (reading)->witness.seat + 1, detail)

static glob_t records;
static const char *next_secret;

static void give_next_secret(void *bytes, size_t size)
{
    ck_assert_ptr_nonnull(next_secret);
    ck_assert_int_eq(sodium_hex2bin(bytes, size, next_secret, 2 * size, NULL, NULL, NULL), 0);
}

static bool lists_seat(const cJSON *seats, int seat)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, seats) {
        if (item->valueint == seat + 1) {
            return true;
        }
    }
    return false;
}

static void take_event(struct reading *reading, const cJSON *step)
{
    const cJSON *timing = json_field(step, "timing");
    struct timeout_evidence evidence = {
        .was_away = cJSON_IsTrue(json_field(timing, "wasAway")),
        .away_too_long = cJSON_IsTrue(json_field(timing, "awayTooLong")),
        .answered_late = cJSON_IsTrue(json_field(timing, "answeredLate")),
        .had_time_left = cJSON_IsTrue(json_field(timing, "hadTimeLeft")),
        .acknowledged = cJSON_IsTrue(json_field(timing, "acknowledged")),
    };
    struct duel_event event;
    struct refusal why;
    bool known = duel_event_recognized(step);
    bool taken = (!known || duel_event_read(step, &event, &why)) &&
                 duel_witness_event(&reading->witness, json_field(step, "seq")->valueint,
                                    known ? &event : NULL, evidence, &why);
    const char *charge = cJSON_GetStringValue(json_field(step, "charge"));
    const cJSON *only = json_field(step, "only");
    bool can_tell = !only || lists_seat(only, reading->witness.seat);
    if (charge && can_tell) {
        REQUIRE(reading, !taken, "the cheat passed");
        REQUIRE(reading, strstr(why.message, charge), why.message);
    } else {
        const char *doubt = reading->witness.doubt;
        REQUIRE(reading, taken, why.message);
        REQUIRE(reading,
                doubt ? can_tell && json_field_is(step, "doubt", doubt)
                      : !can_tell || !json_field(step, "doubt"),
                doubt ? doubt : "it has no doubt");
    }
}

static void send_request(struct reading *reading, const cJSON *step)
{
    struct duel_witness *witness = &reading->witness;
    cJSON *recorded = cJSON_GetObjectItemCaseSensitive(step, "sends");
    struct duel_event move;
    struct refusal why;
    if (duel_witness_asked(witness) != ASK_NOTHING) {
        REQUIRE(reading, move_read(recorded, &move, &why), "it is asked for something");
        next_secret = cJSON_GetStringValue(json_field(step, "secret"));
        int64_t decision = move.type == EVENT_ACTED   ? move.action
                           : move.type == EVENT_VOTED ? move.go_on
                                                      : move.cents;
        duel_witness_answer(witness, decision, give_next_secret);
    }
    if (!duel_witness_unconfirmed(witness, &move)) {
        REQUIRE(reading, cJSON_IsNull(recorded), "it sends nothing");
        return;
    }
    struct buffer text = {0};
    move_write(&move, (struct request_id){0}, NULL, &text);
    cJSON *sent = cJSON_Parse(text.bytes);
    REQUIRE(reading, cJSON_Compare(sent, recorded, true), text.bytes);
    cJSON_Delete(sent);
    buffer_free(&text);
}

static void take_step(struct reading *reading, const cJSON *step)
{
    struct duel_witness *witness = &reading->witness;
    const cJSON *player = json_field(step, "player");
    if (json_field(step, "seq")) {
        take_event(reading, step);
    } else if (json_field(step, "suppose")) {
        reading->before_supposing = *witness;
    } else if (json_field_is(step, "server", "scripts its dice")) {
        witness->audit.accepts_scripted_dice = true;
    } else if (json_field_is(step, "all", "reconnect")) {
        duel_witness_expect_repeat(witness);
    } else if (json_field_is(step, "all", "start again")) {
        duel_witness_vouch(witness);
        duel_witness_rewind(witness);
    } else if (!player) {
        REQUIRE(reading, witness->audit.rolls_verified == json_field(step, "verified")->valueint,
                "another count of rolls");
    } else if (player->valueint == witness->seat + 1) {
        if (json_field(step, "leaves")) {
            witness->leaving = true;
        } else {
            send_request(reading, step);
        }
    }
    if (json_field(step, "charge") || json_field(step, "doubt") || json_field(step, "verified")) {
        *witness = reading->before_supposing;
    }
}

START_TEST(each_seat_and_a_watcher_judge_a_record_as_it_says)
{
    for (int seat = NOBODY; seat < SEATS; seat++) {
        struct reading reading = {.path = records.gl_pathv[_i], .witness.seat = seat};
        FILE *file = fopen(reading.path, "re");
        ck_assert_ptr_nonnull(file);
        for (char line[1024]; fgets(line, sizeof line, file);) {
            reading.line++;
            cJSON *step = cJSON_Parse(line);
            REQUIRE(&reading, step, "it is not JSON");
            take_step(&reading, step);
            cJSON_Delete(step);
        }
        fclose(file);
    }
}

Suite *test_suite(void)
{
    const char *source = getenv("DICE_SOURCE");
    struct buffer pattern = {0};
    buffer_printf(&pattern, "%s/tests/cases/records/*.jsonl", source ? source : ".");
    glob(pattern.bytes, GLOB_NOCHECK, NULL, &records); /* so that finding none fails */
    buffer_free(&pattern);

    TCase *tests = tcase_create("records");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, each_seat_and_a_watcher_judge_a_record_as_it_says, 0,
                        (int)records.gl_pathc);
    Suite *suite = suite_create("records");
    suite_add_tcase(suite, tests);
    return suite;
}
