/* The review of an evening at the craps table: what its bets were expected to cost, which of them
 * cost most, and what a system would have made of the same dice. */
#pragma once

#include "common/lab/seat/system.h"

enum { RECKONING_MAX_HABITS = 3, RECKONING_MAX_ROLLS = 100000 /* that systems are replayed on */ };

/* The ready strategies that a review plays on the same dice. NULL ends the list. */
extern const char *const reckoning_systems[];

/* Starts zeroed. */
struct evening_reckoning {
    int64_t rolls;
    int64_t result;
    double costs[SLOT_LIMIT]; /* expected, in cents */
    struct buffer dice;       /* a byte for each roll, from the first come-out */
    struct felt carried;      /* as the last roll left it */
    struct slots has_edge;
    double edges[SLOT_LIMIT]; /* each found when it is first needed */
};

/* `played` is the seat as bets closed. */
void reckoning_add_roll(struct evening_reckoning *reckoning, const struct bet_layout *layout,
                        const struct stakes *played, int roll);

/* What the edge was expected to make of it, as a gain. The rest of the result is luck. */
int64_t reckoning_expected(const struct evening_reckoning *reckoning);

struct dear_bet {
    char bet[BET_NAME_SIZE];
    int64_t cost;
    char text[240]; /* with a cheaper bet that does a like job */
};

/* The dearest first. Returns how many there are. */
int reckoning_habits(const struct evening_reckoning *reckoning, const struct bet_layout *layout,
                     struct dear_bet habits[RECKONING_MAX_HABITS]);

/* A new system's gain on these dice, with bets that are still up at their face value. */
int64_t reckoning_replay(const struct evening_reckoning *reckoning, const struct bet_layout *layout,
                         struct system *system, int64_t bankroll);

void reckoning_free(struct evening_reckoning *reckoning);
