/* A game is a list of these. protocol/README.md says which fields each type has. */
#pragma once

#include "common/base/fair.h"
#include "common/base/wire/vocabulary.h"

enum { SEATS = 2, ROLLS = 2 };

/* In place of the totals of dice that were never shown. */
enum { NO_TOTAL = -1 };

enum duel_event_type {
    /* What a player does */
    EVENT_SEATED,
    EVENT_BROUGHT,
    EVENT_WAGERED,
    EVENT_VOTED,
    EVENT_ANTED,
    EVENT_ACTED,
    EVENT_LEFT,
    /* A player opens a commitment. That is kept back until both have, so it is in no game's list */
    EVENT_SHARE_SENT,
    EVENT_KEY_SENT,
    /* What follows from the rules */
    EVENT_ROUND_STARTED,
    EVENT_PROMPT,
    EVENT_ROLLED,
    EVENT_DEALT,
    EVENT_SHOWN,
    EVENT_SETTLED,
    EVENT_GAME_OVER,
    EVENT_TYPE_COUNT
};

enum ask {
    ASK_NOTHING,
    ASK_BRING,
    ASK_VOTE,
    ASK_WAGER,
    ASK_REVEAL,
    ASK_ANTE,
    ASK_ACT,
    ASK_SHOW,
    ASK_COUNT
};

enum action { ACTION_FOLD, ACTION_CALL, ACTION_RAISE, ACTION_COUNT };

enum reason { REASON_LEFT, REASON_TIMEOUT, REASON_BROKE };

struct duel_event {
    enum duel_event_type type;
    enum ask ask;
    enum reason reason;
    enum rules_id rules; /* in a game's first event */
    enum action action;
    unsigned actions; /* that a prompt allows: a set of `1 << action` */
    int seat;
    int winner;
    bool go_on; /* a vote's "continue" */
    bool scripted;
    bool forfeit;
    int64_t seq;
    int64_t round;
    int64_t roll; /* 1 or 2 */
    int64_t step;
    int64_t cents; /* in a prompt, what a call costs */
    int64_t ante;
    int64_t balances[SEATS];
    int64_t dice[SEATS];
    int64_t hands[SEATS][ROLLS];
    int64_t totals[SEATS];
    struct fair_value commit;
    struct fair_value secret;        /* what opens one commitment */
    struct fair_value shares[SEATS]; /* what opens the players' */
    char name[NAME_SIZE];
};

/* As the protocol spells them. */
extern const char *const ask_names[ASK_COUNT];
extern const char *const action_names[ACTION_COUNT];

/* The question that a move answers, or ASK_NOTHING. */
enum ask duel_event_answers(const struct duel_event *event);

static inline bool duel_event_is_move(const struct duel_event *event)
{
    return event->type < EVENT_ROUND_STARTED;
}

/* Whether it makes public what opens the players' commitments. */
static inline bool duel_event_opens_commitments(const struct duel_event *event)
{
    return event->type == EVENT_ROLLED || event->type == EVENT_DEALT || event->type == EVENT_SHOWN;
}

/* Whether it asks a player to open a commitment, which takes no decision. */
static inline bool ask_is_opening(enum ask ask)
{
    return ask == ASK_REVEAL || ask == ASK_SHOW;
}

static inline int other_seat(int seat)
{
    return 1 - seat;
}
