/* Carrying out any statement but a rule. */
#pragma once

#include "common/strategy/play/evening.h"

void orders_carry_out(struct evening *evening, const struct statement *statement);

/* Calls bets working or off. Of two calls on one bet, the later holds. */
void orders_call(struct evening *evening, const struct statement *statement);

/* After a turn: notes it if a bet that was taken down is up again, just as it was. */
void orders_review_take_down(struct evening *evening);
