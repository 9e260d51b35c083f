/* The sampling engine's answers: a slice plays a range of trials, of every case on the same dice.
 */
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/report/shard.h"
#include "common/lab/answer/lineup.h"
#include "common/lab/engine/sampler.h"
#include "common/lab/play/interpreter.h"

#include <math.h>
#include <stdlib.h>

enum {
    SLICE_WORK = 20000000,
    TRIALS_AT_ONCE = 512,
    TRIAL_OVERHEAD_ROLLS = 20, /* setting up, playing out and summing */
    PILOT_TRIALS = 200,
    /* An evening that runs short of cash is played again on credit to learn what it needed. */
    NEED_TRIALS = 100000,
};

/* What a range of one case's trials adds up to. Sums merge exactly, in any order. */
struct case_sums {
    struct summary summary;
    struct finding *findings;
    struct scores scores;
    struct moments leads[LINEUP_MAX_CASES]; /* over each case before it */
};

/* What one thread keeps from slice to slice. */
struct workbench {
    atomic_bool in_use;
    struct sampler (*samplers)[2]; /* for each case: with its bankroll, and on credit */
};

struct sampled_work {
    uint64_t trial_rolls; /* about */
    uint64_t slice_trials;
    struct workbench *workbenches; /* once play has begun */
    struct case_sums *whole;
};

static uint64_t trials_of(const struct lineup *lineup)
{
    return lineup->end_trial - lineup->first_trial;
}

static struct case_sums *sums_new(const struct lineup *lineup)
{
    struct case_sums *sums = memory_zeroed((size_t)lineup->count, sizeof *sums);
    for (int i = 0; i < lineup->count; i++) {
        sums[i].findings = findings_new(lineup->cases[i].program);
    }
    return sums;
}

static size_t sums_bytes(const struct lineup *lineup, uint64_t trials)
{
    size_t bytes = 0;
    for (const struct strategy_case *one = lineup->cases; one < lineup->cases + lineup->count;
         one++) {
        bytes += sizeof(struct case_sums) + summary_bytes(&one->terms, trials) +
                 (size_t)one->program->statement_count * sizeof(struct finding);
    }
    return bytes;
}

static void sums_free(const struct lineup *lineup, struct case_sums *sums)
{
    for (int i = 0; i < lineup->count; i++) {
        summary_free(&sums[i].summary);
        free(sums[i].findings);
    }
    free(sums);
}

/* Only play can tell how long an evening is when nothing but its goal or ruin will end it. */
static int64_t pilot_rolls(const struct strategy_case *one, uint64_t seed, int64_t most)
{
    struct activity *activities = activities_new(one->program);
    struct evening_terms terms = one->terms;
    int64_t rolls = 0;
    int64_t trials = 0;
    for (; trials < PILOT_TRIALS && rolls < most; trials++) {
        struct evening evening;
        terms.length = most - rolls;
        evening_begin(&evening, one->program, terms, activities);
        evening_play(&evening, craps_generator_open(seed, (uint64_t)trials));
        rolls += evening.rolls;
    }
    free(activities);
    return trials > 1 ? rolls / trials : one->terms.length;
}

static void open_work(struct lineup *lineup, struct simulation_size *size)
{
    struct sampled_work *work = lineup->work = memory_zeroed(1, sizeof *work);
    int64_t roll_work = lineup->cases->program->work;
    for (int i = 1; i < lineup->count; i++) {
        roll_work += lineup->cases[i].program->work;
    }
    for (const struct strategy_case *one = lineup->cases; one < lineup->cases + lineup->count;
         one++) {
        uint64_t rolls = (uint64_t)(one->terms.is_open_ended
                                        ? pilot_rolls(one, lineup->seed, SLICE_WORK / roll_work)
                                        : terms_rolls(&one->terms));
        work->trial_rolls = rolls > work->trial_rolls ? rolls : work->trial_rolls;
    }
    work->slice_trials =
        1 + SLICE_WORK / ((work->trial_rolls + TRIAL_OVERHEAD_ROLLS) * (uint64_t)roll_work);
    work->whole = sums_new(lineup);
    size->total = trials_of(lineup);
    size->bytes += sums_bytes(lineup, size->total);
    size->slice_bytes =
        sums_bytes(lineup, work->slice_trials < size->total ? work->slice_trials : size->total) +
        (size_t)(lineup->count + 1) * (TRIALS_AT_ONCE + 1) * sizeof(struct trial);
}

static void sort_sums(struct lineup *lineup)
{
    struct sampled_work *work = lineup->work;
    for (int i = 0; i < lineup->count; i++) {
        summary_sort(&work->whole[i].summary);
    }
}

static enum simulation_outcome advance(struct lineup *lineup, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct sampled_work *work = lineup->work;
    (void)why;
    if (work->workbenches) {
        sort_sums(lineup);
        return SIMULATION_DONE;
    }
    work->workbenches = memory_zeroed((size_t)lineup->room.threads, sizeof *work->workbenches);
    *next = (struct simulation_stage){
        (trials_of(lineup) + work->slice_trials - 1) / work->slice_trials, 0, trials_of(lineup)};
    return SIMULATION_GOES_ON;
}

static struct workbench *take_workbench(const struct lineup *lineup)
{
    const struct sampled_work *work = lineup->work;
    int index = 0;
    while (atomic_exchange(&work->workbenches[index].in_use, true)) {
        index = (index + 1) % lineup->room.threads;
    }
    struct workbench *bench = &work->workbenches[index];
    if (bench->samplers) {
        return bench;
    }
    uint64_t rolls = trials_of(lineup) * work->trial_rolls / (uint64_t)lineup->room.threads;
    bench->samplers = memory_zeroed((size_t)lineup->count, sizeof *bench->samplers);
    for (int i = 0; i < lineup->count; i++) {
        const struct strategy_case *one = &lineup->cases[i];
        struct allowance *spare = lineup->room.spare;
        struct evening_terms on_credit = one->terms;
        on_credit.credit = CREDIT_UNLIMITED;
        bench->samplers[i][0] = sampler_of(one->program, one->terms, lineup->seed, rolls, spare);
        bench->samplers[i][1] = sampler_of(one->program, on_credit, lineup->seed, rolls / 4, spare);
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

/* `rows` has room for each case's trials, and one more row. */
static void play(const struct lineup *lineup, struct workbench *bench, uint64_t first, size_t count,
                 struct trial (*rows)[TRIALS_AT_ONCE], struct case_sums *sums)
{
    for (int a = 0; a < lineup->count; a++) {
        const struct evening_terms *terms = &lineup->cases[a].terms;
        struct trial *trials = rows[a];
        for (size_t i = 0; i < count; i++) {
            trials[i] = (struct trial){.number = first + i};
        }
        sampler_play(&bench->samplers[a][0], trials, count, sums[a].findings);
        if (lineup->evenings) {
            memcpy(&lineup->evenings[first - lineup->first_trial], trials, count * sizeof *trials);
            return;
        }
        summary_add(&sums[a].summary, trials, count, terms);
        if (lineup->ranked_by) {
            scores_add(&sums[a].scores, lineup->ranked_by, trials, count, terms);
        }
        for (int b = 0; b < a; b++) {
            for (size_t i = 0; i < count; i++) {
                moments_add(&sums[a].leads[b], trials[i].result - rows[b][i].result);
            }
        }
        if (!terms->is_open_ended) { /* or, on credit, it need never end */
            add_needs(&bench->samplers[a][1], trials, count, rows[lineup->count],
                      &sums[a].summary.needs);
        }
    }
}

static void *run(const struct lineup *lineup, uint64_t slice)
{
    const struct sampled_work *work = lineup->work;
    uint64_t first = lineup->first_trial + slice * work->slice_trials;
    uint64_t end = first + work->slice_trials;
    end = end < lineup->end_trial ? end : lineup->end_trial;
    struct case_sums *sums = sums_new(lineup);
    struct workbench *bench = take_workbench(lineup);
    struct trial(*rows)[TRIALS_AT_ONCE] =
        memory_resize(NULL, (size_t)lineup->count + 1, sizeof *rows);
    for (; first < end; first += TRIALS_AT_ONCE) {
        play(lineup, bench, first, end - first < TRIALS_AT_ONCE ? end - first : TRIALS_AT_ONCE,
             rows, sums);
    }
    free(rows);
    atomic_store(&bench->in_use, false);
    return sums;
}

static struct case_sums *whole_of(const struct lineup *lineup, int index)
{
    return &((struct sampled_work *)lineup->work)->whole[index];
}

static void merge(struct lineup *lineup, void *result)
{
    struct case_sums *sums = result;
    for (int a = 0; a < lineup->count; a++) {
        struct case_sums *whole = whole_of(lineup, a);
        summary_merge(&whole->summary, &sums[a].summary);
        scores_merge(&whole->scores, &sums[a].scores);
        findings_merge(lineup->cases[a].program, whole->findings, sums[a].findings);
        for (int b = 0; b < a; b++) {
            moments_merge(&whole->leads[b], &sums[a].leads[b]);
        }
    }
    sums_free(lineup, sums);
}

static void pack_findings(const struct program *program, struct finding *findings,
                          struct packing *packing)
{
    packing_constant(packing, (uint64_t)program->statement_count);
    packing_constant(packing, NOTE_SEEN_COUNT);
    for (int i = 0; i < program->statement_count; i++) {
        struct activity *seen = &findings[i].seen;
        uint64_t notes = seen->notes;
        packing_limited(packing, &notes, UINT32_MAX);
        seen->notes = (unsigned)notes;
        packing_flag(packing, &seen->reached);
        packing_flag(packing, &seen->reached_late);
        packing_flag(packing, &seen->was_open);
        packing_flag(packing, &seen->undid);
        packing_flag(packing, &seen->quit_at_once);
        packing_numbers(packing, findings[i].evenings, NOTE_SEEN_COUNT);
    }
}

/* Writes the sums of so many trials, or reads them into new ones. */
static void pack_sums(const struct lineup *lineup, struct case_sums *sums, uint64_t trials,
                      struct shard_sums *packed)
{
    struct packing *packing = &packed->sums;
    for (int a = 0; trials > 0 && a < lineup->count; a++) {
        summary_pack(&sums[a].summary, &lineup->cases[a].terms, packed);
        packing->failed |= sums[a].summary.results.count != trials;
        pack_findings(lineup->cases[a].program, sums[a].findings, packing);
        packing_numbers(packing, sums[a].scores.groups, lineup->ranked_by ? SCORE_GROUPS : 0);
        for (int b = 0; b < a; b++) {
            moments_pack(&sums[a].leads[b], packing);
        }
    }
}

void sampled_pack(struct lineup *lineup, struct shard_sums *to)
{
    pack_sums(lineup, whole_of(lineup, 0), trials_of(lineup), to);
}

bool sampled_unpack(struct lineup *lineup, struct shard_sums *shards, size_t count,
                    struct refusal *why)
{
    for (size_t i = 0; i < count; i++) {
        struct shard shard = {i + 1, count};
        struct case_sums *sums = sums_new(lineup);
        pack_sums(lineup, sums,
                  shard_end(shard, trials_of(lineup)) - shard_first(shard, trials_of(lineup)),
                  &shards[i]);
        merge(lineup, sums);
        if (shards[i].sums.failed) {
            return REFUSE(why, REFUSAL_DAMAGED, "its figures do not fit its request");
        }
    }
    sort_sums(lineup);
    return true;
}

/* The true median lies within 0.98 times the root of the trials of the middle place, 95 times in
 * 100, whatever the distribution. */
static struct answer_standing standing_of_median(const struct distribution *results)
{
    double median = (double)distribution_quantile(results, 500);
    uint64_t middle = (results->count + 1) / 2;
    uint64_t reach = (uint64_t)ceil(0.98 * sqrt((double)results->count));
    if (reach >= middle) {
        return (struct answer_standing){.value = median, .below = INFINITY, .above = INFINITY};
    }
    return (struct answer_standing){
        .value = median,
        .below = median - (double)distribution_at(results, middle - reach),
        .above = (double)distribution_at(results, middle + reach) - median,
    };
}

static struct answer_standing standing_of(const struct lineup *lineup, int index,
                                          const struct figure *figure)
{
    const struct case_sums *sums = whole_of(lineup, index);
    const struct summary *summary = &sums->summary;
    if (figure_is_median(figure)) {
        return standing_of_median(&summary->results);
    }
    return (struct answer_standing){
        .value = figure->kind == FIGURE_SHARE
                     ? summary_estimate(summary, figure, &lineup->cases[index].terms).mean
                     : moments_estimate(&summary->result, trials_of(lineup)).mean,
        .scores = sums->scores,
    };
}

/* Paired evening by evening, so that the luck which two strategies share cancels out. */
static void write_differences(struct buffer *out, const struct lineup *lineup, int a)
{
    json_begin_array(out, "differences");
    for (int b = 0; !lineup->is_unrelated && b < lineup->count; b++) {
        if (b == a) {
            continue;
        }
        struct estimate difference = moments_estimate(a > b ? &whole_of(lineup, a)->leads[b]
                                                            : &whole_of(lineup, b)->leads[a],
                                                      trials_of(lineup));
        double margin = moments_margin(difference.error, trials_of(lineup));
        json_begin_object(out, NULL);
        json_write_string(out, "from", lineup->cases[b].name);
        json_write_real(out, "mean", a > b ? difference.mean : 0 - difference.mean);
        json_write_real(out, "mean_error", difference.error);
        json_write_real(out, "margin", margin);
        json_write_boolean(out, "within_noise", !(fabs(difference.mean) > margin));
        json_end_object(out);
    }
    json_end_array(out);
}

void sampled_write_warnings(const struct lineup *lineup, int index, struct buffer *out)
{
    findings_write(out, lineup->cases[index].program, whole_of(lineup, index)->findings);
}

static struct answer_gist gist_of(const struct lineup *lineup, int index)
{
    const struct summary *summary = &whole_of(lineup, index)->summary;
    return (struct answer_gist){
        summary->most_wagered == 0, (double)summary->rolls / (double)trials_of(lineup),
        distribution_quantile(&summary->lengths, 500), distribution_quantile(&summary->results, 10),
        distribution_quantile(&summary->results, 990)};
}

static void write_answer(const struct lineup *lineup, int index, struct histogram histogram,
                         struct buffer *out)
{
    json_write_seed(out, "seed", lineup->seed);
    summary_write(out, &whole_of(lineup, index)->summary, &lineup->cases[index].terms, histogram);
    write_differences(out, lineup, index);
    sampled_write_warnings(lineup, index, out);
}

static void close_work(struct lineup *lineup)
{
    struct sampled_work *work = lineup->work;
    for (int thread = 0; work->workbenches && thread < lineup->room.threads; thread++) {
        struct workbench *bench = &work->workbenches[thread];
        for (int i = 0; bench->samplers && i < lineup->count; i++) {
            sampler_free(&bench->samplers[i][0]);
            sampler_free(&bench->samplers[i][1]);
        }
        free(bench->samplers);
    }
    free(work->workbenches);
    sums_free(lineup, work->whole);
    free(work);
}

const struct engine sampling_engine = {open_work,   advance, run,          merge,
                                       standing_of, gist_of, write_answer, close_work};
