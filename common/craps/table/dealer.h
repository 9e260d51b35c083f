/* Money on the felt: what a bet may be, and what it costs to make or change it. */
#pragma once

#include "common/craps/table/layout.h"
#include "common/craps/table/note.h"

/* One player's part of the layout, with no pointers and no cash. */
struct felt {
    struct slots up;
    struct markers markers;          /* only the point is kept, unless side bets are used */
    struct stake stakes[SLOT_LIMIT]; /* left over, where the slot is not up */
};

struct purse {
    int64_t cash;
    int64_t wagered; /* on decided bets, with their commission */
};

/* The stake that the dealer allows when an amount is asked for; 0 if it allows none. */
struct quote {
    struct stake stake;
    unsigned notes;
};

static inline int64_t stake_cost(struct stake stake)
{
    return (int64_t)stake.amount + stake.commission;
}

static inline struct stake felt_stake(const struct felt *felt, int slot)
{
    return slots_has(felt->up, slot) ? felt->stakes[slot] : (struct stake){0};
}

/* The cash, and the stakes on the felt with their commission. */
int64_t dealer_wealth(const struct felt *felt, const struct purse *purse);

/* The commission on a stake, whenever it is paid; 0 for a bet that has none. */
int32_t dealer_commission(const struct slot_rules *rules, int32_t amount);

/* The least stake in whole dollars whose wins are all whole dollars, and whole chips. */
int64_t dealer_even_unit(const struct bet_layout *layout, int slot);

/* `flat` is the stake of the bet under these odds, and does not matter for other bets. */
struct quote dealer_quote(const struct bet_layout *layout, int slot, int64_t amount, int64_t flat);

/* Puts a quoted stake, or a zero one, in a slot, and settles the difference in cash. */
void dealer_restake(struct felt *felt, struct purse *purse, int slot, struct stake stake);

/* Hands back those of the bets that are up. */
void dealer_hand_back(struct felt *felt, struct purse *purse, struct slots bets);

/* One word of the slots in which a bet can be made or raised now. */
static inline uint64_t dealer_open_word(const struct bet_layout *layout, const struct felt *felt,
                                        int word)
{
    const struct markers *markers = &felt->markers;
    uint64_t open = layout->open_by_point[markers->point].word[word];
    if (word == 0) {
        open |= (felt->up.word[0] & layout->flats.word[0]) << 1;
    } else if (layout->uses_side_bets) {
        open |= layout->open_at[MOMENT_NEW_SHOOTER].word[word] * !markers->shooter_began;
        open |= layout->open_at[MOMENT_AFTER_SEVEN].word[word] * (markers->rolled == 0);
    }
    return open;
}

static inline struct slots dealer_open_slots(const struct bet_layout *layout,
                                             const struct felt *felt)
{
    return (struct slots){{dealer_open_word(layout, felt, 0), dealer_open_word(layout, felt, 1)}};
}
