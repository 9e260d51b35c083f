#include "server/store/batch.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct batch *batch_new(void)
{
    struct batch *batch = memory_zeroed(1, sizeof *batch);
    STAILQ_INIT(&batch->records);
    STAILQ_INIT(&batch->entries);
    STAILQ_INIT(&batch->tables);
    STAILQ_INIT(&batch->lookups);
    return batch;
}

bool batch_has_writes(const struct batch *batch)
{
    return !STAILQ_EMPTY(&batch->entries) || !STAILQ_EMPTY(&batch->records) ||
           !STAILQ_EMPTY(&batch->tables);
}

bool batch_is_empty(const struct batch *batch)
{
    return !batch_has_writes(batch) && STAILQ_EMPTY(&batch->lookups);
}

void batch_free(struct batch *batch)
{
    for (struct game_entry *entry; (entry = STAILQ_FIRST(&batch->entries));) {
        STAILQ_REMOVE_HEAD(&batch->entries, link);
        buffer_free(&entry->events);
        buffer_free(&entry->secrets);
        free(entry);
    }
    for (struct record_change *change; (change = STAILQ_FIRST(&batch->records));) {
        STAILQ_REMOVE_HEAD(&batch->records, link);
        free(change);
    }
    for (struct table_record *table; (table = STAILQ_FIRST(&batch->tables));) {
        STAILQ_REMOVE_HEAD(&batch->tables, link);
        buffer_free(&table->contents);
        free(table);
    }
    for (struct lookup *lookup; (lookup = STAILQ_FIRST(&batch->lookups));) {
        STAILQ_REMOVE_HEAD(&batch->lookups, link);
        buffer_free(&lookup->events);
        buffer_free(&lookup->table.contents);
        free(lookup);
    }
    free(batch);
}
