#include "common/craps/table/settle.h"

void repertoire_add(struct repertoire *repertoire, const struct bet_layout *layout,
                    struct slots bets)
{
    repertoire->uses_second_word |= bets.word[1] != 0;
    repertoire->uses_side_bets |= slots_meet(bets, layout->side_bets);
}

void repertoire_fix_stake(struct repertoire *repertoire, const struct bet_layout *layout, int slot,
                          struct stake stake)
{
    struct bundle *bundle = &repertoire->bundle;
    bool fits = slot >= WORD_SLOTS && !slots_has(layout->adjusted, slot);
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        fits &= slots_has(layout->rolls[roll].decided, slot);
    }
    if (!fits) {
        return;
    }
    bundle->bets |= slot_bit(slot);
    bundle->cost += stake.amount;
    bundle->stakes[slot - WORD_SLOTS] = stake;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        bundle->payouts[roll] += layout_payout(stake.amount, layout->rolls[roll].prices[slot]);
    }
}

static int64_t stake_returned(const struct bet_layout *layout, int slot, struct stake stake)
{
    return slots_has(layout->stay_up, slot) ? 0 : stake.amount;
}

static int64_t win_at(const struct bet_layout *layout, int slot, struct stake stake, uint32_t price)
{
    const struct casino *casino = &layout->casino;
    int64_t win = layout_payout(stake.amount, price) - stake_returned(layout, slot, stake);
    if (win <= 0) {
        return win;
    }
    win -= casino->chip > 1 ? win % casino->chip : 0;
    win -=
        casino->commission_on_wins ? layout_commission(&layout->slot_rules[slot], stake.amount) : 0;
    return win > 0 ? win : 0;
}

int64_t settle_win(const struct bet_layout *layout, const struct felt *before,
                   const struct outcome *outcome, int slot)
{
    uint32_t price = outcome->effects->prices[slot];
    if (slots_has(layout->side_bets, slot)) {
        int roll = (int)(outcome->effects - layout->rolls);
        price = layout_price(
            layout, slot,
            bet_decide(&layout->casino, layout->slot_rules[slot].bet, before->markers, roll));
    }
    return win_at(layout, slot, before->stakes[slot], price);
}

static void pay(const struct bet_layout *layout, int slot, struct stake stake, uint32_t price,
                struct purse *purse)
{
    purse->cash += stake_returned(layout, slot, stake) + win_at(layout, slot, stake, price);
    purse->wagered += stake_cost(stake);
}

void settle_adjusted(const struct bet_layout *layout, const struct felt *felt, struct purse *purse,
                     const struct roll_effects *effects, int word, uint64_t decided)
{
    for (; decided != 0; decided &= decided - 1) {
        int slot = slot_first(word, decided);
        pay(layout, slot, felt->stakes[slot], effects->prices[slot], purse);
    }
}

void settle_side_bets(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                      uint64_t bets, int roll, struct outcome *outcome)
{
    for (; bets != 0; bets &= bets - 1) {
        int slot = slot_first(1, bets);
        struct decision decision =
            bet_decide(&layout->casino, layout->slot_rules[slot].bet, felt->markers, roll);
        if (decision.result != DECISION_STAYS) {
            pay(layout, slot, felt->stakes[slot], layout_price(layout, slot, decision), purse);
            slots_remove(&felt->up, slot);
            slots_add(&outcome->decided, slot);
        }
        if (decision.result == DECISION_WINS) {
            slots_add(&outcome->won, slot);
        }
    }
}
