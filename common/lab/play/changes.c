#include "common/lab/play/changes.h"

#include "common/lab/play/bet_lines.h"
#include "common/lab/play/subject.h"

static bool is_held(const struct strategy_state *state, int slot)
{
    bool held = false;
    for (int hold = 0; hold < HOLD_NONE; hold++) {
        held |= slots_has(state->held[hold], slot);
    }
    return held;
}

/* The slot may be empty. */
static unsigned restake(struct evening *evening, int slot, struct quote quote)
{
    const struct bet_layout *layout = &evening->program->layout;
    struct felt *felt = &evening->state.felt;
    struct stake before = felt_stake(felt, slot);
    if (quote.stake.amount == 0) {
        return note_objection(quote.objection);
    }
    if (before.amount == 0 && is_held(&evening->state, slot)) {
        return 0;
    }
    enum objection objection = dealer_check_change(layout, felt, slot, quote.stake.amount);
    if (objection != OBJECTION_NONE) {
        return note_objection(objection);
    }
    if (!bet_line_can_afford(evening, stake_cost(quote.stake) - stake_cost(before))) {
        return NOTED(NOTE_NO_CASH);
    }
    dealer_change(layout, felt, &evening->purse, slot, quote.stake);
    return note_objection(quote.objection) | NOTED(NOTE_ACTED);
}

/* What the first line for this bet would stake on it now. */
static int64_t line_amount(const struct evening *evening, int slot)
{
    const struct program_statement *line = evening->program->statements;
    while (line->action != ACTION_BET || !slots_has(line->bets, slot)) {
        line++;
    }
    return bet_line_amount(evening, line, bet_line_value(evening, line), slot);
}

/* `decided` is where the bet lay in the last roll, which for a line bet is not where it is made. */
static struct quote quote_change(const struct evening *evening,
                                 const struct program_statement *statement, int64_t value, int slot,
                                 int decided, int64_t stake)
{
    int64_t unit = program_unit_of(evening->program->layout.slot_rules[slot].bet);
    int64_t amount;
    switch (statement->measure) {
    case MEASURE_STAKE:
        amount = stake;
        break;
    case MEASURE_TIMES_STAKE:
        amount = stake * value / ONE;
        break;
    case MEASURE_PAYOUT:
        amount = subject_payout(evening, slots_of(decided));
        break;
    case MEASURE_PAYOUT_IN_UNITS:
        amount = subject_payout(evening, slots_of(decided)) / unit * unit;
        if (amount == 0) { /* too little for a unit: the same bet again */
            return bet_line_quote(evening, slot, stake);
        }
        break;
    case MEASURE_AS_WRITTEN:
        amount = line_amount(evening, slot);
        break;
    default:
        amount = bet_line_asks(evening, statement, value, slot);
        break;
    }
    if (amount > 0 && statement->action != ACTION_CHANGE) {
        amount = statement->action == ACTION_PRESS ? stake + amount : stake - amount;
    }
    int64_t way = amount > stake ? 1 : -1;
    if (statement->limit != 0 && way * amount > way * statement->limit) {
        amount = way * stake > way * statement->limit ? stake : statement->limit;
    }
    return bet_line_quote(evening, slot, amount);
}

/* A progression changes the amount on a bet's line, and the bet too if it is up. */
static unsigned progress(struct evening *evening, const struct program_statement *statement,
                         int64_t value, int slot, int decided, int64_t stake)
{
    const struct program *program = evening->program;
    if (!slots_has(program->progressing, slot)) {
        return 0;
    }
    int64_t *kept = &evening->state.counters[program->amount_counters[slot]];
    bool as_written = statement->measure == MEASURE_AS_WRITTEN;
    *kept = as_written ? 0 : *kept;
    bool is_up = slots_has(evening->state.felt.up, slot);
    if (as_written && !is_up) {
        return NOTED(NOTE_ACTED);
    }
    bool needs_stake =
        statement->action != ACTION_CHANGE || statement->measure == MEASURE_TIMES_STAKE;
    stake = stake == 0 && needs_stake
                ? bet_line_quote(evening, slot, line_amount(evening, slot)).stake.amount
                : stake;
    struct quote quote = quote_change(evening, statement, value, slot, decided, stake);
    if (quote.stake.amount == 0) {
        return note_objection(quote.objection);
    }
    *kept = as_written ? 0 : quote.stake.amount;
    return NOTED(NOTE_ACTED) |
           (is_up ? restake(evening, slot, quote) : note_objection(quote.objection));
}

/* The bets of a statement that have just come down, and that it is to make again. */
static struct slots fallen_bets(const struct evening *evening,
                                const struct program_statement *statement, struct slots named)
{
    bool recalls = statement->puts_back || statement->lasts;
    return recalls ? slots_and(named, subject_fallen(evening, &statement->subject)) : SLOTS_NONE;
}

unsigned changes_resize(struct evening *evening, const struct program_statement *statement)
{
    const struct program *program = evening->program;
    const struct felt *felt = &evening->state.felt;
    struct slots named = subject_in_scope(evening, statement, statement->bets);
    if (program_reinvests(statement)) {
        named = slots_and(named, evening->last.won);
    }
    struct slots fallen = fallen_bets(evening, statement, named);
    struct slots others = statement->lasts ? program_homes(program, named) : named;
    others = slots_less(others, program_homes(program, fallen));
    bool only_decided = statement->object == OBJECT_IT || program_reinvests(statement);
    others = only_decided ? slots_less(others, fallen) : others;
    int64_t value = bet_line_value(evening, statement);
    unsigned notes = 0;
    for (struct slots done = SLOTS_NONE; slots_any(fallen) || slots_any(others);) {
        bool has_fallen = slots_any(fallen);
        int decided = slots_take(has_fallen ? &fallen : &others);
        int slot = has_fallen ? program_home(program, decided) : decided;
        int64_t stake = felt_stake(felt, slot).amount;
        stake = stake == 0 && has_fallen ? evening->before_roll.stakes[decided].amount : stake;
        if (slots_has(done, slot)) {
            continue;
        }
        slots_add(&done, slot);
        int64_t played = has_fallen ? evening->before_roll.stakes[decided].amount : stake;
        if (statement->once && slots_has(program->made, slot) &&
            played != bet_line_quote(evening, slot, line_amount(evening, slot)).stake.amount) {
            continue;
        }
        if (statement->lasts) {
            notes |= progress(evening, statement, value, slot, decided, stake);
        } else if (stake > 0) {
            notes |= restake(evening, slot,
                             quote_change(evening, statement, value, slot, decided, stake));
        }
    }
    return notes;
}

/* The stake joins any that is on the other number. Nothing moves unless all of it can. */
static unsigned move_bet(struct evening *evening, int from, bool is_up, int number)
{
    const struct bet_layout *layout = &evening->program->layout;
    struct felt *felt = &evening->state.felt;
    int to = dealer_slot_moved(layout, from, number);
    if (to == NO_SLOT || (to == from && is_up)) {
        return to == NO_SLOT ? NOTED(NOTE_CANNOT_MOVE) : 0;
    }
    struct stake stake = is_up ? felt->stakes[from] : evening->before_roll.stakes[from];
    felt_hand_back(felt, &evening->purse, slots_if(is_up, slots_of(from)));
    unsigned notes =
        restake(evening, to,
                bet_line_quote(evening, to, (int64_t)felt_stake(felt, to).amount + stake.amount));
    if (is_up && !(notes & NOTED(NOTE_ACTED))) {
        felt_restake(felt, &evening->purse, from, stake);
    }
    return notes;
}

unsigned changes_move(struct evening *evening, const struct program_statement *statement)
{
    const struct felt *felt = &evening->state.felt;
    struct slots named = subject_in_scope(evening, statement, statement->bets);
    struct slots up = slots_and(named, felt->up);
    int number = statement->number != 0 ? statement->number : felt->markers.point;
    unsigned notes = 0;
    for (struct slots bets = slots_or(up, fallen_bets(evening, statement, named));
         number != 0 && slots_any(bets);) {
        int slot = slots_take(&bets);
        notes |= move_bet(evening, slot, slots_has(up, slot), number);
    }
    return notes;
}
