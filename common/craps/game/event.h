/* What happens at a craps table, and what players ask for. protocol/craps-table.md has the fields.
 */
#pragma once

#include "common/base/fair.h"
#include "common/base/wire/vocabulary.h"
#include "common/craps/game/stakes.h"

enum craps_event_type {
    CRAPS_SNAPSHOT, /* its contents are the game's state */
    CRAPS_SEATED,
    CRAPS_BROUGHT,
    CRAPS_STARTED,
    CRAPS_PROMPT,
    CRAPS_STAKED,
    CRAPS_READIED,
    CRAPS_ROLLED,
    CRAPS_PAID,
    CRAPS_NO_ROLL,
    CRAPS_LEFT,
    CRAPS_VACATED,
    CRAPS_GAME_OVER,
    CRAPS_EVENT_TYPE_COUNT
};

enum craps_ask { CRAPS_ASK_BET, CRAPS_ASK_COMMIT, CRAPS_ASK_REVEAL, CRAPS_ASK_COUNT };

enum craps_reason {
    CRAPS_REASON_LEFT,
    CRAPS_REASON_TIMEOUT,
    CRAPS_REASON_DISMISSED,
    CRAPS_REASON_FINISHED, /* a match had all its shooters */
    CRAPS_REASON_COUNT
};

/* A set of seats has a bit for each. */
static inline bool seats_have(unsigned seats, int seat)
{
    return (seats >> seat & 1) != 0;
}

struct craps_event {
    enum craps_event_type type;
    enum craps_ask ask;
    enum craps_reason reason;
    int seat;       /* in a prompt for bets, the shooter */
    unsigned seats; /* asked to commit; named by a no roll; or the winners */
    unsigned late;  /* who let the clock for bets run out */
    bool is_rival;
    bool scripted;
    int64_t seq;
    int64_t roll;
    int64_t cents; /* all that the seat has brought */
    int64_t gain;  /* over the seat's whole evening */
    int64_t point;
    int64_t dice[2];
    char name[NAME_SIZE];
    struct fair_value secret;            /* or the server's commitment to it */
    struct fair_value shares[MAX_SEATS]; /* or the commitments to them */
    struct stakes stakes;                /* the seat's bets and cash afterwards */
    struct settlement settlement;
};

enum craps_move_type {
    CRAPS_MOVE_BRING,
    CRAPS_MOVE_BET,
    CRAPS_MOVE_READY,
    CRAPS_MOVE_COMMIT,
    CRAPS_MOVE_REVEAL,
    CRAPS_MOVE_START,
    CRAPS_MOVE_RIVAL,
    CRAPS_MOVE_DISMISS,
    CRAPS_MOVE_TYPE_COUNT
};

enum { CRAPS_MAX_SYSTEM_BYTES = 4096 }; /* of a rival's text */

struct craps_move {
    enum craps_move_type type;
    int seat; /* of the rival to dismiss */
    int64_t roll;
    int64_t cents;
    struct fair_value share; /* or the commitment to it */
    char name[NAME_SIZE];
    const char *text; /* points into the request */
    struct stake_changes changes;
};
