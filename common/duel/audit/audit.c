#include "common/duel/audit/audit.h"

#include "common/base/money.h"
#include "common/duel/wire/events.h"

#include <inttypes.h>

/* Opening a commitment makes no event, so who has done so shows only in what happens next. */
static void infer_openings(struct duel_game *game, const struct duel_event *event)
{
    for (int seat = 0; seat < SEATS; seat++) {
        game->seats[seat].opened = duel_event_opens_commitments(event) ||
                                   (event->type == EVENT_SETTLED && event->winner == seat) ||
                                   (event->type == EVENT_LEFT && game->seats[seat].gone);
    }
    struct duel_event due;
    if (event->type == EVENT_LEFT && duel_due(game, &due)) { /* the round had waited, though */
        game->seats[0].opened = game->seats[1].opened = false;
    }
}

static bool refuse_untimely(const struct duel_game *game, const struct duel_event *event,
                            struct refusal *why)
{
    const char *trick = duel_rules_of(game)->name_trick(game, event);
    return trick ? WRONG(why, "%s", trick)
                 : WRONG(why, "the rules allow no \"%s\" event at this point",
                         duel_event_name(event));
}

static bool check_same(const struct duel_event *due, const struct duel_event *told,
                       struct refusal *why)
{
    if (duel_event_equals(due, told)) {
        return true;
    }
    if (due->type != EVENT_SETTLED) {
        return WRONG(why, "the \"%s\" event does not follow from the game so far",
                     duel_event_name(due));
    }
    return WRONG(why,
                 "the payout does not follow from the rules, which move %s and leave %s and %s",
                 money_format(due->cents).text, money_format(due->balances[0]).text,
                 money_format(due->balances[1]).text);
}

static bool check_event(const struct duel_game *game, const struct duel_event *event,
                        struct refusal *why)
{
    struct duel_event due;
    bool is_due = duel_due(game, &due);
    /* The move that is made for a leaver may come before or after the other player's. */
    bool players_turn = !is_due || (duel_event_is_move(&due) && event->seat != due.seat);
    if (duel_event_is_move(event) && players_turn) {
        due = *event;
        return duel_allows(game, &due, why)
                   ? check_same(&due, event, why)
                   : WRONG(why, "Player %d's move is against the rules (%s)", event->seat + 1,
                           why->message);
    }
    if (!is_due || due.type != event->type || due.ask != event->ask) {
        return refuse_untimely(game, event, why);
    }
    return duel_rules_of(game)->verify(game, event, &due, why) && check_same(&due, event, why);
}

bool duel_audit_event(struct duel_audit *audit, const struct duel_event *event, struct refusal *why)
{
    struct duel_game *game = &audit->game;
    if (game->phase == DUEL_OVER) {
        return WRONG(why, "the game was already over");
    }
    if (event->seq != game->seq + 1) {
        return WRONG(why, "event %" PRId64 " came where event %" PRId64 " belongs", event->seq,
                     game->seq + 1);
    }
    if (ask_is_opening(game->asking)) {
        infer_openings(game, event);
    }
    if (!check_event(game, event, why)) {
        return false;
    }
    if (event->scripted && !audit->accepts_scripted_dice) {
        return WRONG(why, "the dice were scripted, not rolled");
    }
    audit->rolls_verified +=
        (event->type == EVENT_ROLLED && !event->scripted) || event->type == EVENT_DEALT;
    duel_apply(game, event);
    return true;
}
