#include "common/lab/answer/fan.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_EVENINGS = 1000, MOST_STEPS = 40, FAN_WORK = TRIAL_MAX_WORK };

static int compare_values(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t percentile_of(const int64_t *sorted, size_t count, int percent)
{
    return sorted[(count * (size_t)percent + 99) / 100 - 1];
}

struct fan {
    struct activity *activities;
    size_t evenings;
    int64_t span; /* the rolls that 95% of evenings end within */
    int64_t steps;
    int64_t lengths[MOST_EVENINGS];
    int64_t wealths[MOST_STEPS + 1][MOST_EVENINGS];
};

static void measure(struct fan *fan, const struct strategy_case *one, uint64_t seed)
{
    struct evening_terms terms = one->terms;
    int64_t rolls_left = FAN_WORK / one->program->work;
    if (terms_rolls(&terms) > rolls_left) { /* only an exact answer can be so long */
        terms.unit = HAPPENED_ROLL;
        terms.length = rolls_left;
    }
    for (; fan->evenings < MOST_EVENINGS && rolls_left > 0; fan->evenings++) {
        struct evening evening;
        evening_begin(&evening, one->program, terms, fan->activities);
        evening_play(&evening, craps_generator_open(seed, fan->evenings));
        fan->lengths[fan->evenings] = evening.rolls;
        rolls_left -= evening.rolls;
    }
    qsort(fan->lengths, fan->evenings, sizeof *fan->lengths, compare_values);
    fan->span = percentile_of(fan->lengths, fan->evenings, 95);
    fan->steps = fan->span < 1 ? 1 : fan->span < MOST_STEPS ? fan->span : MOST_STEPS;
}

static int64_t rolls_at(const struct fan *fan, int64_t step)
{
    return fan->span <= MOST_STEPS ? (step < fan->span ? step : fan->span)
                                   : fan->span * step / MOST_STEPS;
}

/* An evening that has ended stands at its final wealth, with its bets played out. */
static void follow(struct fan *fan, const struct strategy_case *one, uint64_t seed, size_t number)
{
    struct craps_generator dice = craps_generator_open(seed, number);
    struct evening evening;
    evening_begin(&evening, one->program, one->terms, fan->activities);
    bool goes_on = evening_prepare(&evening);
    for (int64_t step = 0; step <= fan->steps; step++) {
        while (goes_on && (evening.rolls < rolls_at(fan, step) || evening.ending != ENDING_NONE)) {
            evening_roll(&evening, evening_draw(&dice));
            goes_on = evening_prepare(&evening);
        }
        fan->wealths[step][number] = evening_wealth(&evening);
    }
}

void fan_write(struct buffer *out, const struct strategy_case *one, uint64_t seed)
{
    static const int percents[] = {5, 25, 50, 75, 95};
    struct fan *fan = memory_zeroed(1, sizeof *fan);
    fan->activities = activities_new(one->program);
    measure(fan, one, seed);
    for (size_t number = 0; number < fan->evenings; number++) {
        follow(fan, one, seed, number);
    }
    for (int64_t step = 0; step <= fan->steps; step++) {
        qsort(fan->wealths[step], fan->evenings, sizeof(int64_t), compare_values);
    }
    json_begin_object(out, "fan");
    json_write_integer(out, "evenings", (int64_t)fan->evenings);
    json_begin_array(out, "rolls");
    for (int64_t step = 0; step <= fan->steps; step++) {
        json_write_integer(out, NULL, rolls_at(fan, step));
    }
    json_end_array(out);
    json_begin_object(out, "percentiles");
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        char name[12];
        snprintf(name, sizeof name, "%d", percents[i]);
        json_begin_array(out, name);
        for (int64_t step = 0; step <= fan->steps; step++) {
            json_write_integer(out, NULL,
                               percentile_of(fan->wealths[step], fan->evenings, percents[i]));
        }
        json_end_array(out);
    }
    json_end_object(out);
    json_end_object(out);
    free(fan->activities);
    free(fan);
}
