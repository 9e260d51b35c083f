#include "common/lab/play/leeway.h"

#include "common/lab/play/evaluate.h"

#include <stdlib.h>

/* For a value that does not follow the cash cent for cent, up or down. */
enum { UNEVEN = 100 };

static int slope_of(const struct evening *evening, const struct expression *expression);

/* A comparison of sums of money holds until the two sides meet. */
static void watch_comparison(const struct evening *evening, const struct expression *comparison,
                             int slope)
{
    int64_t margin =
        slope * (evaluate(evening, comparison->left) - evaluate(evening, comparison->right));
    if (arithmetic_ordered(comparison, -slope, 0) != arithmetic_ordered(comparison, 0, 0)) {
        leeway_test(evening, margin);
    }
    if (arithmetic_ordered(comparison, slope, 0) != arithmetic_ordered(comparison, 0, 0)) {
        leeway_test(evening, margin - 1);
    }
}

/* The smaller or the larger of two sums follows one of them, until they meet. */
static int slope_of_choice(const struct evening *evening, const struct expression *choice, int left,
                           int right)
{
    if (left == right) {
        return left;
    }
    int64_t margin =
        (left - right) * (evaluate(evening, choice->left) - evaluate(evening, choice->right));
    bool steeper_is_larger = leeway_test(evening, margin);
    bool follows_steeper = steeper_is_larger == (choice->operation == OPERATION_LARGER);
    return follows_steeper == (left > right) ? left : right;
}

/* What a cent more of cash adds to the value: -1, 0, 1 or UNEVEN. */
static int slope_of(const struct evening *evening, const struct expression *expression)
{
    if (!expression || expression_is_money(expression)) {
        return expression != NULL;
    }
    int left = slope_of(evening, expression->left);
    int right = slope_of(evening, expression->right);
    if (left == 0 && right == 0) {
        return 0;
    }
    enum operation operation = expression->operation;
    int slope = operation == OPERATION_ADD ? left + right : left - right;
    bool sums = operation == OPERATION_ADD || operation == OPERATION_SUBTRACT;
    if (left == UNEVEN || right == UNEVEN || abs(slope) > 1) {
        return UNEVEN;
    }
    if (operation == OPERATION_COMPARE) {
        watch_comparison(evening, expression, slope);
        return 0;
    }
    if (operation == OPERATION_SMALLER || operation == OPERATION_LARGER) {
        return slope_of_choice(evening, expression, left, right);
    }
    return sums && llabs(evaluate(evening, expression)) < VALUE_LIMIT - LEEWAY_MAX ? slope : UNEVEN;
}

void leeway_watch(const struct evening *evening, const struct expression *expression)
{
    if (evening->program->reads_money && slope_of(evening, expression) != 0) {
        *evening->leeway = (struct leeway){0};
    }
}
