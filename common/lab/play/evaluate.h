/* The values and conditions of a strategy, at one moment of an evening. */
#pragma once

#include "common/lab/language/arithmetic.h"
#include "common/lab/play/evening.h"

static inline bool triggered(const struct trigger *trigger, const struct outcome *outcome)
{
    uint64_t any = trigger->happened & outcome->move->happened;
    for (int word = 0; word < 2; word++) {
        any |= trigger->won.word[word] & outcome->won.word[word];
        any |= trigger->lost.word[word] & outcome_lost(outcome, word);
    }
    return any != 0;
}

/* For any expression but those that evaluate answers itself. */
int64_t evaluate_operation(const struct evening *evening, const struct expression *expression);

/* In hundredths; a condition is 0 when false. */
static inline int64_t evaluate(const struct evening *evening, const struct expression *expression)
{
    if (expression->operation == OPERATION_CONSTANT) {
        return expression->constant;
    }
    if (expression->operation == OPERATION_COUNTER) {
        return evening->state.counters[expression->constant];
    }
    if (expression->operation == OPERATION_BETS_UP) {
        return ONE * slots_count(slots_and(expression->bets, evening->state.felt.up));
    }
    return evaluate_operation(evening, expression);
}

/* The commonest conditions are spared a call. */
static inline bool evaluate_condition(const struct evening *evening,
                                      const struct expression *condition)
{
    if (condition->operation == OPERATION_COMPARE) {
        return arithmetic_ordered(condition, evaluate(evening, condition->left),
                                  evaluate(evening, condition->right));
    }
    if (condition->operation == OPERATION_TRIGGERED) {
        return triggered(&condition->trigger, &evening->last);
    }
    return evaluate(evening, condition) != 0;
}
