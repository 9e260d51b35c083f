/* One evening of one strategy, as it stands between a bankroll and an ending. */
#pragma once

#include "common/lab/language/program.h"

/* All that a strategy remembers from one roll to the next, apart from its money: a plain value.
 * packed_state.c lists each part. */
struct strategy_state {
    struct slots held[HOLD_NONE];
    int64_t counters[PROGRAM_MAX_COUNTERS];
    struct felt felt;
    uint32_t patience; /* turns with no bet up until ruin is looked into again */
};

struct value_list {
    uint32_t length;
    int64_t items[PROGRAM_MAX_ITEMS];
};

struct evening_terms {
    int64_t bankroll;
    int64_t credit;        /* how far below zero the cash may go */
    int64_t length;        /* of the evening, in units */
    uint64_t unit;         /* HAPPENED_ROLL, or HAPPENED_SEVEN_OUT to count shooters */
    int64_t goal;          /* the wealth that ends it, or 0 */
    bool is_open_ended;    /* the length is only the largest allowed */
    struct slots withheld; /* bets that are never made, since they are played apart */
};

#define CREDIT_UNLIMITED (INT64_MAX / 2)

/* How much less, or more, cash would have changed nothing. Neither starts above LEEWAY_MAX. */
struct leeway {
    int64_t down;
    int64_t up;
};

#define LEEWAY_MAX (VALUE_LIMIT / 4)

enum ending {
    ENDING_NONE,
    ENDING_LIMIT,
    ENDING_QUIT, /* level with the bankroll, once the turn has been reviewed */
    ENDING_QUIT_AHEAD,
    ENDING_QUIT_BEHIND,
    ENDING_RUIN,
    ENDING_BANK_BROKEN,
    ENDING_GOAL,
    ENDING_COUNT
};

/* As the protocol spells it; NULL for none. */
static inline const char *ending_name(enum ending ending)
{
    static const char *const names[ENDING_COUNT] = {
        [ENDING_LIMIT] = "limit",      [ENDING_QUIT] = "quit", [ENDING_QUIT_AHEAD] = "quit",
        [ENDING_QUIT_BEHIND] = "quit", [ENDING_RUIN] = "ruin", [ENDING_BANK_BROKEN] = "broke_bank",
        [ENDING_GOAL] = "goal",
    };
    return names[ending];
}

/* What was seen of one statement. Evenings only ever add to it, and play alike whatever it says. */
struct activity {
    unsigned notes;
    bool reached;
    bool reached_late; /* it would have been, after the last roll */
    bool was_open;     /* the dealer allowed one of its bets */
    bool undid;        /* it took down a bet in the turn that made it */
    bool quit_at_once; /* before the first roll */
    bool acted;
    bool run_has_acted; /* every line of its run has acted */
};

/* What the turn so far has left to be looked into. */
struct turn_review {
    bool needs_review;
    bool short_of_cash;
    const struct program_statement *take_down; /* the latest, with the first bet that it took */
    int slot;
    int32_t amount;
};

struct evening {
    const struct program *program;
    struct activity *activities; /* by statement */
    struct leeway *leeway;       /* NULL unless it is wanted */
    struct evening_terms terms;
    struct purse purse;
    struct outcome last; /* roll */
    struct calls calls;
    struct turn_review turn;
    enum ending ending;
    bool ran_short;
    int64_t played; /* units */
    int64_t rolls;  /* not counting those that play bets out after the ending */
    int64_t lowest_cash;

    /* Kept only for a program that remembers. */
    int64_t winnings;
    int64_t wealth_before_roll;
    struct slots up_after_roll;

    struct strategy_state state;

    /* These are large, and so are set only for a program that uses them. */
    struct felt before_roll;
    struct value_list lists[PROGRAM_MAX_LISTS]; /* part of the state */
};

static inline int64_t evening_wealth(const struct evening *evening)
{
    return felt_wealth(&evening->state.felt, &evening->purse);
}
