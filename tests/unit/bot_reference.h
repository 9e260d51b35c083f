/* Bluff's betting written a second time, plainly and over all 36 pairs of dice, to measure the bot
 * by. It shares nothing with the solver. Results are in antes a round. */
#pragma once

#include "common/duel/rules/betting.h"

struct reference_stakes {
    int64_t ante;
    int64_t cap;
};

/* Fills in the chance of each action. dice[1] is 0 in the first betting. */
typedef void reference_player(const struct betting *betting, const int dice[ROLLS],
                              double chances[ACTION_COUNT]);

/* What `hero` wins in one seat, 0 being the first to act. A NULL hero is the best response. */
double reference_seat_winnings(struct reference_stakes stakes, int seat, reference_player *hero,
                               reference_player *opponent);

/* The same over both seats. */
double reference_winnings(struct reference_stakes stakes, reference_player *hero,
                          reference_player *opponent);
