/* The bot under the classic rules, where a wager can only lose money and so is a gift to the
 * opponent. It makes the first gift, and from then on gives back what it is given. */
#pragma once

#include "common/duel/rules/rules.h"

/* In cents, for the roll that is being asked about. */
int64_t bot_wager(const struct duel_game *game, int seat);
