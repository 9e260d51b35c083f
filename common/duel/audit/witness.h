/* An audit by one of the players, who also knows what they themselves sent, and what they saw
 * before they were interrupted. */
#pragma once

#include "common/duel/audit/audit.h"

/* What a player must remember to hold the server to the game, even after being killed. */
struct duel_testimony {
    int64_t seq;
    struct fair_value digest; /* of every event up to seq: its commitments, wagers and all */
    bool move_pending;        /* sent, but not yet seen as an event */
    struct duel_event move;
    struct fair_value share; /* the player's own secret, behind its last commitment */
    bool share_sent;         /* what opens the commitment has been sent, but not yet published */
};

struct duel_witness {
    struct duel_audit audit;
    int seat; /* NOBODY for a watcher */
    bool leaving;
    struct fair_value digest;         /* of every event so far */
    struct fair_value earlier_digest; /* of all but the last */
    bool repeat_due;
    struct duel_testimony testimony;

    /* "share", "key" or "answer", if by the last event the server says that it never got one that
     * was sent, and a lost connection would explain that. Otherwise NULL. */
    const char *doubt;
};

/* What the clock and the connection say about a timeout, should the next event be one. */
struct timeout_evidence {
    bool was_away;      /* the event happened while there was no connection */
    bool away_too_long; /* and the outage may have outlasted the hold on the seat */
    bool answered_late; /* the move may have reached the server after its deadline */
    bool had_time_left; /* the turn has certainly not run out */
    bool acknowledged;  /* the server replied that it had the share or key that was sent */
};

/* Applies the event, unless it is proved wrong: then says why. `event` is NULL for one of an
 * unknown type, which is only counted. */
bool duel_witness_event(struct duel_witness *witness, int64_t seq, const struct duel_event *event,
                        struct timeout_evidence evidence, struct refusal *why);

/* Expects the game's events from the first again. The testimony still binds them. */
void duel_witness_rewind(struct duel_witness *witness);

/* Expects the last event once more, which shows that a server still has it. Returns the seq of the
 * event before, after which to ask. */
int64_t duel_witness_expect_repeat(struct duel_witness *witness);

/* Whether events that were seen before have yet to be shown again. */
bool duel_witness_is_owed_events(const struct duel_witness *witness);

/* Extends the testimony to all that has been seen. */
void duel_witness_vouch(struct duel_witness *witness);

/* What the player has yet to answer. */
enum ask duel_witness_asked(const struct duel_witness *witness);

/* Answers that, as duel_answer does, in the testimony: save it, then send duel_witness_unconfirmed.
 */
void duel_witness_answer(struct duel_witness *witness, int64_t decision, fair_entropy *entropy);

/* The request for an answer that no event has borne out yet, if there is one. Sending it again is
 * safe. */
bool duel_witness_unconfirmed(const struct duel_witness *witness, struct duel_event *move);
