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

/* What a cent more of cash adds to the value: -1, 0, 1 or UNEVEN. */
static int slope_of(const struct evening *evening, const struct expression *expression)
{
    if (!expression || leeway_is_money(expression)) {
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
    return sums && llabs(evaluate(evening, expression)) < VALUE_LIMIT - LEEWAY_MAX ? slope : UNEVEN;
}

void leeway_watch(const struct evening *evening, const struct expression *expression)
{
    if (slope_of(evening, expression) != 0) {
        *evening->leeway = (struct leeway){0};
    }
}
