#include "common/craps/report/simulation.h"

#include "common/base/json_reader.h"
#include "common/base/memory.h"
#include "common/craps/report/engine.h"
#include "common/craps/report/kernel.h"
#include "common/craps/report/report.h"
#include "common/craps/report/request.h"
#include "common/craps/report/rounds.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

enum { SHOWN_ROUND_BYTES = 48 }; /* its dice, as a list and in the reply, with room to grow */
enum { SLICE_ROUNDS = CRAPS_KERNEL_CHUNKS * CRAPS_CHUNK_ROUNDS };

_Static_assert((int)CRAPS_MAX_SHOW <= (int)CRAPS_CHUNK_ROUNDS, "shown rounds lie in one chunk");

struct craps_plan {
    struct craps_request request;
    const struct craps_kernel *kernel; /* NULL for a replay */
    struct craps_sums sums;
};

/* Shards are cut between chunks, since a chunk can only be played from its start. */
static struct craps_run run_of(const struct craps_request *request)
{
    uint64_t chunks = (request->rounds + CRAPS_CHUNK_ROUNDS - 1) / CRAPS_CHUNK_ROUNDS;
    uint64_t first = shard_first(request->shard, chunks);
    uint64_t end = MIN(shard_end(request->shard, chunks) * CRAPS_CHUNK_ROUNDS, request->rounds);
    return (struct craps_run){request->seed, first, end - first * CRAPS_CHUNK_ROUNDS,
                              request->stats};
}

static const struct craps_kernel *find_kernel(const char *name, struct refusal *why)
{
    struct buffer names = {0};
    const struct craps_kernel *kernel = NULL;
    for (size_t index = 0; (kernel = craps_kernel_at(index)); index++) {
        if (!name || strcasecmp(name, kernel->name) == 0) {
            break;
        }
        buffer_printf(&names, "%s%s", index > 0 ? ", " : "", kernel->name);
    }
    if (!kernel) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "the server has no kernel \"%.40s\" (it has: %s)",
                    name, buffer_string(&names));
    }
    buffer_free(&names);
    return kernel;
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    struct craps_request request;
    if (!craps_request_read(message, &request, why)) {
        return NULL;
    }
    const struct craps_kernel *kernel = NULL;
    *size = (struct simulation_size){.bytes = (size_t)request.show * SHOWN_ROUND_BYTES};
    if (request.dice.count == 0) {
        kernel = find_kernel(request.kernel, why);
        if (!kernel) {
            return NULL;
        }
        request.kernel = kernel->name;
        request.seed = request.has_seed ? request.seed : fresh_seed;
        size->total = run_of(&request).rounds;
        size->slices = (size->total + SLICE_ROUNDS - 1) / SLICE_ROUNDS;
    }
    struct craps_plan *plan = memory_zeroed(1, sizeof *plan);
    *plan = (struct craps_plan){.request = request, .kernel = kernel};
    return plan;
}

static void *run_slice(const void *opened, uint64_t slice)
{
    const struct craps_plan *plan = opened;
    struct craps_sums *sums = memory_zeroed(1, sizeof *sums);
    struct craps_run run = run_of(&plan->request);
    run.first_chunk += slice * CRAPS_KERNEL_CHUNKS;
    run.rounds = MIN(run.rounds - slice * SLICE_ROUNDS, SLICE_ROUNDS);
    *sums = plan->kernel->play(run);
    return sums;
}

static void merge_slice(void *opened, void *sums)
{
    struct craps_plan *plan = opened;
    craps_sums_add(&plan->sums, sums);
    free(sums);
}

static void report_replay(const struct craps_request *request, int threads, struct buffer *reply)
{
    struct craps_report report = {.threads = threads, .sums = craps_rounds_count(&request->dice)};
    report.stats = request->stats && report.sums.rounds > 0;
    report.unfinished_rolls = dice_list_rolls(&request->dice) - report.sums.rolls;
    struct craps_round last_shown = {0};
    for (uint64_t shown = 0; shown < MIN(request->show, report.sums.rounds); shown++) {
        craps_rounds_next(&request->dice, &last_shown);
    }
    report.shown =
        (struct dice_list){request->dice.faces, 2 * last_shown.end, request->dice.totals_only};
    craps_report_write(reply, &report);
    given_dice_write_reading(reply, &request->reading);
}

static void report_plan(void *opened, int threads, struct buffer *reply)
{
    const struct craps_plan *plan = opened;
    const struct craps_request *request = &plan->request;
    if (!plan->kernel) {
        report_replay(request, threads, reply);
        return;
    }
    size_t show = request->shard.parts > 0 ? 0 : (size_t)MIN(request->show, request->rounds);
    struct craps_report report = {
        .kernel = request->kernel,
        .seed = request->seed,
        .threads = threads,
        .sums = plan->sums,
        .stats = request->stats && plan->sums.rounds > 0,
        .shown = craps_rounds_of_seed(request->seed, show),
    };
    craps_report_write(reply, &report);
    dice_list_free(&report.shown);
}

static void close_plan(void *opened)
{
    struct craps_plan *plan = opened;
    dice_list_free(&plan->request.dice);
    free(plan);
}

static bool add_part(struct craps_plan *plan, const cJSON *reply, struct shard shard, int *threads,
                     struct refusal *why)
{
    struct craps_request request = plan->request;
    struct craps_report part;
    int64_t engine;
    if (!json_read_integer(reply, "engine", CRAPS_ENGINE, CRAPS_ENGINE, &engine, why) ||
        !craps_report_read(reply, &part, why)) {
        return false;
    }
    dice_list_free(&part.shown);
    request.shard = shard;
    if (!part.kernel || part.seed != request.seed || part.sums.rounds != run_of(&request).rounds ||
        part.stats != (request.stats && part.sums.rounds > 0)) {
        return REFUSE(why, REFUSAL_DAMAGED, "its figures do not fit its request");
    }
    craps_sums_add(&plan->sums, &part.sums);
    plan->request.kernel = part.kernel;
    *threads = part.threads;
    return true;
}

bool craps_merge(const cJSON *request, const cJSON *const *replies, size_t count,
                 struct buffer *reply, size_t *culprit, struct refusal *why)
{
    struct simulation_size size;
    struct craps_plan *plan = open_plan(request, 0, &size, why);
    if (!plan) {
        return false;
    }
    int threads = 0;
    bool merged = true;
    for (size_t i = 0; merged && i < count; i++) {
        *culprit = i;
        merged = add_part(plan, replies[i], (struct shard){i + 1, count}, &threads, why);
    }
    if (merged) {
        report_plan(plan, threads, reply);
    }
    close_plan(plan);
    return merged;
}

const struct simulation craps_simulation = {
    .request_type = "craps",
    .reply_type = "craps_report",
    .open = open_plan,
    .run = run_slice,
    .merge = merge_slice,
    .report = report_plan,
    .close = close_plan,
};
