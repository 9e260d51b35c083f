#include "common/lab/seat/advice_requests.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/base/text.h"
#include "common/craps/game/wire.h"
#include "common/craps/house.h"
#include "common/craps/table/bet_json.h"
#include "common/lab/language/compiler.h"
#include "common/lab/seat/coach.h"
#include "common/lab/seat/reckoning.h"
#include "common/lab/trip/staking.h"

#include <stdlib.h>

enum {
    MAX_ROLLS = 10000,
    MAX_SYSTEMS = 6,
    MAX_WORK = 100000000, /* of a system over all the rolls, in about nanoseconds */
    ROLLS_PER_STAGE = 100,
};

struct played_roll {
    struct stakes stakes; /* as bets closed */
    int roll;
};

struct advice_plan {
    struct bet_layout layout;
    int64_t bankroll;
    struct played_roll *rolls;
    int roll_count;
    int rolls_done;
    int system_count;
    struct {
        char name[NAME_SIZE];
        struct system *system;
    } systems[MAX_SYSTEMS];
    struct coach *coach; /* or else it is a review */
    int64_t departures;
    struct evening_reckoning reckoning;
};

static void close_plan(void *opaque)
{
    struct advice_plan *plan = opaque;
    for (int i = 0; i < plan->system_count; i++) {
        system_free(plan->systems[i].system);
    }
    coach_free(plan->coach);
    reckoning_free(&plan->reckoning);
    free(plan->rolls);
    free(plan);
}

/* What the object leaves out stays as it is. */
static bool read_seat(const struct advice_plan *plan, const cJSON *object, struct stakes *stakes,
                      struct refusal *why)
{
    if (json_field(object, "bets")) {
        int64_t wealth = stakes_wealth(stakes);
        *stakes = (struct stakes){.felt.markers = stakes->felt.markers};
        if (!craps_bets_read(&plan->layout, object, stakes, why)) {
            return false;
        }
        stakes->purse.cash = wealth - stakes_wealth(stakes);
    }
    return !json_field(object, "cash") ||
           json_read_integer(object, "cash", 0, STAKES_BANK_LIMIT, &stakes->purse.cash, why);
}

static bool read_roll(const cJSON *item, int *roll, struct refusal *why)
{
    const cJSON *dice;
    int64_t faces[2];
    if (!json_read_array(item, "dice", &dice, why) ||
        !json_item_integer(cJSON_GetArrayItem(dice, 0), "dice", 1, 6, &faces[0], why) ||
        !json_item_integer(cJSON_GetArrayItem(dice, 1), "dice", 1, 6, &faces[1], why)) {
        return false;
    }
    *roll = roll_of((int)faces[0], (int)faces[1]);
    return true;
}

static bool read_opening(const cJSON *request, struct advice_plan *plan, struct stakes *opening,
                         struct refusal *why)
{
    struct casino casino;
    int64_t point = 0;
    if (!house_read(request, &casino, why) ||
        !json_read_limited(request, "bankroll", 0, STAKES_BANK_LIMIT, &plan->bankroll, why) ||
        (json_field(request, "point") &&
         !json_read_integer(request, "point", 0, TOTAL_COUNT - 1, &point, why))) {
        return false;
    }
    if (point != 0 && !casino_has_point(&casino, (int)point)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"point\" cannot be %d here", (int)point);
    }
    layout_build(&plan->layout, &casino);
    *opening = (struct stakes){.felt.markers = {(uint16_t)point,
                                                .rolled = (uint16_t)(point ? 1 << point : 0),
                                                .shooter_began = point != 0},
                               .purse.cash = plan->bankroll};
    return read_seat(plan, json_field(request, "opening"), opening, why);
}

static bool read_rolls(const cJSON *request, struct advice_plan *plan, struct stakes stakes,
                       struct refusal *why)
{
    const cJSON *list;
    if (!json_read_array(request, "rolls", &list, why)) {
        return false;
    }
    int count = cJSON_GetArraySize(list);
    if (count > MAX_ROLLS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "\"rolls\" has at most %d items", MAX_ROLLS);
    }
    plan->rolls = memory_zeroed((size_t)count + 1, sizeof *plan->rolls);
    for (const cJSON *item = list->child; item; item = item->next) {
        struct played_roll *played = &plan->rolls[plan->roll_count++];
        struct settlement settlement;
        if (!read_roll(item, &played->roll, why) || !read_seat(plan, item, &stakes, why)) {
            return false;
        }
        played->stakes = stakes;
        dealer_roll(&plan->layout, &stakes.felt, &stakes.purse, &stakes.calls, played->roll,
                    &settlement);
        stakes_forget_calls(&stakes);
    }
    return true;
}

static struct system *read_system(const struct advice_plan *plan, const cJSON *object,
                                  const char *name, struct refusal *why)
{
    const char *text;
    struct system *system = json_read_string(object, "text", &text, why)
                                ? system_new(name, text, &plan->layout.casino, plan->bankroll, why)
                                : NULL;
    if (system && (int64_t)system_program(system)->work * plan->roll_count > MAX_WORK) {
        refusal_set(why, REFUSAL_TOO_LARGE, "That system is too long for so many rolls");
        system_free(system);
        return NULL;
    }
    return system;
}

/* Those that this house can deal: a crapless table has no don't side. */
static void add_usual_systems(struct advice_plan *plan)
{
    for (const char *const *name = reckoning_systems; *name; name++) {
        struct system *system = system_new(*name, staking_file(*name), &plan->layout.casino,
                                           plan->bankroll, &(struct refusal){0});
        if (system) {
            text_copy(plan->systems[plan->system_count].name, NAME_SIZE, *name);
            plan->systems[plan->system_count++].system = system;
        }
    }
}

static bool read_systems(const cJSON *request, struct advice_plan *plan, struct refusal *why)
{
    const cJSON *list;
    if (!json_field(request, "strategies")) {
        add_usual_systems(plan);
        return true;
    }
    if (!json_read_array(request, "strategies", &list, why)) {
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        const char *name;
        if (plan->system_count == MAX_SYSTEMS) {
            return REFUSE(why, REFUSAL_TOO_LARGE, "\"strategies\" has at most %d items",
                          MAX_SYSTEMS);
        }
        struct system **system = &plan->systems[plan->system_count].system;
        if (!json_read_string(item, "name", &name, why) ||
            !field_take_name(name, plan->systems[plan->system_count].name, why) ||
            !(*system = read_system(plan, item, name, why))) {
            return false;
        }
        plan->system_count++;
    }
    return true;
}

static void *open_plan(const cJSON *request, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    (void)fresh_seed;
    struct advice_plan *plan = memory_zeroed(1, sizeof *plan);
    struct stakes opening;
    bool read =
        read_opening(request, plan, &opening, why) && read_rolls(request, plan, opening, why);
    if (read && json_field_is(request, "type", coach_simulation.request_type)) {
        struct system *system = read_system(plan, request, "coach", why);
        plan->coach = system ? coach_new(system, &opening) : NULL;
        read = system != NULL;
    } else {
        read = read && read_systems(request, plan, why);
    }
    if (!read) {
        close_plan(plan);
        return NULL;
    }
    *size = (struct simulation_size){
        .total = (uint64_t)plan->roll_count,
        .is_serial = true,
        .bytes = sizeof *plan + (size_t)plan->roll_count * sizeof *plan->rolls +
                 (plan->coach ? program_bytes(system_program(plan->coach->system)) : 0)};
    for (int i = 0; i < plan->system_count; i++) {
        size->bytes += program_bytes(system_program(plan->systems[i].system));
    }
    return plan;
}

static enum simulation_outcome advance(void *opaque, struct simulation_stage *next,
                                       struct refusal *why)
{
    (void)why;
    struct advice_plan *plan = opaque;
    for (int i = 0; i < ROLLS_PER_STAGE && plan->rolls_done < plan->roll_count; i++) {
        const struct played_roll *played = &plan->rolls[plan->rolls_done++];
        if (plan->coach) {
            plan->departures +=
                coach_roll(plan->coach, &plan->layout, &played->stakes, played->roll);
        } else {
            reckoning_add_roll(&plan->reckoning, &plan->layout, &played->stakes, played->roll);
        }
    }
    *next = (struct simulation_stage){0, (uint64_t)plan->rolls_done, (uint64_t)plan->rolls_done};
    return plan->rolls_done < plan->roll_count ? SIMULATION_GOES_ON : SIMULATION_DONE;
}

static void report_advice(void *opaque, int threads, struct buffer *reply)
{
    (void)threads;
    const struct advice_plan *plan = opaque;
    const struct coach *coach = plan->coach;
    bet_json_write_bets(reply, &plan->layout, &coach->advice.felt, &coach->advice.calls);
    json_begin_array(reply, "concerns");
    for (struct slots bets = coach_concerns(coach); slots_any(bets);) {
        json_write_string(reply, NULL, plan->layout.names[slots_take(&bets)]);
    }
    json_end_array(reply);
    json_write_boolean(reply, "stopped", system_has_stopped(coach->system));
    json_write_integer(reply, "departures", plan->departures);
}

static void report_review(void *opaque, int threads, struct buffer *reply)
{
    (void)threads;
    const struct advice_plan *plan = opaque;
    const struct evening_reckoning *reckoning = &plan->reckoning;
    json_write_integer(reply, "rolls", reckoning->rolls);
    json_write_integer(reply, "result", reckoning->result);
    json_write_integer(reply, "expected", reckoning_expected(reckoning));
    json_write_integer(reply, "luck", reckoning->result - reckoning_expected(reckoning));
    struct dear_bet habits[RECKONING_MAX_HABITS];
    int count = reckoning_habits(reckoning, &plan->layout, habits);
    json_begin_array(reply, "habits");
    for (int i = 0; i < count; i++) {
        json_begin_object(reply, NULL);
        json_write_string(reply, "bet", habits[i].bet);
        json_write_integer(reply, "cents", habits[i].cost);
        json_write_string(reply, "text", habits[i].text);
        json_end_object(reply);
    }
    json_end_array(reply);
    json_begin_array(reply, "systems");
    for (int i = 0; i < plan->system_count; i++) {
        json_begin_object(reply, NULL);
        json_write_string(reply, "name", plan->systems[i].name);
        json_write_integer(
            reply, "result",
            reckoning_replay(reckoning, &plan->layout, plan->systems[i].system, plan->bankroll));
        json_end_object(reply);
    }
    json_end_array(reply);
}

const struct simulation coach_simulation = {
    "coach", "coach_report", open_plan, .report = report_advice, close_plan, .advance = advance};

const struct simulation craps_review_simulation = {"craps_review", "craps_review_report",
                                                   open_plan,      .report = report_review,
                                                   close_plan,     .advance = advance};
