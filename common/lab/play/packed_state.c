#include "common/lab/play/packed_state.h"

#include <string.h>

/* One list of the parts of a state serves both ways. */
struct cursor {
    bool packs; /* a constant at each use, so only one branch below is compiled */
    uint32_t *to;
    const uint32_t *from;
};

/* `size` is a whole number of words. */
static inline void copy(struct cursor *cursor, void *part, size_t size)
{
    if (cursor->packs) {
        memcpy(cursor->to, part, size);
        cursor->to += size / sizeof(uint32_t);
    } else {
        memcpy(part, cursor->from, size);
        cursor->from += size / sizeof(uint32_t);
    }
}

#define COPY(cursor, part) copy(cursor, &(part), sizeof(part))

static inline void copy_felt(struct cursor *cursor, const struct program *program,
                             struct felt *felt)
{
    const struct bet_layout *layout = &program->layout;
    COPY(cursor, felt->markers);
    COPY(cursor, felt->up);
    struct slots unfixed = {
        {felt->up.word[0], felt->up.word[1] & ~program->repertoire.bundle.bets}};
    while (slots_any(unfixed)) {
        int slot = slots_take(&unfixed);
        COPY(cursor, felt->stakes[slot].amount);
        if (layout->slot_rules[slot].commission_base.gain != 0) {
            COPY(cursor, felt->stakes[slot].commission);
        }
    }
}

/* Once the evening has ended, only calls still ask what the strategy remembers. */
static bool needs_memory(const struct evening *evening)
{
    return evening->ending == ENDING_NONE ||
           (evening->program->makes_calls && slots_any(evening->state.felt.up));
}

static inline void copy_state(struct cursor *cursor, struct evening *evening)
{
    const struct program *program = evening->program;
    struct strategy_state *state = &evening->state;
    uint32_t standing = (uint32_t)evening->ending + ENDING_COUNT * state->patience;
    COPY(cursor, standing);
    evening->ending = (enum ending)(standing % ENDING_COUNT);
    state->patience = standing / ENDING_COUNT;
    copy_felt(cursor, program, &state->felt);
    if (!needs_memory(evening)) {
        return;
    }
    for (int i = 0; i < program->counter_count; i++) {
        COPY(cursor, state->counters[i]);
    }
    for (int i = 0; i < program->list_count; i++) {
        struct value_list *list = &evening->lists[i];
        COPY(cursor, list->length);
        copy(cursor, list->items, list->length * sizeof *list->items);
    }
    if (program->holds_bets) {
        COPY(cursor, state->held);
    }
    if (program->makes_calls) {
        COPY(cursor, evening->calls);
    }
}

/* Side bets are made only when their markers are clear, so only a bet that is up reads them. */
static void forget_markers(const struct bet_layout *layout, struct felt *felt)
{
    unsigned totals = 0;
    bool reads_points = false;
    for (struct slots bets = slots_and(felt->up, layout->side_bets); slots_any(bets);) {
        enum bet_kind kind = layout->slot_rules[slots_take(&bets)].bet.kind;
        totals |= bet_is(kind, TRAIT_READS_ROLLED) ? bet_definitions[kind].totals : 0;
        reads_points |= bet_is(kind, TRAIT_READS_POINTS);
    }
    felt->markers.rolled &= (uint16_t)totals;
    felt->markers.points_made *= reads_points;
    felt->markers.shooter_began = 0; /* every roll sets it afresh */
}

static void forget(struct evening *evening)
{
    const struct program *program = evening->program;
    struct strategy_state *state = &evening->state;
    for (int i = 0; i < program->tally_count; i++) {
        int counter = program->tallies[i].counter;
        int64_t ceiling = program->distinctions.ceilings[counter];
        state->counters[counter] =
            state->counters[counter] < ceiling ? state->counters[counter] : ceiling;
    }
    evening->calls.working = slots_and(evening->calls.working, state->felt.up);
    evening->calls.off = slots_and(evening->calls.off, state->felt.up);
    if (evening->ending != ENDING_NONE && !slots_any(state->felt.up)) {
        state->felt.markers = (struct markers){0};
    } else if (program->repertoire.uses_side_bets) {
        forget_markers(&program->layout, &state->felt);
    }
}

__attribute__((flatten)) void state_pack(struct evening *evening, struct packed_state *packed)
{
    struct cursor cursor = {.packs = true, .to = packed->words};
    forget(evening);
    copy_state(&cursor, evening);
    packed->length = (size_t)(cursor.to - packed->words);
}

__attribute__((flatten)) void state_unpack(struct evening *evening, const uint32_t *words,
                                           int64_t cash)
{
    copy_state(&(struct cursor){.from = words}, evening);
    evening->purse = (struct purse){.cash = cash};
    evening->lowest_cash = INT64_MAX;
    evening->ran_short = false;
    evening->played = evening->rolls = 0;
    if (evening->program->remembers) {
        evening->wealth_before_roll = evening_wealth(evening);
    }
}
