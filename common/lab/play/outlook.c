#include "common/lab/play/outlook.h"

#include "common/base/memory.h"
#include "common/lab/play/packed_state.h"
#include "common/lab/play/state_set.h"
#include "common/lab/play/turn.h"

#include <stdlib.h>

enum { BREADTH_FIRST = 48, MOST_EXPLORED = 512 };

struct outlook_search {
    struct evening evening;
    struct state_set met;
    struct packed_state packed;
    bool explored[MOST_EXPLORED * ROLL_COUNT + 1];
};

static void meet(struct outlook_search *search)
{
    state_pack(&search->evening, &search->packed);
    state_set_add(&search->met, search->packed.words, search->packed.length);
}

/* Whether one roll from this state leads to a bet. */
static bool explore(struct outlook_search *search, uint32_t state, int64_t cash)
{
    struct evening *evening = &search->evening;
    const struct distinctions *distinctions = &evening->program->distinctions;
    search->explored[state] = true;
    for (int i = 0; i < distinctions->class_count; i++) {
        state_unpack(evening, state_set_at(&search->met, state), cash);
        evening->turn = (struct turn_review){0};
        turn_roll(evening, distinctions->classes[i].roll);
        turn_run(evening);
        if (evening->ending == ENDING_NONE && slots_any(evening->state.felt.up)) {
            return true;
        }
        if (evening->ending == ENDING_NONE) {
            meet(search);
        }
    }
    return false;
}

/* The oldest at first, and then the newest: a bet may wait for a rare roll, or for many rolls. */
static uint32_t next_state(const struct outlook_search *search, uint32_t explored)
{
    uint32_t state = explored < BREADTH_FIRST ? explored : search->met.count - 1;
    while (search->explored[state]) {
        state--;
    }
    return state;
}

/* A name that grows without end would use up any limit, so only a long wait raises it. */
static uint32_t exploring_limit(const struct program *program)
{
    int64_t longest_wait = 0;
    for (int i = 0; i < program->expression_count; i++) {
        const struct expression *test = &program->expressions[i];
        if (test->operation == OPERATION_COMPARE && test->left->operation == OPERATION_COUNTER &&
            test->right->operation == OPERATION_CONSTANT && test->right->constant > longest_wait) {
            longest_wait = test->right->constant;
        }
    }
    int64_t limit = BREADTH_FIRST + 8 * longest_wait / ONE;
    return limit < MOST_EXPLORED ? (uint32_t)limit : MOST_EXPLORED;
}

struct outlook outlook_of(const struct evening *evening)
{
    struct outlook outlook = {0};
    struct outlook_search search = {.evening = *evening};
    search.evening.activities =
        memory_zeroed((size_t)evening->program->statement_count, sizeof(struct activity));
    uint32_t limit = exploring_limit(evening->program);
    meet(&search);
    bool bets = false;
    while (!bets && outlook.explored < search.met.count && outlook.explored < limit) {
        bets = explore(&search, next_state(&search, outlook.explored++), evening->purse.cash);
    }
    outlook.never_bets = !bets && outlook.explored == search.met.count;
    state_set_free(&search.met);
    free(search.evening.activities);
    return outlook;
}
