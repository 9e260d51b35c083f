#include "common/lab/play/actions.h"

#include "common/lab/play/bet_lines.h"
#include "common/lab/play/changes.h"
#include "common/lab/play/evaluate.h"
#include "common/lab/play/subject.h"

static void note(struct evening *evening, const struct program_statement *statement, unsigned notes)
{
    evening->activities[statement->index].notes |= notes;
}

/* A standing bet just waits for its moment, but one that reacts to a roll has missed it. */
static void note_missed_moments(struct evening *evening, const struct program_statement *run,
                                struct slots closed)
{
    closed = slots_less(closed, evening->program->layout.open_at[MOMENT_BEHIND_FLAT]);
    for (const struct program_statement *bet = run; bet < run + run->run->length; bet++) {
        note(evening, bet, slots_meet(closed, bet->bets) ? NOTED(NOTE_WRONG_MOMENT) : 0);
    }
}

/* "Except the point" also clears a bet that was up before its number became the point. */
static void clear_the_point(struct evening *evening, const struct program_statement *run)
{
    const struct bet_layout *layout = &evening->program->layout;
    struct felt *felt = &evening->state.felt;
    struct slots on_point = slots_and(run->bets, layout->on_total[felt->markers.point]);
    felt_hand_back(felt, &evening->purse, slots_less(on_point, layout->played_out));
}

static void make_bets(struct evening *evening, const struct program_statement *run)
{
    const struct bet_layout *layout = &evening->program->layout;
    const struct strategy_state *state = &evening->state;
    struct slots named = subject_in_scope(evening, run, run->run->bets);
    for (int hold = 0; hold < HOLD_NONE; hold++) {
        named = slots_less(named, state->held[hold]);
    }
    if (run->scope == SCOPE_EXCEPT_POINT) {
        clear_the_point(evening, run);
    }
    if (run->reacts) {
        struct slots vacant = slots_less(named, state->felt.up);
        note_missed_moments(evening, run,
                            slots_less(vacant, dealer_open_slots(layout, &state->felt)));
    }
    bet_line_run(evening, run, named.word[0], named.word[1]);
}

static void take_down(struct evening *evening, const struct program_statement *statement)
{
    const struct bet_layout *layout = &evening->program->layout;
    struct strategy_state *state = &evening->state;
    struct slots named = subject_in_scope(evening, statement, statement->bets);
    if (statement->object == OBJECT_IT) { /* one that came down is held down where it is made */
        struct slots fallen = slots_and(named, subject_fallen(evening, &statement->subject));
        named = slots_or(slots_less(named, fallen), program_homes(evening->program, fallen));
    }
    struct slots up = slots_and(named, state->felt.up);
    struct slots bets = dealer_take_down(layout, &state->felt, &evening->purse, named);
    if (slots_meet(up, layout->contracts)) {
        note(evening, statement, NOTED(NOTE_CONTRACT));
    }
    if (statement->hold != HOLD_NONE) {
        state->held[statement->hold] = slots_or(state->held[statement->hold], named);
        note(evening, statement, NOTED(NOTE_ACTED));
    }
    if (slots_any(bets)) {
        struct slots first = bets;
        int slot = slots_take(&first);
        evening->turn = (struct turn_review){true, evening->turn.short_of_cash, statement, slot,
                                             state->felt.stakes[slot].amount};
        bool had_played = slots_meet(bets, evening->up_after_roll);
        evening->activities[statement->index].undid |= !had_played;
        note(evening, statement, had_played ? NOTED(NOTE_ACTED) : 0);
    }
}

/* Where several lines make a bet, taking it down may be the way from one amount to another. */
static bool has_one_standing_line(const struct program *program, int slot)
{
    int lines = 0;
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *line = &program->statements[i];
        lines += line->action == ACTION_BET && slots_has(line->bets, slot) ? 1 + line->reacts : 0;
    }
    return lines == 1;
}

void actions_review_take_down(struct evening *evening)
{
    const struct turn_review *turn = &evening->turn;
    int32_t amount = turn->take_down ? felt_stake(&evening->state.felt, turn->slot).amount : 0;
    if (amount > 0 &&
        (amount == turn->amount || has_one_standing_line(evening->program, turn->slot))) {
        note(evening, turn->take_down, NOTED(NOTE_PUT_BACK));
    }
}

void actions_call(struct evening *evening, const struct program_statement *statement)
{
    dealer_call(&evening->program->layout, &evening->calls,
                subject_in_scope(evening, statement, statement->bets),
                statement->action == ACTION_CALL_WORKING);
}

static void set_counter(struct evening *evening, const struct program_statement *statement)
{
    int64_t value = evaluate(evening, statement->value);
    bool at_limit = value >= VALUE_LIMIT || value <= -VALUE_LIMIT;
    evening->state.counters[statement->counter] = value;
    note(evening, statement, NOTED(NOTE_ACTED) | (at_limit ? NOTED(NOTE_VALUE_LIMIT) : 0));
}

static unsigned append(struct evening *evening, struct value_list *list, int64_t item)
{
    if (list->length == PROGRAM_MAX_ITEMS) {
        evening->ending = ENDING_QUIT;
        evening->turn.needs_review = true;
        return NOTED(NOTE_LIST_LIMIT);
    }
    list->items[list->length++] = item;
    return NOTED(NOTE_ACTED);
}

static unsigned change_list(struct evening *evening, const struct program_statement *statement)
{
    const struct program *program = evening->program;
    struct value_list *list = &evening->lists[statement->list];
    enum statement_action action = statement->action;
    if (action == ACTION_APPEND) {
        return append(evening, list, evaluate(evening, statement->value));
    }
    if (action == ACTION_RESET_LIST) {
        const struct list_start *start = &program->lists[statement->list];
        list->length = (uint32_t)start->length;
        memcpy(list->items, &program->steps[start->first_step], list->length * sizeof *list->items);
        return NOTED(NOTE_ACTED);
    }
    if (action != ACTION_DROP_FIRST && list->length > 0) {
        list->length--;
    }
    if (action != ACTION_DROP_LAST && list->length > 0) {
        memmove(list->items, list->items + 1, --list->length * sizeof *list->items);
    }
    return NOTED(NOTE_ACTED);
}

void actions_carry_out(struct evening *evening, const struct program_statement *statement)
{
    evening->activities[statement->index].reached = true;
    switch (statement->action) {
    case ACTION_BET:
        make_bets(evening, statement);
        break;
    case ACTION_SET:
        set_counter(evening, statement);
        break;
    case ACTION_APPEND:
    case ACTION_DROP_FIRST:
    case ACTION_DROP_LAST:
    case ACTION_DROP_BOTH:
    case ACTION_RESET_LIST:
        note(evening, statement, change_list(evening, statement));
        break;
    case ACTION_PRESS:
    case ACTION_LOWER:
    case ACTION_CHANGE:
        note(evening, statement, changes_resize(evening, statement));
        break;
    case ACTION_MOVE:
        note(evening, statement, changes_move(evening, statement));
        break;
    case ACTION_TAKE_DOWN:
        take_down(evening, statement);
        break;
    case ACTION_QUIT:
        evening->ending = ENDING_QUIT;
        evening->activities[statement->index].quit_at_once |= evening->rolls == 0;
        evening->turn.needs_review = true;
        break;
    default:
        actions_call(evening, statement);
        break;
    }
}
