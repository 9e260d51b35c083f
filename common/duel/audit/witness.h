/* An audit by one of the players, who also knows what they themselves sent, and what they saw
 * before they were interrupted. */
#pragma once

#include "common/duel/audit/audit.h"

/* What a player must remember to hold the server to the game, even after being killed. */
struct testimony {
    int64_t seq;
    struct fair_value digest; /* of every event up to seq: its commitments, wagers and all */
    bool move_pending;        /* sent, but not yet seen as an event */
    struct event move;
    struct fair_value share; /* the player's own secret, behind its last commitment */
    bool share_sent;         /* what opens the commitment has been sent, but not yet published */
};

struct witness {
    struct audit audit;
    int seat; /* NOBODY for a watcher */
    bool leaving;
    struct fair_value digest;         /* of every event so far */
    struct fair_value earlier_digest; /* of all but the last */
    bool repeat_due;
    struct testimony testimony;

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
bool witness_event(struct witness *witness, int64_t seq, const struct event *event,
                   struct timeout_evidence evidence, struct refusal *why);

/* Expects the game's events from the first again. The testimony still binds them. */
void witness_rewind(struct witness *witness);

/* Expects the last event once more, which shows that a server still has it. Returns the seq of the
 * event before, after which to ask. */
int64_t witness_expect_repeat(struct witness *witness);

/* Whether events that were seen before have yet to be shown again. */
bool witness_is_owed_events(const struct witness *witness);

/* Extends the testimony to all that has been seen. */
void witness_vouch(struct witness *witness);

/* What the player has yet to answer. */
enum ask witness_asked(const struct witness *witness);

/* Answers that, as game_answer does, in the testimony: save it, then send witness_unconfirmed. */
void witness_answer(struct witness *witness, int64_t decision, fair_entropy *entropy);

/* The request for an answer that no event has borne out yet, if there is one. Sending it again is
 * safe. */
bool witness_unconfirmed(const struct witness *witness, struct event *move);
