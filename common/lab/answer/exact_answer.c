#include "common/lab/answer/exact_answer.h"

#include "common/base/count.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/histogram.h"
#include "common/lab/engine/solver.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ENDS = 500000,           /* amounts of wealth, in all the distributions */
    REPLY_BYTES_PER_END = 2 * 44, /* a buffer may be half empty */
    SOLVER_OWN_BYTES = 1024 * 1024,
};

struct exact_answer {
    const struct strategy_request *request;
    struct allowance *allowance;
    struct solver *solver;
    int solved;
    size_t ends;
    double progress;
    struct solution solutions[STRATEGY_MAX_COMPARED];
};

struct exact_answer *exact_answer_new(const struct strategy_request *request,
                                      struct simulation_size *size)
{
    struct exact_answer *answer = memory_zeroed(1, sizeof *answer);
    answer->request = request;
    size->is_serial = true;
    size->total = EXACT_STEPS * (uint64_t)request->count;
    size->bytes += SOLVER_OWN_BYTES;
    return answer;
}

void exact_answer_equip(struct exact_answer *answer, struct simulation_room room)
{
    answer->allowance = room.needed;
}

static bool make_room_in_reply(struct exact_answer *answer, size_t ends, struct refusal *why)
{
    answer->ends += ends;
    if (answer->ends > MOST_ENDS) {
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "is too large for an exact answer: an answer lists at most %s amounts of "
                      "wealth. Sample it instead, without --exact",
                      count_format(MOST_ENDS).text);
    }
    return allowance_take(answer->allowance, ends * REPLY_BYTES_PER_END) ||
           REFUSE(why, REFUSAL_BUSY, SOLVER_BUSY);
}

enum simulation_outcome exact_answer_advance(struct exact_answer *answer,
                                             struct simulation_stage *next, struct refusal *why)
{
    const struct strategy_request *request = answer->request;
    struct solution *solution = &answer->solutions[answer->solved];
    if (!answer->solver) {
        answer->solver =
            solver_new(request->programs[answer->solved], request->terms, answer->allowance);
    }
    struct refusal reason;
    double progress;
    enum simulation_outcome outcome = solver_advance(answer->solver, solution, &progress, &reason);
    answer->progress = fmax(answer->progress, answer->solved + progress);
    next->done = next->done_after = (uint64_t)(answer->progress * EXACT_STEPS);
    if (outcome == SIMULATION_GOES_ON) {
        return outcome;
    }
    solver_free(answer->solver);
    answer->solver = NULL;
    if (outcome == SIMULATION_REFUSED ||
        !make_room_in_reply(answer, solution->end_count, &reason)) {
        refusal_set(why, reason.code, "%.*s %s", EXACT_NAME_SHOWN, request->names[answer->solved],
                    reason.message);
        return SIMULATION_REFUSED;
    }
    return ++answer->solved == request->count ? SIMULATION_DONE : SIMULATION_GOES_ON;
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

static double chance_ahead(const struct solution *solution, int64_t bankroll)
{
    const struct wealth_chance *ends = solution->ends.items;
    double ahead = 0;
    for (size_t i = solution->end_count; i > 0 && ends[i - 1].wealth > bankroll; i--) {
        ahead += ends[i - 1].chance;
    }
    return ahead;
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
    write_share(out, "ahead", chance_ahead(solution, terms->bankroll));
    write_share(out, "ruined", solution->endings[ENDING_RUIN]);
    const double *endings = solution->endings;
    write_share(out, "quit",
                endings[ENDING_QUIT] + endings[ENDING_QUIT_AHEAD] + endings[ENDING_QUIT_BEHIND]);
    write_share(out, "win_limit", endings[ENDING_QUIT_AHEAD]);
    write_share(out, "loss_limit", endings[ENDING_QUIT_BEHIND]);
    write_share(out, "broke_bank", solution->endings[ENDING_BANK_BROKEN]);
    if (terms->goal > 0) {
        write_share(out, "reached", solution->endings[ENDING_GOAL]);
        write_share(out, "unfinished", solution->endings[ENDING_LIMIT]);
    }
    write_share(out, "unresolved", solution->unresolved);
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

static void write_differences(struct buffer *out, const struct exact_answer *answer,
                              const double *results, int a)
{
    json_begin_array(out, "differences");
    for (int b = 0; b < answer->request->count; b++) {
        if (b != a) {
            json_begin_object(out, NULL);
            json_write_string(out, "from", answer->request->names[b]);
            json_write_real(out, "mean", results[a] - results[b]);
            json_end_object(out);
        }
    }
    json_end_array(out);
}

/* What the strategies' answers have in common. */
struct exact_report {
    const struct exact_answer *answer;
    size_t most_ends;
    double results[STRATEGY_MAX_COMPARED];
    struct histogram histogram;
};

static struct exact_report report_of(const struct exact_answer *answer, size_t most_ends)
{
    struct exact_report report = {.answer = answer, .most_ends = most_ends};
    int64_t bankroll = answer->request->terms.bankroll;
    int64_t low = INT64_MAX;
    int64_t high = 0;
    for (int i = 0; i < answer->request->count; i++) {
        int64_t from = quantile(&answer->solutions[i], 0.01);
        int64_t to = quantile(&answer->solutions[i], 0.99);
        low = from < low ? from : low;
        high = to > high ? to : high;
        report.results[i] = mean_result(&answer->solutions[i], bankroll);
    }
    report.histogram = histogram_over(low - bankroll, high - bankroll);
    return report;
}

static void write_strategy(const void *context, size_t strategy, struct buffer *out)
{
    const struct exact_report *report = context;
    const struct strategy_request *request = report->answer->request;
    const struct solution *solution = &report->answer->solutions[strategy];
    json_write_string(out, "name", request->names[strategy]);
    json_write_boolean(out, "exact", true);
    write_figures(out, solution, &request->terms);
    write_differences(out, report->answer, report->results, (int)strategy);
    findings_write_uncounted(out, request->programs[strategy], solution->findings);
    if (solution->end_count <= report->most_ends) {
        write_distribution(out, solution);
    } else {
        json_write_null(out, "distribution");
    }
    write_histogram(out, solution, request->terms.bankroll, report->histogram);
}

static struct answer_standing standing_of(const struct exact_answer *answer, int strategy)
{
    const struct solution *solution = &answer->solutions[strategy];
    int64_t bankroll = answer->request->terms.bankroll;
    const double merits[] = {
        [RANK_MEAN] = mean_result(solution, bankroll),
        [RANK_MEDIAN] = (double)(quantile(solution, 0.5) - bankroll),
        [RANK_AHEAD] = chance_ahead(solution, bankroll),
        [RANK_REACHED] = solution->endings[ENDING_GOAL],
        [RANK_RUINED] = -solution->endings[ENDING_RUIN],
    };
    return (struct answer_standing){.strategy = strategy, .merit = merits[answer->request->figure]};
}

struct answer_standing exact_answer_write_alone(const struct exact_answer *answer, size_t most_ends,
                                                struct buffer *out)
{
    struct exact_report report = report_of(answer, most_ends);
    write_strategy(&report, 0, out);
    return standing_of(answer, 0);
}

void exact_answer_write(const struct exact_answer *answer, struct buffer *out)
{
    const struct strategy_request *request = answer->request;
    struct exact_report report = report_of(answer, MOST_ENDS);
    struct answer_standing standings[STRATEGY_MAX_COMPARED];
    for (int i = 0; i < request->count; i++) {
        standings[i] = standing_of(answer, i);
    }
    ranking_write(out, request, standings, (size_t)request->count,
                  (struct answer_writer){write_strategy, &report});
}

void exact_answer_free(struct exact_answer *answer)
{
    if (answer) {
        solver_free(answer->solver);
        for (int i = 0; i < STRATEGY_MAX_COMPARED; i++) {
            solution_free(&answer->solutions[i], answer->allowance);
        }
        free(answer);
    }
}
