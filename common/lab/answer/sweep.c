#include "common/lab/answer/sweep.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/lab/answer/distribution.h"
#include "common/lab/answer/exact_answer.h"
#include "common/lab/cases.h"

#include <stdlib.h>

enum {
    PAGE_EVENINGS = 25000,
    MOST_TEXT_MIB = 32,
    COPIES_OF_TEXT = 4, /* here and in the reply, in buffers that may be half empty */
    MOST_ENDS = 400000, /* amounts of wealth that the exact answers list between them */
};

struct sweep {
    const struct strategy_request *request;
    struct simulation_room room;
    size_t combinations;
    size_t cases;

    /* Each case has `steps` of progress, which if it is sampled are its trials. */
    uint64_t steps;
    uint64_t first_step;
    uint64_t step;
    uint64_t end_step;

    /* The case in hand */
    struct strategy_request single;
    struct allowance allowance;
    struct comparison *comparison;
    struct exact_answer *exact;
    struct trial *evenings;

    struct buffer text; /* what is said of the cases so far */
    size_t *text_ends;  /* these two are by case, and only for answers */
    struct answer_standing *standings;
    struct buffer warnings; /* only for evenings */
};

static uint64_t smaller(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

struct sweep *sweep_new(const struct strategy_request *request, struct simulation_size *size)
{
    struct sweep *sweep = memory_zeroed(1, sizeof *sweep);
    sweep->request = request;
    sweep->allowance.limit = SIZE_MAX;
    sweep->combinations = variations_combinations(&request->vary);
    sweep->cases = sweep->combinations * (size_t)request->count;
    sweep->steps = request->exact ? EXACT_STEPS : request->end_trial - request->first_trial;
    sweep->end_step = sweep->cases * sweep->steps;
    if (request->each_evening) {
        sweep->step = sweep->first_step = smaller((uint64_t)request->after, sweep->end_step);
        sweep->end_step = smaller(sweep->step + PAGE_EVENINGS, sweep->end_step);
        buffer_append_string(&sweep->text, "[");
        buffer_append_string(&sweep->warnings, "[");
        size->bytes += PAGE_EVENINGS * sizeof(struct trial);
    } else if (request->shard.parts == 0) {
        sweep->text_ends = memory_zeroed(sweep->cases, sizeof *sweep->text_ends);
        sweep->standings = memory_zeroed(sweep->cases, sizeof *sweep->standings);
        size->bytes += sweep->cases * (sizeof(size_t) + 2 * sizeof(struct answer_standing));
    }
    size->is_serial = true;
    size->total = sweep->end_step - sweep->first_step;
    size->slice_bytes = 4 * distribution_bytes(request->trials) + SIMULATION_BASE_BYTES;
    return sweep;
}

void sweep_equip(struct sweep *sweep, struct simulation_room room)
{
    sweep->allowance.whole = room.needed;
    sweep->room = room;
    sweep->room.needed = &sweep->allowance;
}

static size_t case_in_hand(const struct sweep *sweep)
{
    return (size_t)(sweep->step / sweep->steps);
}

static bool take_memory(struct allowance *allowance, size_t bytes, struct refusal *why)
{
    return allowance_take(allowance, bytes) ||
           REFUSE(why, REFUSAL_BUSY,
                  "The server's memory for simulations is in use: try again later");
}

static bool begin_case(struct sweep *sweep, struct simulation_size *size, struct refusal *why)
{
    struct strategy_request *single = &sweep->single;
    if (!strategy_case_of(sweep->request, case_in_hand(sweep), single, why)) {
        return false;
    }
    *size = (struct simulation_size){.bytes = strategy_request_bytes(single)};
    if (single->exact) {
        sweep->exact = exact_answer_new(single, size);
        exact_answer_equip(sweep->exact, sweep->room);
    } else {
        single->first_trial += sweep->step % sweep->steps;
        single->end_trial =
            smaller(single->end_trial, single->first_trial + sweep->end_step - sweep->step);
        sweep->comparison = comparison_new(single, size);
        comparison_equip(sweep->comparison, sweep->room);
    }
    if (single->each_evening) {
        sweep->evenings = memory_zeroed((size_t)size->total, sizeof *sweep->evenings);
        comparison_keep_trials(sweep->comparison, sweep->evenings);
    }
    return take_memory(&sweep->allowance, size->bytes, why);
}

static void drop_case(struct sweep *sweep)
{
    comparison_free(sweep->comparison);
    exact_answer_free(sweep->exact);
    free(sweep->evenings);
    sweep->comparison = NULL;
    sweep->exact = NULL;
    sweep->evenings = NULL;
    strategy_request_free(&sweep->single);
    allowance_close(&sweep->allowance);
}

static void write_evening(struct sweep *sweep, const struct trial *trial)
{
    struct buffer *out = &sweep->text;
    json_begin_object(out, NULL);
    json_write_string(out, "name", sweep->single.names[0]);
    json_write_integer(out, "trial", (int64_t)trial->number + 1);
    json_write_integer(out, "wealth", sweep->single.terms.bankroll + trial->result);
    json_write_integer(out, "rolls", trial->rolls);
    json_write_string(out, "ended", ending_name(trial->ending));
    if (trial->ending == ENDING_QUIT_AHEAD || trial->ending == ENDING_QUIT_BEHIND) {
        json_write_string(out, "stopped_at",
                          trial->ending == ENDING_QUIT_AHEAD ? "win_limit" : "loss_limit");
    }
    variations_write_combination(out, &sweep->request->vary,
                                 case_in_hand(sweep) % sweep->combinations);
    json_end_object(out);
}

/* A strategy's warnings go with its first evenings. */
static void keep_evenings(struct sweep *sweep, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++) {
        write_evening(sweep, &sweep->evenings[i]);
    }
    if (sweep->step % (sweep->steps * sweep->combinations) == 0) {
        json_begin_object(&sweep->warnings, NULL);
        json_write_integer(&sweep->warnings, "strategy",
                           (int64_t)(case_in_hand(sweep) / sweep->combinations));
        json_write_integer(&sweep->warnings, "trials", (int64_t)count);
        comparison_write_warnings(sweep->comparison, 0, &sweep->warnings);
        json_end_object(&sweep->warnings);
    }
}

static void keep_answer(struct sweep *sweep)
{
    size_t number = case_in_hand(sweep);
    struct answer_standing *standing = &sweep->standings[number];
    buffer_append_string(&sweep->text, "{"); /* so that the first field gets no comma */
    if (sweep->exact) {
        *standing = exact_answer_write_alone(sweep->exact, MOST_ENDS / sweep->cases, &sweep->text);
    } else {
        *standing = comparison_write_alone(sweep->comparison, &sweep->text);
    }
    standing->strategy = (int)(number / sweep->combinations);
    variations_write_combination(&sweep->text, &sweep->request->vary, number % sweep->combinations);
    sweep->text_ends[number] = sweep->text.length;
}

static bool end_case(struct sweep *sweep, struct refusal *why)
{
    const struct strategy_request *single = &sweep->single;
    uint64_t steps = single->exact ? EXACT_STEPS : single->end_trial - single->first_trial;
    size_t before = sweep->text.length;
    if (sweep->evenings) {
        keep_evenings(sweep, steps);
    } else if (sweep->standings) {
        keep_answer(sweep);
    } else {
        comparison_pack(sweep->comparison, &sweep->text);
    }
    drop_case(sweep);
    sweep->step += steps;
    if (sweep->text.length > (size_t)MOST_TEXT_MIB << 20) {
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "The answer is over the limit of %d MiB: ask for fewer combinations%s",
                      MOST_TEXT_MIB, sweep->request->shard.parts > 0 ? ", or more shards" : "");
    }
    return take_memory(sweep->allowance.whole, COPIES_OF_TEXT * (sweep->text.length - before), why);
}

/* The solver's refusal starts with the strategy's name, after which the combination belongs. */
static void name_combination(const struct sweep *sweep, struct refusal *why)
{
    struct buffer message = {0};
    size_t name_length = smaller(strlen(sweep->single.names[0]), EXACT_NAME_SHOWN);
    buffer_append(&message, why->message, name_length);
    variations_describe(&message, &sweep->request->vary, case_in_hand(sweep) % sweep->combinations);
    refusal_set(why, why->code, "%s%s", message.bytes, why->message + name_length);
    buffer_free(&message);
}

enum simulation_outcome sweep_advance(struct sweep *sweep, struct simulation_stage *next,
                                      struct refusal *why)
{
    if (sweep->exact) {
        enum simulation_outcome outcome = exact_answer_advance(sweep->exact, next, why);
        next->done = next->done_after = sweep->step + next->done;
        if (outcome == SIMULATION_REFUSED) {
            name_combination(sweep, why);
        }
        if (outcome != SIMULATION_DONE) {
            return outcome;
        }
    }
    if (sweep->single.count > 0 && !end_case(sweep, why)) {
        return SIMULATION_REFUSED;
    }
    if (sweep->step == sweep->end_step) {
        return SIMULATION_DONE;
    }
    struct simulation_size size;
    if (!begin_case(sweep, &size, why)) {
        return SIMULATION_REFUSED;
    }
    uint64_t done = sweep->step - sweep->first_step;
    *next = (struct simulation_stage){size.slices, done, done + size.total};
    return SIMULATION_GOES_ON;
}

struct comparison_part *sweep_run(const struct sweep *sweep, uint64_t slice)
{
    return comparison_run(sweep->comparison, slice);
}

void sweep_merge(struct sweep *sweep, struct comparison_part *part)
{
    comparison_merge(sweep->comparison, part);
}

bool sweep_unpack(struct sweep *sweep, struct packing *parts, size_t count, struct refusal *why)
{
    struct simulation_size size;
    while (sweep->step < sweep->end_step) {
        if (!begin_case(sweep, &size, why) ||
            !comparison_unpack(sweep->comparison, parts, count, why) || !end_case(sweep, why)) {
            return false;
        }
    }
    return true;
}

static void write_answer(const void *context, size_t answer, struct buffer *out)
{
    const struct sweep *sweep = context;
    size_t start = (answer > 0 ? sweep->text_ends[answer - 1] : 0) + strlen("{");
    buffer_append(out, sweep->text.bytes + start, sweep->text_ends[answer] - start);
}

void sweep_write(const struct sweep *sweep, struct buffer *out)
{
    if (sweep->request->each_evening) {
        json_write_raw(out, "evenings", sweep->text.bytes, sweep->text.length);
        json_end_array(out);
        json_write_raw(out, "findings", sweep->warnings.bytes, sweep->warnings.length);
        json_end_array(out);
        json_write_boolean(out, "more", sweep->end_step < sweep->cases * sweep->steps);
    } else if (sweep->standings) {
        ranking_write(out, sweep->request, sweep->standings, sweep->cases,
                      (struct answer_writer){write_answer, sweep});
    } else {
        json_write_string(out, "part", buffer_string(&sweep->text));
    }
}

void sweep_free(struct sweep *sweep)
{
    if (sweep) {
        drop_case(sweep);
        buffer_free(&sweep->text);
        buffer_free(&sweep->warnings);
        free(sweep->text_ends);
        free(sweep->standings);
        free(sweep);
    }
}
