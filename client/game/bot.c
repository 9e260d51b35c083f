#include "client/game/bot.h"

/* Its first wager is a twentieth of what it has. Its second equals that when 12 of the 36 ways win
 * for it, and is in proportion otherwise. */
enum { STAKES_PER_BALANCE = 20, WAYS_FOR_EVEN_STAKE = 12 };

const struct bot matching_bot = {.brings = -1};

/* To two significant digits, as a person would, but never nothing. */
static int64_t round_off(int64_t cents)
{
    int64_t unit = 1;
    while (cents / unit >= 100) {
        unit *= 10;
    }
    return cents > 0 ? cents / unit * unit : 1;
}

static int64_t choose_wager(const struct duel *duel, int seat)
{
    int64_t first = duel->seats[seat].staked;
    int64_t left = duel->balances[seat] - first;
    int64_t wager =
        round_off(duel->roll == 1 ? left / STAKES_PER_BALANCE
                                  : first * duel_winning_ways(duel, seat) / WAYS_FOR_EVEN_STAKE);
    return wager < left ? wager : left;
}

bool bot_answer(const struct bot *bot, const struct duel *duel, int seat, int64_t *answer)
{
    if (duel->phase == PHASE_SEATING) {
        *answer = bot->brings < 0 ? duel->balances[other_seat(seat)] : bot->brings;
        return bot->brings >= 0 || duel->seats[other_seat(seat)].answered;
    }
    *answer = duel->phase == PHASE_WAGERING
                  ? choose_wager(duel, seat)
                  : bot->rounds == 0 || (uint64_t)duel->round < bot->rounds;
    return true;
}
