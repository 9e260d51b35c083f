/* The connections at a table: its players' and its watchers'. */
#pragma once

#include "common/base/fair.h"
#include "common/base/wire/server_messages.h"
#include "common/base/wire/vocabulary.h"
#include "server/core/outbox.h"

/* Past this many, watchers are told less, and later. */
enum { FEW_WATCHERS = 100 };

/* A follower that has just arrived, or reads too slowly, is behind: it is passed over here, and
 * reads from the store until it has caught up. So a slow reader costs no memory and misses nothing.
 */
struct follower {
    struct outbox *outbox;
    struct table *table;   /* NULL once the game is over, unless it stays */
    struct person *person; /* NULL for a watcher who is only counted */
    int64_t game;          /* the number of the one whose events it gets, or 0 */
    int64_t seq;           /* the last event that it was given */
    int seat;              /* in that game; NOBODY for a watcher */
    bool behind;

    /* What it came with */
    struct fair_value guest; /* the secret itself */
    struct rules_list rules;
    bool stays;
    bool shares;
    char *name; /* a watcher's, or NULL; owned */

    int64_t table_version; /* of the last `table` notice that it was given */
    bool is_owed_table;    /* since it was not reading when that changed */
    LIST_ENTRY(follower) link;
};

static inline bool follower_is_guest(const struct follower *follower)
{
    return fair_present(&follower->guest);
}

/* Starts zeroed. */
struct audience {
    LIST_HEAD(, follower) all;
    size_t watchers;
    size_t guests;
};

/* As a watcher. */
void audience_add(struct audience *audience, struct follower *follower);
void audience_set_seat(struct audience *audience, struct follower *follower, int seat);
void audience_remove(struct audience *audience, struct follower *follower);

/* `lines` holds the game's events up to `last_seq`. */
void audience_send_events(struct audience *audience, int64_t game, const struct buffer *lines,
                          int64_t last_seq);

/* Notices are not stored, so a follower that is not reading misses them. */
void follower_send_notice(struct follower *follower, const struct buffer *notice);

void audience_send_notice(struct audience *audience, struct notice notice, int except_seat);

void audience_write_watchers(const struct audience *audience, struct buffer *out);

/* Tells those who stay: the players, and the watchers too while they are few. */
void audience_announce_watchers(struct audience *audience);
