/* Carrying out any statement but a rule. */
#pragma once

#include "common/lab/play/evening.h"

void actions_carry_out(struct evening *evening, const struct program_statement *statement);

/* Calls bets working or off. Of two calls on one bet, the later holds. */
void actions_call(struct evening *evening, const struct program_statement *statement);

/* After a turn: notes it if a bet that was taken down is up again. */
void actions_review_take_down(struct evening *evening);
