#include "server/core/journal.h"

#include "common/base/memory.h"

#include <stdlib.h>

static const int lookups_per_batch[QUEUE_COUNT] = {[QUEUE_PLAYERS] = 64, [QUEUE_READERS] = 4};

void journal_init(struct journal *journal)
{
    *journal = (struct journal){.open = batch_new()};
    for (int queue = 0; queue < QUEUE_COUNT; queue++) {
        STAILQ_INIT(&journal->queues[queue]);
    }
}

void journal_free(struct journal *journal)
{
    while (!journal_is_empty(journal)) {
        batch_free(journal_seal(journal));
    }
    batch_free(journal->open);
}

bool journal_is_empty(const struct journal *journal)
{
    return batch_is_empty(journal->open) && STAILQ_EMPTY(&journal->queues[QUEUE_PLAYERS]) &&
           STAILQ_EMPTY(&journal->queues[QUEUE_READERS]);
}

struct game_entry *journal_unsaved(const struct journal *journal,
                                   const struct journal_cursor *cursor)
{
    return cursor->head > journal->last_sealed_entry ? cursor->entry : NULL;
}

struct game_entry *journal_entry(struct journal *journal, struct journal_cursor *cursor,
                                 int64_t game, int64_t seq)
{
    struct game_entry *entry = journal_unsaved(journal, cursor);
    if (!entry) {
        entry = memory_resize(NULL, 1, sizeof *entry);
        *entry = (struct game_entry){.id = ++journal->last_entry,
                                     .previous = cursor->head,
                                     .game = game,
                                     .after = seq,
                                     .last_seq = seq};
        cursor->head = entry->id;
        cursor->entry = entry;
        STAILQ_INSERT_TAIL(&journal->open->entries, entry, link);
    }
    return entry;
}

struct game_record *journal_record(struct journal *journal, struct journal_cursor *cursor,
                                   bool is_new)
{
    if (cursor->change_batch <= journal->batches) {
        cursor->change_batch = journal->batches + 1;
        cursor->change = memory_zeroed(1, sizeof *cursor->change);
        cursor->change->is_new = is_new;
        STAILQ_INSERT_TAIL(&journal->open->records, cursor->change, link);
    }
    return &cursor->change->record;
}

struct table_record *journal_table(struct journal *journal)
{
    struct table_record *table = memory_zeroed(1, sizeof *table);
    STAILQ_INSERT_TAIL(&journal->open->tables, table, link);
    return table;
}

struct lookup *journal_lookup(struct journal *journal, enum lookup_queue queue)
{
    struct lookup *lookup = memory_zeroed(1, sizeof *lookup);
    STAILQ_INSERT_TAIL(&journal->queues[queue], lookup, link);
    return lookup;
}

static void admit_lookups(struct journal *journal, enum lookup_queue queue)
{
    struct lookup *lookup;
    for (int room = lookups_per_batch[queue];
         room > 0 && (lookup = STAILQ_FIRST(&journal->queues[queue]));) {
        STAILQ_REMOVE_HEAD(&journal->queues[queue], link);
        if (lookup->owner) {
            STAILQ_INSERT_TAIL(&journal->open->lookups, lookup, link);
            room--;
        } else {
            free(lookup);
        }
    }
}

struct batch *journal_seal(struct journal *journal)
{
    admit_lookups(journal, QUEUE_PLAYERS);
    admit_lookups(journal, QUEUE_READERS);
    struct batch *sealed = journal->open;
    journal->open = batch_new();
    journal->last_sealed_entry = journal->last_entry;
    journal->batches++;
    return sealed;
}
