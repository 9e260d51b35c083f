#include "common/lab/answer/comparison.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/comparison_part.h"
#include "common/lab/engine/sampler.h"
#include "common/lab/play/interpreter.h"

#include <math.h>
#include <stdlib.h>

enum {
    SLICE_WORK = 20000000,
    BATCH_TRIALS = 512,
    TRIAL_OVERHEAD_ROLLS = 20, /* setting up, playing out and summing */
    PILOT_TRIALS = 200,
    /* An evening that runs short of cash is played again on credit to learn what it needed. */
    NEED_TRIALS = 100000,
};

/* What one thread keeps from slice to slice. */
struct workbench {
    atomic_bool in_use;
    struct sampler (*samplers)[2]; /* for each strategy: with its bankroll, and on credit */
};

struct comparison {
    const struct strategy_request *request;
    uint64_t trial_rolls; /* about */
    uint64_t slice_trials;
    struct simulation_room room;
    struct workbench *workbenches;
    struct comparison_part *whole;
    struct trial *kept; /* or NULL */
};

/* Only play can tell how long an evening is when nothing but its goal or ruin will end it. */
static uint64_t pilot_rolls(const struct strategy_request *request, const struct program *program)
{
    struct activity *activities = activities_new(program);
    struct evening_terms terms = request->terms;
    int64_t most = SLICE_WORK / request->roll_work;
    int64_t rolls = 0;
    int64_t trials = 0;
    for (; trials < PILOT_TRIALS && rolls < most; trials++) {
        struct evening evening;
        terms.length = most - rolls;
        evening_begin(&evening, program, terms, activities);
        evening_play(&evening, craps_generator_open(request->seed, (uint64_t)trials));
        rolls += evening.rolls;
    }
    free(activities);
    return (uint64_t)(trials > 1 ? rolls / trials : request->terms.length);
}

struct comparison *comparison_new(const struct strategy_request *request,
                                  struct simulation_size *size)
{
    struct comparison *comparison = memory_zeroed(1, sizeof *comparison);
    uint64_t trial_rolls = request->terms.is_open_ended ? 0 : (uint64_t)request->rolls;
    for (int i = 0; i < request->count; i++) {
        const struct program *program = request->programs[i];
        uint64_t rolls = request->terms.is_open_ended ? pilot_rolls(request, program) : 0;
        trial_rolls = rolls > trial_rolls ? rolls : trial_rolls;
    }
    uint64_t trial_work = (trial_rolls + TRIAL_OVERHEAD_ROLLS) * (uint64_t)request->roll_work;
    *comparison = (struct comparison){request, trial_rolls, 1 + SLICE_WORK / trial_work,
                                      .whole = comparison_part_new(request)};
    size->total = request->end_trial - request->first_trial;
    size->slices = (size->total + comparison->slice_trials - 1) / comparison->slice_trials;
    size->bytes += (request->shard.parts > 0 ? 2 : 1) * comparison_part_bytes(request, size->total);
    size->slice_bytes =
        comparison_part_bytes(request, size->slices > 1 ? comparison->slice_trials : size->total) +
        (size_t)(request->count + 1) * (BATCH_TRIALS + 1) * sizeof(struct trial);
    return comparison;
}

void comparison_equip(struct comparison *comparison, struct simulation_room room)
{
    comparison->room = room;
    comparison->workbenches = memory_zeroed((size_t)room.threads, sizeof(struct workbench));
}

void comparison_keep_trials(struct comparison *comparison, struct trial *trials)
{
    comparison->kept = trials;
}

static struct workbench *take_workbench(const struct comparison *comparison)
{
    const struct strategy_request *request = comparison->request;
    int index = 0;
    while (atomic_exchange(&comparison->workbenches[index].in_use, true)) {
        index = (index + 1) % comparison->room.threads;
    }
    struct workbench *bench = &comparison->workbenches[index];
    if (bench->samplers) {
        return bench;
    }
    struct evening_terms on_credit = request->terms;
    on_credit.credit = CREDIT_UNLIMITED;
    uint64_t trials = request->end_trial - request->first_trial;
    uint64_t rolls = trials * comparison->trial_rolls / (uint64_t)comparison->room.threads;
    bench->samplers = memory_zeroed((size_t)request->count, sizeof *bench->samplers);
    for (int i = 0; i < request->count; i++) {
        const struct program *program = request->programs[i];
        struct allowance *spare = comparison->room.spare;
        bench->samplers[i][0] = sampler_of(program, request->terms, request->seed, rolls, spare);
        bench->samplers[i][1] = sampler_of(program, on_credit, request->seed, rolls / 4, spare);
    }
    return bench;
}

static void add_needs(struct sampler *on_credit, const struct trial *trials, size_t count,
                      struct trial *again, struct distribution *needs)
{
    size_t short_count = 0;
    for (size_t i = 0; i < count && trials[i].number < NEED_TRIALS; i++) {
        if (trials[i].ran_short) {
            again[short_count++] = (struct trial){.number = trials[i].number};
        } else {
            distribution_add(needs, -trials[i].lowest);
        }
    }
    if (short_count > 0) {
        struct finding *ignored = findings_new(on_credit->program);
        sampler_play(on_credit, again, short_count, ignored);
        free(ignored);
    }
    for (size_t i = 0; i < short_count; i++) {
        distribution_add(needs, -again[i].lowest);
    }
}

/* `rows` has room for each strategy's trials, and one more row. */
static void play_batch(const struct strategy_request *request, struct workbench *bench,
                       uint64_t first, size_t count, struct trial (*rows)[BATCH_TRIALS],
                       struct comparison_part *part)
{
    for (int a = 0; a < request->count; a++) {
        struct trial *trials = rows[a];
        for (size_t i = 0; i < count; i++) {
            trials[i] = (struct trial){.number = first + i};
        }
        sampler_play(&bench->samplers[a][0], trials, count, part->findings[a]);
        if (request->each_evening) {
            return;
        }
        for (size_t i = 0; request->figure != RANK_NONE && i < count; i++) {
            scores_add(&part->scores[a], request->figure, &trials[i]);
        }
        for (size_t i = 0; i < count; i++) {
            summary_add(&part->summaries[a], &trials[i]);
            for (int b = 0; b < a; b++) {
                moments_add(&part->leads[comparison_pair(a, b)],
                            trials[i].result - rows[b][i].result);
            }
        }
        if (!request->terms.is_open_ended) { /* or, on credit, it need never end */
            add_needs(&bench->samplers[a][1], trials, count, rows[request->count],
                      &part->summaries[a].needs);
        }
    }
}

struct comparison_part *comparison_run(const struct comparison *comparison, uint64_t slice)
{
    const struct strategy_request *request = comparison->request;
    uint64_t first = request->first_trial + slice * comparison->slice_trials;
    uint64_t end = first + comparison->slice_trials;
    end = end < request->end_trial ? end : request->end_trial;
    struct comparison_part *part = comparison_part_new(request);
    struct workbench *bench = take_workbench(comparison);
    struct trial(*rows)[BATCH_TRIALS] =
        memory_resize(NULL, (size_t)request->count + 1, sizeof *rows);
    for (; first < end; first += BATCH_TRIALS) {
        size_t count = end - first < BATCH_TRIALS ? (size_t)(end - first) : BATCH_TRIALS;
        play_batch(request, bench, first, count, rows, part);
        if (comparison->kept) {
            memcpy(&comparison->kept[first - request->first_trial], rows[0], count * sizeof **rows);
        }
    }
    free(rows);
    atomic_store(&bench->in_use, false);
    return part;
}

void comparison_merge(struct comparison *comparison, struct comparison_part *part)
{
    comparison_part_merge(comparison->request, comparison->whole, part);
    comparison_part_free(part);
}

void comparison_pack(struct comparison *comparison, struct buffer *out)
{
    const struct strategy_request *request = comparison->request;
    comparison_part_pack(request, comparison->whole, request->end_trial - request->first_trial,
                         &(struct packing){.to = out});
}

bool comparison_unpack(struct comparison *comparison, struct packing *parts, size_t count,
                       struct refusal *why)
{
    const struct strategy_request *request = comparison->request;
    for (size_t i = 0; i < count; i++) {
        struct shard shard = {i + 1, count};
        struct comparison_part *part = comparison_part_new(request);
        comparison_part_pack(
            request, part, shard_end(shard, request->trials) - shard_first(shard, request->trials),
            &parts[i]);
        comparison_merge(comparison, part);
        if (parts[i].failed) {
            return REFUSE(why, REFUSAL_DAMAGED, "its figures do not fit its request");
        }
    }
    return true;
}

/* Paired evening by evening, so that the luck which two strategies share cancels out. */
static void write_differences(struct buffer *out, const struct comparison *comparison, int a)
{
    const struct strategy_request *request = comparison->request;
    json_begin_array(out, "differences");
    for (int b = 0; b < request->count; b++) {
        if (b == a) {
            continue;
        }
        const struct moments *lead =
            &comparison->whole->leads[a > b ? comparison_pair(a, b) : comparison_pair(b, a)];
        struct estimate difference = moments_estimate(lead, request->trials);
        double margin = moments_margin(difference.error, request->trials);
        json_begin_object(out, NULL);
        json_write_string(out, "from", request->names[b]);
        json_write_real(out, "mean", a > b ? difference.mean : 0 - difference.mean);
        json_write_real(out, "mean_error", difference.error);
        json_write_boolean(out, "within_noise", !(fabs(difference.mean) > margin));
        json_end_object(out);
    }
    json_end_array(out);
}

void comparison_write_warnings(const struct comparison *comparison, int strategy,
                               struct buffer *out)
{
    findings_write(out, comparison->request->programs[strategy],
                   comparison->whole->findings[strategy]);
}

static void write_strategy(const void *context, size_t strategy, struct buffer *out)
{
    const struct comparison *comparison = context;
    const struct strategy_request *request = comparison->request;
    const struct summary *summaries = comparison->whole->summaries;
    json_write_string(out, "name", request->names[strategy]);
    json_write_seed(out, "seed", request->seed);
    summary_write(out, &summaries[strategy], &request->terms,
                  summary_histogram(summaries, request->count));
    write_differences(out, comparison, (int)strategy);
    comparison_write_warnings(comparison, (int)strategy, out);
}

/* The true median lies within 0.98 times the root of the trials of the middle place, 95 times in
 * 100, whatever the distribution. */
static struct answer_standing standing_of_median(const struct distribution *results)
{
    double median = (double)distribution_quantile(results, 500);
    uint64_t middle = (results->count + 1) / 2;
    uint64_t reach = (uint64_t)ceil(0.98 * sqrt((double)results->count));
    if (reach >= middle) {
        return (struct answer_standing){.merit = median, .below = INFINITY, .above = INFINITY};
    }
    return (struct answer_standing){
        .merit = median,
        .below = median - (double)distribution_at(results, middle - reach),
        .above = (double)distribution_at(results, middle + reach) - median,
    };
}

/* Also readies its summary to be written. */
static struct answer_standing sum_up(struct comparison *comparison, int strategy)
{
    const struct strategy_request *request = comparison->request;
    struct summary *summary = &comparison->whole->summaries[strategy];
    summary_sort(summary);
    struct answer_standing standing =
        request->figure == RANK_MEDIAN
            ? standing_of_median(&summary->results)
            : standing_of_scores(&comparison->whole->scores[strategy], request->trials);
    standing.strategy = strategy;
    return standing;
}

struct answer_standing comparison_write_alone(struct comparison *comparison, struct buffer *out)
{
    struct answer_standing standing = sum_up(comparison, 0);
    write_strategy(comparison, 0, out);
    return standing;
}

void comparison_write(struct comparison *comparison, struct buffer *out)
{
    const struct strategy_request *request = comparison->request;
    if (request->shard.parts > 0) {
        struct buffer part = {0};
        comparison_pack(comparison, &part);
        json_write_string(out, "part", buffer_string(&part));
        buffer_free(&part);
        return;
    }
    struct answer_standing standings[STRATEGY_MAX_COMPARED];
    for (int i = 0; i < request->count; i++) {
        standings[i] = sum_up(comparison, i);
    }
    ranking_write(out, request, standings, (size_t)request->count,
                  (struct answer_writer){write_strategy, comparison});
}

void comparison_free(struct comparison *comparison)
{
    if (!comparison) {
        return;
    }
    for (int thread = 0; thread < comparison->room.threads; thread++) {
        struct workbench *bench = &comparison->workbenches[thread];
        for (int i = 0; bench->samplers && i < comparison->request->count; i++) {
            sampler_free(&bench->samplers[i][0]);
            sampler_free(&bench->samplers[i][1]);
        }
        free(bench->samplers);
    }
    free(comparison->workbenches);
    comparison_part_free(comparison->whole);
    free(comparison);
}
