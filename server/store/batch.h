/* Everything that the store is to do in one commit. Plain data: the event loop fills a batch, hands
 * it over whole, and reads the results when it comes back. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/wire/fields.h"
#include "common/duel/rules/event.h"

#include <sys/queue.h>

enum { GAME_KEY_DIGITS = 24, GAME_PRIVATE_SIZE = 288 };

struct game_record {
    int64_t number;
    char key[GAME_KEY_DIGITS + 1]; /* the protocol's unguessable `game` */
    char table[TABLE_NAME_MAX + 1];
    bool is_public;
    enum rules_id rules;
    int64_t ante;
    struct fair_value token_hashes[SEATS];
};

enum game_status {
    STORED_LIVE,
    STORED_ENDED,
    STORED_ABANDONED /* never had two players: forget it */
};

/* What happened in one game during one batch. */
struct game_entry {
    int64_t id;
    int64_t previous; /* the game's entry before this one, or 0 */
    int64_t game;
    int64_t after;    /* it holds the events after this seq, */
    int64_t last_seq; /* up to this one */
    struct buffer events;
    char private_text[GAME_PRIVATE_SIZE]; /* what a restart needs, and no event shows */
    enum game_status status;
    struct game_record *record; /* owned; NULL unless it has changed */
    STAILQ_ENTRY(game_entry) link;
};

enum lookup_outcome { LOOKUP_NOT_FOUND, LOOKUP_FOUND, LOOKUP_FAILED };

/* Asks for a game, by record.number or else by record.key, and a page of its events. It sees the
 * entries of its own batch. */
struct lookup {
    struct game_record record;
    int64_t after;

    enum lookup_outcome outcome;
    struct refusal fault; /* if it failed */
    struct buffer events;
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
    STAILQ_HEAD(, game_entry) entries;
    STAILQ_HEAD(, lookup) lookups;
};

struct batch *batch_new(void);
bool batch_is_empty(const struct batch *batch);
void batch_free(struct batch *batch);
