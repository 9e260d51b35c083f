/* A set of rules says what happens from a round's start to its settling. Seating, money brought,
 * votes and endings are the same for all, in game.c. */
#pragma once

#include "common/base/refusal.h"
#include "common/duel/rules/betting.h"

enum duel_phase { DUEL_SEATING, DUEL_IN_ROUND, DUEL_SETTLED, DUEL_VOTING, DUEL_OVER };

struct duel_seat {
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

/* All that a game's events have made public. A zeroed game is an empty table. */
struct duel_game {
    enum rules_id rules;
    enum duel_phase phase;
    enum ask asking; /* by the prompt now open */
    int first_gone;  /* once a seat is gone */
    int64_t ante;
    int64_t seq;
    int64_t round;
    int64_t roll;
    int64_t balances[SEATS];
    struct duel_seat seats[SEATS];

    /* The classic rules' */
    struct fair_value commit; /* the server's, for this roll */
    double risked[SEATS];     /* the wagers rolled for so far, each times its chance of losing */

    /* Bluff's, for this round */
    struct betting betting;
    struct fair_value shares[ROLLS][SEATS];
};

/* For `return WRONG(why, format, ...)`, of an event that breaks the rules. */
#define WRONG(why, ...) REFUSE(why, REFUSAL_BAD_REQUEST, __VA_ARGS__)

/* What the server holds that is not public yet. */
struct duel_secrets {
    struct fair_value own;
    struct fair_value openings[SEATS];
};

struct duel_rules {
    int64_t default_ante; /* 0 if there is no ante */

    /* Whether a seat that goes can lose a round in which only the other was being waited for. */
    bool folds_out_of_turn;

    /* Whether the prompt now open still waits for this seat, which has not gone. */
    bool (*waits_for)(const struct duel_game *game, int seat);

    /* Whether this answer to the prompt is a legal one. Fills in what the rules decide of it. */
    bool (*allows)(const struct duel_game *game, struct duel_event *move, struct refusal *why);

    /* The event that needs no player, which covers what a seat's leaving brings about. `event`
     * arrives with its seq, round, roll and balances, and what chance decides is left blank. */
    bool (*due)(const struct duel_game *game, struct duel_event *event);

    /* Takes in a round's start and its own kinds of event. */
    void (*apply)(struct duel_game *game, const struct duel_event *event);

    /* For the server: fills in the blanks of a due event. */
    void (*decide)(const struct duel_game *game, struct duel_secrets *secrets,
                   const struct chance *chance, struct duel_event *due);

    /* For all others: fills them in from the event that was told, if that is honest. */
    bool (*verify)(const struct duel_game *game, const struct duel_event *told,
                   struct duel_event *due, struct refusal *why);

    /* What a server tries by an event that is not due, or NULL if there is no word for it. */
    const char *(*name_trick)(const struct duel_game *game, const struct duel_event *told);

    /* For a player: turns a decision into the move that answers the prompt. `secret` is the
     * player's own, which this draws and opens as the rules require. */
    void (*answer)(const struct duel_game *game, int64_t decision, struct fair_value *secret,
                   fair_entropy *entropy, struct duel_event *move);
};

/* What sets of rules have in common. Those that fill in a due event return true. */

bool duel_prompt(enum ask ask, struct duel_event *event);

/* The winner, unless that is NOBODY, gets what the other seat has staked. */
bool duel_settle(const struct duel_game *game, int winner, struct duel_event *event);

int duel_higher_total(const struct duel_game *game);

bool duel_owes_opening(const struct duel_seat *seat);

/* The forfeit of a seat that has gone with its commitment unopened, if that is due. */
bool duel_forfeit_unopened(const struct duel_game *game, struct duel_event *event);

/* Whether the event's shares open both seats' commitments. `noun` is what they are called. */
bool duel_verify_openings(const struct duel_game *game, const struct duel_event *told,
                          const char *noun, struct refusal *why);
