/* The `odds` request: the exact edge of every bet that the house offers, a slice for each; or
 * the chance of a long hand. */
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/house.h"
#include "common/craps/table/bet_text.h"
#include "common/craps/table/edge.h"
#include "common/lab/simulation.h"

#include <stdio.h>
#include <stdlib.h>

struct odds_row {
    struct bet bet;
    bool with_odds;
    struct bet_figures figures;
};

struct odds_plan {
    struct casino casino;
    int64_t hand; /* the rolls asked about, or 0 to ask about bets */
    bool by_slot; /* a row for each place on the layout, with what it takes to draw one */
    struct bet_layout layout;
    size_t count;
    struct odds_row rows[BET_KIND_COUNT * TOTAL_COUNT];
};

struct odds_slice {
    uint64_t index;
    struct bet_figures figures;
};

const struct parameter odds_parameters[] = {
    {"type", .kind = PARAMETER_OWN},
    {"id", .kind = PARAMETER_OWN},
    {"hand",
     {"--hand", "N", "instead, the chance that a shooter lasts N rolls or more"},
     PARAMETER_COUNT,
     offsetof(struct odds_plan, hand),
     .least = 1,
     .most = HAND_MAX_ROLLS},
    {"layout", .kind = PARAMETER_SWITCH, offsetof(struct odds_plan, by_slot), .excludes = "hand"},
    HOUSE_PARAMETER(offsetof(struct odds_plan, casino)),
    {0},
};

/* A line bet is listed where it is made, and odds, which are fair on any number, once. */
static void list_bets(struct odds_plan *plan, enum bet_kind kind, bool with_odds)
{
    bool once = bet_definitions[kind].numbers == NUMBERS_TRAVELS || bet_is_odds(kind);
    for (int number = 0; number < ROLL_COUNT; number++) {
        struct bet bet = {kind, number};
        if (bet_exists(&plan->casino, bet)) {
            plan->rows[plan->count++] = (struct odds_row){bet, .with_odds = with_odds};
            if (once) {
                return;
            }
        }
    }
}

static void *open_plan(const cJSON *message, uint64_t fresh_seed, struct simulation_size *size,
                       struct refusal *why)
{
    (void)fresh_seed;
    struct odds_plan *plan = memory_zeroed(1, sizeof *plan);
    plan->casino = casino_default();
    if (!parameters_read(odds_parameters, message, plan, why)) {
        free(plan);
        return NULL;
    }
    layout_build(&plan->layout, &plan->casino);
    for (struct slots slots = slots_if(plan->by_slot, plan->layout.offered); slots_any(slots);) {
        plan->rows[plan->count++].bet = plan->layout.slot_rules[slots_take(&slots)].bet;
    }
    bool by_kind = plan->hand == 0 && !plan->by_slot;
    for (enum bet_kind kind = 0; by_kind && kind < BET_KIND_COUNT; kind++) {
        list_bets(plan, kind, false);
    }
    for (enum bet_kind kind = BET_PASS; by_kind && kind <= BET_DONT_COME; kind++) {
        list_bets(plan, kind, true);
    }
    *size = (struct simulation_size){.slices = plan->count, .total = plan->count};
    return plan;
}

static void *run_slice(const void *opaque, uint64_t index)
{
    const struct odds_plan *plan = opaque;
    const struct odds_row *row = &plan->rows[index];
    struct odds_slice *slice = memory_zeroed(1, sizeof *slice);
    *slice = (struct odds_slice){index, edge_figures(&plan->casino, row->bet, row->with_odds)};
    return slice;
}

static void merge_slice(void *opaque, void *result)
{
    struct odds_plan *plan = opaque;
    struct odds_slice *slice = result;
    plan->rows[slice->index].figures = slice->figures;
    free(slice);
}

static void write_slot(struct buffer *out, const struct bet_layout *layout, struct bet bet)
{
    static const char *const moments[MOMENT_COUNT] = {"always",      "point_off",   "point_on",
                                                      "behind_flat", "new_shooter", "after_seven"};
    int slot = layout_slot(layout, bet);
    const struct slot_rules *rules = &layout->slot_rules[slot];
    bool only_travels = slots_has(layout->flats, slot) && bet.kind != BET_COME;
    json_write_string(out, "moment",
                      only_travels ? "never" : moments[bet_definitions[bet.kind].moment]);
    json_write_integer(out, "unit", dealer_even_unit(layout, slot));
    json_write_integer(out, "minimum", rules->minimum);
    json_write_integer(out, "maximum", rules->maximum);
    if (rules->is_odds) {
        json_write_integer(out, "odds_limit", rules->odds_limit);
    }
    json_write_boolean(out, "contract", slots_has(layout->contracts, slot));
    json_write_boolean(out, "may_rest", slots_has(layout->may_rest, slot));
}

static void write_row(struct buffer *out, const struct odds_plan *plan, struct odds_row row)
{
    struct buffer pays = {0};
    char bet[BET_NAME_SIZE];
    char name[2 * BET_NAME_SIZE];
    struct fraction edge = row.figures.edge;
    row.bet.number = bet_is_odds(row.bet.kind) && !plan->by_slot ? 0 : row.bet.number;
    bet_name(row.bet, bet);
    snprintf(name, sizeof name, "%s%s", bet, row.with_odds ? " with odds" : "");
    json_begin_object(out, NULL);
    json_write_string(out, "bet", name);
    json_write_string(out, "edge", fraction_is_exact(edge) ? fraction_format(edge).text : NULL);
    json_write_real(out, "percent", 100 * edge.value);
    json_write_real(out, "percent_per_roll", 100 * edge.value / row.figures.rolls);
    json_write_real(out, "rolls", row.figures.rolls);
    json_write_real(out, "standard_deviation", row.figures.deviation);
    bet_text_pays(&plan->casino, row.bet, &pays);
    buffer_append_string(&pays, row.with_odds ? ", and the odds" : "");
    json_write_string(out, "pays", pays.bytes);
    json_write_string(out, "when", bet_text_when(row.bet));
    buffer_free(&pays);
    if (plan->by_slot) {
        write_slot(out, &plan->layout, row.bet);
    }
    json_end_object(out);
}

static void report(void *opaque, int threads, struct buffer *reply)
{
    const struct odds_plan *plan = opaque;
    (void)threads;
    json_begin_array(reply, "bets");
    for (size_t i = 0; i < plan->count; i++) {
        write_row(reply, plan, plan->rows[i]);
    }
    json_end_array(reply);
    if (plan->hand > 0) {
        json_begin_object(reply, "hand");
        json_write_integer(reply, "rolls", plan->hand);
        json_write_real(reply, "chance", hand_chance(&plan->casino, (int)plan->hand));
        json_end_object(reply);
    }
}

const struct simulation odds_simulation = {
    "odds", "odds_report", open_plan, run_slice, merge_slice, report, .close = free,
};
