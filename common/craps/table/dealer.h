/* The dealer: which bets may be made, changed and taken down, and what a roll does to them. A
 * person at the craps table and a strategy in the laboratory both bet through these. */
#pragma once

#include "common/craps/table/felt.h"

enum objection {
    OBJECTION_NONE,
    OBJECTION_NO_CASH,
    OBJECTION_TABLE_MAXIMUM,
    OBJECTION_ODDS_LIMIT,
    OBJECTION_BET_LIMIT,
    OBJECTION_TABLE_MINIMUM,
    OBJECTION_NO_AMOUNT,
    OBJECTION_WRONG_MOMENT,
    OBJECTION_CONTRACT,
};

/* The stake that the limits allow when an amount is asked for: less if it is over one, or none. */
struct quote {
    struct stake stake;
    enum objection objection;
};

/* `flat` is the stake of the bet under these odds, and does not matter for other bets. */
struct quote dealer_quote(const struct bet_layout *layout, int slot, int64_t amount, int64_t flat);

/* The least stake whose wins are all whole chips. */
int64_t dealer_even_cents(const struct bet_layout *layout, int slot);

/* The least stake in whole dollars whose wins are all whole dollars, and whole chips. */
int64_t dealer_even_unit(const struct bet_layout *layout, int slot);

/* The least stake that wins this much whenever it wins. Not for a side bet. */
int64_t dealer_stake_to_win(const struct bet_layout *layout, int slot, int64_t win);

/* Where a bet can be made or raised now. */
struct slots dealer_open_slots(const struct bet_layout *layout, const struct felt *felt);

/* Whether a stake may be raised or lowered to this amount now, whatever the limits and the cash. */
enum objection dealer_check_change(const struct bet_layout *layout, const struct felt *felt,
                                   int slot, int64_t amount);

/* Makes a change that has been quoted and checked. Odds come down with a flat bet that shrinks. */
void dealer_change(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                   int slot, struct stake stake);

/* All of the above: sets a stake to exactly this amount, or changes nothing. 0 takes it down. */
enum objection dealer_bet(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                          int slot, int64_t amount);

/* Takes down those of the bets that are up and may come down, with their odds, and returns them. */
struct slots dealer_take_down(const struct bet_layout *layout, struct felt *felt,
                              struct purse *purse, struct slots bets);

/* For a player who goes: takes down all but the bets that are played out. */
void dealer_see_off(const struct bet_layout *layout, struct felt *felt, struct purse *purse);

/* Where a bet would lie on another number, or NO_SLOT if it cannot move there. */
int dealer_slot_moved(const struct bet_layout *layout, int slot, int number);

/* Calls those of the bets that can be off working, or off. The later of two calls holds. */
void dealer_call(const struct bet_layout *layout, struct calls *calls, struct slots bets,
                 bool working);

/* Whether the next roll can decide a bet. */
bool dealer_is_working(const struct bet_layout *layout, const struct felt *felt,
                       const struct calls *calls, int slot);

enum fate {
    FATE_WON,
    FATE_LOST,
    FATE_PUSHED,
    FATE_OFF, /* it would have been decided */
    FATE_TRAVELLED,
    FATE_HANDED_BACK, /* odds that were off when their flat bet was decided */
    FATE_COUNT
};

struct bet_result {
    int slot;
    struct stake stake;
    enum fate fate;
    int64_t gain; /* in wealth */
};

/* The bets that a roll touched, in the order of their slots. */
struct settlement {
    int count;
    struct bet_result results[SLOT_LIMIT];
};

/* Settles a player's bets, and moves the felt's markers. */
void dealer_roll(const struct bet_layout *layout, struct felt *felt, struct purse *purse,
                 const struct calls *calls, int roll, struct settlement *settlement);

/* The same account, of a roll that was played through settle.h. */
struct outcome;
void dealer_account(const struct bet_layout *layout, const struct felt *before,
                    const struct outcome *outcome, struct settlement *settlement);
