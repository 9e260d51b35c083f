/* All that a game's events have made public. A zeroed game is an empty table. */
#pragma once

#include "common/duel/rules/betting.h"

enum game_phase { GAME_SEATING, GAME_IN_ROUND, GAME_SETTLED, GAME_VOTING, GAME_OVER };

struct game_seat {
    bool taken;
    bool answered; /* the question now open */
    bool opened;   /* its commitment. No event says so: the referee knows it, an audit infers it */
    bool gone;     /* left, timed out or voted no */
    enum reason why_gone;
    int64_t staked;           /* this round, so far */
    int64_t wager;            /* for this roll, under the classic rules */
    int64_t total;            /* of this round's dice, as far as they are public */
    struct fair_value commit; /* what it is to open next */
};

struct game {
    enum rules_id rules;
    enum game_phase phase;
    enum ask asking; /* by the prompt now open */
    int first_gone;  /* once a seat is gone */
    int64_t ante;
    int64_t seq;
    int64_t round;
    int64_t roll;
    int64_t balances[SEATS];
    struct game_seat seats[SEATS];

    /* The classic rules' */
    struct fair_value commit; /* the server's, for this roll */
    double risked[SEATS];     /* the wagers rolled for so far, each times its chance of losing */

    /* Bluff's, for this round */
    struct betting betting;
    struct fair_value shares[ROLLS][SEATS];
};
