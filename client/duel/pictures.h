/* What only a terminal shows: dice faces, chances, and the closing summary. */
#pragma once

#include "client/visit/seat_names.h"
#include "common/duel/rules/game.h"

struct round_result {
    int64_t totals[SEATS];
    int64_t balances[SEATS];
    int64_t cents;
    int winner;
    bool folded;
};

struct pictured_die {
    int seat;
    int64_t face;
};

/* Side by side, if the window is wide enough. */
void picture_dice(const struct style *style, const struct pictured_die *dice, int count,
                  struct buffer *out);
void picture_chances(const struct style *style, const struct seat_names *names,
                     const struct duel_game *game, struct buffer *out);
void picture_summary(const struct style *style, const struct seat_names *names,
                     const int64_t brought[SEATS], const struct round_result *rounds, size_t count,
                     struct buffer *out);
