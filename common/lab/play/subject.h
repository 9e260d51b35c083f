/* The bets that a statement is about at this moment, and what the last roll did to them. */
#pragma once

#include "common/lab/play/evening.h"

/* Those of the trigger's bets that the last roll decided, and that have come down. */
struct slots subject_fallen(const struct evening *evening, const struct trigger *subject);

/* Those of `bets` that the statement's "it", "the point" or "except the point" leaves. */
struct slots subject_in_scope(const struct evening *evening,
                              const struct program_statement *statement, struct slots bets);

/* These need a program that recalls stakes. A payout is the win alone, without the stake. */
int64_t subject_payout(const struct evening *evening, struct slots bets);
int64_t subject_amount(const struct evening *evening, const struct trigger *subject);
