/* A player's changes to their bets, made through the dealer and refused in a dealer's words. */
#pragma once

#include "common/base/refusal.h"
#include "common/craps/table/dealer.h"

enum { STAKES_MAX_CHANGES = 2 * SLOT_LIMIT }; /* in one list */

/* With this much cash, a trillion dollars, nobody may bet more: JSON can then hold any sum. */
#define STAKES_BANK_LIMIT INT64_C(100000000000000)

/* All of one player's money. Only bets that are up have calls. */
struct stakes {
    struct felt felt;
    struct purse purse;
    struct calls calls;
};

enum call { CALL_NONE, CALL_WORKING, CALL_OFF };

struct stake_change {
    int slot;
    enum call call;
    int64_t cents; /* 0 takes it down */
};

struct stake_changes {
    int count;
    struct stake_change items[STAKES_MAX_CHANGES];
};

static inline int64_t stakes_wealth(const struct stakes *stakes)
{
    return felt_wealth(&stakes->felt, &stakes->purse);
}

enum call stakes_call_on(const struct stakes *stakes, int slot);

/* Drops the calls on bets that have come down. */
void stakes_forget_calls(struct stakes *stakes);

/* Makes every change in order, or none. */
bool stakes_change(const struct bet_layout *layout, struct stakes *stakes,
                   const struct stake_changes *changes, struct refusal *why);

/* The changes that lead to the bets and calls of `wanted`, if any do. */
void stakes_find_changes(const struct bet_layout *layout, const struct stakes *stakes,
                         const struct stakes *wanted, struct stake_changes *changes);

/* Of the bets, the calls and the cash. */
bool stakes_equal(const struct stakes *a, const struct stakes *b);
