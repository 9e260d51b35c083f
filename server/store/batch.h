/* Everything that the store is to do in one commit. Plain data: the event loop fills a batch, hands
 * it over whole, and reads the results when it comes back. */
#pragma once

#include "common/base/game_type.h"

#include <sys/queue.h>

enum { GAME_KEY_DIGITS = 24, OPENER_DIGITS = 16 };

/* Someone who has missed more events than this is sent a snapshot instead, if the game has any. */
enum { MOST_MISSED_EVENTS = 4096 };

struct seat_row {
    bool taken;
    struct fair_value token_hash; /* empty until its player has been told of it */
    struct fair_value guest_hash;
};

struct game_record {
    int64_t number;
    char key[GAME_KEY_DIGITS + 1]; /* the protocol's unguessable `game` */
    char table[TABLE_NAME_MAX + 1];
    bool is_public;
    enum rules_id rules;
    char terms[TERMS_SIZE];
    int64_t snapshot;
    struct seat_row seats[MAX_SEATS];
};

/* The seq after which to send a game to someone who has seen it up to `after`. */
static inline int64_t skip_to_snapshot(int64_t after, int64_t snapshot)
{
    bool skips = snapshot > after && (after == 0 || snapshot - after > MOST_MISSED_EVENTS);
    return skips ? snapshot - 1 : after;
}

struct record_change {
    struct game_record record;
    bool is_new;
    STAILQ_ENTRY(record_change) link;
};

/* A table that outlives its games. */
struct table_record {
    char name[TABLE_NAME_MAX + 1];
    char opener[OPENER_DIGITS + 1]; /* stands for an address; "" for this machine */
    int64_t game;                   /* the number of the one on show, or 0 */
    bool is_idle;
    int64_t idle_seconds;
    struct buffer contents; /* which the store does not read */
    STAILQ_ENTRY(table_record) link;
};

enum game_status {
    STORED_LIVE,
    STORED_ENDED,
    STORED_ABANDONED /* it came to nothing: forget it */
};

/* What happened in one game during one batch. */
struct game_entry {
    int64_t id;
    int64_t previous; /* the game's entry before this one, or 0 */
    int64_t game;
    int64_t after;    /* it holds the events after this seq, */
    int64_t last_seq; /* up to this one */
    struct buffer events;
    struct buffer secrets; /* what a restart needs, and no event shows */
    enum game_status status;
    STAILQ_ENTRY(game_entry) link;
};

enum lookup_outcome { LOOKUP_NOT_FOUND, LOOKUP_FOUND, LOOKUP_FAILED };

/* Asks for a game, by record.number or else by record.key, and a page of its events. Or, if
 * table.name is given, asks for that table and the record of its game. It sees what its own batch
 * stores. */
struct lookup {
    struct game_record record;
    int64_t after;
    bool may_skip; /* to a snapshot */
    struct table_record table;

    enum lookup_outcome outcome;
    struct refusal fault; /* if it failed */
    struct buffer events;
    int64_t page_after;
    int64_t last_seq; /* of the page; of the game, if the page is empty */
    int64_t game_last_seq;
    bool more;
    bool ended;
    bool lost_moves; /* the game was live when the store was found to have lost some */

    void (*done)(void *owner, const struct lookup *lookup);
    void *owner; /* NULL if nobody waits for it any more */
    STAILQ_ENTRY(lookup) link;
};

struct batch {
    STAILQ_HEAD(, record_change) records;
    STAILQ_HEAD(, game_entry) entries;
    STAILQ_HEAD(, table_record) tables;
    STAILQ_HEAD(, lookup) lookups;
};

struct batch *batch_new(void);
bool batch_has_writes(const struct batch *batch);
bool batch_is_empty(const struct batch *batch);
void batch_free(struct batch *batch);
