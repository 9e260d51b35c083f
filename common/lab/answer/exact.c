/* The exact engine's answers: a slice takes the working of one case a little further. */
#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/histogram.h"
#include "common/lab/answer/lineup.h"
#include "common/lab/engine/calculation.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ENDS = 500000, /* amounts of wealth, in all the distributions of a lineup */
    CALCULATION_OWN_BYTES = 1024 * 1024,
};

struct exact_case {
    struct calculation *calculation; /* while it is being worked out */
    enum simulation_outcome outcome;
    struct refusal why;
    double progress;
    struct solution solution;
};

struct exact_work {
    struct exact_case cases[LINEUP_MAX_CASES];
    struct exact_case *in_hand[LINEUP_MAX_CASES]; /* by slice */
    int begun;
    size_t ends;
    double progress;
};

static void open_work(struct lineup *lineup, struct simulation_size *size)
{
    lineup->work = memory_zeroed(1, sizeof(struct exact_work));
    size->total = EXACT_STEPS * (uint64_t)lineup->count;
    size->bytes += CALCULATION_OWN_BYTES * (1 + lineup->more_at_once);
}

static bool finish_case(struct lineup *lineup, int index, struct refusal *why)
{
    struct exact_work *work = lineup->work;
    struct exact_case *one = &work->cases[index];
    calculation_free(one->calculation);
    one->calculation = NULL;
    one->progress = 1;
    work->ends += one->solution.end_count;
    if (one->outcome == SIMULATION_REFUSED) {
        return REFUSE(why, one->why.code, "%s %s", lineup->cases[index].label, one->why.message);
    }
    return work->ends <= MOST_ENDS ||
           REFUSE(why, REFUSAL_TOO_LARGE,
                  "%s is too large for an exact answer: an answer lists at most %s amounts of "
                  "wealth. Sample it instead, without --exact",
                  lineup->cases[index].label, count_format(MOST_ENDS).text);
}

static enum simulation_outcome advance(struct lineup *lineup, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct exact_work *work = lineup->work;
    double progress = 0;
    *next = (struct simulation_stage){0};
    for (int i = 0; i < lineup->count; i++) {
        struct exact_case *one = &work->cases[i];
        if (one->calculation && one->outcome != SIMULATION_GOES_ON &&
            !finish_case(lineup, i, why)) {
            return SIMULATION_REFUSED;
        }
        if (i == work->begun && next->slices <= lineup->more_at_once) {
            one->calculation = calculation_new(lineup->cases[i].program, lineup->cases[i].terms,
                                               lineup->room.needed);
            if (lineup->most_seconds > 0) {
                calculation_limit(one->calculation, lineup->most_seconds);
            }
            work->begun++;
        }
        if (one->calculation) {
            work->in_hand[next->slices++] = one;
        }
        progress += one->progress;
    }
    work->progress = fmax(work->progress, progress);
    next->done = next->done_after = (uint64_t)(work->progress * EXACT_STEPS);
    return next->slices > 0 ? SIMULATION_GOES_ON : SIMULATION_DONE;
}

static void *run(const struct lineup *lineup, uint64_t slice)
{
    struct exact_case *one = ((struct exact_work *)lineup->work)->in_hand[slice];
    one->outcome = calculation_advance(one->calculation, &one->solution, &one->progress, &one->why);
    return NULL;
}

/* Each slice has worked on a case of its own. */
static void merge(struct lineup *lineup, void *result)
{
    (void)lineup;
    (void)result;
}

static const struct solution *solution_of(const struct lineup *lineup, int index)
{
    return &((const struct exact_work *)lineup->work)->cases[index].solution;
}

/* The lowest wealth that at least this share of evenings end at or below. */
static int64_t quantile(const struct solution *solution, double share)
{
    const struct wealth_chance *ends = solution->ends.items;
    double left = share - 1e-12; /* so that rounding cannot pass over a share that is just met */
    size_t i = 0;
    while (i + 1 < solution->end_count && (left -= ends[i].chance) > 0) {
        i++;
    }
    return ends[i].wealth;
}

/* Of the evenings that were resolved. */
static double mean_result(const struct solution *solution, int64_t bankroll)
{
    const struct wealth_chance *ends = solution->ends.items;
    double sum = 0;
    for (size_t i = 0; i < solution->end_count; i++) {
        sum += ends[i].chance * (double)(ends[i].wealth - bankroll);
    }
    return sum / (1 - solution->unresolved);
}

static double chance_of(const struct figure *figure, const struct solution *solution,
                        const struct evening_terms *terms)
{
    const struct wealth_chance *ends = solution->ends.items;
    double chance = 0;
    for (size_t i = solution->end_count; figure->ends_with && i > 0; i--) {
        chance += figure->ends_with(ends[i - 1].wealth, terms) ? ends[i - 1].chance : 0;
    }
    for (int ending = 0; ending < ENDING_COUNT; ending++) {
        chance += figure->endings >> ending & 1 ? solution->endings[ending] : 0;
    }
    return chance;
}

static struct answer_standing standing_of(const struct lineup *lineup, int index,
                                          const struct figure *figure)
{
    const struct solution *solution = solution_of(lineup, index);
    const struct evening_terms *terms = &lineup->cases[index].terms;
    return (struct answer_standing){
        .value = figure->kind == FIGURE_SHARE ? chance_of(figure, solution, terms)
                 : figure_is_median(figure)   ? (double)(quantile(solution, 0.5) - terms->bankroll)
                                              : mean_result(solution, terms->bankroll),
    };
}

static void write_share(struct buffer *out, const char *name, double chance)
{
    json_write_real(out, name, fmin(chance, 1));
}

static void write_figures(struct buffer *out, const struct solution *solution,
                          const struct evening_terms *terms)
{
    double result = mean_result(solution, terms->bankroll);
    int64_t percentiles[PERCENTILE_COUNT];
    for (int i = 0; i < PERCENTILE_COUNT; i++) {
        percentiles[i] = quantile(solution, percentile_percents[i] / 100.0);
    }
    json_write_integer(out, "bankroll", terms->bankroll);
    json_write_real(out, "mean", (double)terms->bankroll + result);
    percentiles_write(out, "percentiles", percentiles);
    for (const struct figure *figure = figures; figure < figures + figure_count; figure++) {
        if (figure_is_counted(figure, terms)) {
            write_share(out, figure->path, chance_of(figure, solution, terms));
        }
    }
    write_share(out, "unresolved", solution->unresolved);
    if (terms->unit == HAPPENED_ROLL) {
        for (int i = 0; i < PERCENTILE_COUNT; i++) {
            percentiles[i] = solution->rolls_at_percent[percentile_percents[i]];
        }
        percentiles_write(out, "rolls_played", percentiles);
    }
    json_write_real(out, "wagered", solution->wagered);
    json_write_real(out, "edge", (0 - result) / solution->wagered);
}

static void write_distribution(struct buffer *out, const struct solution *solution)
{
    const struct wealth_chance *ends = solution->ends.items;
    json_begin_array(out, "distribution");
    for (size_t i = 0; i < solution->end_count; i++) {
        json_begin_array(out, NULL);
        json_write_integer(out, NULL, ends[i].wealth);
        write_share(out, NULL, ends[i].chance);
        json_end_array(out);
    }
    json_end_array(out);
}

static void write_histogram(struct buffer *out, const struct solution *solution, int64_t bankroll,
                            struct histogram histogram)
{
    const struct wealth_chance *ends = solution->ends.items;
    double chances[HISTOGRAM_MAX_BINS] = {0};
    for (size_t i = 0; i < solution->end_count; i++) {
        chances[histogram_bin(histogram, ends[i].wealth - bankroll)] += ends[i].chance;
    }
    histogram_begin(out, histogram, bankroll);
    json_begin_array(out, "chances");
    for (int i = 0; i < histogram.bins; i++) {
        write_share(out, NULL, chances[i]);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_differences(struct buffer *out, const struct lineup *lineup, int a)
{
    int64_t bankroll = lineup->cases[a].terms.bankroll;
    double result = mean_result(solution_of(lineup, a), bankroll);
    json_begin_array(out, "differences");
    for (int b = 0; !lineup->is_unrelated && b < lineup->count; b++) {
        if (b != a) {
            json_begin_object(out, NULL);
            json_write_string(out, "from", lineup->cases[b].name);
            json_write_real(out, "mean", result - mean_result(solution_of(lineup, b), bankroll));
            json_end_object(out);
        }
    }
    json_end_array(out);
}

static struct answer_gist gist_of(const struct lineup *lineup, int index)
{
    const struct solution *solution = solution_of(lineup, index);
    int64_t bankroll = lineup->cases[index].terms.bankroll;
    return (struct answer_gist){solution->wagered == 0, solution->mean_rolls,
                                solution->rolls_at_percent[50], quantile(solution, 0.01) - bankroll,
                                quantile(solution, 0.99) - bankroll};
}

static void write_answer(const struct lineup *lineup, int index, struct histogram histogram,
                         struct buffer *out)
{
    const struct strategy_case *one = &lineup->cases[index];
    const struct solution *solution = solution_of(lineup, index);
    json_write_boolean(out, "exact", true);
    write_figures(out, solution, &one->terms);
    write_differences(out, lineup, index);
    findings_write_uncounted(out, one->program, solution->findings);
    if (solution->end_count <= lineup->most_listed) {
        write_distribution(out, solution);
    } else {
        json_write_null(out, "distribution");
    }
    write_histogram(out, solution, one->terms.bankroll, histogram);
}

static void close_work(struct lineup *lineup)
{
    struct exact_work *work = lineup->work;
    for (int i = 0; i < lineup->count; i++) {
        calculation_free(work->cases[i].calculation);
        solution_free(&work->cases[i].solution, lineup->room.needed);
    }
    free(work);
}

const struct engine exact_engine = {open_work,   advance, run,          merge,
                                    standing_of, gist_of, write_answer, close_work};
