#include "common/duel/bot/bot.h"

#include "common/duel/rules/bluff.h"
#include "common/duel/rules/classic.h"
#include "common/duel/rules/rules.h"

#include <sys/param.h>

/* It risks up to a twentieth of the smaller balance more than the opponent has, and opens no round
 * with over a quarter of its own. */
enum { GIFTS_PER_BALANCE = 20, LEAST_OPENINGS_PER_BALANCE = 4 };

/* Its second wager equals the first when 12 of the 36 ways win for it, and is in proportion
 * otherwise. However the first dice fall, the two then risk less than the first one's amount. */
enum { WAYS_FOR_EVEN_STAKE = 12 };

static int64_t at_least_a_cent(int64_t cents)
{
    return cents > 0 ? cents : 1;
}

/* To two significant digits, as a person would. */
static int64_t round_off(int64_t cents)
{
    int64_t unit = 1;
    while (cents / unit >= 100) {
        unit *= 10;
    }
    return cents / unit * unit;
}

static int64_t first_wager(const struct duel_game *game, int seat)
{
    int64_t gift = at_least_a_cent(MIN(game->balances[0], game->balances[1]) / GIFTS_PER_BALANCE);
    int64_t most = at_least_a_cent(game->balances[seat] / LEAST_OPENINGS_PER_BALANCE);
    double owed = (double)gift + game->risked[other_seat(seat)] - game->risked[seat];
    return owed <= 0 ? 0 : owed < (double)most ? (int64_t)owed : most;
}

int64_t bot_wager(const struct duel_game *game, int seat)
{
    if (game->roll == 1) {
        return round_off(first_wager(game, seat));
    }
    int64_t first = game->seats[seat].staked;
    int64_t second = first * classic_winning_ways(game, seat) / WAYS_FOR_EVEN_STAKE;
    return first > 0 ? MIN(round_off(at_least_a_cent(second)), game->balances[seat] - first) : 0;
}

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
