/* What a bet pays and when it is made, in a player's words, worked out from its definition. */
#pragma once

#include "common/base/buffer.h"
#include "common/craps/table/dealer.h"

/* "7 to 6", or for the field "1 to 1, 2 to 1 on 2 and 12". Odds on number 0 stand for all odds of
 * their kind. */
void bet_text_pays(const struct casino *casino, struct bet bet, struct buffer *out);

/* "at any time", "before the point is set". */
const char *bet_text_when(struct bet bet);

/* How a result came about: "$12 at 7 to 6 pays $14". `markers` are those before the roll. */
void bet_text_result(const struct bet_layout *layout, struct markers markers, int roll,
                     const struct bet_result *result, struct buffer *out);
