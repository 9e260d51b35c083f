/* One evening of one strategy: betting and rolling in turn, from a bankroll to an ending. */
#pragma once

#include "common/craps/generator.h"
#include "common/strategy/language/program.h"
#include "common/strategy/table/settle.h"

/* All that a strategy remembers from one roll to the next, apart from its money: a plain value. */
struct player {
    struct slots held[HOLD_NONE];
    int64_t counters[PROGRAM_MAX_COUNTERS];
    struct felt felt;
};

struct terms {
    int64_t bankroll;
    int64_t credit; /* how far below zero the cash may go */
    int64_t length; /* of the evening, in units */
    uint64_t unit;  /* HAPPENED_ROLL, or HAPPENED_SEVEN_OUT to count shooters */
};

enum ending {
    ENDING_NONE,
    ENDING_LIMIT,
    ENDING_QUIT,
    ENDING_RUIN,
    ENDING_BANK_BROKEN,
    ENDING_COUNT
};

/* What was seen of one statement. Evenings only ever add to it, and play alike whatever it says. */
struct sighting {
    unsigned notes;
    bool reached;
    bool was_open;     /* the table allowed one of its bets */
    bool undid;        /* it took down a bet in the turn that made it */
    bool quit_at_once; /* before the first roll */
    bool acted;
    bool trusted; /* every line of its run has acted */
};

/* What the turn so far has left to be looked into. */
struct turn {
    bool needs_review;
    bool short_of_cash;
    const struct statement *take_down; /* the latest, with the first bet that it took */
    int slot;
    int32_t amount;
};

struct evening {
    const struct program *program;
    struct sighting *sightings; /* by statement */
    struct terms terms;
    struct purse purse;
    struct outcome last; /* roll */
    struct calls calls;
    struct turn turn;
    enum ending ending;
    bool ran_short;
    int64_t played; /* units */
    int64_t rolls;  /* not counting those that play bets out after the ending */
    int64_t lowest_cash;

    /* Kept only for a program that remembers. */
    int64_t winnings;
    int64_t wealth_before_roll;
    struct slots up_after_roll;

    struct player player;
};

static inline int64_t evening_wealth(const struct evening *evening)
{
    return dealer_wealth(&evening->player.felt, &evening->purse);
}

/* `sightings` has one for each of the program's statements. */
void evening_begin(struct evening *evening, const struct program *program, struct terms terms,
                   struct sighting *sightings);

/* Does what the player does before a roll. False if the evening has ended and no bet is left. */
bool evening_prepare(struct evening *evening);

void evening_roll(struct evening *evening, int roll);

/* Prepares and rolls until the evening is over. */
void evening_play(struct evening *evening, struct craps_generator dice);

/* The next roll of a stream, exactly uniform. A seed's results depend on this for ever. */
static inline int evening_draw(struct craps_generator *dice)
{
    const uint32_t uneven = (uint32_t)((UINT64_C(1) << 32) % ROLL_COUNT);
    uint64_t scaled;
    do {
        scaled = (craps_generator_next(dice) >> 32) * ROLL_COUNT;
    } while ((uint32_t)scaled < uneven);
    return (int)(scaled >> 32);
}
