/* The state machine, and the engines on it, are held to the interpreter on random strategies. */
#include "common/base/memory.h"
#include "common/lab/engine/calculation.h"
#include "common/lab/engine/sampler.h"
#include "common/lab/language/compiler.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"
#include "tests/unit/strategy_samples.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 250 };

static bool same_state(const struct packed_state *a, const struct packed_state *b)
{
    return a->length == b->length && memcmp(a->words, b->words, a->length * sizeof *a->words) == 0;
}

/* Takes the step by the roll's class, and at both ends of its leeway, in a stepper of its own. */
static void check_leeway(const struct sample *sample, struct stepper *other,
                         const struct packed_state *from, const struct packed_state *to,
                         struct step step, int64_t cash, int roll, bool closing)
{
    const struct distinctions *distinctions = &sample->program->distinctions;
    int alike = distinctions->classes[distinctions->class_of[roll]].roll;
    int64_t ends[] = {step.leeway.down < cash ? cash - step.leeway.down : 0, cash + step.leeway.up};
    for (int i = 0; i < 2; i++) {
        struct step again = step_take(other, from->words, ends[i], alike, closing);
        if (again.change != step.change || again.lowest != step.lowest ||
            again.wagered != step.wagered || again.ran_short != step.ran_short ||
            !same_state(&other->next, to)) {
            ck_abort_msg("a step differs within its leeway:\n%s", sample->text);
        }
    }
}

static void check_evening(const struct sample *sample, struct craps_generator dice)
{
    struct activity *activities = activities_new(sample->program);
    struct evening evening;
    evening_begin(&evening, sample->program, sample->terms, activities);
    evening_play(&evening, dice);

    struct stepper stepper;
    struct stepper other;
    step_first(&other, sample->program, sample->terms, activities);
    struct step step = step_first(&stepper, sample->program, sample->terms, activities);
    struct purse purse = {sample->terms.bankroll + step.change, 0};
    for (int64_t left = sample->terms.length; !step.is_over; left -= step.counts) {
        struct packed_state from = stepper.next;
        int roll = evening_draw(&dice);
        step = step_take(&stepper, from.words, purse.cash, roll, left == 1);
        check_leeway(sample, &other, &from, &stepper.next, step, purse.cash, roll, left == 1);
        purse = (struct purse){purse.cash + step.change, purse.wagered + step.wagered};
    }
    ck_assert_msg(purse.cash == evening.purse.cash && purse.wagered == evening.purse.wagered &&
                      step.ending == evening.ending,
                  "the steps end otherwise than the evening:\n%s", sample->text);
    free(activities);
}

START_TEST(steps_play_as_the_interpreter_does)
{
    for (uint64_t seed = 0; seed < SAMPLES; seed++) {
        struct sample sample = sample_strategy(seed);
        for (uint64_t trial = 0; trial < 8; trial++) {
            check_evening(&sample, craps_generator_open(seed, trial));
        }
        program_free(sample.program);
    }
}
END_TEST

enum { TRIALS = 50 };

struct sampled {
    struct trial trials[TRIALS];
    struct buffer warnings;
    uint64_t walked;
};

static struct sampled sample_trials(const struct sample *sample, uint64_t rolls, size_t bytes,
                                    const struct lane_kernel *kernel)
{
    struct sampled sampled = {0};
    struct allowance allowance = {.limit = bytes};
    struct sampler sampler = sampler_of(sample->program, sample->terms, 7, rolls, &allowance);
    struct finding *findings = findings_new(sample->program);
    sampler.kernel = kernel;
    for (uint64_t i = 0; i < TRIALS; i++) {
        sampled.trials[i].number = 3 * i;
    }
    sampler_play(&sampler, sampled.trials, 3, findings);
    sampler_play(&sampler, sampled.trials + 3, TRIALS - 3, findings);
    sampled.walked = sampler.walked;
    sampler_free(&sampler);
    ck_assert_uint_eq(allowance.taken, 0);
    findings_write(&sampled.warnings, sample->program, findings);
    free(findings);
    return sampled;
}

static void check_alike(const struct sample *sample, const struct sampled *plain,
                        struct sampled *walked)
{
    for (int i = 0; i < TRIALS; i++) {
        const struct trial *a = &plain->trials[i];
        const struct trial *b = &walked->trials[i];
        if (a->result != b->result || a->lowest != b->lowest || a->wagered != b->wagered ||
            a->rolls != b->rolls || a->ending != b->ending || a->ran_short != b->ran_short) {
            ck_abort_msg("trial %d differs:\n%s", i, sample->text);
        }
    }
    ck_assert_str_eq(walked->warnings.bytes, plain->warnings.bytes);
    buffer_free(&walked->warnings);
}

/* With room to spare, with a machine that fills up, and with one that is given up half-way. */
START_TEST(lanes_play_as_the_interpreter_does)
{
    uint64_t trials_walked = 0;
    for (uint64_t seed = 0; seed < SAMPLES; seed++) {
        const struct lane_kernel *kernel =
            seed % 3 == 0 ? &lane_kernel_portable : lane_kernel_best();
        struct sample sample = sample_strategy(seed);
        sample.terms.credit = seed % 5 == 0 && !sample.terms.is_open_ended ? CREDIT_UNLIMITED : 0;
        struct sampled plain = sample_trials(&sample, 0, 0, NULL);
        struct sampled walked = sample_trials(&sample, UINT64_MAX, SIZE_MAX, kernel);
        trials_walked += walked.walked;
        check_alike(&sample, &plain, &walked);
        walked = seed % 2 == 0
                     ? sample_trials(&sample, UINT64_MAX, sizeof(struct machine) + 20000, kernel)
                     : sample_trials(&sample, 20000, SIZE_MAX, kernel);
        check_alike(&sample, &plain, &walked);
        buffer_free(&plain.warnings);
        program_free(sample.program);
    }
    ck_assert_uint_gt(trials_walked, SAMPLES * TRIALS * 3 / 4);
}
END_TEST

START_TEST(side_bets_apart_play_as_the_interpreter_does)
{
    uint64_t trials_split = 0;
    for (uint64_t seed = 0; seed < 4 * SAMPLES; seed++) {
        struct sample sample =
            sample_strategy_with(seed, seed % 2 ? "fire 1\nall 2\n" : "small 1\n");
        sample.terms.goal = 0;
        sample.terms.is_open_ended = false;
        if (sampler_of(sample.program, sample.terms, 0, 0, NULL).parts > 1) {
            struct sampled plain = sample_trials(&sample, 0, 0, NULL);
            struct sampled split = sample_trials(&sample, UINT64_MAX, SIZE_MAX, lane_kernel_best());
            trials_split += split.walked;
            check_alike(&sample, &plain, &split);
            buffer_free(&plain.warnings);
        }
        program_free(sample.program);
    }
    ck_assert_uint_gt(trials_split, 20 * TRIALS);
}
END_TEST

/* A generator of zeros begins with draws that are too uneven to use. */
START_TEST(lanes_throw_away_the_same_draws)
{
    struct lane_generators generators;
    struct craps_generator alone[LANES];
    static struct lane_stretch stretch;
    uint8_t class_of[ROLL_COUNT];
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        class_of[roll] = (uint8_t)roll;
    }
    for (int lane = 0; lane < LANES; lane++) {
        alone[lane] =
            lane == 7 * _i ? (struct craps_generator){0} : craps_generator_open(5, (uint64_t)lane);
        lane_set_generator(&generators, lane, alone[lane]);
    }
    int wrong = 0;
    for (int block = 0; block < 2; block++) {
        lane_kernel_best()->draw(&generators, class_of, &stretch);
        for (int i = 0; i < LANES * STRETCH_ROLLS; i++) {
            wrong += (int)stretch.classes[i / LANES][i % LANES] != evening_draw(&alone[i % LANES]);
        }
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_uint_gt(alone[7 * _i].counter, 2 * STRETCH_ROLLS);
}
END_TEST

static struct solution solve(const struct sample *sample)
{
    struct calculation *calculation = calculation_new(sample->program, sample->terms, NULL);
    struct solution solution = {0};
    struct refusal why;
    enum simulation_outcome outcome;
    for (double progress; (outcome = calculation_advance(calculation, &solution, &progress,
                                                         &why)) == SIMULATION_GOES_ON;) {
    }
    ck_assert_msg(outcome == SIMULATION_DONE, "%s\n%s", why.message, sample->text);
    calculation_free(calculation);
    return solution;
}

/* Takes an evening's chance off the solution, over every sequence of rolls that it can have. */
static void enumerate(struct evening evening, double chance, struct solution *solution)
{
    if (evening_prepare(&evening)) {
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            struct evening next = evening;
            evening_roll(&next, roll);
            enumerate(next, chance / ROLL_COUNT, solution);
        }
        return;
    }
    struct wealth_chance *ends = solution->ends.items;
    size_t i = 0;
    while (i < solution->end_count && ends[i].wealth != evening.purse.cash) {
        i++;
    }
    *(i < solution->end_count ? &ends[i].chance : &solution->unresolved) -= chance;
    solution->endings[evening.ending] -= chance;
    solution->wagered -= chance * (double)evening.purse.wagered;
}

/* Of those strategies whose bets need no playing out, which would have no end. */
START_TEST(exact_chances_are_those_of_every_sequence_of_rolls)
{
    int checked = 0;
    for (uint64_t seed = 0; checked < 40; seed++) {
        struct sample sample = sample_strategy(seed);
        bool plays_out = false;
        for (int i = 0; i < sample.program->statement_count; i++) {
            const struct program_statement *statement = &sample.program->statements[i];
            plays_out |= statement->action == ACTION_BET &&
                         slots_meet(statement->bets, sample.program->layout.played_out);
        }
        if (!plays_out) {
            struct activity *activities = activities_new(sample.program);
            struct evening evening;
            sample.terms.unit = HAPPENED_ROLL;
            sample.terms.length = ++checked == 1 ? 1 : checked % 3 == 0 ? 3 : 2;
            struct solution solution = solve(&sample);
            evening_begin(&evening, sample.program, sample.terms, activities);
            enumerate(evening, 1, &solution);
            double apart = fabs(solution.unresolved) + fabs(solution.wagered) / 1e6;
            for (size_t i = 0; i < solution.end_count; i++) {
                apart += fabs(((struct wealth_chance *)solution.ends.items)[i].chance);
            }
            for (int ending = 0; ending < ENDING_COUNT; ending++) {
                apart += fabs(solution.endings[ending]);
            }
            ck_assert_msg(apart < 1e-9, "%g apart:\n%s", apart, sample.text);
            solution_free(&solution, NULL);
            free(activities);
        }
        program_free(sample.program);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("machine");
    tcase_add_test(tests, steps_play_as_the_interpreter_does);
    tcase_add_test(tests, lanes_play_as_the_interpreter_does);
    tcase_add_test(tests, side_bets_apart_play_as_the_interpreter_does);
    tcase_add_loop_test(tests, lanes_throw_away_the_same_draws, 0, 5);
    tcase_add_test(tests, exact_chances_are_those_of_every_sequence_of_rolls);
    Suite *suite = suite_create("strategy machine");
    suite_add_tcase(suite, tests);
    return suite;
}
