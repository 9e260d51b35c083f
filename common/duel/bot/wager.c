#include "common/duel/bot/wager.h"

#include "common/duel/rules/classic.h"

/* It risks up to a twentieth of the smaller balance more than the opponent has, and opens no round
 * with over a quarter of its own. */
enum { GIFTS_PER_BALANCE = 20, LEAST_OPENINGS_PER_BALANCE = 4 };

/* Its second wager equals the first when 12 of the 36 ways win for it, and is in proportion
 * otherwise. However the first dice fall, the two then risk less than the first one's amount. */
enum { WAYS_FOR_EVEN_STAKE = 12 };

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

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
    int64_t gift =
        at_least_a_cent(smaller(game->balances[0], game->balances[1]) / GIFTS_PER_BALANCE);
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
    return first > 0 ? smaller(round_off(at_least_a_cent(second)), game->balances[seat] - first)
                     : 0;
}
