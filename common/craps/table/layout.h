/* One house's layout, with a slot for every bet and every roll's effect worked out in advance.
 *
 * A line bet has a slot for the box where it is made, and one for each number that it can travel
 * to, with the odds on that number in the next slot. All of those are in the first word. */
#pragma once

#include "common/craps/table/bet.h"
#include "common/craps/table/slots.h"

enum {
    NO_SLOT = -1,
    PRICE_PARTS = 1320, /* every price is a whole number of these, and a constant divides quickly */
};

struct stake {
    int32_t amount;
    int32_t commission; /* paid with the bet */
};

struct slot_rules {
    struct bet bet;
    int32_t minimum;
    int32_t maximum;
    bool is_odds;
    int32_t odds_limit;       /* in hundredths of the flat bet */
    int32_t usual_odds_limit; /* the same where odds are 3-4-5x */
    struct decision commission_base;
};

/* What one roll does to working bets, whatever the markers show. */
struct roll_effects {
    struct slots decided;
    struct slots won;
    struct slots pushed;
    struct slots come_down;
    uint64_t travelling;
    uint8_t destinations[WORD_SLOTS];
    uint32_t prices[SLOT_LIMIT];
};

struct bet_layout {
    struct casino casino;

    struct slots offered;
    struct slots open_at[MOMENT_COUNT];      /* where a bet can be made at each moment */
    struct slots open_by_point[TOTAL_COUNT]; /* the same for the moments that the puck shows */
    struct slots off_by_point[TOTAL_COUNT];
    struct slots on_total[TOTAL_COUNT]; /* the bets on each number */
    struct slots flats;                 /* line bets on a number, which odds can back */
    struct slots contracts;
    struct slots played_out;
    struct slots may_rest;
    struct slots stay_up;
    struct slots adjusted;  /* for chips, or commission on wins */
    struct slots side_bets; /* whose decision depends on the markers */

    uint8_t slot_of[BET_KIND_COUNT][ROLL_COUNT];
    struct slot_rules slot_rules[SLOT_LIMIT];
    char names[SLOT_LIMIT][BET_NAME_SIZE];
    struct puck_move puck[TOTAL_COUNT][ROLL_COUNT];
    struct roll_effects rolls[ROLL_COUNT];
};

/* Fills in a zeroed layout. */
void layout_build(struct bet_layout *layout, const struct casino *casino);

/* NO_SLOT if the house does not offer the bet. A put bet lies where a come bet would. */
int layout_slot(const struct bet_layout *layout, struct bet bet);

/* The slot of the bet that bet_name calls this, or NO_SLOT. */
int layout_find(const struct bet_layout *layout, const char *name);

/* The commission on a stake, whenever it is paid; 0 for a bet that has none. */
int32_t layout_commission(const struct slot_rules *rules, int32_t amount);

/* What a decision adds to the player's cash, in PRICE_PARTS of the stake. */
uint32_t layout_price(const struct bet_layout *layout, int slot, struct decision decision);

static inline int64_t layout_payout(int32_t amount, uint32_t price)
{
    return (int64_t)((uint64_t)(uint32_t)amount * price / PRICE_PARTS);
}
