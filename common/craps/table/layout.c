#include "common/craps/table/layout.h"

#include <string.h>

int layout_slot(const struct bet_layout *layout, struct bet bet)
{
    if (!bet_exists(&layout->casino, bet)) {
        return NO_SLOT;
    }
    return layout->slot_of[bet.kind == BET_PUT ? BET_COME : bet.kind][bet.number];
}

int layout_find(const struct bet_layout *layout, const char *name)
{
    for (struct slots slots = layout->offered; slots_any(slots);) {
        int slot = slots_take(&slots);
        if (layout->names[slot][0] == name[0] && strcmp(layout->names[slot], name) == 0) {
            return slot;
        }
    }
    return NO_SLOT;
}

/* The don't side may lay what wins as much as the other side may take. */
static int32_t odds_limit(const struct casino *casino, struct bet odds)
{
    int32_t hundredths = 100 * casino->odds_limit[odds.number];
    struct decision price = bet_true_odds(odds.number);
    return bet_is(odds.kind, TRAIT_DONT) ? hundredths * price.gain / price.per : hundredths;
}

static struct slot_rules rules_of(const struct casino *casino, struct bet bet)
{
    const struct casino usual = casino_default();
    bool odds = bet_is_odds(bet.kind);
    return (struct slot_rules){
        .bet = bet,
        .minimum = bet_is(bet.kind, TRAIT_MINIMUM) ? (int32_t)casino->minimum : 0,
        .maximum = odds || casino->maximum == 0 ? BET_LIMIT : (int32_t)casino->maximum,
        .is_odds = odds,
        .odds_limit = odds ? odds_limit(casino, bet) : 0,
        .usual_odds_limit = odds ? odds_limit(&usual, bet) : 0,
        .commission_base = bet_commission_base(bet),
    };
}

/* Returns the next free slot. */
static int add_slot(struct bet_layout *layout, int slot, struct bet bet)
{
    if (!bet_exists(&layout->casino, bet)) {
        return slot;
    }
    layout->slot_rules[slot] = rules_of(&layout->casino, bet);
    layout->slot_of[bet.kind][bet.number] = (uint8_t)slot;
    bet_name(bet, layout->names[slot]);
    slots_add(&layout->offered, slot);
    return slot + 1;
}

/* The line, place, big and hard bets of a standard layout fill the first word exactly. */
static void add_slots(struct bet_layout *layout)
{
    int next[2] = {0, WORD_SLOTS};
    for (enum bet_kind kind = 0; kind < BET_KIND_COUNT; kind++) {
        bool travels = bet_definitions[kind].numbers == NUMBERS_TRAVELS;
        int *slot = &next[!travels && kind != BET_PLACE && kind != BET_BIG && kind != BET_HARD];
        for (int number = 0; number < ROLL_COUNT && kind != BET_PUT && !bet_is_odds(kind);
             number++) {
            *slot = add_slot(layout, *slot, (struct bet){kind, number});
            if (travels) {
                *slot = add_slot(layout, *slot, (struct bet){bet_odds_behind(kind), number});
            }
        }
    }
}

static void add_if(bool belongs, struct slots *set, int slot)
{
    if (belongs) {
        slots_add(set, slot);
    }
}

static void classify(struct bet_layout *layout, int slot)
{
    struct bet bet = layout->slot_rules[slot].bet;
    const struct bet_definition *definition = &bet_definitions[bet.kind];
    bool on_number = definition->numbers == NUMBERS_TRAVELS && bet.number != 0;
    bool is_put = on_number && bet.kind == BET_COME;

    add_if(!on_number || is_put, &layout->open_at[definition->moment], slot);
    add_if(on_number, &layout->flats, slot);
    add_if(on_number && bet_is(bet.kind, TRAIT_CONTRACT), &layout->contracts, slot);
    add_if(bet_is(bet.kind, TRAIT_PLAYED_OUT), &layout->played_out, slot);
    add_if(bet_is(bet.kind, TRAIT_MAY_REST), &layout->may_rest, slot);
    add_if(layout->casino.off_on_come_out >> bet.kind & 1, &layout->off_by_point[0], slot);
    bool pays_on_wins = layout->casino.commission_on_wins && bet_is(bet.kind, TRAIT_COMMISSION);
    add_if(layout->casino.chip > 1 || pays_on_wins, &layout->adjusted, slot);
    add_if(bet_is(bet.kind, TRAIT_STAYS_UP), &layout->stay_up, slot);
    add_if(bet_is(bet.kind, TRAIT_READS_POINTS | TRAIT_READS_ROLLED), &layout->side_bets, slot);
    if (bet.number != 0 && bet.kind != BET_HOP && bet.kind != BET_HORN_HIGH) {
        slots_add(&layout->on_total[bet.number], slot);
    }
}

static bool stays_up(const struct bet_layout *layout, int slot, struct decision decision)
{
    return decision.result == DECISION_WINS && slots_has(layout->stay_up, slot);
}

uint32_t layout_price(const struct bet_layout *layout, int slot, struct decision decision)
{
    int32_t own_stake = stays_up(layout, slot, decision) ? 0 : decision.per;
    return (uint32_t)((own_stake + decision.gain) * (PRICE_PARTS / decision.per));
}

static void tabulate(struct bet_layout *layout, int slot, int roll)
{
    struct roll_effects *effects = &layout->rolls[roll];
    struct bet bet = layout->slot_rules[slot].bet;
    struct decision decision = bet_decide(&layout->casino, bet, (struct markers){0}, roll);

    effects->prices[slot] = layout_price(layout, slot, decision);
    add_if(decision.result >= DECISION_WINS, &effects->decided, slot);
    add_if(decision.result == DECISION_WINS, &effects->won, slot);
    add_if(decision.result == DECISION_PUSHES, &effects->pushed, slot);
    add_if(!stays_up(layout, slot, decision), &effects->come_down, slot);
    if (decision.result == DECISION_TRAVELS) {
        effects->travelling |= slot_bit(slot);
        effects->destinations[slot] = layout->slot_of[bet.kind][roll_total(roll)];
    }
}

void layout_build(struct bet_layout *layout, const struct casino *casino)
{
    layout->casino = *casino;
    add_slots(layout);
    for (struct slots slots = layout->offered; slots_any(slots);) {
        int slot = slots_take(&slots);
        classify(layout, slot);
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            tabulate(layout, slot, roll);
        }
    }
    for (int point = 0; point < TOTAL_COUNT; point++) {
        enum bet_moment now = point == 0 ? MOMENT_POINT_OFF : MOMENT_POINT_ON;
        layout->open_by_point[point] =
            slots_or(layout->open_at[MOMENT_ALWAYS], layout->open_at[now]);
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            layout->puck[point][roll] = puck_move(casino, point, roll);
        }
    }
}

int32_t layout_commission(const struct slot_rules *rules, int32_t amount)
{
    enum { DOLLAR = 100, BASE_PER_DOLLAR = DOLLAR * COMMISSION_DIVISOR };
    if (rules->commission_base.gain == 0) {
        return 0;
    }
    int64_t base = (int64_t)amount * rules->commission_base.gain / rules->commission_base.per;
    int32_t dollars = (int32_t)((base + BASE_PER_DOLLAR / 2) / BASE_PER_DOLLAR);
    return (dollars > 1 ? dollars : 1) * DOLLAR;
}
