/* The `strategy` request. Its cases go to an engine lineup by lineup, and only what the reply says
 * of each is kept: its answer, a shard's sums, or its evenings. A replay needs no engine. */
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/fan.h"
#include "common/lab/answer/lineup.h"
#include "common/lab/answer/replay.h"
#include "common/lab/simulation.h"

#include <stdlib.h>
#include <sys/param.h>

/* What a seed's results are fixed for. Other dice would take a new number. */
enum { ENGINE = 1 };

enum {
    REPLY_BYTES_PER_STRATEGY = 16 * 1024,
    REPLY_BYTES_PER_STATEMENT = 1024, /* warnings */
    PAGE_EVENINGS = 25000,
    MOST_TEXT_MIB = 32,
    COPIES_OF_TEXT = 4,   /* here and in the reply, in buffers that may be half empty */
    MOST_LISTED = 400000, /* amounts of wealth, in the exact answers of a sweep together */
};

_Static_assert((int)STRATEGY_MAX_COMPARED <= LINEUP_MAX_CASES, "a comparison is one lineup");

struct strategy_plan {
    struct strategy_request request;
    struct simulation_room room;
    size_t combinations;
    size_t cases;
    size_t lineup_cases;

    /* Each lineup has `steps` of progress, which if it is sampled are its trials. */
    uint64_t steps;
    uint64_t first_step;
    uint64_t step;
    uint64_t end_step;

    struct lineup lineup;
    uint64_t lineup_steps; /* fewer, if a page of evenings begins or ends within it */
    struct allowance allowance;

    struct buffer text;               /* what is said of the cases so far */
    struct ranked_answer *answers;    /* by case; NULL for a shard and for evenings */
    struct buffer findings;           /* for evenings */
    struct buffer shares[FIGURE_MAX]; /* for a shard */
};

static size_t first_case_in_hand(const struct strategy_plan *plan)
{
    return (size_t)(plan->step / plan->steps) * plan->lineup_cases;
}

static bool begin_lineup(struct strategy_plan *plan, struct simulation_size *size,
                         struct refusal *why)
{
    const struct strategy_request *request = &plan->request;
    uint64_t first = shard_first(request->shard, request->trials) + plan->step % plan->steps;
    struct lineup *lineup = &plan->lineup;
    *lineup = (struct lineup){
        .engine = request->exact ? &exact_engine : &sampling_engine,
        .room = plan->room,
        .seed = request->seed,
        .first_trial = first,
        .end_trial =
            MIN(shard_end(request->shard, request->trials), first + plan->end_step - plan->step),
        .ranked_by = request->ranked_by,
        .most_listed = request->vary.count > 0 ? MOST_LISTED / plan->cases : SIZE_MAX,
    };
    for (size_t i = 0; i < plan->lineup_cases; i++) {
        if (!strategy_request_case(request, first_case_in_hand(plan) + i,
                                   &lineup->cases[lineup->count++], why)) {
            return false;
        }
    }
    lineup_open(lineup, size);
    plan->lineup_steps = size->total;
    if (request->each_evening) {
        lineup->evenings = memory_zeroed((size_t)size->total, sizeof *lineup->evenings);
    }
    return true;
}

static void write_evening(struct strategy_plan *plan, const struct trial *trial)
{
    const struct strategy_case *one = plan->lineup.cases;
    struct buffer *out = &plan->text;
    json_begin_object(out, NULL);
    json_write_string(out, "name", one->name);
    json_write_integer(out, "trial", (int64_t)trial->number + 1);
    json_write_integer(out, "wealth", one->terms.bankroll + trial->result);
    json_write_integer(out, "rolls", trial->rolls);
    json_write_string(out, "ended", ending_name(trial->ending));
    if (trial->ending == ENDING_QUIT_AHEAD || trial->ending == ENDING_QUIT_BEHIND) {
        json_write_string(out, "stopped_at",
                          trial->ending == ENDING_QUIT_AHEAD ? "win_limit" : "loss_limit");
    }
    variations_write_combination(out, &plan->request.vary,
                                 first_case_in_hand(plan) % plan->combinations);
    json_end_object(out);
}

/* A strategy's warnings go with its first evenings. */
static void keep_evenings(struct strategy_plan *plan)
{
    for (uint64_t i = 0; i < plan->lineup_steps; i++) {
        write_evening(plan, &plan->lineup.evenings[i]);
    }
    if (plan->step % (plan->steps * plan->combinations) == 0) {
        json_begin_object(&plan->findings, NULL);
        json_write_integer(&plan->findings, "strategy",
                           (int64_t)(first_case_in_hand(plan) / plan->combinations));
        json_write_integer(&plan->findings, "trials", (int64_t)plan->lineup_steps);
        sampled_write_warnings(&plan->lineup, 0, &plan->findings);
        json_end_object(&plan->findings);
    }
}

static void keep_answers(struct strategy_plan *plan)
{
    const struct lineup *lineup = &plan->lineup;
    for (int i = 0; i < lineup->count; i++) {
        size_t number = first_case_in_hand(plan) + (size_t)i;
        struct ranked_answer *answer = &plan->answers[number];
        buffer_append_string(&plan->text, "{"); /* so that the first field gets no comma */
        answer->start = plan->text.length;
        lineup_write(lineup, i, &plan->text);
        if (plan->request.fan) {
            fan_write(&plan->text, &lineup->cases[i], plan->request.exact ? 1 : lineup->seed);
        }
        variations_write_combination(&plan->text, &plan->request.vary, number % plan->combinations);
        answer->end = plan->text.length;
        answer->strategy = (int)(number / plan->combinations);
        if (lineup->ranked_by) {
            answer->never_bets = lineup->engine->gist(lineup, i).never_bets;
            answer->standing = lineup->engine->standing(lineup, i, lineup->ranked_by);
        }
    }
}

static void keep_sums(struct strategy_plan *plan)
{
    struct shard_sums sums = {.sums.to = &plan->text};
    for (int row = 0; row < figure_count; row++) {
        sums.shares[row].to = &plan->shares[row];
    }
    sampled_pack(&plan->lineup, &sums);
}

static bool end_lineup(struct strategy_plan *plan, struct refusal *why)
{
    size_t before = plan->text.length;
    (plan->lineup.evenings ? keep_evenings : plan->answers ? keep_answers : keep_sums)(plan);
    lineup_free(&plan->lineup);
    allowance_close(&plan->allowance);
    plan->step += plan->lineup_steps;
    if (plan->text.length > (size_t)MOST_TEXT_MIB << 20) {
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "The answer is over the limit of %d MiB: ask for fewer combinations%s",
                      MOST_TEXT_MIB, plan->request.shard.parts > 0 ? ", or more shards" : "");
    }
    return lineup_take_memory(plan->allowance.whole, COPIES_OF_TEXT * (plan->text.length - before),
                              why);
}

static void close_plan(void *opaque)
{
    struct strategy_plan *plan = opaque;
    lineup_free(&plan->lineup);
    allowance_close(&plan->allowance);
    buffer_free(&plan->text);
    buffer_free(&plan->findings);
    for (int row = 0; row < figure_count; row++) {
        buffer_free(&plan->shares[row]);
    }
    free(plan->answers);
    strategy_request_free(&plan->request);
    free(plan);
}

/* Divides the cases into lineups, and returns the memory that keeping them takes. */
static size_t plan_lineups(struct strategy_plan *plan)
{
    const struct strategy_request *request = &plan->request;
    plan->combinations = variations_combinations(&request->vary);
    plan->cases = strategy_request_cases(request);
    plan->lineup_cases = request->vary.count > 0 || request->each_evening ? 1 : plan->cases;
    plan->steps = request->exact ? EXACT_STEPS * plan->lineup_cases
                                 : shard_end(request->shard, request->trials) -
                                       shard_first(request->shard, request->trials);
    plan->end_step = plan->cases / plan->lineup_cases * plan->steps;
    if (request->each_evening) {
        plan->step = plan->first_step = MIN((uint64_t)request->after, plan->end_step);
        plan->end_step = MIN(plan->step + PAGE_EVENINGS, plan->end_step);
        buffer_append_string(&plan->text, "[");
        buffer_append_string(&plan->findings, "[");
        return PAGE_EVENINGS * sizeof(struct trial);
    }
    if (request->shard.parts == 0) {
        plan->answers = memory_zeroed(plan->cases, sizeof *plan->answers);
    }
    return plan->answers ? 2 * plan->cases * sizeof *plan->answers : 0;
}

static bool is_replay(const struct strategy_request *request)
{
    return request->trials == 0 && !request->exact;
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    struct strategy_plan *plan = memory_zeroed(1, sizeof *plan);
    const struct strategy_request *request = &plan->request;
    plan->allowance.limit = SIZE_MAX;
    *size = (struct simulation_size){0};
    bool opened = strategy_request_read(message, fresh_seed, &plan->request, why);
    size_t bytes = !opened              ? 0
                   : is_replay(request) ? 3 * REPLAY_PAGE_BYTES /* it runs over, and doubles */
                                        : plan_lineups(plan);
    if (!opened || (plan->step < plan->end_step && !begin_lineup(plan, size, why))) {
        close_plan(plan);
        return NULL;
    }
    size->is_serial = plan->step < plan->end_step;
    size->total = plan->end_step - plan->first_step;
    size->bytes += bytes + strategy_request_bytes(request);
    for (int i = 0; i < request->count; i++) {
        size->bytes += REPLY_BYTES_PER_STRATEGY +
                       REPLY_BYTES_PER_STATEMENT * (size_t)request->programs[i]->statement_count;
    }
    if (plan->lineup_cases < plan->cases) { /* a later lineup may have larger slices */
        size->slice_bytes = 4 * distribution_bytes(request->trials) + SIMULATION_BASE_BYTES;
    }
    return plan;
}

static void equip(void *opaque, struct simulation_room room)
{
    struct strategy_plan *plan = opaque;
    plan->allowance.whole = room.needed;
    room.needed = &plan->allowance;
    plan->room = plan->lineup.room = room;
}

static bool begin_next_lineup(struct strategy_plan *plan, struct refusal *why)
{
    struct simulation_size size;
    return plan->step == plan->end_step || (begin_lineup(plan, &size, why) &&
                                            lineup_take_memory(&plan->allowance, size.bytes, why));
}

static enum simulation_outcome advance(void *opaque, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct strategy_plan *plan = opaque;
    while (plan->step < plan->end_step) {
        enum simulation_outcome outcome = plan->lineup.engine->advance(&plan->lineup, next, why);
        if (outcome != SIMULATION_DONE) {
            next->done += plan->step - plan->first_step;
            next->done_after += plan->step - plan->first_step;
            return outcome;
        }
        if (!end_lineup(plan, why) || !begin_next_lineup(plan, why)) {
            return SIMULATION_REFUSED;
        }
    }
    return SIMULATION_DONE;
}

static void *run_slice(const void *opaque, uint64_t slice)
{
    const struct strategy_plan *plan = opaque;
    return plan->lineup.engine->run(&plan->lineup, slice);
}

static void merge_slice(void *opaque, void *result)
{
    struct strategy_plan *plan = opaque;
    plan->lineup.engine->merge(&plan->lineup, result);
}

static void write_part(const struct strategy_plan *plan, struct buffer *reply)
{
    json_write_string(reply, "part", buffer_string(&plan->text));
    json_begin_object(reply, "part_shares");
    for (int row = 0; row < figure_count; row++) {
        if (plan->shares[row].length > 0) {
            json_write_string(reply, figures[row].path, plan->shares[row].bytes);
        }
    }
    json_end_object(reply);
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct strategy_plan *plan = opaque;
    const struct strategy_request *request = &plan->request;
    if (request->dice.count == 0 && !request->exact) {
        json_write_seed(reply, "seed", request->seed);
    }
    json_write_integer(reply, "engine", ENGINE);
    json_write_integer(reply, "threads", threads);
    struct refusal nonsense;
    if (!strategy_request_makes_sense(request, &nonsense)) {
        json_write_string(reply, "remark", nonsense.message);
    }
    if (is_replay(request)) {
        (request->count > 1 ? replay_write_results : replay_write)(request, reply);
    } else if (request->each_evening) {
        json_write_raw(reply, "evenings", plan->text.bytes, plan->text.length);
        json_end_array(reply);
        json_write_raw(reply, "findings", plan->findings.bytes, plan->findings.length);
        json_end_array(reply);
        json_write_boolean(reply, "more", plan->end_step < plan->cases * plan->steps);
    } else if (plan->answers) {
        figures_write(reply);
        ranking_write(reply,
                      &(struct ranking){request->ranked_by, request->trials, request->rank_by,
                                        plan->answers, plan->cases, plan->text.bytes});
    } else {
        write_part(plan, reply);
    }
    given_dice_write_reading(reply, &request->reading);
}

const struct simulation strategy_simulation = {
    "strategy", "strategy_report", open_plan, run_slice, merge_slice,
    report,     close_plan,        equip,     advance,
};

/* In place of playing, takes each lineup's sums from the shards. */
static bool unpack(struct strategy_plan *plan, struct shard_sums *shards, size_t count,
                   struct refusal *why)
{
    if (plan->request.trials == 0 || plan->request.each_evening) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "its request is not one that has parts");
    }
    equip(plan, (struct simulation_room){.threads = 1});
    while (plan->step < plan->end_step) {
        if (!sampled_unpack(&plan->lineup, shards, count, why) || !end_lineup(plan, why) ||
            !begin_next_lineup(plan, why)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (*shards[i].sums.from != '\0') {
            shards[i].sums.failed = true;
            return REFUSE(why, REFUSAL_DAMAGED, "it has more figures than its request asks for");
        }
    }
    return true;
}

static bool read_part(const cJSON *reply, struct shard_sums *shard, struct refusal *why)
{
    const cJSON *shares = json_field(reply, "part_shares");
    for (int row = 0; row < figure_count; row++) {
        shard->shares[row].from = cJSON_GetStringValue(json_field(shares, figures[row].path));
    }
    int64_t engine;
    shard->sums.failed = !json_read_integer(reply, "engine", ENGINE, ENGINE, &engine, why) ||
                         !json_read_string(reply, "part", &shard->sums.from, why);
    return !shard->sums.failed;
}

bool strategy_merge(const cJSON *request, const cJSON *const *replies, size_t count,
                    struct buffer *reply, size_t *culprit, struct refusal *why)
{
    struct shard_sums *shards = memory_zeroed(count, sizeof *shards);
    bool merged = true;
    for (size_t i = 0; merged && i < count; i++) {
        merged = read_part(replies[i], &shards[i], why);
    }
    struct simulation_size size;
    struct strategy_plan *plan = merged ? open_plan(request, 0, &size, why) : NULL;
    merged = plan && unpack(plan, shards, count, why);
    if (merged) {
        report(plan, 0, reply);
    }
    if (plan) {
        close_plan(plan);
    }
    for (size_t i = 0; i < count; i++) {
        *culprit = shards[i].sums.failed ? i : *culprit;
    }
    free(shards);
    return merged;
}
