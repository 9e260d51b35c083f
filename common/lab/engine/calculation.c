#include "common/lab/engine/calculation.h"

#include "common/base/count.h"
#include "common/base/memory.h"
#include "common/lab/engine/chain.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MEMORY_MIB = 160 };

/* In the chain's units, of about ten nanoseconds. */
static const uint64_t turn_work = 500000;
static const double work_before_judging = 1.5e8;
static const double work_in_a_second = 1e8;
static const double most_seconds = 100;

/* Evenings that are still going on are cut off once their chance is below this. */
static const double cut_off = 1e-12;

struct calculation {
    struct allowance allowance;
    struct chain chain;
    bool has_begun;
    uint32_t cursor;    /* the next block of this sweep */
    double moved;       /* in this sweep */
    int64_t units;      /* rolls or shooters done */
    uint64_t unit_work; /* done before this unit */
    double going_on;    /* the chance that the evening has not ended */
    double units_left;  /* at the latest rate of ending */
    double work_left;
    double most_work;
    int percents_ended;
};

struct calculation *calculation_new(const struct program *program, struct evening_terms terms,
                                    struct allowance *allowance)
{
    struct calculation *calculation = memory_zeroed(1, sizeof *calculation);
    calculation->allowance.whole = allowance;
    calculation->allowance.limit = (size_t)MEMORY_MIB * 1024 * 1024;
    calculation->chain.program = program;
    calculation->chain.terms = terms;
    calculation->chain.allowance = &calculation->allowance;
    calculation->going_on = 1;
    calculation->units_left = (double)terms.length;
    calculation_limit(calculation, most_seconds);
    return calculation;
}

void calculation_limit(struct calculation *calculation, double seconds)
{
    calculation->most_work = seconds * work_in_a_second;
}

/* Notes how many evenings go on after the rolls so far. */
static void note_length(struct calculation *calculation, double going_on, struct solution *solution)
{
    solution->mean_rolls += going_on;
    while (calculation->percents_ended < 99 &&
           going_on <= 1 - (calculation->percents_ended + 1) / 100.0 + cut_off) {
        solution->rolls_at_percent[++calculation->percents_ended] = calculation->units;
    }
}

/* Begins the next roll or shooter, or else the last sweeps, which also play the bets out. */
static void next_unit(struct calculation *calculation, struct solution *solution)
{
    struct chain *chain = &calculation->chain;
    double going_on = chain_shift(chain);
    double units_left = (double)(chain->terms.length - ++calculation->units);
    if (going_on < calculation->going_on) {
        units_left =
            fmin(units_left, log(going_on / cut_off) / log(calculation->going_on / going_on));
    }
    note_length(calculation, going_on, solution);
    calculation->going_on = going_on;
    calculation->units_left = going_on > cut_off ? units_left : 0;
    calculation->work_left =
        calculation->units_left * (double)(chain->work - calculation->unit_work);
    calculation->unit_work = chain->work;
    if (going_on <= cut_off) {
        chain_drop_unended(chain);
    }
    if (going_on <= cut_off || calculation->units == chain->terms.length - 1) {
        chain_close(chain);
    }
}

/* Rolls take a sweep each. Shooters and playing out take sweeps until nothing is left to move. */
static enum simulation_outcome sweep(struct calculation *calculation, uint64_t until,
                                     struct solution *solution)
{
    struct chain *chain = &calculation->chain;
    for (; calculation->cursor < chain->places.count; calculation->cursor++) {
        const struct block_mark *mark = chain_mark(chain, calculation->cursor);
        if (!mark->has_now || mark->is_over || (mark->ending != ENDING_NONE && !chain->closing)) {
            continue;
        }
        if (chain->work >= until) {
            return SIMULATION_GOES_ON;
        }
        if (!chain_roll(chain, calculation->cursor, &calculation->moved)) {
            return SIMULATION_REFUSED;
        }
    }
    bool again = calculation->moved > 0 && (chain->closing || chain->terms.unit != HAPPENED_ROLL);
    chain->work += 1 + chain->places.count / 8;
    calculation->cursor = 0;
    calculation->moved = 0;
    if (!again && chain->closing) {
        return SIMULATION_DONE;
    }
    if (!again) {
        next_unit(calculation, solution);
    }
    return SIMULATION_GOES_ON;
}

static int compare_ends(const void *a, const void *b)
{
    const struct wealth_chance *left = a;
    const struct wealth_chance *right = b;
    int by_wealth = (left->wealth > right->wealth) - (left->wealth < right->wealth);
    return by_wealth != 0 ? by_wealth
                          : (left->chance > right->chance) - (left->chance < right->chance);
}

static void sort_ends(struct solution *solution)
{
    struct wealth_chance *ends = solution->ends.items;
    size_t count = solution->end_count;
    qsort(ends, count, sizeof *ends, compare_ends);
    solution->end_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && ends[solution->end_count - 1].wealth == ends[i].wealth) {
            ends[solution->end_count - 1].chance += ends[i].chance;
        } else {
            ends[solution->end_count++] = ends[i];
        }
    }
}

static bool gather(struct calculation *calculation, struct solution *solution)
{
    struct chain *chain = &calculation->chain;
    for (uint32_t index = 0; index < chain->places.count; index++) {
        const struct chance_block *block = chain_block(chain, index);
        for (int cell = 0; chain_mark(chain, index)->is_over && cell < BLOCK_CELLS; cell++) {
            struct wealth_chance end = {block->cash + cell * chain->stride, block->now[cell]};
            if (end.chance < CHAIN_NEGLIGIBLE) {
                chain->dropped += end.chance;
                continue;
            }
            if (!growing_reserve(&solution->ends, (solution->end_count + 1) * sizeof end,
                                 calculation->allowance.whole)) {
                return false;
            }
            ((struct wealth_chance *)solution->ends.items)[solution->end_count++] = end;
            solution->endings[chain_mark(chain, index)->ending] += end.chance;
        }
    }
    calculation->units = chain->terms.length;
    note_length(calculation, 0, solution);
    chain_free(chain);
    sort_ends(solution);
    solution->unresolved = chain->dropped;
    solution->wagered = chain->wagered;
    solution->findings = findings_new(chain->program);
    findings_add_evening(chain->program, solution->findings, chain->activities);
    return true;
}

/* What makes a strategy too large to work out. */

enum { MOST_SAMPLED = 4000 };

/* The first parts are the counters, and the last is all of those together. */
enum {
    PART_BETS = PROGRAM_MAX_COUNTERS,
    PART_STAKE,
    PART_MARKERS,
    PART_LISTS,
    PART_NAMES,
    PART_COUNT
};

static void add_value(struct state_set *values, const void *value, size_t size)
{
    uint32_t words[1 + sizeof(struct value_list) / sizeof(uint32_t)];
    words[0] = 0; /* for an empty list */
    memcpy(words + 1, value, size);
    state_set_add(values, words, 1 + size / sizeof *words);
}

static void add_parts(struct state_set *parts, const struct evening *evening)
{
    const struct felt *felt = &evening->state.felt;
    for (int i = 0; i < evening->program->counter_count; i++) {
        add_value(&parts[i], &evening->state.counters[i], sizeof(int64_t));
    }
    for (int i = 0; i < evening->program->list_count; i++) {
        add_value(&parts[PART_LISTS], evening->lists[i].items,
                  evening->lists[i].length * sizeof(int64_t));
    }
    add_value(&parts[PART_NAMES], evening->state.counters,
              (size_t)evening->program->counter_count * sizeof(int64_t));
    add_value(&parts[PART_BETS], &felt->up, sizeof felt->up);
    add_value(&parts[PART_MARKERS], &felt->markers, sizeof felt->markers);
    for (struct slots up = felt->up; slots_any(up);) {
        add_value(&parts[PART_STAKE], &felt->stakes[slots_take(&up)], sizeof(struct stake));
    }
}

/* The first line that sets a counter, or 0. */
static int line_of(const struct program *program, int counter)
{
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        if (statement->action == ACTION_SET && statement->counter == counter) {
            return statement->line;
        }
    }
    return 0;
}

/* Returns the part with the most values, and how many of them a sample of the states has. */
static int widest_part(struct chain *chain, uint32_t *values)
{
    struct state_set parts[PART_COUNT] = {0};
    for (uint32_t i = 0; i < chain->states.count; i += 1 + chain->states.count / MOST_SAMPLED) {
        state_unpack(&chain->stepper.evening, state_set_at(&chain->states, i), 0);
        add_parts(parts, &chain->stepper.evening);
    }
    /* The counters are blamed together only if no one of them accounts for their values. */
    for (int part = 0; part < PROGRAM_MAX_COUNTERS; part++) {
        if (parts[PART_NAMES].count < 4 * parts[part].count) {
            state_set_free(&parts[PART_NAMES]);
            parts[PART_NAMES].count = 0;
        }
    }
    int widest = 0;
    *values = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        widest = parts[part].count > *values ? part : widest;
        *values = parts[part].count > *values ? parts[part].count : *values;
        state_set_free(&parts[part]);
    }
    return widest;
}

struct variety {
    char text[200];
};

/* A clause about the part of the chain's states that has taken the most values so far. */
static struct variety variety_of(struct chain *chain)
{
    uint32_t values;
    int part = widest_part(chain, &values);
    uint32_t states = chain->states.count > 0 ? chain->states.count : 1;
    static const char *const causes[PART_COUNT] = {
        [PART_BETS] = "the set of bets that are up",
        [PART_STAKE] = "the amount on its bets",
        [PART_MARKERS] = "the progress of its side bets",
        [PART_NAMES] = "the combination of the names and counts that it keeps",
        [PART_LISTS] = "a list that it keeps",
    };
    int line = line_of(chain->program, part);
    char named[48];
    snprintf(named, sizeof named, "the value set on line %d", line);
    const char *cause = chain->places.count / states > values ? "its cash"
                        : causes[part]                        ? causes[part]
                        : line > 0                            ? named
                                                              : "a count that it keeps";
    struct variety variety;
    snprintf(variety.text, sizeof variety.text,
             "%s takes many values, so it has %s states or more, each with a range of cash", cause,
             count_format(states).text);
    return variety;
}

static enum simulation_outcome refuse_size(struct calculation *calculation, const char *limit,
                                           struct refusal *why)
{
    const struct evening_terms *terms = &calculation->chain.terms;
    refusal_set(why, REFUSAL_TOO_LARGE,
                "is too large for an exact answer: %s, and would take %s. Sample it instead, "
                "without --exact, or ask about %s",
                variety_of(&calculation->chain).text, limit,
                terms->is_open_ended           ? "a nearer goal or a limited number of rolls"
                : terms->unit == HAPPENED_ROLL ? "fewer rolls"
                                               : "fewer shooters");
    return SIMULATION_REFUSED;
}

enum simulation_outcome calculation_advance(struct calculation *calculation,
                                            struct solution *solution, double *progress,
                                            struct refusal *why)
{
    struct chain *chain = &calculation->chain;
    uint64_t until = chain->work + turn_work;
    enum simulation_outcome outcome = SIMULATION_GOES_ON;
    if (!calculation->has_begun && !chain_begin(chain)) {
        outcome = SIMULATION_REFUSED;
    } else if (!calculation->has_begun) {
        note_length(calculation, chain_mark(chain, 0)->ending == ENDING_NONE, solution);
    }
    calculation->has_begun = true;
    while (outcome == SIMULATION_GOES_ON && chain->work < until) {
        outcome = sweep(calculation, until, solution);
    }
    *progress = (double)calculation->units /
                ((double)calculation->units + fmax(calculation->units_left, 1));
    if (outcome == SIMULATION_DONE && gather(calculation, solution)) {
        return SIMULATION_DONE;
    }
    if (outcome == SIMULATION_GOES_ON) {
        bool too_long =
            (double)chain->work > fmin(work_before_judging, calculation->most_work / 4) &&
            (double)chain->work + calculation->work_left > calculation->most_work;
        return too_long ? refuse_size(calculation, "minutes or more", why) : outcome;
    }
    if (calculation->allowance.met_limit) {
        return refuse_size(calculation, "too much memory", why);
    }
    refusal_set(why, REFUSAL_BUSY,
                "needs more of the server's memory for simulations than is free: try again later");
    return SIMULATION_REFUSED;
}

void calculation_free(struct calculation *calculation)
{
    if (calculation) {
        chain_free(&calculation->chain);
        free(calculation);
    }
}

void solution_free(struct solution *solution, struct allowance *allowance)
{
    growing_free(&solution->ends, allowance);
    free(solution->findings);
    *solution = (struct solution){0};
}
