/* The classic rules: both wager and roll in the open, twice. See docs/rules.md. */
#pragma once

#include "common/duel/rules/rules.h"

extern const struct duel_rules classic_rules;

bool classic_allows_wager(int64_t cents, int64_t first_wager, int64_t balance, struct refusal *why);

/* Of the 36 ways that the second dice can fall, how many win the round for this seat. */
int classic_winning_ways(const struct duel_game *game, int seat);

/* The formula of docs/fair-dice.md. */
void fair_dice(const struct fair_value *secret, const struct fair_value shares[2], int64_t dice[2]);
