/* The `strategy` request: a comparison in many slices, an exact answer, a sweep of either, or a
 * page of a replay. */
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/comparison.h"
#include "common/lab/answer/exact_answer.h"
#include "common/lab/answer/replay.h"
#include "common/lab/answer/sweep.h"
#include "common/lab/cases.h"
#include "common/lab/simulation.h"

#include <stdlib.h>

/* What a seed's results are fixed for. Other dice would take a new number. */
enum { ENGINE = 1 };

enum { REPLY_BYTES_PER_STRATEGY = 16 * 1024, REPLY_BYTES_PER_STATEMENT = 1024 /* warnings */ };

struct strategy_plan {
    struct strategy_request request;
    struct comparison *comparison; /* a replay has none of these */
    struct exact_answer *exact;
    struct sweep *sweep;
};

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    struct strategy_plan *plan = memory_zeroed(1, sizeof *plan);
    if (!strategy_request_read(message, fresh_seed, &plan->request, why) ||
        !strategy_cases_check(&plan->request, why)) {
        strategy_request_free(&plan->request);
        free(plan);
        return NULL;
    }
    *size = (struct simulation_size){.bytes = strategy_request_bytes(&plan->request)};
    for (int i = 0; i < plan->request.count; i++) {
        size->bytes +=
            REPLY_BYTES_PER_STRATEGY +
            REPLY_BYTES_PER_STATEMENT * (size_t)plan->request.programs[i]->statement_count;
    }
    if (plan->request.vary.count > 0 || plan->request.each_evening) {
        plan->sweep = sweep_new(&plan->request, size);
    } else if (plan->request.exact) {
        plan->exact = exact_answer_new(&plan->request, size);
    } else if (plan->request.trials > 0) {
        plan->comparison = comparison_new(&plan->request, size);
    } else {
        size->bytes += 3 * REPLAY_PAGE_BYTES; /* a page runs over, and its buffer doubles */
    }
    return plan;
}

static void equip(void *opaque, struct simulation_room room)
{
    struct strategy_plan *plan = opaque;
    if (plan->comparison) {
        comparison_equip(plan->comparison, room);
    } else if (plan->exact) {
        exact_answer_equip(plan->exact, room);
    } else if (plan->sweep) {
        sweep_equip(plan->sweep, room);
    }
}

static enum simulation_outcome advance(void *opaque, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct strategy_plan *plan = opaque;
    return plan->sweep ? sweep_advance(plan->sweep, next, why)
                       : exact_answer_advance(plan->exact, next, why);
}

static void *run_slice(const void *opaque, uint64_t slice)
{
    const struct strategy_plan *plan = opaque;
    return plan->sweep ? sweep_run(plan->sweep, slice) : comparison_run(plan->comparison, slice);
}

static void merge_slice(void *opaque, void *result)
{
    struct strategy_plan *plan = opaque;
    if (plan->sweep) {
        sweep_merge(plan->sweep, result);
    } else {
        comparison_merge(plan->comparison, result);
    }
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct strategy_plan *plan = opaque;
    if (plan->request.dice.count == 0 && !plan->request.exact) {
        json_write_seed(reply, "seed", plan->request.seed);
    }
    json_write_integer(reply, "engine", ENGINE);
    json_write_integer(reply, "threads", threads);
    if (plan->comparison) {
        comparison_write(plan->comparison, reply);
    } else if (plan->exact) {
        exact_answer_write(plan->exact, reply);
    } else if (plan->sweep) {
        sweep_write(plan->sweep, reply);
    } else if (plan->request.count > 1) {
        replay_write_results(&plan->request, reply);
    } else {
        replay_write(&plan->request, reply);
    }
    given_dice_write_reading(reply, &plan->request.reading);
}

static void close_plan(void *opaque)
{
    struct strategy_plan *plan = opaque;
    comparison_free(plan->comparison);
    exact_answer_free(plan->exact);
    sweep_free(plan->sweep);
    strategy_request_free(&plan->request);
    free(plan);
}

static bool unpack(struct strategy_plan *plan, struct packing *parts, size_t count,
                   struct refusal *why)
{
    if (plan->request.trials == 0 || plan->request.each_evening) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "its request is not one that has parts");
    }
    equip(plan, (struct simulation_room){.threads = 1});
    if (plan->sweep ? !sweep_unpack(plan->sweep, parts, count, why)
                    : !comparison_unpack(plan->comparison, parts, count, why)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (*parts[i].from != '\0') {
            parts[i].failed = true;
            return REFUSE(why, REFUSAL_DAMAGED, "it has more figures than its request asks for");
        }
    }
    return true;
}

bool strategy_merge(const cJSON *request, const cJSON *const *replies, size_t count,
                    struct buffer *reply, size_t *culprit, struct refusal *why)
{
    struct packing *parts = memory_zeroed(count, sizeof *parts);
    bool merged = true;
    for (size_t i = 0; merged && i < count; i++) {
        int64_t engine;
        merged = json_read_integer(replies[i], "engine", ENGINE, ENGINE, &engine, why) &&
                 json_read_string(replies[i], "part", &parts[i].from, why);
        parts[i].failed = !merged;
    }
    struct simulation_size size;
    struct strategy_plan *plan = merged ? open_plan(request, 0, &size, why) : NULL;
    merged = plan && unpack(plan, parts, count, why);
    if (merged) {
        report(plan, 0, reply);
    }
    if (plan) {
        close_plan(plan);
    }
    for (size_t i = 0; i < count; i++) {
        *culprit = parts[i].failed ? i : *culprit;
    }
    free(parts);
    return merged;
}

const struct simulation strategy_simulation = {
    "strategy", "strategy_report", open_plan, run_slice, merge_slice,
    report,     close_plan,        equip,     advance,
};
