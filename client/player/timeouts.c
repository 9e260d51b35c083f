#include "client/player/timeouts.h"

enum {
    /* An answer this close to its deadline may honestly arrive after it. */
    LATE_ANSWER_MS = 3000,
    /* What the last message before a silence may have spent on its way. */
    TRANSIT_MS = 2000,
    /* A shorter clock draws a warning, and one that is not announced is taken to be this long. */
    SHORTEST_USUAL_MS = 10000,
};

/* The server's clock cannot have started before it sent the message that was heard at `since`. That
 * holds through a stalled network and a suspended client alike. */
static bool may_have_run_out(const struct player *player, int64_t limit_ms, uint64_t since)
{
    uint64_t limit = limit_ms < 0 ? SHORTEST_USUAL_MS : (uint64_t)limit_ms;
    return since == 0 || (limit > 0 && player->now.wall + TRANSIT_MS >= since + limit);
}

struct timeout_evidence timeouts_find_evidence(const struct player *player)
{
    const struct clocks *clocks = &player->clocks;
    uint64_t deadline =
        clocks->turn_ms > 0 ? player->asked_at + (uint64_t)clocks->turn_ms : UINT64_MAX;
    return (struct timeout_evidence){
        .was_away = player->state != PLAYER_LIVE,
        .away_too_long = may_have_run_out(player, clocks->reconnect_ms, player->heard_at),
        .answered_late = !player->asked_at || player->answered_at + LATE_ANSWER_MS > deadline,
        .had_time_left = !may_have_run_out(player, clocks->turn_ms, player->heard_before_question),
        .acknowledged = player->acknowledged,
    };
}

static void warn_if_short(struct player *player, int64_t limit_ms, const char *purpose)
{
    if (limit_ms > 0 && limit_ms < SHORTEST_USUAL_MS && !player->watches) {
        state_note(
            player,
            "This server allows only %g s to %s, and running out of time can cost you your wagers.",
            (double)limit_ms / 1000, purpose);
    }
}

void timeouts_warn_of_short_clocks(struct player *player)
{
    warn_if_short(player, player->clocks.turn_ms, "answer");
    warn_if_short(player, player->clocks.reconnect_ms, "reconnect");
}

void timeouts_explain(struct player *player)
{
    if (player->state != PLAYER_LIVE && player->heard_at) {
        state_note(player,
                   "The server timed you out while it could not be reached, for %.1f s. Whether "
                   "that outage was real cannot be checked from here.",
                   (double)(player->now.wall - player->heard_at) / 1000);
    }
}
