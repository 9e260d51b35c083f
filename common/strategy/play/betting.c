#include "common/strategy/play/betting.h"

#include "common/strategy/play/evaluate.h"

int64_t betting_value(const struct evening *evening, const struct statement *statement)
{
    return statement->value ? evaluate(evening, statement->value) : 0;
}

struct quote betting_quote(const struct evening *evening, const struct statement *statement,
                           int64_t value, int slot, int64_t base)
{
    const struct layout *layout = &evening->program->layout;
    const struct spot *spot = &layout->spots[slot];
    int64_t flat = spot->is_odds ? evening->player.felt.stakes[slot - 1].amount : 0;
    int64_t amount = base;
    if (statement->measure == MEASURE_AMOUNT) {
        amount = program_portion(statement, spot->bet, value);
    } else if (statement->measure == MEASURE_TIMES_FLAT) {
        amount = evaluate_product(flat, value);
    } else if (statement->measure == MEASURE_MAX_ODDS) {
        amount = flat * spot->odds_limit / ONE;
    } else if (statement->measure == MEASURE_3_4_5_ODDS) {
        amount = flat * spot->usual_odds_limit / ONE;
    }
    return dealer_quote(layout, slot, amount > 0 ? base + amount : 0, flat);
}

bool betting_can_afford(struct evening *evening, int64_t cost)
{
    if (cost <= evening->purse.cash + evening->terms.credit) {
        return true;
    }
    evening->turn.short_of_cash = evening->turn.needs_review = true;
    return false;
}

/* Returns what there is to note. */
static unsigned make_bet(struct evening *evening, const struct run *run,
                         const struct statement *bet, int64_t value, int slot)
{
    struct quote quote = {.stake = run->wagers[slot].stake};
    if (run->is_doubtful || quote.stake.amount == 0) {
        quote = betting_quote(evening, bet, value, slot, 0);
    }
    if (quote.stake.amount == 0) {
        return quote.notes;
    }
    if (!betting_can_afford(evening, stake_cost(quote.stake))) {
        return NOTED(NOTE_NO_CASH);
    }
    evening->purse.cash -= stake_cost(quote.stake);
    evening->player.felt.stakes[slot] = quote.stake;
    slots_add(&evening->player.felt.up, slot);
    return quote.notes | NOTED(NOTE_ACTED);
}

void betting_run_in_order(struct evening *evening, const struct statement *first, uint64_t named_0,
                          uint64_t named_1)
{
    const struct layout *layout = &evening->program->layout;
    const struct felt *felt = &evening->player.felt;
    const uint64_t vacant[] = {named_0 & ~felt->up.word[0], named_1 & ~felt->up.word[1]};
    const uint64_t open[] = {dealer_open_word(layout, felt, 0), dealer_open_word(layout, felt, 1)};
    bool all_have_acted = true;
    for (const struct statement *bet = first; bet < first + first->run->length; bet++) {
        struct sighting *sighting = &evening->sightings[bet->index];
        int word = bet->bets.word[0] == 0; /* no line bets in both */
        uint64_t wanted = bet->bets.word[word] & open[word];
        sighting->reached = true;
        sighting->was_open |= wanted != 0;
        wanted &= vacant[word];
        int64_t value = wanted != 0 ? betting_value(evening, bet) : 0;
        for (; wanted != 0; wanted &= wanted - 1) {
            sighting->notes |= make_bet(evening, first->run, bet, value, slot_first(word, wanted));
        }
        sighting->acted |= (sighting->notes & NOTED(NOTE_ACTED)) != 0;
        all_have_acted &= sighting->acted;
    }
    evening->sightings[first->index].trusted = all_have_acted;
}
