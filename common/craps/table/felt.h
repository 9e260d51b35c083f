/* One player's bets and cash. dealer.h has the rules for changing them. */
#pragma once

#include "common/craps/table/layout.h"

/* One player's part of the layout, with no pointers and no cash. */
struct felt {
    struct slots up;
    struct markers markers;
    struct stake stakes[SLOT_LIMIT]; /* left over, where the slot is not up */
};

struct purse {
    int64_t cash;
    int64_t wagered; /* on decided bets, with their commission */
};

/* What the player says about bets that are up, against the house's custom. */
struct calls {
    struct slots working;
    struct slots off;
};

static inline int64_t stake_cost(struct stake stake)
{
    return (int64_t)stake.amount + stake.commission;
}

static inline struct stake felt_stake(const struct felt *felt, int slot)
{
    return slots_has(felt->up, slot) ? felt->stakes[slot] : (struct stake){0};
}

/* The stake of the flat bet under odds, or 0 for any other bet. */
static inline int64_t felt_flat_under(const struct bet_layout *layout, const struct felt *felt,
                                      int slot)
{
    return layout->slot_rules[slot].is_odds ? felt_stake(felt, slot - 1).amount : 0;
}

/* The cash, and the stakes on the felt with their commission. */
int64_t felt_wealth(const struct felt *felt, const struct purse *purse);

/* Puts a stake, which may be zero, in a slot, and settles the difference in cash. */
void felt_restake(struct felt *felt, struct purse *purse, int slot, struct stake stake);

/* Hands back those of the bets that are up. */
void felt_hand_back(struct felt *felt, struct purse *purse, struct slots bets);
