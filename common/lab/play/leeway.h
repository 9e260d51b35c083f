/* Finding out, while a turn is played, over what range of cash it would have gone the same way. */
#pragma once

#include "common/lab/play/evening.h"

/* Every test of the cash or the wealth goes through here, or else through an expression. `margin`
 * rises cent for cent with the cash, and the result is whether it is 0 or more. */
static inline bool leeway_test(const struct evening *evening, int64_t margin)
{
    struct leeway *leeway = evening->leeway;
    if (leeway && margin >= 0 && margin < leeway->down) {
        leeway->down = margin;
    } else if (leeway && margin < 0 && ~margin < leeway->up) {
        leeway->up = ~margin;
    }
    return margin >= 0;
}

/* Narrows the evening's leeway to where an expression, which may be NULL, keeps its value. */
void leeway_watch(const struct evening *evening, const struct expression *expression);
