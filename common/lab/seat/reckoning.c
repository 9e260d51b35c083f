#include "common/lab/seat/reckoning.h"

#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/table/edge.h"

#include <math.h>
#include <stdio.h>

static double edge_at(struct evening_reckoning *reckoning, const struct bet_layout *layout,
                      int slot)
{
    if (!slots_has(reckoning->has_edge, slot)) {
        slots_add(&reckoning->has_edge, slot);
        reckoning->edges[slot] =
            edge_figures(&layout->casino, layout->slot_rules[slot].bet, false).edge.value;
    }
    return reckoning->edges[slot];
}

/* A bet whose chances change as it goes is charged its whole edge when it is made, and a don't bet
 * that is taken from its number is charged the advantage that it gave up. Any other is charged the
 * mean of the 36 rolls for each roll that it is up, so rounding and commission count. */
void reckoning_add_roll(struct evening_reckoning *reckoning, const struct bet_layout *layout,
                        const struct stakes *played, int roll)
{
    struct slots lasting = slots_less(layout->played_out, layout->open_at[MOMENT_BEHIND_FLAT]);
    struct slots bets = slots_and(lasting, slots_or(played->felt.up, reckoning->carried.up));
    while (slots_any(bets)) {
        int slot = slots_take(&bets);
        int64_t added =
            felt_stake(&played->felt, slot).amount - felt_stake(&reckoning->carried, slot).amount;
        reckoning->costs[slot] += added != 0 ? (double)added * edge_at(reckoning, layout, slot) : 0;
    }
    for (int each = 0; each < ROLL_COUNT; each++) {
        struct stakes after = *played;
        struct settlement settlement;
        dealer_roll(layout, &after.felt, &after.purse, &after.calls, each, &settlement);
        for (const struct bet_result *result = settlement.results;
             result < settlement.results + settlement.count; result++) {
            reckoning->costs[result->slot] -=
                slots_has(lasting, result->slot) ? 0 : (double)result->gain / ROLL_COUNT;
        }
        if (each == roll) {
            reckoning->result += stakes_wealth(&after) - stakes_wealth(played);
            reckoning->carried = after.felt;
        }
    }
    reckoning->rolls++;
    struct buffer *dice = &reckoning->dice;
    if ((dice->length > 0 || played->felt.markers.point == 0) &&
        dice->length < RECKONING_MAX_ROLLS) {
        buffer_append(dice, &(char){(char)roll}, 1);
    }
}

const char *const reckoning_systems[] = {"pass-line-odds", "dont-pass", "iron-cross",
                                         "three-point-molly", NULL};

int64_t reckoning_expected(const struct evening_reckoning *reckoning)
{
    double cost = 0;
    for (int slot = 0; slot < SLOT_LIMIT; slot++) {
        cost += reckoning->costs[slot];
    }
    return -llround(cost);
}

enum { SAME_NUMBER = -1 };

#define KIND(kind) (UINT64_C(1) << BET_##kind)

/* The first that is offered, and cheaper at this house, is the one to name. */
static const struct {
    uint64_t kinds;
    struct bet bet;
    const char *job;
} alternatives[] = {
    {KIND(BIG) | KIND(HARD), {BET_PLACE, SAME_NUMBER}, "wins on that number too"},
    {KIND(PLACE), {BET_BUY, SAME_NUMBER}, "wins on the same number"},
    {KIND(BUY), {BET_PLACE, SAME_NUMBER}, "wins on the same number"},
    {KIND(PLACE) | KIND(BUY) | KIND(PUT), {BET_COME, 0}, "also gets you a number"},
    {KIND(LAY) | KIND(PLACE_TO_LOSE), {BET_DONT_COME, 0}, "also backs the 7 against a number"},
    {KIND(ANY_SEVEN) | KIND(HOP_SEVENS), {BET_LAY, 4}, "also wins on a 7"},
    {KIND(FIRE) | KIND(SMALL) | KIND(TALL) | KIND(ALL),
     {BET_PASS, 0},
     "also gains from a long hand"},
    {KIND(FIELD), {BET_PLACE, 6}, "also keeps you in every roll"},
    {KIND(ANY_CRAPS) | KIND(TWO) | KIND(THREE) | KIND(ELEVEN) | KIND(TWELVE) | KIND(HORN) |
         KIND(WORLD) | KIND(C_AND_E) | KIND(HOP) | KIND(HORN_HIGH) | KIND(HI_LO),
     {BET_FIELD, 0},
     "is also decided on every roll"},
};

static double percent_edge(const struct bet_layout *layout, struct bet bet)
{
    return 100 * edge_figures(&layout->casino, bet, false).edge.value;
}

static void suggest(const struct bet_layout *layout, struct bet bet, struct buffer *out)
{
    if (bet_is_odds(bet.kind)) {
        buffer_append_string(out, ", through rounding. Odds that are paid evenly cost nothing.");
        return;
    }
    if (bet_is(bet.kind, TRAIT_DONT) && bet.kind <= BET_DONT_COME && bet.number != 0) {
        buffer_append_string(out, ", by taking it down. On a number it is the favourite.");
        return;
    }
    bet.kind = bet.kind == BET_COME && bet.number != 0 ? BET_PUT : bet.kind;
    double edge = percent_edge(layout, bet);
    buffer_printf(out, ", at an edge of %.2f%%. ", edge);
    for (size_t i = 0; i < COUNT_OF(alternatives); i++) {
        struct bet other = alternatives[i].bet;
        other.number = other.number == SAME_NUMBER ? bet.number : other.number;
        if ((alternatives[i].kinds >> bet.kind & 1) && bet_exists(&layout->casino, other) &&
            percent_edge(layout, other) < edge) {
            buffer_printf(out, "Try %s: it %s, at %.2f%%.",
                          layout->names[layout_slot(layout, other)], alternatives[i].job,
                          percent_edge(layout, other));
            return;
        }
    }
    buffer_append_string(out, bet.kind <= BET_DONT_COME
                                  ? "Bet less there and the rest as odds, which have no edge."
                                  : "Only odds behind a line bet have no edge.");
}

int reckoning_habits(const struct evening_reckoning *reckoning, const struct bet_layout *layout,
                     struct dear_bet habits[RECKONING_MAX_HABITS])
{
    int count = 0;
    for (struct slots left = layout->offered; count < RECKONING_MAX_HABITS; count++) {
        int dearest = NO_SLOT;
        for (struct slots bets = left; slots_any(bets);) {
            int slot = slots_take(&bets);
            double most = dearest == NO_SLOT ? 0.5 : reckoning->costs[dearest];
            dearest = reckoning->costs[slot] > most ? slot : dearest;
        }
        if (dearest == NO_SLOT) {
            break;
        }
        slots_remove(&left, dearest);
        struct dear_bet *habit = &habits[count];
        struct buffer text = {0};
        habit->cost = llround(reckoning->costs[dearest]);
        memcpy(habit->bet, layout->names[dearest], sizeof habit->bet);
        buffer_printf(&text, "Your %s cost %s", habit->bet, money_format(habit->cost).text);
        suggest(layout, layout->slot_rules[dearest].bet, &text);
        snprintf(habit->text, sizeof habit->text, "%s", text.bytes);
        buffer_free(&text);
    }
    return count;
}

int64_t reckoning_replay(const struct evening_reckoning *reckoning, const struct bet_layout *layout,
                         struct system *system, int64_t bankroll)
{
    struct stakes stakes = {.purse.cash = bankroll};
    for (size_t i = 0; i < reckoning->dice.length; i++) {
        int roll = (uint8_t)reckoning->dice.bytes[i];
        struct settlement settlement;
        system_take_turn(system, &stakes);
        system_see_roll(system, &stakes, roll);
        dealer_roll(layout, &stakes.felt, &stakes.purse, &stakes.calls, roll, &settlement);
    }
    return stakes_wealth(&stakes) - bankroll;
}

void reckoning_free(struct evening_reckoning *reckoning)
{
    buffer_free(&reckoning->dice);
    *reckoning = (struct evening_reckoning){0};
}
