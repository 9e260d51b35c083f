/* Timeouts that all have one length expire in the order they were set, so a plain queue keeps any
 * number of them at a constant cost each. Times are milliseconds, and are passed in. */
#pragma once

#include <stdint.h>
#include <sys/queue.h>

#define DEADLINE_NEVER UINT64_MAX

/* Starts zeroed, which is not set. */
struct deadline {
    struct deadline_queue *queue;
    uint64_t at;
    TAILQ_ENTRY(deadline) link;
};

struct deadline_queue {
    uint64_t length; /* 0: nothing ever expires */
    void (*expire)(struct deadline *deadline);
    TAILQ_HEAD(deadline_list, deadline) waiting;
};

void deadline_queue_init(struct deadline_queue *queue, uint64_t length,
                         void (*expire)(struct deadline *deadline));

/* Clears and expires whatever is due. */
void deadline_queue_run(struct deadline_queue *queue, uint64_t now);

uint64_t deadline_queue_next(const struct deadline_queue *queue);

/* Sets a deadline afresh, whichever queue it was in. */
void deadline_set(struct deadline *deadline, struct deadline_queue *queue, uint64_t now);

/* The same for one that has run for part of its length already, which costs a search. */
void deadline_set_at(struct deadline *deadline, struct deadline_queue *queue, uint64_t at);

void deadline_clear(struct deadline *deadline);

uint64_t deadline_time(const struct deadline *deadline);

/* Until it runs out, or DEADLINE_NEVER. */
static inline uint64_t deadline_left(uint64_t time, uint64_t now)
{
    return time == DEADLINE_NEVER ? time : time > now ? time - now : 0;
}

static inline uint64_t deadline_earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}
