/* The betting of one round of bluff, which knows nothing of the dice. See docs/rules.md. */
#pragma once

#include "common/duel/rules/event.h"

/* The longest is "crrc/crrc". */
enum { BETTING_HISTORY_SIZE = 10 };

struct betting {
    int64_t ante;
    int64_t cap; /* the most that either puts in */
    int64_t put_in[SEATS];
    int first; /* to act, in both bettings */
    int roll;  /* how many dice each seat has */
    int step;  /* of the next act in this betting, from 1 */
    int raises;
    int folder; /* NOBODY until a fold */
    bool open;
    char history[BETTING_HISTORY_SIZE]; /* f, c and r for the acts, and / at the second die */
};

/* With both antes in, and no dice yet. `cap` is the smaller balance. */
struct betting betting_start(int64_t ante, int64_t cap, int first);

/* A die has been dealt. The betting that follows is closed at once if both are at the cap. */
void betting_deal(struct betting *betting);

/* The rest are for an open betting. */

int betting_actor(const struct betting *betting);

/* What the actor may do: a set of `1 << action`. */
unsigned betting_actions(const struct betting *betting);

/* What the actor puts in by it. */
int64_t betting_cost(const struct betting *betting, enum action action);

void betting_act(struct betting *betting, enum action action);
