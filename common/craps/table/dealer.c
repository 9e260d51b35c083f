#include "common/craps/table/dealer.h"

#include "common/craps/table/fraction.h"
#include "common/craps/table/settle.h"

static const struct repertoire any_bet = {.uses_second_word = true, .uses_side_bets = true};

struct quote dealer_quote(const struct bet_layout *layout, int slot, int64_t amount, int64_t flat)
{
    const struct slot_rules *rules = &layout->slot_rules[slot];
    enum objection objection = OBJECTION_NONE;
    if (rules->is_odds && amount > flat * rules->odds_limit / 100) {
        amount = flat * rules->odds_limit / 100;
        objection = OBJECTION_ODDS_LIMIT;
    }
    if (amount > rules->maximum) {
        amount = rules->maximum;
        objection = amount == BET_LIMIT ? OBJECTION_BET_LIMIT : OBJECTION_TABLE_MAXIMUM;
    }
    if (amount <= 0) {
        bool forbidden = rules->is_odds && rules->odds_limit == 0;
        return (struct quote){.objection = forbidden ? OBJECTION_ODDS_LIMIT : OBJECTION_NO_AMOUNT};
    }
    if (amount < rules->minimum) {
        return (struct quote){.objection = OBJECTION_TABLE_MINIMUM};
    }
    bool prepaid = !layout->casino.commission_on_wins;
    int32_t commission = prepaid ? layout_commission(rules, (int32_t)amount) : 0;
    return (struct quote){{(int32_t)amount, commission}, objection};
}

/* The least multiple of a step whose wins are all whole chips of this size. */
static int64_t even_stake(const struct bet_layout *layout, int slot, int64_t step, int64_t chip)
{
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        struct decision win =
            bet_decide(&layout->casino, layout->slot_rules[slot].bet, (struct markers){0}, roll);
        if (win.result == DECISION_WINS) {
            step *= fraction_of(step * win.gain, win.per * chip).denominator;
        }
    }
    return step;
}

int64_t dealer_even_cents(const struct bet_layout *layout, int slot)
{
    return even_stake(layout, slot, 1, layout->casino.chip);
}

int64_t dealer_even_unit(const struct bet_layout *layout, int slot)
{
    enum { DOLLAR = 100 };
    return even_stake(layout, slot, DOLLAR,
                      DOLLAR * fraction_of(layout->casino.chip, DOLLAR).numerator);
}

int64_t dealer_stake_to_win(const struct bet_layout *layout, int slot, int64_t win)
{
    int64_t own_stake = slots_has(layout->stay_up, slot) ? 0 : PRICE_PARTS;
    int64_t least = INT32_MAX;
    for (const struct roll_effects *roll = layout->rolls; roll < layout->rolls + ROLL_COUNT;
         roll++) {
        int64_t gain = roll->prices[slot] - own_stake;
        least = slots_has(roll->won, slot) && gain < least ? gain : least;
    }
    return (win * PRICE_PARTS + least - 1) / least;
}

struct slots dealer_open_slots(const struct bet_layout *layout, const struct felt *felt)
{
    return (struct slots){
        {settle_open_word(layout, &any_bet, felt, 0), settle_open_word(layout, &any_bet, felt, 1)}};
}

enum objection dealer_check_change(const struct bet_layout *layout, const struct felt *felt,
                                   int slot, int64_t amount)
{
    int64_t before = felt_stake(felt, slot).amount;
    if (amount > before && !slots_has(dealer_open_slots(layout, felt), slot)) {
        return OBJECTION_WRONG_MOMENT;
    }
    return amount < before && slots_has(layout->contracts, slot) ? OBJECTION_CONTRACT
                                                                 : OBJECTION_NONE;
}

void dealer_change(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                   int slot, struct stake stake)
{
    if (stake.amount < felt_stake(felt, slot).amount && slots_has(layout->flats, slot)) {
        felt_hand_back(felt, purse, slots_of(slot + 1));
    }
    felt_restake(felt, purse, slot, stake);
}

enum objection dealer_bet(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                          int slot, int64_t amount)
{
    struct quote quote = {0};
    if (amount != 0) {
        quote = dealer_quote(layout, slot, amount, felt_flat_under(layout, felt, slot));
    }
    enum objection objection = dealer_check_change(layout, felt, slot, amount);
    if (objection != OBJECTION_NONE || quote.objection != OBJECTION_NONE) {
        return objection != OBJECTION_NONE ? objection : quote.objection;
    }
    if (stake_cost(quote.stake) - stake_cost(felt_stake(felt, slot)) > purse->cash) {
        return OBJECTION_NO_CASH;
    }
    dealer_change(layout, felt, purse, slot, quote.stake);
    return OBJECTION_NONE;
}

struct slots dealer_take_down(const struct bet_layout *layout, struct felt *felt,
                              struct purse *purse, struct slots bets)
{
    bets = slots_less(slots_and(bets, felt->up), layout->contracts);
    felt_hand_back(felt, purse, slots_or(bets, slots_following(slots_and(bets, layout->flats))));
    return bets;
}

void dealer_see_off(const struct bet_layout *layout, struct felt *felt, struct purse *purse)
{
    felt_hand_back(felt, purse, slots_less(felt->up, layout->played_out));
}

int dealer_slot_moved(const struct bet_layout *layout, int slot, int number)
{
    enum bet_kind kind = layout->slot_rules[slot].bet.kind;
    bool may_move = bet_is(kind, TRAIT_MAY_REST) && !bet_is_odds(kind);
    return may_move ? layout_slot(layout, (struct bet){kind, number}) : NO_SLOT;
}

void dealer_call(const struct bet_layout *layout, struct calls *calls, struct slots bets,
                 bool working)
{
    bets = slots_and(bets, layout->may_rest);
    calls->working = working ? slots_or(calls->working, bets) : slots_less(calls->working, bets);
    calls->off = working ? slots_less(calls->off, bets) : slots_or(calls->off, bets);
}

bool dealer_is_working(const struct bet_layout *layout, const struct felt *felt,
                       const struct calls *calls, int slot)
{
    return (settle_off_word(layout, felt, calls, slot / WORD_SLOTS) & slot_bit(slot)) == 0;
}

static struct bet_result result_of(const struct bet_layout *layout, const struct felt *before,
                                   const struct outcome *outcome, int slot)
{
    struct bet_result result = {slot, before->stakes[slot], FATE_TRAVELLED, 0};
    if (slots_has(outcome->decided, slot)) {
        result.fate = slots_has(outcome->won, slot)               ? FATE_WON
                      : slots_has(outcome->effects->pushed, slot) ? FATE_PUSHED
                                                                  : FATE_LOST;
        bool loses_all = result.fate == FATE_LOST && slots_has(layout->stay_up, slot);
        result.gain = loses_all
                          ? -stake_cost(result.stake)
                          : settle_win(layout, before, outcome, slot) - result.stake.commission;
    } else if (slots_has(outcome->effects->decided, slot)) {
        result.fate = layout->slot_rules[slot].is_odds ? FATE_HANDED_BACK : FATE_OFF;
    }
    return result;
}

void dealer_account(const struct bet_layout *layout, const struct felt *before,
                    const struct outcome *outcome, struct settlement *settlement)
{
    struct slots touched = slots_or(outcome->decided, outcome->effects->decided);
    touched.word[0] |= outcome->effects->travelling;
    settlement->count = 0;
    for (touched = slots_and(touched, before->up); slots_any(touched);) {
        settlement->results[settlement->count++] =
            result_of(layout, before, outcome, slots_take(&touched));
    }
}

void dealer_roll(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                 const struct calls *calls, int roll, struct settlement *settlement)
{
    const struct felt before = *felt;
    struct outcome outcome = {0};
    settle_roll(layout, &any_bet, felt, purse, calls, roll, &outcome);
    dealer_account(layout, &before, &outcome, settlement);
}
