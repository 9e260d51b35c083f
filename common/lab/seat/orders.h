/* What a person says to the dealer, in the strategy language: "pass 10", "press the 6". Unlike a
 * strategy's line, an order sets a bet that is already up, and is refused rather than cut down. */
#pragma once

#include "common/base/buffer.h"
#include "common/craps/game/stakes.h"

/* Changes the stakes as the line says, or changes nothing. `remark` gets a line for each part that
 * has to wait or stay. */
bool orders_carry_out(const struct bet_layout *layout, const char *line, struct stakes *stakes,
                      struct buffer *remark, struct refusal *why);

/* The bets that a name such as "hard 8" or "inside" stands for. */
bool orders_find_bets(const struct bet_layout *layout, const char *name, struct slots *bets,
                      struct refusal *why);

/* Makes again, where they are made, the bets of a roll that have come down since. */
bool orders_repeat(const struct bet_layout *layout, const struct stakes *before,
                   struct stakes *stakes, struct refusal *why);

/* Appends a line for each changed stake whose win would be rounded down, and one if a new bet is
 * off by the house's custom. */
void orders_remark(const struct bet_layout *layout, const struct stakes *before,
                   const struct stakes *after, struct buffer *remark);
