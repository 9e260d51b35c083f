#include "server/store/batch.h"

#include "common/base/memory.h"

#include <stdlib.h>

struct batch *batch_new(void)
{
    struct batch *batch = memory_zeroed(1, sizeof *batch);
    STAILQ_INIT(&batch->entries);
    STAILQ_INIT(&batch->lookups);
    return batch;
}

bool batch_is_empty(const struct batch *batch)
{
    return STAILQ_EMPTY(&batch->entries) && STAILQ_EMPTY(&batch->lookups);
}

void batch_free(struct batch *batch)
{
    for (struct game_entry *entry; (entry = STAILQ_FIRST(&batch->entries));) {
        STAILQ_REMOVE_HEAD(&batch->entries, link);
        buffer_free(&entry->events);
        free(entry->record);
        free(entry);
    }
    for (struct lookup *lookup; (lookup = STAILQ_FIRST(&batch->lookups));) {
        STAILQ_REMOVE_HEAD(&batch->lookups, link);
        buffer_free(&lookup->events);
        free(lookup);
    }
    free(batch);
}
