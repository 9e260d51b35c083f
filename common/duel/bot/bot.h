/* The computer player, under any rules. It sees what a player sees, and remembers nothing. */
#pragma once

#include "common/duel/bot/level.h"
#include "common/duel/rules/game.h"

struct bot {
    enum bot_level level; /* at bluff */
    int64_t brings;       /* below 0: as much as the opponent */
    uint64_t rounds;      /* after which it votes no, or 0 to play on */
};

/* The opponent of someone who asks for one. */
static inline struct bot bot_matching(enum bot_level level)
{
    return (struct bot){.level = level, .brings = -1};
}

/* The decision, for duel_answer, on whatever the seat is asked. `secret` is the seat's own. False
 * if it would rather wait, which is only ever to see what the opponent brings. */
bool bot_decide(const struct bot *bot, const struct duel_game *game, int seat,
                const struct fair_value *secret, struct solver_cache *cache, fair_entropy *entropy,
                int64_t *decision);

/* In cents, for the roll that is being asked about. Under the classic rules a wager can only lose
 * money, and so is a gift to the opponent. The bot makes the first gift, and from then on gives
 * back what it is given. */
int64_t bot_wager(const struct duel_game *game, int seat);
