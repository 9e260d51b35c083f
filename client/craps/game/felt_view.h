/* The craps table as it stands: drawn for a terminal, or told in plain lines. */
#pragma once

#include "client/craps/game/stickman.h"

/* At most 17 rows, so that the last roll stays in view on 24. `away` is a set of seats. */
void felt_view_draw(const struct stickman *table, unsigned away, struct buffer *out);

/* The point, and the player's own bets and money, in one line. */
void felt_view_tell_own(const struct stickman *table, struct buffer *out);

/* Every seat, with all its bets. */
void felt_view_tell_all(const struct stickman *table, struct buffer *out);

/* The limits and the odds, and with `in_full` all else that differs between casinos. */
void felt_view_tell_house(const struct stickman *table, bool in_full, struct buffer *out);
