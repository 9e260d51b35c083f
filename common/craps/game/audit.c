#include "common/craps/game/audit.h"

#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/craps/game/wire.h"

#include <inttypes.h>
#include <stdlib.h>

#define WRONG(why, ...) REFUSE(why, REFUSAL_DAMAGED, __VA_ARGS__)

static bool refuse_untimely(const struct craps_event *event, struct refusal *why)
{
    return WRONG(why, "the rules allow no \"%s\" event at this point",
                 craps_event_name(event->type));
}

static bool check_same(const struct craps_game *game, struct craps_event *due,
                       const struct craps_event *told, struct refusal *why)
{
    due->seq = told->seq;
    if (craps_events_equal(&game->layout, due, told)) {
        return true;
    }
    if (due->type == CRAPS_PAID) {
        return WRONG(why, "seat %d was not paid by the rules, which leave it %s in cash",
                     due->seat + 1, money_format(due->stakes.purse.cash).text);
    }
    return WRONG(why, "the \"%s\" event does not follow from the game so far",
                 craps_event_name(due->type));
}

static bool have_same_state(const struct craps_game *a, const struct craps_game *b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    craps_snapshot_write(a, &first);
    craps_snapshot_write(b, &second);
    bool same = strcmp(first.bytes, second.bytes) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

/* Checks it against `game`, or if that is NULL, against an empty table. */
static bool check_snapshot(const struct craps_game *game, const cJSON *message, struct refusal *why)
{
    struct craps_game *told = memory_zeroed(2, sizeof *told);
    bool right = craps_snapshot_read(message, told, why);
    if (right && !game) {
        craps_state_open(&told[1].state, &told->state.terms);
        game = &told[1];
    }
    right = right && (have_same_state(game, told) ||
                      WRONG(why, "the snapshot does not follow from the game so far"));
    free(told);
    return right;
}

static bool check_opening(const struct craps_game *game, const struct craps_event *event,
                          struct refusal *why)
{
    struct craps_event due;
    craps_game_prompt(game, &due);
    due.secret = fair_present(&game->state.commit) ? game->state.commit : event->secret;
    return game->state.phase == CRAPS_BETWEEN_ROLLS ? check_same(game, &due, event, why)
                                                    : refuse_untimely(event, why);
}

static bool check_closing(const struct craps_game *game, const struct craps_event *event,
                          struct refusal *why)
{
    unsigned ready = 0;
    for (int i = 0; i < MAX_SEATS; i++) {
        ready |= (unsigned)game->state.seats[i].ready << i;
    }
    if (game->state.phase != CRAPS_BETTING) {
        return refuse_untimely(event, why);
    }
    if (ready == 0 && !craps_game_is_closing(game)) {
        return WRONG(why, "bets were closed though nobody was ready");
    }
    return ((event->seats & ~craps_game_sharers(game)) == 0 &&
            (event->late & (ready | ~craps_game_people(game))) == 0) ||
           WRONG(why, "the closing of bets names the wrong seats");
}

static bool check_listing(const struct craps_game *game, const struct craps_event *event,
                          struct refusal *why)
{
    if (game->state.phase != CRAPS_COMMITTING) {
        return WRONG(why, "%s",
                     game->state.phase == CRAPS_REVEALING
                         ? "the commitments were listed a second time"
                         : "shares were asked for before bets closed");
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        if (fair_present(&event->shares[i]) && !seats_have(game->asked, i)) {
            return WRONG(why, "a commitment is listed for seat %d, which was not asked", i + 1);
        }
    }
    return true;
}

static bool check_roll(const struct craps_game *game, const struct craps_event *event,
                       struct refusal *why)
{
    if (game->state.phase != CRAPS_REVEALING) {
        return refuse_untimely(event, why);
    }
    if (!fair_opens(&event->secret, &game->state.commit)) {
        return WRONG(why, "the server's secret is not the one that it committed to");
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        if (!fair_opens(&event->shares[i], &game->commits[i])) {
            return WRONG(why, "seat %d's share %s", i + 1,
                         !fair_present(&event->shares[i]) ? "was committed, and then left out"
                         : !fair_present(&game->commits[i])
                             ? "was added after the others were known"
                             : "is not the one that it committed to");
        }
    }
    struct craps_event due = *event;
    craps_game_roll(game, &due);
    return (due.dice[0] == event->dice[0] && due.dice[1] == event->dice[1])
               ? check_same(game, &due, event, why)
               : WRONG(why, "the dice do not follow from the secret and the shares");
}

static bool check_no_roll(const struct craps_game *game, const struct craps_event *event,
                          struct refusal *why)
{
    for (int i = 0; i < MAX_SEATS; i++) {
        if (seats_have(event->seats, i) && !fair_present(&game->commits[i])) {
            return WRONG(why, "seat %d is blamed for a share that it never committed to", i + 1);
        }
    }
    return game->state.phase >= CRAPS_COMMITTING || refuse_untimely(event, why);
}

static bool check_move(const struct craps_game *game, const struct craps_event *event,
                       struct refusal *why)
{
    if (event->type == CRAPS_STAKED && game->state.phase >= CRAPS_COMMITTING) {
        return WRONG(why, "seat %d's bets were changed after bets closed", event->seat + 1);
    }
    return craps_game_allows(game, event, why) ||
           WRONG(why, "seat %d's move is against the rules (%s)", event->seat + 1, why->message);
}

static bool check_event(const struct craps_game *game, const cJSON *message,
                        const struct craps_event *event, struct refusal *why)
{
    struct craps_event due;
    if (craps_game_due(game, &due)) {
        return check_same(game, &due, event, why);
    }
    if (event->roll != 0 && event->roll != game->state.roll) {
        return WRONG(why, "roll %" PRId64 " came where roll %" PRId64 " belongs", event->roll,
                     game->state.roll);
    }
    switch (event->type) {
    case CRAPS_SNAPSHOT:
        return game->state.phase <= CRAPS_BETTING ? check_snapshot(game, message, why)
                                                  : refuse_untimely(event, why);
    case CRAPS_PROMPT:
        return event->ask == CRAPS_ASK_BET      ? check_opening(game, event, why)
               : event->ask == CRAPS_ASK_COMMIT ? check_closing(game, event, why)
                                                : check_listing(game, event, why);
    case CRAPS_ROLLED:
        return check_roll(game, event, why);
    case CRAPS_NO_ROLL:
        return check_no_roll(game, event, why);
    case CRAPS_PAID:
    case CRAPS_VACATED:
    case CRAPS_GAME_OVER:
        return refuse_untimely(event, why);
    default:
        return check_move(game, event, why);
    }
}

bool craps_audit_check(struct craps_game *game, const cJSON *message, struct craps_event *event,
                       struct refusal *why)
{
    if (game->snapshot == 0 && craps_event_type_of(message) != CRAPS_SNAPSHOT) {
        return WRONG(why, "the events do not start with a snapshot");
    }
    if (!craps_event_read(&game->layout, message, event, why)) {
        return false;
    }
    if (game->snapshot == 0) {
        return (event->seq > 1 || check_snapshot(NULL, message, why)) &&
               craps_snapshot_read(message, game, why);
    }
    if (game->state.phase == CRAPS_OVER) {
        return WRONG(why, "the game was already over");
    }
    if (event->seq != game->state.seq + 1) {
        return WRONG(why, "event %" PRId64 " came where event %" PRId64 " belongs", event->seq,
                     game->state.seq + 1);
    }
    return check_event(game, message, event, why);
}

bool craps_audit_accept(struct craps_audit *audit, const struct craps_event *event,
                        struct refusal *why)
{
    if (event->scripted && !audit->accepts_scripted_dice) {
        return WRONG(why, "the dice were scripted, not rolled");
    }
    audit->rolls_verified += event->type == CRAPS_ROLLED && !event->scripted;
    audit->no_rolls += event->type == CRAPS_NO_ROLL;
    craps_game_apply(&audit->game, event);
    return true;
}

bool craps_audit_event(struct craps_audit *audit, const cJSON *message, struct craps_event *event,
                       struct refusal *why)
{
    return craps_audit_check(&audit->game, message, event, why) &&
           craps_audit_accept(audit, event, why);
}
