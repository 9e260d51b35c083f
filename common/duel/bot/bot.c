#include "common/duel/bot/bot.h"

#include "common/duel/bot/wager.h"
#include "common/duel/rules/bluff.h"

/* Rounding cannot make it draw an action that has no chance. */
static enum action draw_action(const double chances[ACTION_COUNT], fair_entropy *entropy)
{
    uint32_t bits;
    entropy(&bits, sizeof bits);
    double left = bits * 0x1p-32;
    enum action drawn = ACTION_CALL;
    for (int action = 0; action < ACTION_COUNT && left >= 0; action++) {
        drawn = chances[action] > 0 ? (enum action)action : drawn;
        left -= chances[action];
    }
    return drawn;
}

static enum action choose_action(enum bot_level level, const struct duel_game *game, int seat,
                                 const struct fair_value *key, struct solver_cache *cache,
                                 fair_entropy *entropy)
{
    int64_t dice[ROLLS] = {0};
    if (bluff_dice(game, seat, key, dice) == 0) {
        return ACTION_CALL; /* the key is lost, and the dice with it */
    }
    double chances[ACTION_COUNT];
    bot_level_chances(level, &game->betting, (int)(dice[0] + dice[1]), cache, chances);
    return draw_action(chances, entropy);
}

bool bot_decide(const struct bot *bot, const struct duel_game *game, int seat,
                const struct fair_value *secret, struct solver_cache *cache, fair_entropy *entropy,
                int64_t *decision)
{
    switch (duel_asks(game, seat)) {
    case ASK_BRING:
        *decision = bot->brings < 0 ? game->balances[other_seat(seat)] : bot->brings;
        return bot->brings >= 0 || game->seats[other_seat(seat)].answered;
    case ASK_VOTE:
        *decision = bot->rounds == 0 || (uint64_t)game->round < bot->rounds;
        return true;
    case ASK_WAGER:
        *decision = bot_wager(game, seat);
        return true;
    case ASK_ACT:
        *decision = choose_action(bot->level, game, seat, secret, cache, entropy);
        return true;
    default:
        *decision = 0;
        return true;
    }
}
