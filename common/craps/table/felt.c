#include "common/craps/table/felt.h"

int64_t felt_wealth(const struct felt *felt, const struct purse *purse)
{
    int64_t wealth = purse->cash;
    for (int word = 0; word < 2; word++) {
        for (uint64_t up = felt->up.word[word]; up != 0; up &= up - 1) {
            wealth += stake_cost(felt->stakes[slot_first(word, up)]);
        }
    }
    return wealth;
}

void felt_restake(struct felt *felt, struct purse *purse, int slot, struct stake stake)
{
    purse->cash += stake_cost(felt_stake(felt, slot)) - stake_cost(stake);
    felt->stakes[slot] = stake;
    if (stake.amount > 0) {
        slots_add(&felt->up, slot);
    } else {
        slots_remove(&felt->up, slot);
    }
}

void felt_hand_back(struct felt *felt, struct purse *purse, struct slots bets)
{
    for (int word = 0; word < 2; word++) {
        for (uint64_t up = felt->up.word[word] & bets.word[word]; up != 0; up &= up - 1) {
            purse->cash += stake_cost(felt->stakes[slot_first(word, up)]);
        }
        felt->up.word[word] &= ~bets.word[word];
    }
}
