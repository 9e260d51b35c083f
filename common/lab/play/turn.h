/* The two halves of play: the strategy's turn, and a roll. Inline, for the engine's speed. */
#pragma once

#include "common/lab/play/actions.h"
#include "common/lab/play/bet_lines.h"
#include "common/lab/play/evaluate.h"
#include "common/lab/play/leeway.h"

static inline void turn_watch(const struct evening *evening,
                              const struct program_statement *statement)
{
    if (evening->leeway) {
        leeway_watch(evening, statement->value);
    }
}

static inline const struct program_statement *turn_branch(const struct evening *evening,
                                                          const struct program_statement *rule)
{
    turn_watch(evening, rule);
    return evaluate_condition(evening, rule->value) ? rule->then : rule->otherwise;
}

static inline void turn_tally(struct evening *evening)
{
    struct strategy_state *state = &evening->state;
    struct slots made = slots_less(state->felt.up, evening->up_after_roll);
    for (int i = 0; i < evening->program->tally_count; i++) {
        const struct tally *tally = &evening->program->tallies[i];
        state->counters[tally->counter] *=
            (tally->resets_after_turn & evening->last.move->happened) == 0;
        state->counters[tally->counter] += ONE * slots_count(slots_and(made, tally->made));
    }
}

/* Carries out the strategy once, from its first line to its last or to a quit. Returns whether
 * it did anything. */
static inline bool turn_run(struct evening *evening)
{
    int64_t cash = evening->purse.cash;
    bool acted = false;
    for (const struct program_statement *statement = evening->program->turn; statement;) {
        if (statement->is_plain) {
            bet_line_run(evening, statement, UINT64_MAX, UINT64_MAX);
            statement = statement->next;
        } else if (statement->action == ACTION_RULE) {
            statement = turn_branch(evening, statement);
        } else {
            if (statement->action != ACTION_BET) { /* a bet's amount counts only if it is made */
                turn_watch(evening, statement);
            }
            actions_carry_out(evening, statement);
            acted = true;
            statement = evening->ending != ENDING_NONE ? NULL : statement->next;
        }
    }
    if (evening->program->tallies_turns) {
        turn_tally(evening);
    }
    return acted || evening->purse.cash != cash;
}

static inline void turn_remember_roll(struct evening *evening)
{
    const struct program *program = evening->program;
    const struct outcome *outcome = &evening->last;
    struct strategy_state *state = &evening->state;
    for (int i = 0; i < program->tally_count; i++) {
        const struct tally *tally = &program->tallies[i];
        int64_t count = state->counters[tally->counter] + ONE * triggered(&tally->counts, outcome);
        state->counters[tally->counter] =
            count * (count != tally->cycle && !triggered(&tally->resets, outcome));
    }
    if (program->holds_bets) {
        uint64_t happened = outcome->move->happened;
        state->held[HOLD_POINT] =
            slots_if(!(happened & HAPPENED_POINT_SET), state->held[HOLD_POINT]);
        state->held[HOLD_SHOOTER] =
            slots_if(!(happened & HAPPENED_SEVEN_OUT), state->held[HOLD_SHOOTER]);
    }
    if (program->reads_winnings) {
        evening->winnings = evening_wealth(evening) - evening->wealth_before_roll;
        evening->wealth_before_roll += evening->winnings;
    }
    evening->up_after_roll.word[0] = state->felt.up.word[0];
    evening->up_after_roll.word[1] = state->felt.up.word[1];
    evening->calls = (struct calls){0};
}

static inline void turn_roll(struct evening *evening, int roll)
{
    const struct program *program = evening->program;
    if (program->recalls_stakes) {
        evening->before_roll = evening->state.felt;
    }
    settle_roll(&program->layout, &program->repertoire, &evening->state.felt, &evening->purse,
                &evening->calls, roll, &evening->last);
    if (program->remembers) {
        turn_remember_roll(evening);
    }
}
