/* Side bets multiply a machine's states by the thousands, for what their markers can show. Where a
 * strategy just makes them and never looks at them, each kind gets a machine of its own, and the
 * other bets a third. All play the same dice on credit, and their money is added up. */
#pragma once

#include "common/lab/play/evening.h"

enum { SPLIT_MAX_PARTS = 3 };

/* Gives the terms of each part, and returns how many there are: 1 if it cannot be split. */
int split_terms(const struct program *program, struct evening_terms terms,
                struct evening_terms parts[SPLIT_MAX_PARTS]);
