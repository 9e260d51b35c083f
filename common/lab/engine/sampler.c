#include "common/lab/engine/sampler.h"

#include "common/lab/play/interpreter.h"

#include <stdlib.h>

enum {
    /* The machines may at first lose this part of the interpreter's time, within these bounds. */
    STAKED_PART = 8,
    LEAST_STAKE = 100 * MACHINE_LEARNING_EFFORT,
    MOST_STAKE = 200000000,
    WALKING_EFFORT = 3, /* of a roll on one machine */
};

/* What a roll takes the interpreter. A program's work is its worst case. */
static int64_t roll_effort(const struct program *program)
{
    return 12 + program->work / 10;
}

struct sampler sampler_of(const struct program *program, struct evening_terms terms, uint64_t seed,
                          uint64_t rolls, struct allowance *allowance)
{
    struct sampler sampler = {program, terms, seed, allowance, .kernel = lane_kernel_best()};
    int64_t stake =
        (int64_t)(rolls < MOST_STAKE ? rolls : MOST_STAKE) * roll_effort(program) / STAKED_PART;
    sampler.gain = stake < LEAST_STAKE ? 0 : stake < MOST_STAKE ? stake : MOST_STAKE;
    sampler.parts = split_terms(program, terms, sampler.part_terms);
    return sampler;
}

static bool has_machines(struct sampler *sampler)
{
    bool has = sampler->gain > 0 && (sampler->parts == 1 || sampler->all_lines_acted);
    for (int i = 0; has && i < sampler->parts; i++) {
        if (!sampler->machines[i]) {
            sampler->machines[i] =
                machine_new(sampler->program, sampler->part_terms[i], sampler->allowance);
        }
        has = sampler->machines[i] != NULL;
    }
    return has;
}

static void walk(struct sampler *sampler, struct trial *trials, size_t count,
                 struct finding *findings)
{
    int64_t cash = sampler->terms.bankroll + sampler->terms.credit;
    lanes_play((struct lanes_order){sampler->machines, sampler->parts, sampler->kernel,
                                    sampler->seed, cash, sampler->gain, findings},
               trials, count);
    if (sampler->parts == 1) {
        /* This adds no complaint, and of a line's acting only whether it ever did is told. */
        findings_add_evening(sampler->program, findings, sampler->machines[0]->activities);
    }
    for (int i = 0; i < sampler->parts; i++) {
        sampler->gain -= sampler->machines[i]->effort;
        sampler->machines[i]->effort = 0;
    }
}

static bool have_all_acted(const struct program *program, const struct finding *findings)
{
    bool all = true;
    for (int i = 0; i < program->statement_count; i++) {
        enum statement_action action = program->statements[i].action;
        bool calls = action == ACTION_CALL_WORKING || action == ACTION_CALL_OFF;
        all &= action == ACTION_RULE ||
               (calls ? findings[i].seen.reached : findings[i].evenings[NOTE_ACTED] > 0);
    }
    return all;
}

static void interpret(const struct sampler *sampler, struct trial *trial,
                      struct activity *activities)
{
    struct evening evening;
    evening_begin(&evening, sampler->program, sampler->terms, activities);
    evening_play(&evening, craps_generator_open(sampler->seed, trial->number));
    *trial = (struct trial){
        .number = trial->number,
        .result = evening_wealth(&evening) - sampler->terms.bankroll,
        .lowest = evening.lowest_cash - sampler->terms.bankroll,
        .wagered = evening.purse.wagered,
        .rolls = evening.rolls,
        .ending = evening.ending,
        .ran_short = evening.ran_short,
    };
}

void sampler_play(struct sampler *sampler, struct trial *trials, size_t count,
                  struct finding *findings)
{
    bool walks = has_machines(sampler);
    if (walks) {
        walk(sampler, trials, count, findings);
    }
    struct activity *activities = NULL;
    for (struct trial *trial = trials; trial < trials + count; trial++) {
        if (trial->ending == ENDING_NONE) {
            activities = activities ? activities : activities_new(sampler->program);
            interpret(sampler, trial, activities);
            findings_add_evening(sampler->program, findings, activities);
        } else {
            sampler->walked++;
            sampler->gain += trial->rolls * roll_effort(sampler->program);
        }
        sampler->gain -= walks ? trial->rolls * sampler->parts * WALKING_EFFORT : 0;
    }
    free(activities);
    sampler->all_lines_acted |= sampler->parts > 1 && have_all_acted(sampler->program, findings);
    sampler->gain = sampler->gain < MOST_STAKE ? sampler->gain : MOST_STAKE;
    if (sampler->gain <= 0) {
        sampler_free(sampler);
    }
}

void sampler_free(struct sampler *sampler)
{
    for (int i = 0; i < sampler->parts; i++) {
        machine_free(sampler->machines[i]);
        sampler->machines[i] = NULL;
    }
}
