/* Those who get a table's events: its players and its watchers. */
#pragma once

#include "common/duel/rules/event.h"
#include "server/core/outbox.h"

/* A follower that has just arrived, or reads too slowly, is behind: it is passed over here, and
 * reads from the store until it has caught up. So a slow reader costs no memory and misses nothing.
 */
struct follower {
    struct outbox *outbox;
    struct table *table; /* NULL once the game is over, unless it stays */
    int64_t game;        /* its number, or 0 if it follows nothing */
    int64_t seq;         /* the last event that it was given */
    int seat;            /* NOBODY for a watcher */
    bool behind;
    bool stays;
    char *name; /* a watcher's, or NULL; owned */
    LIST_ENTRY(follower) link;
};

/* Starts zeroed. */
struct audience {
    LIST_HEAD(, follower) all;
    struct follower *players[SEATS]; /* NULL while away */
    size_t watchers;
};

void audience_add(struct audience *audience, struct follower *follower);
void audience_remove(struct audience *audience, struct follower *follower);

/* `lines` holds the events up to `last_seq`. */
void audience_send_events(struct audience *audience, const char *lines, size_t length,
                          int64_t last_seq);

/* Notices are not stored, so a follower that is not reading misses them. Frees the notice. */
void audience_send_notice(struct audience *audience, struct buffer *notice, int except_seat);

void audience_write_watchers(const struct audience *audience, struct buffer *out);

/* Tells those who stay: the players, and the watchers too while they are few. */
void audience_announce_watchers(struct audience *audience);
