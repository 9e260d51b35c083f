#include "server/deadline.h"

#include <stddef.h>

void deadline_queue_init(struct deadline_queue *queue, uint64_t length,
                         void (*expire)(struct deadline *deadline))
{
    queue->length = length;
    queue->expire = expire;
    TAILQ_INIT(&queue->waiting);
}

void deadline_queue_run(struct deadline_queue *queue, uint64_t now)
{
    for (struct deadline *due; (due = TAILQ_FIRST(&queue->waiting)) && due->at <= now;) {
        deadline_clear(due);
        queue->expire(due);
    }
}

uint64_t deadline_queue_next(const struct deadline_queue *queue)
{
    return TAILQ_EMPTY(&queue->waiting) ? DEADLINE_NEVER : TAILQ_FIRST(&queue->waiting)->at;
}

void deadline_set(struct deadline *deadline, struct deadline_queue *queue, uint64_t now)
{
    deadline_clear(deadline);
    if (queue->length > 0) {
        deadline->queue = queue;
        deadline->at = now + queue->length;
        TAILQ_INSERT_TAIL(&queue->waiting, deadline, link);
    }
}

void deadline_set_at(struct deadline *deadline, struct deadline_queue *queue, uint64_t at)
{
    deadline_clear(deadline);
    deadline->queue = queue;
    deadline->at = at;
    struct deadline *before = TAILQ_LAST(&queue->waiting, deadline_list);
    while (before && before->at > at) {
        before = TAILQ_PREV(before, deadline_list, link);
    }
    if (before) {
        TAILQ_INSERT_AFTER(&queue->waiting, before, deadline, link);
    } else {
        TAILQ_INSERT_HEAD(&queue->waiting, deadline, link);
    }
}

void deadline_clear(struct deadline *deadline)
{
    if (deadline->queue) {
        TAILQ_REMOVE(&deadline->queue->waiting, deadline, link);
        deadline->queue = NULL;
    }
}

uint64_t deadline_time(const struct deadline *deadline)
{
    return deadline->queue ? deadline->at : DEADLINE_NEVER;
}
