/* Collects what the tables do into the batch that is next for the store. */
#pragma once

#include "server/store/batch.h"

/* Moves wait for their batch's lookups, so a batch takes only a few from each of these. */
enum lookup_queue { QUEUE_PLAYERS, QUEUE_READERS, QUEUE_COUNT };

struct journal {
    struct batch *open;
    STAILQ_HEAD(, lookup) queues[QUEUE_COUNT];
    int64_t last_game;
    int64_t last_entry;
    int64_t last_sealed_entry;
    int64_t batches; /* sealed so far */
};

/* A game's place in the journal. Starts zeroed. */
struct journal_cursor {
    int64_t head;
    struct game_entry *entry; /* valid only while the head is in the open batch */
    struct record_change *change;
    int64_t change_batch; /* the number of the batch that has it, from 1 */
};

void journal_init(struct journal *journal);
void journal_free(struct journal *journal);

bool journal_is_empty(const struct journal *journal);

/* The game's entry in the open batch, or NULL. */
struct game_entry *journal_unsaved(const struct journal *journal,
                                   const struct journal_cursor *cursor);

/* The same, but starts one after event `seq` if there is none. */
struct game_entry *journal_entry(struct journal *journal, struct journal_cursor *cursor,
                                 int64_t game, int64_t seq);

/* Where to write the game's record, whole, for the open batch. */
struct game_record *journal_record(struct journal *journal, struct journal_cursor *cursor,
                                   bool is_new);

/* Adds a table to the open batch, for the caller to fill in. */
struct table_record *journal_table(struct journal *journal);

/* Queues a lookup for the caller to fill in. */
struct lookup *journal_lookup(struct journal *journal, enum lookup_queue queue);

/* Hands over the open batch, and opens another. */
struct batch *journal_seal(struct journal *journal);
