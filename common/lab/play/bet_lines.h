/* The lines of a strategy that make bets. The common path is inline, for the engine's speed. */
#pragma once

#include "common/lab/play/leeway.h"

#include <string.h>

/* A statement's value, if it has one. It is worked out once for all the statement's bets. */
int64_t bet_line_value(const struct evening *evening, const struct program_statement *statement);

/* What a statement with this value asks for in a slot. For a line that makes bets, a progression
 * may have changed that. */
int64_t bet_line_asks(const struct evening *evening, const struct program_statement *statement,
                      int64_t value, int slot);
int64_t bet_line_amount(const struct evening *evening, const struct program_statement *line,
                        int64_t value, int slot);

/* What the dealer allows of that. */
struct quote bet_line_quote(const struct evening *evening, int slot, int64_t amount);

/* Remembers it for the turn if the answer is no. */
bool bet_line_can_afford(struct evening *evening, int64_t cost);

/* Makes a run's bets one by one in the order written, noting all there is to note. Of each word of
 * slots, only the `named` ones count. */
void bet_line_run_in_order(struct evening *evening, const struct program_statement *first,
                           uint64_t named_0, uint64_t named_1);

/* These lay out known stakes without paying for them or putting them up, and return their cost. The
 * first word has the odds, and the second the bets with commission. */
static inline int64_t bet_line_lay_out_first(struct felt *felt, const struct bet_run *run,
                                             uint64_t wanted)
{
    uint64_t cost = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        size_t slot = slot_lowest_bit(wanted);
        const struct known_stake *known = &run->known_stakes[slot];
        uint64_t flat = (uint32_t)felt->stakes[known->flat].amount;
        uint64_t amount = (uint32_t)known->stake.amount + flat * known->times_flat / ONE;
        felt->stakes[slot].amount = (int32_t)amount;
        cost += amount;
    }
    return (int64_t)cost;
}

static inline int64_t bet_line_lay_out_second(struct felt *felt, const struct bet_run *run,
                                              const struct bundle *bundle, uint64_t wanted)
{
    int64_t cost = 0;
    if (wanted != 0 && (~wanted & bundle->bets) == 0) {
        cost = bundle->cost;
        wanted ^= bundle->bets;
    }
    for (; wanted != 0; wanted &= wanted - 1) {
        size_t slot = WORD_SLOTS + slot_lowest_bit(wanted);
        cost += (uint32_t)(run->known_stakes[slot].stake.amount +
                           run->known_stakes[slot].stake.commission);
        memcpy(&felt->stakes[slot], &run->known_stakes[slot].stake, sizeof(struct stake));
    }
    return cost;
}

/* Has the effect of bet_line_run_in_order. Once each of its lines has been seen to work, a run
 * whose amounts are known and affordable has nothing to note, and its bets are made all at once. */
static inline void bet_line_run(struct evening *evening, const struct program_statement *first,
                                uint64_t named_0, uint64_t named_1)
{
    const struct bet_layout *layout = &evening->program->layout;
    const struct bet_run *run = first->run;
    struct felt *felt = &evening->state.felt;
    named_0 &= ~evening->terms.withheld.word[0];
    named_1 &= ~evening->terms.withheld.word[1];
    uint64_t wanted_0 = run->bets.word[0] & named_0 & ~felt->up.word[0] &
                        settle_open_word(layout, &evening->program->repertoire, felt, 0);
    uint64_t wanted_1 = 0;
    if (run->bets.word[1] != 0) {
        wanted_1 = run->bets.word[1] & named_1 & ~felt->up.word[1] &
                   settle_open_word(layout, &evening->program->repertoire, felt, 1);
    }
    if (!evening->activities[first->index].run_has_acted) {
        bet_line_run_in_order(evening, first, named_0, named_1);
        return;
    }
    if ((wanted_0 | wanted_1) == 0) {
        return;
    }
    int64_t first_cost = bet_line_lay_out_first(felt, run, wanted_0);
    int64_t cost = first_cost + bet_line_lay_out_second(
                                    felt, run, &evening->program->repertoire.bundle, wanted_1);
    if (run->amounts_vary ||
        !leeway_test(evening, evening->purse.cash + evening->terms.credit - cost) ||
        first_cost > BET_LIMIT /* some odds may be over it */) {
        bet_line_run_in_order(evening, first, named_0, named_1);
        return;
    }
    evening->purse.cash -= cost;
    felt->up.word[0] |= wanted_0;
    if (wanted_1 != 0) {
        felt->up.word[1] |= wanted_1;
    }
}
