/* Which systems a trip tries, round by round, and which it keeps. It only proposes and judges: the
 * exact engine gives each system's chances. */
#pragma once

#include "common/lab/trip/question.h"
#include "common/lab/trip/staking.h"

enum { SEARCH_MAX_TRIED = 20 /* in a round */, SEARCH_USUAL_ROUNDS = 7 };

struct attempt {
    struct staking staking;
    struct evening_terms terms;
    double chance; /* of leaving with the goal, or ahead if there is none */
    double stops_early;
};

enum search_stage {
    SEARCH_BEGUN,
    SEARCH_GOAL,     /* the shapes of bold play */
    SEARCH_EXTREMES, /* the least that can be bet; with no goal, also bold play with no reserve */
    SEARCH_RESERVE,  /* the least reserve with which bold play lasts */
    SEARCH_POLISH,   /* that reserve, with finer amounts or other targets */
    SEARCH_BANKROLL, /* if nothing lasts, the least bankroll that would */
    SEARCH_OVER,
};

enum search_pick { PICK_GOAL, PICK_TIME, PICK_COUNT };

struct search {
    const struct trip_question *question;
    enum search_stage stage;
    struct attempt round[SEARCH_MAX_TRIED];
    int count;

    /* The amount being narrowed down, in least bets: it does not last at `low`, and does at `high`.
     */
    int64_t low;
    int64_t high;

    struct attempt picks[PICK_COUNT];
    bool has_pick[PICK_COUNT];
    int64_t bankroll_to_last; /* 0 if the pick for time lasts */
};

/* Fills in the next round, for a search that starts zeroed but for its question. False when it is
 * over. */
bool search_propose(struct search *search);

/* Once the round's chances are filled in. For each pick, gives the place in the round of the
 * attempt that has now become it, or -1. */
void search_judge(struct search *search, int newly_picked[PICK_COUNT]);
