/* The rules of a craps table, as a state machine over its events. The server runs it to play and to
 * restore a table, and a client to draw the felt and check the server. It knows nothing that is not
 * in the events: not who is connected, nor a secret, nor what a rival thinks. */
#pragma once

#include "common/craps/game/event.h"
#include "common/craps/game/terms.h"

enum {
    CRAPS_MAX_MOVES = 200,      /* by one player between two rolls, not counting `ready` */
    CRAPS_MAX_LATENESS = 2,     /* clocks that a player lets run out before nobody waits for them */
    CRAPS_PENALTY_ROLLS = 10,   /* without a share, for keeping one back; doubled each time */
    CRAPS_MAX_LAST_ROLLS = 300, /* that play bets out: only scripted dice could take more */
    CRAPS_RECENT_ROLLS = 20,
};

enum craps_phase {
    CRAPS_NOT_BEGUN,
    CRAPS_BETWEEN_ROLLS, /* the prompt for bets has yet to come */
    CRAPS_BETTING,
    CRAPS_COMMITTING,
    CRAPS_REVEALING,
    CRAPS_OVER,
};

/* Once it is vacated, it keeps its last player's name and money until the next sits down. */
struct craps_seat {
    bool taken;
    bool is_rival;
    bool gone; /* its bets are being played out */
    bool ready;
    bool missed_commit; /* and so is not asked again, until it bets or is ready */
    char name[NAME_SIZE];
    int64_t arrived; /* the seq at which it was seated */
    int64_t brought;
    int64_t moves;       /* since the last roll */
    int64_t lateness;    /* clocks let run out since it last bet or was ready */
    int64_t kept_back;   /* shares */
    int64_t shares_from; /* the first roll for which it may be asked for a share again */
    struct stakes stakes;
};

/* What a snapshot holds. */
struct craps_state {
    struct craps_terms terms;
    enum craps_phase phase;
    int64_t seq;
    int64_t roll;       /* the number of the coming one, which counts no rolls too */
    int64_t rolls_made; /* which does not */
    int64_t seven_outs;
    int64_t last_rolls; /* made since the table began to close */
    /* Whoever leaves under a penalty leaves some of it to newcomers, lest they return as one. */
    int64_t newcomers_share_from;
    int shooter;
    struct markers markers;
    struct fair_value commit; /* the server's, for the coming roll */
    int recent_count;
    uint8_t recent[CRAPS_RECENT_ROLLS]; /* oldest first */
    struct craps_seat seats[MAX_SEATS];
};

/* A plain value, which starts zeroed and needs a snapshot before any other event. */
struct craps_game {
    struct craps_state state;
    int64_t snapshot; /* the latest one's seq */
    unsigned asked;   /* to commit */
    unsigned unpaid;  /* seats whose `paid` event is due; their money has moved already */
    struct fair_value commits[MAX_SEATS];
    struct settlement settlements[MAX_SEATS];
    struct bet_layout layout;
};

/* The state of an empty table, before its first snapshot. */
void craps_state_open(struct craps_state *state, const struct craps_terms *terms);

/* Takes a state as it is. */
void craps_game_load(struct craps_game *game, const struct craps_state *state);

/* For an event that is due or allowed, and whose `seq` is the next. */
void craps_game_apply(struct craps_game *game, const struct craps_event *event);

/* The event that must come next, if the rules leave no choice at all: a rival's or a match's
 * bankroll, a payout, the bets and the seat of one who has left, or the end. */
bool craps_game_due(const struct craps_game *game, struct craps_event *event);

/* Whether a player may bring this about: `seated`, `brought`, `started`, `staked`, `readied` or
 * `left`. */
bool craps_game_allows(const struct craps_game *game, const struct craps_event *event,
                       struct refusal *why);

/* The event that a seat's `bring`, `bet`, `ready` or `start` asks for, if the rules allow it or it
 * would change nothing. */
bool craps_game_event_for(const struct craps_game *game, int seat, const struct craps_move *move,
                          struct craps_event *event, struct refusal *why);

/* Whether such an event would change nothing, as when a request is sent again. */
bool craps_game_has_already(const struct craps_game *game, const struct craps_event *event);

/* The prompt for bets, less its commitment. */
void craps_game_prompt(const struct craps_game *game, struct craps_event *event);

/* Fills in the `roll`, `dice` and `point` of a `rolled` event, from its secret and shares. Scripted
 * dice are left as they are. */
void craps_game_roll(const struct craps_game *game, struct craps_event *event);

/* The seats of people who have not left. */
unsigned craps_game_people(const struct craps_game *game);

/* Those of them who may be asked for a share of the coming roll. */
unsigned craps_game_sharers(const struct craps_game *game);

/* Of these seats, the one that was taken first, or NOBODY. */
int craps_game_eldest(const struct craps_game *game, unsigned seats);

/* NOBODY if all are taken, or if nobody may join any more. */
int craps_game_free_seat(const struct craps_game *game);
bool craps_game_admits_newcomers(const struct craps_game *game);

/* No more bets are made: a match has had its shooters, or no person remains. */
bool craps_game_is_closing(const struct craps_game *game);

/* Whether a rival may bet now. */
bool craps_game_awaits_bets(const struct craps_game *game);

/* The richest who have not left, in a match that has begun; otherwise none. */
unsigned craps_game_leaders(const struct craps_game *game);

static inline int64_t craps_seat_gain(const struct craps_seat *seat)
{
    return stakes_wealth(&seat->stakes) - seat->brought;
}
