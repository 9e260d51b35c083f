#include "common/duel/rules/rules.h"

bool duel_prompt(enum ask ask, struct duel_event *event)
{
    event->type = EVENT_PROMPT;
    event->ask = ask;
    return true;
}

bool duel_settle(const struct duel_game *game, int winner, struct duel_event *event)
{
    event->type = EVENT_SETTLED;
    event->winner = winner;
    event->totals[0] = game->seats[0].total;
    event->totals[1] = game->seats[1].total;
    if (winner != NOBODY) {
        event->cents = game->seats[other_seat(winner)].staked;
        event->balances[winner] += event->cents;
        event->balances[other_seat(winner)] -= event->cents;
    }
    return true;
}

int duel_higher_total(const struct duel_game *game)
{
    int64_t lead = game->seats[0].total - game->seats[1].total;
    return lead == 0 ? NOBODY : lead < 0;
}

bool duel_owes_opening(const struct duel_seat *seat)
{
    return fair_present(&seat->commit) && !seat->opened;
}

bool duel_forfeit_unopened(const struct duel_game *game, struct duel_event *event)
{
    for (int seat = 0; seat < SEATS; seat++) {
        const struct duel_seat *folder = &game->seats[seat];
        const struct duel_seat *other = &game->seats[other_seat(seat)];
        /* One outage times both out, moments apart: the second must not win by lasting longer. */
        bool both_may_time_out =
            folder->why_gone == REASON_TIMEOUT && duel_owes_opening(other) && !other->gone;
        if (folder->gone && duel_owes_opening(folder) && !both_may_time_out) {
            event->forfeit = true;
            return duel_settle(
                game, other->gone && duel_owes_opening(other) ? NOBODY : other_seat(seat), event);
        }
    }
    return false;
}

bool duel_verify_openings(const struct duel_game *game, const struct duel_event *told,
                          const char *noun, struct refusal *why)
{
    for (int seat = 0; seat < SEATS; seat++) {
        if (!fair_opens(&told->shares[seat], &game->seats[seat].commit)) {
            return fair_present(&told->shares[seat])
                       ? WRONG(why, "Player %d's %s is not the one committed to", seat + 1, noun)
                       : WRONG(why, "the roll was made without Player %d's %s", seat + 1, noun);
        }
    }
    return true;
}
