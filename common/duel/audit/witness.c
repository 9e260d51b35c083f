#include "common/duel/audit/witness.h"

#include "common/duel/wire/events.h"

enum ask witness_asked(const struct witness *witness)
{
    const struct testimony *testimony = &witness->testimony;
    bool answered = witness->leaving || testimony->move_pending || testimony->share_sent;
    return witness->seat == NOBODY || answered ? ASK_NOTHING
                                               : game_asks(&witness->audit.game, witness->seat);
}

void witness_answer(struct witness *witness, int64_t decision, fair_entropy *entropy)
{
    struct testimony *testimony = &witness->testimony;
    if (ask_is_opening(witness_asked(witness))) {
        testimony->share_sent = true;
        return;
    }
    testimony->move =
        game_answer(&witness->audit.game, witness->seat, decision, &testimony->share, entropy);
    testimony->move_pending = true;
}

bool witness_unconfirmed(const struct witness *witness, struct event *move)
{
    const struct game *game = &witness->audit.game;
    struct testimony testimony = witness->testimony;
    if (!testimony.move_pending) {
        if (!testimony.share_sent || !ask_is_opening(game->asking) ||
            witness_is_owed_events(witness)) {
            return false;
        }
        testimony.move = game_answer(game, witness->seat, 0, &testimony.share, NULL);
    }
    *move = testimony.move;
    return true;
}

void witness_vouch(struct witness *witness)
{
    if (witness->audit.game.seq >= witness->testimony.seq) {
        witness->testimony.seq = witness->audit.game.seq;
        witness->testimony.digest = witness->digest;
    }
}

static const char *name_opening(const struct witness *witness)
{
    return witness->audit.game.asking == ASK_SHOW ? "key" : "share";
}

static bool check_departure(struct witness *witness, const struct event *event,
                            struct timeout_evidence evidence, struct refusal *why)
{
    if (event->reason == REASON_LEFT) {
        return witness->leaving || WRONG(why, "the server says that you left, but you did not");
    }
    if ((evidence.was_away && evidence.away_too_long) || witness->leaving) {
        return true;
    }
    if (witness_asked(witness) != ASK_NOTHING) {
        return !evidence.had_time_left ||
               WRONG(why, "the server timed you out before your time was up");
    }
    const struct testimony *testimony = &witness->testimony;
    bool may_be_lost = testimony->move_pending || (testimony->share_sent && !evidence.acknowledged);
    if (evidence.had_time_left || !may_be_lost) {
        return WRONG(why, "the server says that you ran out of time, but you had answered");
    }
    if (!testimony->move_pending || !evidence.answered_late) {
        witness->doubt = testimony->move_pending ? "answer" : name_opening(witness);
    }
    return true;
}

static bool check_own_move(struct witness *witness, const struct event *event, struct refusal *why)
{
    struct testimony *testimony = &witness->testimony;
    testimony->move.seq = event->seq;
    testimony->move.seat = witness->seat;
    if (!testimony->move_pending || !event_equals(&testimony->move, event)) {
        return WRONG(why, "the server recorded %s that you did not make",
                     event->type == EVENT_WAGERED ? "a wager or commitment"
                     : event->type == EVENT_ANTED ? "a commitment"
                                                  : "a move");
    }
    testimony->move_pending = false;
    return true;
}

/* An audit takes whoever forfeits not to have opened their commitment. The player knows better. */
static bool denies_opening(const struct witness *witness, const struct event *event)
{
    if (!event->forfeit || event->winner == witness->seat || !witness->testimony.share_sent) {
        return false;
    }
    struct game game = witness->audit.game;
    struct event due;
    game.seats[witness->seat].opened = true;
    game.seats[other_seat(witness->seat)].opened = event->winner != NOBODY;
    return !game_due(&game, &due) || !event_equals(&due, event);
}

static bool check_own_part(struct witness *witness, const struct event *event,
                           struct timeout_evidence evidence, struct refusal *why)
{
    struct testimony *testimony = &witness->testimony;
    if (denies_opening(witness, event)) {
        const struct game_seat *own = &witness->audit.game.seats[witness->seat];
        if (evidence.acknowledged || !own->gone || own->why_gone != REASON_TIMEOUT) {
            return WRONG(why, "the server called a forfeit although you had sent your %s",
                         name_opening(witness));
        }
        witness->doubt = name_opening(witness);
    }
    if (event_opens_commitments(event) || event->type == EVENT_SETTLED) {
        testimony->share_sent = false;
    }
    if (!event_is_move(event) || event->type == EVENT_SEATED || event->seat != witness->seat ||
        witness->audit.game.seats[witness->seat].gone) {
        return true;
    }
    return event->type == EVENT_LEFT ? check_departure(witness, event, evidence, why)
                                     : check_own_move(witness, event, why);
}

static struct fair_value extend_digest(const struct fair_value *digest, const struct event *event)
{
    struct buffer text = {0};
    buffer_append_string(&text, digest->hex);
    if (event) {
        event_write(event, &text);
    }
    struct fair_value extended = fair_hash(text.bytes);
    buffer_free(&text);
    return extended;
}

static bool agrees_with_testimony(const struct witness *witness, struct refusal *why)
{
    const struct game *game = &witness->audit.game;
    const struct testimony *testimony = &witness->testimony;
    if (game->seq < testimony->seq && game->phase == GAME_OVER) {
        return WRONG(why, "the game now ends before events that were seen before");
    }
    return game->seq != testimony->seq || strcmp(witness->digest.hex, testimony->digest.hex) == 0 ||
           WRONG(why, "the commitments or wagers are not the ones that were seen before");
}

static bool check_repeat(struct witness *witness, int64_t seq, const struct event *event,
                         struct refusal *why)
{
    witness->repeat_due = false;
    return (seq == witness->audit.game.seq &&
            strcmp(extend_digest(&witness->earlier_digest, event).hex, witness->digest.hex) == 0) ||
           WRONG(why, "its events are not the ones that were seen before the connection was lost");
}

/* The protocol does not say whether a vote to stop is followed by a "left". */
static bool changes_nothing(const struct game *game, const struct event *event)
{
    return !event || (event->type == EVENT_LEFT && event->reason == REASON_LEFT &&
                      game->phase == GAME_VOTING && game->seats[event->seat].gone &&
                      game->seats[event->seat].why_gone == REASON_LEFT);
}

bool witness_event(struct witness *witness, int64_t seq, const struct event *event,
                   struct timeout_evidence evidence, struct refusal *why)
{
    witness->doubt = NULL;
    if (witness->repeat_due) {
        return check_repeat(witness, seq, event, why);
    }
    struct audit audit = witness->audit;
    if (changes_nothing(&audit.game, event)) {
        if (seq != ++audit.game.seq) {
            return WRONG(why, "an event came out of order");
        }
    } else if (!audit_event(&audit, event, why) ||
               (seq > witness->testimony.seq && !check_own_part(witness, event, evidence, why))) {
        return false;
    }
    witness->audit = audit;
    witness->earlier_digest = witness->digest;
    witness->digest = extend_digest(&witness->digest, event);
    return agrees_with_testimony(witness, why);
}

void witness_rewind(struct witness *witness)
{
    witness->audit = (struct audit){.accepts_scripted_dice = witness->audit.accepts_scripted_dice};
    witness->digest = (struct fair_value){0};
    witness->repeat_due = false;
}

int64_t witness_expect_repeat(struct witness *witness)
{
    witness->repeat_due = witness->audit.game.seq > 0;
    return witness->audit.game.seq - witness->repeat_due;
}

bool witness_is_owed_events(const struct witness *witness)
{
    return witness->repeat_due || witness->audit.game.seq < witness->testimony.seq;
}
