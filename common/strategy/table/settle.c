#include "common/strategy/table/settle.h"

static void pay(const struct layout *layout, int slot, struct stake stake, uint32_t price,
                struct purse *purse)
{
    const struct casino *casino = &layout->casino;
    int64_t payout = layout_payout(stake.amount, price);
    int64_t own_stake = slots_has(layout->stay_up, slot) ? 0 : stake.amount;
    int64_t win = payout - own_stake;
    if (win > 0) {
        win -= casino->chip > 1 ? win % casino->chip : 0;
        win -=
            casino->commission_on_wins ? dealer_commission(&layout->spots[slot], stake.amount) : 0;
        payout = own_stake + (win > 0 ? win : 0);
    }
    purse->cash += payout;
    purse->wagered += stake_cost(stake);
}

void settle_adjusted(const struct layout *layout, const struct felt *felt, struct purse *purse,
                     const struct roll_effects *effects, int word, uint64_t decided)
{
    for (; decided != 0; decided &= decided - 1) {
        int slot = slot_first(word, decided);
        pay(layout, slot, felt->stakes[slot], effects->prices[slot], purse);
    }
}

void settle_side_bets(const struct layout *layout, struct felt *felt, struct purse *purse,
                      uint64_t bets, int roll, struct outcome *outcome)
{
    for (; bets != 0; bets &= bets - 1) {
        int slot = slot_first(1, bets);
        struct fate fate =
            bet_decide(&layout->casino, layout->spots[slot].bet, felt->markers, roll);
        if (fate.result != FATE_STAYS) {
            pay(layout, slot, felt->stakes[slot], layout_price(layout, slot, fate), purse);
            slots_remove(&felt->up, slot);
            slots_add(&outcome->decided, slot);
        }
        if (fate.result == FATE_WINS) {
            slots_add(&outcome->won, slot);
        }
    }
}
