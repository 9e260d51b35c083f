#include "common/lab/engine/solver.h"

#include "common/base/memory.h"
#include "common/lab/engine/variety.h"

#include <math.h>
#include <stdlib.h>

/* In the chain's units, of about ten nanoseconds. */
static const uint64_t turn_work = 500000;
static const uint64_t work_before_judging = 150000000;
static const double most_work = 1e10;

/* Evenings that are still going on are cut off once their chance is below this. */
static const double cut_off = 1e-12;

struct solver {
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
};

struct solver *solver_new(const struct program *program, struct evening_terms terms,
                          struct allowance *allowance)
{
    struct solver *solver = memory_zeroed(1, sizeof *solver);
    solver->allowance.whole = allowance;
    solver->allowance.limit = (size_t)SOLVER_MEMORY_MIB * 1024 * 1024;
    solver->chain.program = program;
    solver->chain.terms = terms;
    solver->chain.allowance = &solver->allowance;
    solver->going_on = 1;
    solver->units_left = (double)terms.length;
    return solver;
}

/* Begins the next roll or shooter, or else the last sweeps, which also play the bets out. */
static void next_unit(struct solver *solver)
{
    struct chain *chain = &solver->chain;
    double going_on = chain_shift(chain);
    double units_left = (double)(chain->terms.length - ++solver->units);
    if (going_on < solver->going_on) {
        units_left = fmin(units_left, log(going_on / cut_off) / log(solver->going_on / going_on));
    }
    solver->going_on = going_on;
    solver->units_left = going_on > cut_off ? units_left : 0;
    solver->work_left = solver->units_left * (double)(chain->work - solver->unit_work);
    solver->unit_work = chain->work;
    if (going_on <= cut_off) {
        chain_drop_unended(chain);
    }
    if (going_on <= cut_off || solver->units == chain->terms.length - 1) {
        chain_close(chain);
    }
}

/* Rolls take a sweep each. Shooters and playing out take sweeps until nothing is left to move. */
static enum simulation_outcome sweep(struct solver *solver, uint64_t until)
{
    struct chain *chain = &solver->chain;
    for (; solver->cursor < chain->places.count; solver->cursor++) {
        const struct block_mark *mark = chain_mark(chain, solver->cursor);
        if (!mark->has_now || mark->is_over || (mark->ending != ENDING_NONE && !chain->closing)) {
            continue;
        }
        if (chain->work >= until) {
            return SIMULATION_GOES_ON;
        }
        if (!chain_roll(chain, solver->cursor, &solver->moved)) {
            return SIMULATION_REFUSED;
        }
    }
    bool again = solver->moved > 0 && (chain->closing || chain->terms.unit != HAPPENED_ROLL);
    chain->work += 1 + chain->places.count / 8;
    solver->cursor = 0;
    solver->moved = 0;
    if (!again && chain->closing) {
        return SIMULATION_DONE;
    }
    if (!again) {
        next_unit(solver);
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

static bool gather(struct solver *solver, struct solution *solution)
{
    struct chain *chain = &solver->chain;
    for (uint32_t index = 0; index < chain->places.count; index++) {
        const struct chance_block *block = chain_block(chain, index);
        for (int cell = 0; chain_mark(chain, index)->is_over && cell < BLOCK_CELLS; cell++) {
            struct wealth_chance end = {block->cash + cell * chain->stride, block->now[cell]};
            if (end.chance < CHAIN_NEGLIGIBLE) {
                chain->dropped += end.chance;
                continue;
            }
            if (!growing_reserve(&solution->ends, (solution->end_count + 1) * sizeof end,
                                 solver->allowance.whole)) {
                return false;
            }
            ((struct wealth_chance *)solution->ends.items)[solution->end_count++] = end;
            solution->endings[chain_mark(chain, index)->ending] += end.chance;
        }
    }
    chain_free(chain);
    sort_ends(solution);
    solution->unresolved = chain->dropped;
    solution->wagered = chain->wagered;
    solution->findings = findings_new(chain->program);
    findings_add_evening(chain->program, solution->findings, chain->activities);
    return true;
}

static enum simulation_outcome refuse_size(struct solver *solver, const char *limit,
                                           struct refusal *why)
{
    const struct evening_terms *terms = &solver->chain.terms;
    refusal_set(why, REFUSAL_TOO_LARGE,
                "is too large for an exact answer: %s, and would take %s. Sample it instead, "
                "without --exact, or ask about %s",
                variety_of(&solver->chain).text, limit,
                terms->is_open_ended           ? "a nearer goal or a limited number of rolls"
                : terms->unit == HAPPENED_ROLL ? "fewer rolls"
                                               : "fewer shooters");
    return SIMULATION_REFUSED;
}

enum simulation_outcome solver_advance(struct solver *solver, struct solution *solution,
                                       double *progress, struct refusal *why)
{
    struct chain *chain = &solver->chain;
    uint64_t until = chain->work + turn_work;
    enum simulation_outcome outcome = SIMULATION_GOES_ON;
    if (!solver->has_begun && !chain_begin(chain)) {
        outcome = SIMULATION_REFUSED;
    }
    solver->has_begun = true;
    while (outcome == SIMULATION_GOES_ON && chain->work < until) {
        outcome = sweep(solver, until);
    }
    *progress = (double)solver->units / ((double)solver->units + fmax(solver->units_left, 1));
    if (outcome == SIMULATION_DONE && gather(solver, solution)) {
        return SIMULATION_DONE;
    }
    if (outcome == SIMULATION_GOES_ON) {
        bool too_long = chain->work > work_before_judging &&
                        (double)chain->work + solver->work_left > most_work;
        return too_long ? refuse_size(solver, "minutes or more", why) : outcome;
    }
    if (solver->allowance.met_limit) {
        return refuse_size(solver, "too much memory", why);
    }
    refusal_set(why, REFUSAL_BUSY, SOLVER_BUSY);
    return SIMULATION_REFUSED;
}

void solver_free(struct solver *solver)
{
    if (solver) {
        chain_free(&solver->chain);
        free(solver);
    }
}

void solution_free(struct solution *solution, struct allowance *allowance)
{
    growing_free(&solution->ends, allowance);
    free(solution->findings);
    *solution = (struct solution){0};
}
