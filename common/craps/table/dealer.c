#include "common/craps/table/dealer.h"

#include "common/craps/table/fraction.h"

enum { DOLLAR = 100 };

int64_t dealer_wealth(const struct felt *felt, const struct purse *purse)
{
    int64_t wealth = purse->cash;
    for (int word = 0; word < 2; word++) {
        for (uint64_t up = felt->up.word[word]; up != 0; up &= up - 1) {
            wealth += stake_cost(felt->stakes[slot_first(word, up)]);
        }
    }
    return wealth;
}

int32_t dealer_commission(const struct slot_rules *rules, int32_t amount)
{
    enum { BASE_PER_DOLLAR = DOLLAR * COMMISSION_DIVISOR };
    if (rules->commission_base.gain == 0) {
        return 0;
    }
    int64_t base = (int64_t)amount * rules->commission_base.gain / rules->commission_base.per;
    int32_t dollars = (int32_t)((base + BASE_PER_DOLLAR / 2) / BASE_PER_DOLLAR);
    return (dollars > 1 ? dollars : 1) * DOLLAR;
}

int64_t dealer_even_unit(const struct bet_layout *layout, int slot)
{
    int64_t chip = DOLLAR * fraction_of(layout->casino.chip, DOLLAR).numerator;
    int64_t dollars = 1;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        struct decision win =
            bet_decide(&layout->casino, layout->slot_rules[slot].bet, (struct markers){0}, roll);
        if (win.result == DECISION_WINS) {
            dollars *= fraction_of(dollars * DOLLAR * win.gain, win.per * chip).denominator;
        }
    }
    return dollars * DOLLAR;
}

struct quote dealer_quote(const struct bet_layout *layout, int slot, int64_t amount, int64_t flat)
{
    const struct slot_rules *rules = &layout->slot_rules[slot];
    unsigned notes = 0;
    if (rules->is_odds && amount > flat * rules->odds_limit / 100) {
        amount = flat * rules->odds_limit / 100;
        notes = NOTED(NOTE_ODDS_LIMIT);
    }
    if (amount > rules->maximum) {
        amount = rules->maximum;
        notes = NOTED(amount == BET_LIMIT ? NOTE_BET_LIMIT : NOTE_TABLE_MAXIMUM);
    }
    if (amount <= 0) {
        bool forbidden = rules->is_odds && rules->odds_limit == 0;
        return (struct quote){.notes = NOTED(forbidden ? NOTE_ODDS_LIMIT : NOTE_NO_AMOUNT)};
    }
    if (amount < rules->minimum) {
        return (struct quote){.notes = NOTED(NOTE_TABLE_MINIMUM)};
    }
    bool prepaid = !layout->casino.commission_on_wins;
    int32_t commission = prepaid ? dealer_commission(rules, (int32_t)amount) : 0;
    return (struct quote){{(int32_t)amount, commission}, notes};
}

void dealer_restake(struct felt *felt, struct purse *purse, int slot, struct stake stake)
{
    purse->cash += stake_cost(felt_stake(felt, slot)) - stake_cost(stake);
    felt->stakes[slot] = stake;
    if (stake.amount > 0) {
        slots_add(&felt->up, slot);
    } else {
        slots_remove(&felt->up, slot);
    }
}

void dealer_hand_back(struct felt *felt, struct purse *purse, struct slots bets)
{
    for (int word = 0; word < 2; word++) {
        for (uint64_t up = felt->up.word[word] & bets.word[word]; up != 0; up &= up - 1) {
            purse->cash += stake_cost(felt->stakes[slot_first(word, up)]);
        }
        felt->up.word[word] &= ~bets.word[word];
    }
}
