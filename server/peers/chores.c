#include "server/peers/chores.h"

#include <stddef.h>

void chores_init(struct chores *chores)
{
    *chores = (struct chores){0};
    for (int line = 0; line < CHORE_LINE_COUNT; line++) {
        TAILQ_INIT(&chores->lines[line]);
    }
}

static bool has_time_left(struct chores *chores)
{
    uint64_t now = chores->nanoseconds ? chores->nanoseconds() : 0;
    if (chores->slice_end == 0) {
        chores->slice_end = now + CHORES_SLICE_NS;
    }
    return now < chores->slice_end;
}

bool chores_admit(struct chores *chores, struct chore *chore, enum chore_line line)
{
    if (chores->resumed == chore) {
        chores->resumed = NULL;
        return true;
    }
    if (!chores_are_waiting(chores) && has_time_left(chores)) {
        return true;
    }
    if (!chore->line) {
        chore->line = &chores->lines[line];
        TAILQ_INSERT_TAIL(chore->line, chore, link);
    }
    return false;
}

void chore_cancel(struct chore *chore)
{
    if (chore->line) {
        TAILQ_REMOVE(chore->line, chore, link);
        chore->line = NULL;
    }
}

bool chores_are_waiting(const struct chores *chores)
{
    return !TAILQ_EMPTY(&chores->lines[CHORE_OF_NEWCOMER]) ||
           !TAILQ_EMPTY(&chores->lines[CHORE_OF_SESSION]);
}

void chores_run(struct chores *chores)
{
    chores->slice_end = 0;
    while (chores_are_waiting(chores) && has_time_left(chores)) {
        struct chore *chore = TAILQ_FIRST(&chores->lines[chores->next_line++ % CHORE_LINE_COUNT]);
        if (chore) {
            chore_cancel(chore);
            chores->resumed = chore;
            chore->resume(chore);
            chores->resumed = NULL;
        }
    }
    chores->slice_end = 0; /* the loop may now sleep, which uses up nothing */
}
