/* The bluff rules: hidden dice, and wagers that must be matched. See docs/rules.md, and for the
 * dice docs/fair-dice.md. */
#pragma once

#include "common/duel/rules/rules.h"

extern const struct duel_rules bluff_rules;

/* Works out the dice that a seat has been dealt this round, and returns how many there are: none,
 * if the key is not the seat's for this round. They can be had until the next round starts. */
int bluff_dice(const struct duel_game *game, int seat, const struct fair_value *key,
               int64_t dice[ROLLS]);
