/* The `trip` request: each round of the search is a lineup for the exact engine, and so are the
 * familiar systems, unless that would be slow and they are sampled. */
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/table/edge.h"
#include "common/lab/answer/fan.h"
#include "common/lab/answer/lineup.h"
#include "common/lab/simulation.h"
#include "common/lab/trip/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEED = 1,                  /* so that the same question gets the same answer */
    FAMILIAR_ROLLS = 24000000, /* of each, within these bounds on trials */
    FEWEST_TRIALS = 1000,
    MOST_TRIALS = 100000,
    MOST_AT_ONCE = 4,
    ROUND_STEPS = 100, /* of progress */
    OWN_BYTES = 4 * 1024 * 1024,
};

static const double familiar_seconds = 0.7;

static const char *const familiar[] = {"pass-line-odds", "three-point-molly", "place-6-and-8",
                                       "iron-cross"};

_Static_assert((int)SEARCH_MAX_TRIED <= LINEUP_MAX_CASES, "a round is one lineup");

struct trip_plan {
    struct trip_question question;
    struct search search;
    struct simulation_room room;
    struct allowance allowance; /* of the lineup */
    struct lineup lineup;
    uint64_t lineup_steps;
    uint64_t rounds;
    bool samples;
    bool favours_player;
    struct buffer terms; /* these are fields of objects that are left open */
    struct buffer picks[PICK_COUNT];
    struct buffer familiar;
};

/* A line bet counts only where it is made, and not once it has travelled. */
static bool some_bet_favours_player(const struct casino *casino)
{
    bool favours = false;
    for (enum bet_kind kind = 0; kind < BET_KIND_COUNT; kind++) {
        int numbers = bet_definitions[kind].numbers == NUMBERS_TRAVELS ? 1 : ROLL_COUNT;
        for (struct bet bet = {kind, 0}; bet.number < numbers; bet.number++) {
            favours |=
                bet_exists(casino, bet) && edge_figures(casino, bet, false).edge.value < -1e-12;
        }
    }
    return favours;
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    struct trip_plan *plan = memory_zeroed(1, sizeof *plan);
    (void)fresh_seed;
    if (!trip_question_read(message, &plan->question, why)) {
        free(plan);
        return NULL;
    }
    plan->search.question = &plan->question;
    plan->allowance.limit = SIZE_MAX;
    trip_question_write(&plan->terms, &plan->question, message);
    *size = (struct simulation_size){
        .total = (SEARCH_USUAL_ROUNDS + 1) * ROUND_STEPS,
        .is_serial = true,
        .bytes = OWN_BYTES,
        .slice_bytes = COUNT_OF(familiar) * 4 * distribution_bytes(MOST_TRIALS),
    };
    return plan;
}

static void equip(void *opaque, struct simulation_room room)
{
    struct trip_plan *plan = opaque;
    plan->allowance.whole = room.needed;
    room.needed = &plan->allowance;
    plan->room = room;
}

static bool add_case(struct trip_plan *plan, const char *name, const char *text,
                     struct evening_terms terms, struct refusal *why)
{
    struct strategy_case *one = &plan->lineup.cases[plan->lineup.count++];
    *one = (struct strategy_case){name, "The trip", .terms = terms};
    one->program = case_compile(name, text, &plan->question.casino, NULL, why);
    return one->program;
}

/* The search's next round or, when that is over, the familiar systems. */
static bool begin_lineup(struct trip_plan *plan, struct refusal *why)
{
    const struct trip_question *question = &plan->question;
    bool searches = search_propose(&plan->search);
    double trials = fmin(fmax(1.0 * FAMILIAR_ROLLS / (double)question->terms.length, FEWEST_TRIALS),
                         MOST_TRIALS);
    plan->lineup = (struct lineup){
        .engine = plan->samples ? &sampling_engine : &exact_engine,
        .room = plan->room,
        .is_unrelated = true,
        .seed = SEED,
        .end_trial = (uint64_t)trials,
        .most_listed = SIZE_MAX,
        .most_seconds = searches ? 0 : familiar_seconds,
        .more_at_once =
            (uint64_t)(plan->room.threads < MOST_AT_ONCE ? plan->room.threads : MOST_AT_ONCE) - 1,
    };
    bool added = true;
    for (int i = 0; added && i < plan->search.count; i++) {
        const struct attempt *attempt = &plan->search.round[i];
        struct buffer text = {0};
        staking_write_text(&text, &attempt->staking, &question->casino);
        added = add_case(plan, staking_name(&attempt->staking), text.bytes, attempt->terms, why);
        buffer_free(&text);
    }
    for (size_t i = 0; added && !searches && i < COUNT_OF(familiar); i++) {
        added = add_case(plan, familiar[i], staking_file(familiar[i]), question->terms, why);
    }
    if (!added) {
        return false;
    }
    struct simulation_size size;
    lineup_open(&plan->lineup, &size);
    plan->lineup_steps = size.total;
    return lineup_take_memory(&plan->allowance, size.bytes, why);
}

static void end_lineup(struct trip_plan *plan)
{
    lineup_free(&plan->lineup);
    allowance_close(&plan->allowance);
}

static double figure_of(const struct lineup *lineup, int index, const char *path)
{
    return lineup->engine->standing(lineup, index, figure_at(path)).value;
}

static double stops_early(const struct lineup *lineup, int index)
{
    return figure_of(lineup, index, "ruined") + figure_of(lineup, index, "loss_limit");
}

/* Begins a recommendation. */
static void write_answer(const struct trip_plan *plan, int index, const char *purpose,
                         const char *text, struct buffer *out)
{
    const struct lineup *lineup = &plan->lineup;
    struct answer_gist gist = lineup->engine->gist(lineup, index);
    double pace = (double)plan->question.pace;
    double cost = 0 - figure_of(lineup, index, "mean");
    json_begin_object(out, NULL);
    json_write_string(out, "for", purpose);
    json_write_string(out, "text", text);
    json_write_real(out, "minutes", 60 * (double)gist.median_rolls / pace);
    json_write_real(out, "cost", cost);
    json_write_real(out, "cost_per_hour", cost * pace / gist.mean_rolls);
    json_write_real(out, "stops_early", fmin(stops_early(lineup, index), 1));
    lineup_write(lineup, index, out);
    if (plan->question.fan) {
        fan_write(out, &lineup->cases[index], SEED);
    }
}

static void judge_round(struct trip_plan *plan)
{
    struct search *search = &plan->search;
    for (int i = 0; i < search->count; i++) {
        struct attempt *attempt = &search->round[i];
        attempt->chance =
            figure_of(&plan->lineup, i, attempt->terms.goal > 0 ? "leaves_with_goal" : "ahead");
        attempt->stops_early = stops_early(&plan->lineup, i);
    }
    int picked[PICK_COUNT];
    search_judge(search, picked);
    for (enum search_pick pick = 0; pick < PICK_COUNT; pick++) {
        if (picked[pick] >= 0) {
            const struct staking *staking = &search->picks[pick].staking;
            struct buffer text = {0};
            staking_write_text(&text, staking, &plan->question.casino);
            buffer_free(&plan->picks[pick]);
            write_answer(plan, picked[pick], pick == PICK_GOAL ? "goal" : "time", text.bytes,
                         &plan->picks[pick]);
            staking_write_card(&plan->picks[pick], staking, &plan->question.casino,
                               &plan->lineup.cases[picked[pick]]);
            buffer_free(&text);
        }
    }
}

static void keep_familiar(struct trip_plan *plan)
{
    for (int i = 0; i < plan->lineup.count; i++) {
        write_answer(plan, i, "familiar", staking_file(familiar[i]), &plan->familiar);
        json_write_raw(&plan->familiar, "card", "[]", 2);
        json_end_object(&plan->familiar);
    }
}

/* A round's share of the progress. Rounds past the usual number show none. */
static uint64_t progress_at(const struct trip_plan *plan, uint64_t step)
{
    uint64_t within = ROUND_STEPS * step / plan->lineup_steps;
    return plan->search.count == 0
               ? SEARCH_USUAL_ROUNDS * ROUND_STEPS + (within + plan->samples * ROUND_STEPS) / 2
           : plan->rounds < SEARCH_USUAL_ROUNDS ? plan->rounds * ROUND_STEPS + within
                                                : SEARCH_USUAL_ROUNDS * ROUND_STEPS;
}

static enum simulation_outcome advance(void *opaque, struct simulation_stage *next,
                                       struct refusal *why)
{
    struct trip_plan *plan = opaque;
    struct lineup *lineup = &plan->lineup;
    while (lineup->work || begin_lineup(plan, why)) {
        enum simulation_outcome outcome = lineup->engine->advance(lineup, next, why);
        bool is_too_large = outcome == SIMULATION_REFUSED && why->code == REFUSAL_TOO_LARGE;
        if (is_too_large && plan->search.count == 0) {
            plan->samples = true;
            end_lineup(plan);
            continue;
        }
        if (is_too_large) {
            refusal_set(why, REFUSAL_TOO_LARGE,
                        "This trip is too large to work out: ask about fewer hours, or less money");
        }
        if (outcome != SIMULATION_DONE) {
            next->done = progress_at(plan, next->done);
            next->done_after = progress_at(plan, next->done_after);
            return outcome;
        }
        if (plan->search.count == 0) {
            keep_familiar(plan);
            plan->favours_player = some_bet_favours_player(&plan->question.casino);
            return SIMULATION_DONE;
        }
        judge_round(plan);
        end_lineup(plan);
        plan->rounds++;
    }
    return SIMULATION_REFUSED;
}

static void *run_slice(const void *opaque, uint64_t slice)
{
    const struct trip_plan *plan = opaque;
    return plan->lineup.engine->run(&plan->lineup, slice);
}

static void merge_slice(void *opaque, void *result)
{
    struct trip_plan *plan = opaque;
    plan->lineup.engine->merge(&plan->lineup, result);
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct trip_plan *plan = opaque;
    const struct evening_terms *terms = &plan->question.terms;
    const struct buffer *picks = plan->picks;
    (void)threads;
    json_write_raw(reply, NULL, plan->terms.bytes, plan->terms.length);
    json_write_boolean(reply, "favours_player", plan->favours_player);
    figures_write(reply);
    json_begin_array(reply, "recommendations");
    if (terms->goal > 0) {
        json_write_raw(reply, NULL, picks[PICK_GOAL].bytes, picks[PICK_GOAL].length);
        json_write_real(reply, "ceiling",
                        plan->favours_player ? NAN : (double)terms->bankroll / (double)terms->goal);
        json_end_object(reply);
    }
    json_write_raw(reply, NULL, picks[PICK_TIME].bytes, picks[PICK_TIME].length);
    json_write_boolean(reply, "lasts", plan->search.bankroll_to_last == 0);
    if (plan->search.bankroll_to_last > 0) {
        json_write_integer(reply, "bankroll_to_last", plan->search.bankroll_to_last);
    }
    json_end_object(reply);
    json_write_raw(reply, NULL, plan->familiar.bytes, plan->familiar.length);
    json_end_array(reply);
}

static void close_plan(void *opaque)
{
    struct trip_plan *plan = opaque;
    end_lineup(plan);
    buffer_free(&plan->terms);
    buffer_free(&plan->picks[PICK_GOAL]);
    buffer_free(&plan->picks[PICK_TIME]);
    buffer_free(&plan->familiar);
    free(plan);
}

const struct simulation trip_simulation = {
    "trip", "trip_report", open_plan, run_slice, merge_slice, report, close_plan, equip, advance,
};
