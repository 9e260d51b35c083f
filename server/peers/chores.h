/* Shares the loop's time. A move is served at once. All other work that a peer can ask for is cut
 * into chores, such as one request or one step of a TLS handshake, and these get only a slice of
 * each turn of the loop between them. The rest wait in line, and are then done one for each peer.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

enum { CHORES_SLICE_NS = 1000000 };

/* The lines take turns, so that a rush of newcomers does not hold up those who are already in. */
enum chore_line { CHORE_OF_NEWCOMER, CHORE_OF_SESSION, CHORE_LINE_COUNT };

/* A place in line, as part of whatever waits. Starts zeroed, but for `resume`. */
struct chore {
    void (*resume)(struct chore *chore); /* should call chores_admit again, which then agrees */
    struct chore_list *line;             /* NULL unless it waits */
    TAILQ_ENTRY(chore) link;
};

struct chores {
    uint64_t (*nanoseconds)(void); /* NULL where work takes no time, as in a simulation */
    uint64_t slice_end;            /* 0 until a chore begins the slice */
    TAILQ_HEAD(chore_list, chore) lines[CHORE_LINE_COUNT];
    unsigned next_line;
    struct chore *resumed;
};

void chores_init(struct chores *chores);

/* Whether the chore may be done now. If not, it waits in line, and is resumed. */
bool chores_admit(struct chores *chores, struct chore *chore, enum chore_line line);

void chore_cancel(struct chore *chore);

bool chores_are_waiting(const struct chores *chores);

/* Once in each turn of the loop. */
void chores_run(struct chores *chores);
