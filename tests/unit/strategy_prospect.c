#include "common/lab/language/compiler.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"
#include "common/lab/play/prospect.h"
#include "common/lab/play/turn.h"
#include "tests/unit/strategy_samples.h"
#include "tests/unit/suite.h"

#include <stdlib.h>

enum { SAMPLES = 1500, ROLLS_BEFORE = 60, ROLLS_AFTER = 150 };

/* Plays on as if nothing had been proved. */
static void check_proof(const struct sample *sample, struct evening evening, bool of_any_act,
                        struct craps_generator *dice)
{
    for (int i = 0; i < ROLLS_AFTER && evening.ending == ENDING_NONE; i++) {
        evening.turn = (struct turn_review){0};
        turn_roll(&evening, evening_draw(dice));
        turn_run(&evening);
        bool acted = evening.turn.short_of_cash || evening.ending != ENDING_NONE;
        if (slots_any(evening.state.felt.up) || (of_any_act && acted)) {
            ck_abort_msg("the proof was wrong for\n%s", sample->text);
        }
    }
}

START_TEST(what_is_proved_never_to_happen_does_not)
{
    int proofs[2] = {0};
    for (uint64_t seed = 0; seed < SAMPLES; seed++) {
        struct sample sample = sample_strategy(seed);
        struct craps_generator dice = craps_generator_open(seed, 1);
        struct activity *activities = activities_new(sample.program);
        struct evening evening;
        sample.terms.bankroll = 400 + 300 * (int64_t)(seed % 8);
        evening_begin(&evening, sample.program, sample.terms, activities);
        for (int i = 0; i < ROLLS_BEFORE && evening.ending == ENDING_NONE; i++) {
            turn_run(&evening);
            if (evening.ending == ENDING_NONE && !slots_any(evening.state.felt.up) &&
                !prospect_may_bet(&evening)) {
                bool is_idle = !prospect_may_act(&evening);
                check_proof(&sample, evening, is_idle, &dice);
                proofs[is_idle]++;
                break;
            }
            turn_roll(&evening, evening_draw(&dice));
        }
        free(activities);
        program_free(sample.program);
    }
    ck_assert_int_gt(proofs[false], SAMPLES / 10);
    ck_assert_int_gt(proofs[true], SAMPLES / 100);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("prospect");
    tcase_add_test(tests, what_is_proved_never_to_happen_does_not);
    Suite *suite = suite_create("strategy prospect");
    suite_add_tcase(suite, tests);
    return suite;
}
