#include "common/lab/play/evaluate.h"

#include "common/lab/play/subject.h"

static int64_t amount_on(const struct felt *felt, struct slots bets)
{
    int64_t sum = 0;
    for (bets = slots_and(bets, felt->up); slots_any(bets);) {
        sum += felt->stakes[slots_take(&bets)].amount;
    }
    return sum;
}

static int64_t list_value(const struct value_list *list, enum operation operation)
{
    if (operation == OPERATION_LIST_LENGTH || list->length == 0) {
        return (int64_t)ONE * list->length;
    }
    return list->items[operation == OPERATION_FIRST_ITEM ? 0 : list->length - 1];
}

int64_t evaluate_operation(const struct evening *evening, const struct expression *expression)
{
    const struct felt *felt = &evening->state.felt;
    switch (expression->operation) {
    case OPERATION_STEP:
        return evening->program
            ->steps[expression->constant + evaluate(evening, expression->left) / ONE];
    case OPERATION_POINT:
        return ONE * felt->markers.point;
    case OPERATION_POINT_AMONG:
        return expression->constant >> felt->markers.point & 1;
    case OPERATION_LAST_ROLL:
        return ONE * evening->last.move->total;
    case OPERATION_WINNINGS:
        return evening->winnings;
    case OPERATION_PROFIT:
        return evening_wealth(evening) - evening->terms.bankroll;
    case OPERATION_WEALTH:
        return evening_wealth(evening);
    case OPERATION_CASH:
        return evening->purse.cash;
    case OPERATION_BANKROLL:
        return evening->terms.bankroll;
    case OPERATION_GOAL:
        return evening->terms.goal;
    case OPERATION_AMOUNT_ON:
        return amount_on(felt, expression->bets);
    case OPERATION_AMOUNT_ON_IT:
        return subject_amount(evening, &expression->trigger);
    case OPERATION_PAYOUT:
        return subject_payout(evening, expression->trigger.won);
    case OPERATION_FIRST_ITEM:
    case OPERATION_LAST_ITEM:
    case OPERATION_LIST_LENGTH:
        return list_value(&evening->lists[expression->constant], expression->operation);
    case OPERATION_TRIGGERED:
        return triggered(&expression->trigger, &evening->last);
    case OPERATION_NOT:
        return evaluate(evening, expression->left) == 0;
    case OPERATION_WITHIN: {
        int64_t value = evaluate(evening, expression->left);
        return value >= 0 && value < expression->constant ? value : 0;
    }
    default:
        return arithmetic_combine(expression, evaluate(evening, expression->left),
                                  evaluate(evening, expression->right));
    }
}
