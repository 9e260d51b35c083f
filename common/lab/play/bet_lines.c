#include "common/lab/play/bet_lines.h"

#include "common/lab/play/evaluate.h"

int64_t bet_line_value(const struct evening *evening, const struct program_statement *statement)
{
    if (evening->leeway) {
        leeway_watch(evening, statement->value);
    }
    return statement->value ? evaluate(evening, statement->value) : 0;
}

int64_t bet_line_asks(const struct evening *evening, const struct program_statement *statement,
                      int64_t value, int slot)
{
    const struct bet_layout *layout = &evening->program->layout;
    const struct slot_rules *rules = &layout->slot_rules[slot];
    switch (statement->measure) {
    case MEASURE_TIMES_FLAT:
        return arithmetic_product(felt_flat_under(layout, &evening->state.felt, slot), value);
    case MEASURE_MAX_ODDS:
        return felt_flat_under(layout, &evening->state.felt, slot) * rules->odds_limit / ONE;
    case MEASURE_3_4_5_ODDS:
        return felt_flat_under(layout, &evening->state.felt, slot) * rules->usual_odds_limit / ONE;
    case MEASURE_UNITS:
        return arithmetic_product(program_unit_of(rules->bet), value);
    case MEASURE_TO_WIN:
        return dealer_stake_to_win(layout, slot, value);
    default:
        break;
    }
    if (statement->points != 0) {
        struct bet left_out = {BET_PLACE, evening->state.felt.markers.point};
        return value * program_share_of(rules->bet) /
               (statement->shares - program_share_of(left_out));
    }
    return program_portion(statement, rules->bet, value);
}

int64_t bet_line_amount(const struct evening *evening, const struct program_statement *line,
                        int64_t value, int slot)
{
    const struct program *program = evening->program;
    int64_t kept = slots_has(program->progressing, slot)
                       ? evening->state.counters[program->amount_counters[slot]]
                       : 0;
    return kept != 0 ? kept : bet_line_asks(evening, line, value, slot);
}

struct quote bet_line_quote(const struct evening *evening, int slot, int64_t amount)
{
    const struct bet_layout *layout = &evening->program->layout;
    return dealer_quote(layout, slot, amount, felt_flat_under(layout, &evening->state.felt, slot));
}

bool bet_line_can_afford(struct evening *evening, int64_t cost)
{
    if (leeway_test(evening, evening->purse.cash + evening->terms.credit - cost)) {
        return true;
    }
    evening->turn.short_of_cash = evening->turn.needs_review = true;
    return false;
}

/* Returns what there is to note. */
static unsigned make_bet(struct evening *evening, const struct bet_run *run,
                         const struct program_statement *bet, int64_t value, int slot)
{
    struct quote quote = {.stake = run->known_stakes[slot].stake};
    if (run->amounts_vary || quote.stake.amount == 0) {
        quote = bet_line_quote(evening, slot, bet_line_amount(evening, bet, value, slot));
    }
    if (quote.stake.amount == 0) {
        return note_objection(quote.objection);
    }
    if (!bet_line_can_afford(evening, stake_cost(quote.stake))) {
        return NOTED(NOTE_NO_CASH);
    }
    evening->purse.cash -= stake_cost(quote.stake);
    evening->state.felt.stakes[slot] = quote.stake;
    slots_add(&evening->state.felt.up, slot);
    if (bet->mark != NO_COUNTER) {
        evening->state.counters[bet->mark] = bet->index + 1;
    }
    return note_objection(quote.objection) | NOTED(NOTE_ACTED);
}

void bet_line_run_in_order(struct evening *evening, const struct program_statement *first,
                           uint64_t named_0, uint64_t named_1)
{
    const struct bet_layout *layout = &evening->program->layout;
    const struct felt *felt = &evening->state.felt;
    const uint64_t vacant[] = {named_0 & ~felt->up.word[0], named_1 & ~felt->up.word[1]};
    const uint64_t open[] = {settle_open_word(layout, &evening->program->repertoire, felt, 0),
                             settle_open_word(layout, &evening->program->repertoire, felt, 1)};
    bool all_have_acted = true;
    for (const struct program_statement *bet = first; bet < first + first->run->length; bet++) {
        struct activity *activity = &evening->activities[bet->index];
        int word = bet->bets.word[0] == 0; /* no line bets in both */
        uint64_t wanted = bet->bets.word[word] & open[word];
        activity->reached = true;
        activity->was_open |= wanted != 0;
        wanted &= vacant[word];
        int64_t value = wanted != 0 ? bet_line_value(evening, bet) : 0;
        for (; wanted != 0; wanted &= wanted - 1) {
            activity->notes |= make_bet(evening, first->run, bet, value, slot_first(word, wanted));
        }
        activity->acted |= (activity->notes & NOTED(NOTE_ACTED)) != 0;
        all_have_acted &= activity->acted;
    }
    evening->activities[first->index].run_has_acted = all_have_acted;
}
