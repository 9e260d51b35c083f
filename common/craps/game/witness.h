/* An audit by one of the players, who also knows what they themselves sent, and what they saw
 * before they were interrupted. It answers the requests for commitments and shares by itself.
 *
 * Give it each event and each reply to its moves. Whenever all that has come has been given, call
 * craps_witness_send; if that wrote anything, save the testimony before sending it. */
#pragma once

#include "common/base/wire/fields.h"
#include "common/craps/game/audit.h"

/* What a player must remember to hold the server to the game, even after being killed. */
struct craps_testimony {
    int64_t seq;
    struct fair_value digest; /* of the state at seq: every seat's bets, and all commitments */
    int64_t snapshot;         /* the seq of the last one up to there */
    int64_t brings;           /* the last total that it sent */
    int64_t ready_roll;       /* the last roll that it said it was ready for */
    struct fair_value bets;   /* a digest of what its bet leads to, until an event shows that */
    int64_t share_roll;
    struct fair_value share;
    bool commit_taken; /* the server said that it had the commitment */
    bool share_sent;   /* and no event has shown what became of it */
};

extern const struct field craps_testimony_fields[];

/* Starts zeroed, but for the seat, the testimony if one was saved, and the audit's setting. */
struct craps_witness {
    int seat;     /* NOBODY for a watcher */
    bool leaving; /* it has sent `leave` */
    struct craps_testimony testimony;

    /* What the last event leaves uncertain, as a sentence for the player; or NULL. */
    const char *doubt;

    bool may_skip;          /* the next event is the first over a new connection */
    struct fair_value last; /* a digest of the last event */
    unsigned to_send;       /* a bit for each type of move */
    unsigned pending;       /* sent, or to be sent, and not yet borne out or refused */
    bool bet_taken;         /* the server said that it had the pending bet */
    bool share_taken;
    struct stake_changes bet; /* the pending one */
    struct craps_audit audit;
};

enum craps_verdict {
    CRAPS_EVENT_NEW,
    CRAPS_EVENT_SEEN,  /* before the player was interrupted; it has been applied all the same */
    CRAPS_EVENT_AGAIN, /* the last one once more, or one of an unknown type: nothing to show */
    CRAPS_EVENT_WRONG, /* and proved so */
};

/* `is_live` is false while it catches up on what happened without it. */
enum craps_verdict craps_witness_event(struct craps_witness *witness, const cJSON *message,
                                       bool is_live, struct craps_event *event,
                                       struct refusal *why);

/* Returns the type of the move that a message answers, or -1. `refusal` is NULL unless the message
 * is one. A refused commitment or share needs no word: the events will cast the doubt. */
int craps_witness_reply(struct craps_witness *witness, const cJSON *message,
                        const struct refusal *refusal);

/* Takes a `bring`, `bet`, `ready` or `start` for craps_witness_send, if the rules allow it. One bet
 * can be pending at a time, and a `ready` may follow it at once. */
bool craps_witness_move(struct craps_witness *witness, const struct craps_move *move,
                        struct refusal *why);

static inline bool craps_witness_awaits(const struct craps_witness *witness,
                                        enum craps_move_type type)
{
    return (witness->pending >> type & 1) != 0;
}

/* Appends the requests that are due, and returns whether there were any. Only for a player who has
 * caught up. A share is revealed only once bets have closed and its commitment is listed. */
bool craps_witness_send(struct craps_witness *witness, fair_entropy *entropy, struct buffer *out);

/* The id that its moves of this type carry. The player's own `rival` and `dismiss` may use it. */
int64_t craps_witness_tag(enum craps_move_type type);

/* For a new connection: returns the seq to ask after. What is pending will be sent again. */
int64_t craps_witness_reconnect(struct craps_witness *witness);

/* Whether events that were seen before have yet to be shown again. */
bool craps_witness_is_owed_events(const struct craps_witness *witness);

/* Extends the testimony to all that has been seen. craps_witness_send does so too. */
void craps_witness_vouch(struct craps_witness *witness);
