#include "common/duel/audit/witness.h"

#include "common/duel/wire/events.h"

enum ask duel_witness_asked(const struct duel_witness *witness)
{
    const struct duel_testimony *testimony = &witness->testimony;
    bool answered = witness->leaving || testimony->move_pending || testimony->share_sent;
    return witness->seat == NOBODY || answered ? ASK_NOTHING
                                               : duel_asks(&witness->audit.game, witness->seat);
}

void duel_witness_answer(struct duel_witness *witness, int64_t decision, fair_entropy *entropy)
{
    struct duel_testimony *testimony = &witness->testimony;
    if (ask_is_opening(duel_witness_asked(witness))) {
        testimony->share_sent = true;
        return;
    }
    testimony->move =
        duel_answer(&witness->audit.game, witness->seat, decision, &testimony->share, entropy);
    testimony->move_pending = true;
}

bool duel_witness_unconfirmed(const struct duel_witness *witness, struct duel_event *move)
{
    const struct duel_game *game = &witness->audit.game;
    struct duel_testimony testimony = witness->testimony;
    if (!testimony.move_pending) {
        if (!testimony.share_sent || !ask_is_opening(game->asking) ||
            duel_witness_is_owed_events(witness)) {
            return false;
        }
        testimony.move = duel_answer(game, witness->seat, 0, &testimony.share, NULL);
    }
    *move = testimony.move;
    return true;
}

void duel_witness_vouch(struct duel_witness *witness)
{
    if (witness->audit.game.seq >= witness->testimony.seq) {
        witness->testimony.seq = witness->audit.game.seq;
        witness->testimony.digest = witness->digest;
    }
}

static const char *name_opening(const struct duel_witness *witness)
{
    return witness->audit.game.asking == ASK_SHOW ? "key" : "share";
}

static bool check_departure(struct duel_witness *witness, const struct duel_event *event,
                            struct timeout_evidence evidence, struct refusal *why)
{
    if (event->reason == REASON_LEFT) {
        return witness->leaving || WRONG(why, "the server says that you left, but you did not");
    }
    if ((evidence.was_away && evidence.away_too_long) || witness->leaving) {
        return true;
    }
    if (duel_witness_asked(witness) != ASK_NOTHING) {
        return !evidence.had_time_left ||
               WRONG(why, "the server timed you out before your time was up");
    }
    const struct duel_testimony *testimony = &witness->testimony;
    bool may_be_lost = testimony->move_pending || (testimony->share_sent && !evidence.acknowledged);
    if (evidence.had_time_left || !may_be_lost) {
        return WRONG(why, "the server says that you ran out of time, but you had answered");
    }
    if (!testimony->move_pending || !evidence.answered_late) {
        witness->doubt = testimony->move_pending ? "answer" : name_opening(witness);
    }
    return true;
}

static bool check_own_move(struct duel_witness *witness, const struct duel_event *event,
                           struct refusal *why)
{
    struct duel_testimony *testimony = &witness->testimony;
    testimony->move.seq = event->seq;
    testimony->move.seat = witness->seat;
    if (!testimony->move_pending || !duel_event_equals(&testimony->move, event)) {
        return WRONG(why, "the server recorded %s that you did not make",
                     event->type == EVENT_WAGERED ? "a wager or commitment"
                     : event->type == EVENT_ANTED ? "a commitment"
                                                  : "a move");
    }
    testimony->move_pending = false;
    return true;
}

/* An audit takes whoever forfeits not to have opened their commitment. The player knows better. */
static bool denies_opening(const struct duel_witness *witness, const struct duel_event *event)
{
    if (!event->forfeit || event->winner == witness->seat || !witness->testimony.share_sent) {
        return false;
    }
    struct duel_game game = witness->audit.game;
    struct duel_event due;
    game.seats[witness->seat].opened = true;
    game.seats[other_seat(witness->seat)].opened = event->winner != NOBODY;
    return !duel_due(&game, &due) || !duel_event_equals(&due, event);
}

static bool check_own_part(struct duel_witness *witness, const struct duel_event *event,
                           struct timeout_evidence evidence, struct refusal *why)
{
    struct duel_testimony *testimony = &witness->testimony;
    if (denies_opening(witness, event)) {
        const struct duel_seat *own = &witness->audit.game.seats[witness->seat];
        if (evidence.acknowledged || !own->gone || own->why_gone != REASON_TIMEOUT) {
            return WRONG(why, "the server called a forfeit although you had sent your %s",
                         name_opening(witness));
        }
        witness->doubt = name_opening(witness);
    }
    if (duel_event_opens_commitments(event) || event->type == EVENT_SETTLED) {
        testimony->share_sent = false;
    }
    if (!duel_event_is_move(event) || event->type == EVENT_SEATED || event->seat != witness->seat ||
        witness->audit.game.seats[witness->seat].gone) {
        return true;
    }
    return event->type == EVENT_LEFT ? check_departure(witness, event, evidence, why)
                                     : check_own_move(witness, event, why);
}

static struct fair_value extend_digest(const struct fair_value *digest,
                                       const struct duel_event *event)
{
    struct buffer text = {0};
    buffer_append_string(&text, digest->hex);
    if (event) {
        duel_event_write(event, &text);
    }
    struct fair_value extended = fair_hash(text.bytes);
    buffer_free(&text);
    return extended;
}

static bool agrees_with_testimony(const struct duel_witness *witness, struct refusal *why)
{
    const struct duel_game *game = &witness->audit.game;
    const struct duel_testimony *testimony = &witness->testimony;
    if (game->seq < testimony->seq && game->phase == DUEL_OVER) {
        return WRONG(why, "the game now ends before events that were seen before");
    }
    return game->seq != testimony->seq || strcmp(witness->digest.hex, testimony->digest.hex) == 0 ||
           WRONG(why, "the commitments or wagers are not the ones that were seen before");
}

static bool check_repeat(struct duel_witness *witness, int64_t seq, const struct duel_event *event,
                         struct refusal *why)
{
    witness->repeat_due = false;
    return (seq == witness->audit.game.seq &&
            strcmp(extend_digest(&witness->earlier_digest, event).hex, witness->digest.hex) == 0) ||
           WRONG(why, "its events are not the ones that were seen before the connection was lost");
}

/* The protocol does not say whether a vote to stop is followed by a "left". */
static bool changes_nothing(const struct duel_game *game, const struct duel_event *event)
{
    return !event || (event->type == EVENT_LEFT && event->reason == REASON_LEFT &&
                      game->phase == DUEL_VOTING && game->seats[event->seat].gone &&
                      game->seats[event->seat].why_gone == REASON_LEFT);
}

bool duel_witness_event(struct duel_witness *witness, int64_t seq, const struct duel_event *event,
                        struct timeout_evidence evidence, struct refusal *why)
{
    witness->doubt = NULL;
    if (witness->repeat_due) {
        return check_repeat(witness, seq, event, why);
    }
    struct duel_audit audit = witness->audit;
    if (changes_nothing(&audit.game, event)) {
        if (seq != ++audit.game.seq) {
            return WRONG(why, "an event came out of order");
        }
    } else if (!duel_audit_event(&audit, event, why) ||
               (seq > witness->testimony.seq && !check_own_part(witness, event, evidence, why))) {
        return false;
    }
    witness->audit = audit;
    witness->earlier_digest = witness->digest;
    witness->digest = extend_digest(&witness->digest, event);
    return agrees_with_testimony(witness, why);
}

void duel_witness_rewind(struct duel_witness *witness)
{
    witness->audit =
        (struct duel_audit){.accepts_scripted_dice = witness->audit.accepts_scripted_dice};
    witness->digest = (struct fair_value){0};
    witness->repeat_due = false;
}

int64_t duel_witness_expect_repeat(struct duel_witness *witness)
{
    witness->repeat_due = witness->audit.game.seq > 0;
    return witness->audit.game.seq - witness->repeat_due;
}

bool duel_witness_is_owed_events(const struct duel_witness *witness)
{
    return witness->repeat_due || witness->audit.game.seq < witness->testimony.seq;
}
