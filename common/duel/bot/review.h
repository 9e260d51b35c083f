/* Compares a player's game of bluff with the equilibrium, from what that player could see.
 * docs/bot.md says how it reckons. Money is in cents. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/simulation.h"
#include "common/duel/bot/level.h"
#include "common/duel/rules/rules.h"

enum { REVIEW_MOST_MISTAKES = 3 };

struct review_mistake {
    int64_t round;
    int64_t dice[ROLLS];                /* 0 for one not yet dealt */
    int player;                         /* 0 if first to act */
    char history[BETTING_HISTORY_SIZE]; /* before the act */
    enum action action;
    double chances[ACTION_COUNT]; /* the equilibrium's */
    double cost;
};

/* Starts zeroed, but for the first. */
struct review {
    bool opponent_errs; /* by design, so that what departs from the equilibrium may be right */

    int64_t rounds;
    int64_t decisions;
    int64_t mistakes;
    int64_t result;
    double dice_luck;                                      /* that of the player's own dice */
    double cost;                                           /* of all mistakes */
    struct review_mistake costliest[REVIEW_MOST_MISTAKES]; /* in order */

    /* Left out of the rest: rounds that someone left, and those whose key is not known. */
    int64_t skipped_rounds;
    int64_t skipped_result;
};

/* A round as one player knows it. */
struct played_round {
    int64_t round;
    int64_t ante;
    int64_t cap;
    bool first;          /* to act */
    const char *history; /* of a whole round, or NULL if it cannot be reviewed */
    int64_t dice[ROLLS];
    int64_t result;
};

void review_add(struct review *review, const struct played_round *played,
                struct solver_cache *cache);

/* The same at a round's `settled` event, which the game may have applied or not. */
void review_round(struct review *review, const struct duel_game *game,
                  const struct duel_event *settled, int seat, const struct fair_value *key,
                  struct solver_cache *cache);

/* Plain lines of under 80 columns, or nothing if no round could be reviewed. */
void review_write(const struct review *review, struct buffer *out);

/* The same words, as the fields of a reply. */
void review_write_fields(const struct review *review, struct buffer *out);

/* The `review` request, for a client that has no solver. */
extern const struct simulation review_simulation;
