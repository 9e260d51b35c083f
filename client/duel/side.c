#include "client/duel/side.h"

#include "client/duel/ante.h"
#include "common/base/json_writer.h"
#include "common/duel/wire/events.h"

enum {
    /* Opening a commitment takes no thought, so a roll that takes this long is worth a word. */
    STALLED_ROLL_MS = 3000,
    /* An answer this close to its deadline may honestly arrive after it. */
    LATE_ANSWER_MS = 3000,
    /* What the last message before a silence may have spent on its way. */
    TRANSIT_MS = 2000,
};

static void take_seat(struct player *player)
{
    struct duel_witness *witness = &side_of(player)->witness;
    witness->seat = player_seat(player);
    witness->audit.accepts_scripted_dice = player->details.scripted_dice;
}

void side_begin(struct player *player)
{
    struct duel_side *side = side_of(player);
    /* Of a table that closed before anyone came, only the amount brought carries over. */
    const struct duel_event move = side->witness.testimony.move;
    *side = (struct duel_side){.bot = side->bot};
    if (move.type == EVENT_BROUGHT && player->brings_again) {
        side->witness.testimony = (struct duel_testimony){.move = move, .move_pending = true};
    }
    take_seat(player);
}

int64_t side_reconnect(struct player *player)
{
    struct duel_side *side = side_of(player);
    take_seat(player);
    side->asked_at = 0;
    if (player->watches) { /* and so is sent every event again */
        duel_witness_vouch(&side->witness);
        duel_witness_rewind(&side->witness);
    }
    return duel_witness_expect_repeat(&side->witness);
}

/* The server's clock cannot have started before it sent the message that was heard at `since`. That
 * holds through a stalled network and a suspended client alike. */
static bool may_have_run_out(const struct player *player, int64_t limit_ms, uint64_t since)
{
    uint64_t limit = limit_ms < 0 ? PLAYER_SHORTEST_USUAL_MS : (uint64_t)limit_ms;
    return since == 0 || (limit > 0 && player->now.wall + TRANSIT_MS >= since + limit);
}

/* Whether the player's own clock would bear out a timeout now. A host gains by calling one falsely:
 * the player folds, or the round is finished without their share. */
static struct timeout_evidence find_evidence(const struct player *player)
{
    const struct duel_side *side = side_of(player);
    const struct clocks *clocks = &player->clocks;
    uint64_t deadline =
        clocks->turn_ms > 0 ? side->asked_at + (uint64_t)clocks->turn_ms : UINT64_MAX;
    return (struct timeout_evidence){
        .was_away = player->state != PLAYER_LIVE,
        .away_too_long = may_have_run_out(player, clocks->reconnect_ms, player->heard_at),
        .answered_late = !side->asked_at || side->answered_at + LATE_ANSWER_MS > deadline,
        .had_time_left = !may_have_run_out(player, clocks->turn_ms, side->heard_before_question),
        .acknowledged = side->acknowledged,
    };
}

/* What was accepted, but that a host could have faked. */
static void say_what_is_uncertain(struct player *player, const struct duel_event *event)
{
    struct duel_side *side = side_of(player);
    if (event->type == EVENT_LEFT && event->reason == REASON_TIMEOUT &&
        event->seat == player_seat(player) && player->state != PLAYER_LIVE && player->heard_at) {
        player_note(player,
                    "The server timed you out while it could not be reached, for %.1f s. Whether "
                    "that outage was real cannot be checked from here.",
                    (double)(player->now.wall - player->heard_at) / 1000);
    }
    if (side->witness.doubt && !side->has_doubted) {
        player_note(player,
                    "The server says that your %s never reached it. A lost connection would "
                    "explain that, and so would a dishonest host: which it was cannot be told "
                    "from here.",
                    side->witness.doubt);
        side->has_doubted = true;
    }
}

/* From here on it accepts no other rules, should it have to join again. */
static bool accept_rules(struct player *player, const struct duel_event *first)
{
    struct seat_details *details = &player->details;
    /* Whoever opens a table sets its stakes. A rematch, and money that was sent unseen, are for the
     * same as before. */
    bool chose = player_seat(player) == 0 || player->is_rematch ||
                 side_of(player)->witness.testimony.move_pending;
    if (chose ? first->rules != details->rules.first
              : !rules_list_has(details->rules, first->rules)) {
        player_accuse(player, "the table has rules that were not asked for");
        return false;
    }
    if (chose && first->ante != duel_ante(first->rules, ante_of(&details->terms))) {
        player_accuse(player, "the table's ante is not the one that you asked for");
        return false;
    }
    details->rules = (struct rules_list){1U << first->rules, first->rules};
    details->terms = ante_as_terms(first->rules, first->ante);
    return true;
}

static void end_game(struct player *player)
{
    bool saw_it_played = player->heard_at || player->state == PLAYER_LIVE;
    if (!player->stays || player->leaving || !(saw_it_played || player->is_guest)) {
        player_enter(player, PLAYER_FINISHED);
    }
}

static void act_on(struct player *player, const struct duel_event *event)
{
    struct duel_side *side = side_of(player);
    if (event->type == EVENT_SEATED && event->seat == 0 && !accept_rules(player, event)) {
        return;
    }
    bool table_filled = event->type == EVENT_SEATED && event->seat == 1;
    if (event->type == EVENT_PROMPT || table_filled) {
        side->asked_at = player->state == PLAYER_LIVE ? player->now.steady : 0;
        side->heard_before_question = player->heard_at;
    }
    say_what_is_uncertain(player, event);
    if (table_filled && !player->details.table_filled) {
        player->details.table_filled = true;
        player_save(player);
    }
    if (event->type == EVENT_GAME_OVER) {
        end_game(player);
    }
    player_report_event(player, event, sizeof *event);
}

void side_take_event(struct player *player, const cJSON *message)
{
    struct duel_witness *witness = &side_of(player)->witness;
    struct duel_event event;
    struct refusal why;
    bool known = duel_event_recognized(message);
    bool readable = known ? duel_event_read(message, &event, &why)
                          : json_read_integer(message, "seq", 1, INT64_MAX, &event.seq, &why);
    bool repeats_the_end = player_game_is_over(player);
    witness->leaving = player->leaving || player->details.stands;
    if (!readable || !duel_witness_event(witness, event.seq, known ? &event : NULL,
                                         find_evidence(player), &why)) {
        player_accuse(player, why.message);
    } else if (known && !repeats_the_end) {
        act_on(player, &event);
    }
}

bool side_take_reply(struct player *player, const cJSON *message)
{
    struct duel_side *side = side_of(player);
    struct duel_event move;
    struct refusal why;
    if (!duel_witness_unconfirmed(&side->witness, &move) ||
        !message_answers_move(message, move.type)) {
        return false;
    }
    if (!message_is_refusal(message, &why)) {
        side->acknowledged = side->witness.testimony.share_sent;
    } else if (why.code == REFUSAL_OUT_OF_TURN || why.code == REFUSAL_NOT_SEATED) {
        return false;
    } else if (why.code == REFUSAL_BUSY && move.type == EVENT_VOTED) {
        /* Between rounds leaving costs nothing, and spares the other player a wait. */
        player_send(player, (struct request){.type = REQUEST_LEAVE});
        player_fail(player, PLAYER_FAILED, "the game cannot go on. %s", why.message);
    } else if (why.code == REFUSAL_BUSY) {
        player_fail(player, PLAYER_STRANDED, "the server cannot take your move: %s", why.message);
    } else {
        refusal_set(&why, why.code, "it refused a legal move: %s", why.message);
        player_accuse(player, why.message);
    }
    return true;
}

/* One that is sent again never counts twice. */
static void send_answer(struct player *player)
{
    struct duel_event move;
    if (duel_witness_unconfirmed(&side_of(player)->witness, &move)) {
        move_write(&move, move_tag(move.type), player->is_guest ? player->details.game : NULL,
                   &player->output.send);
        if (ask_is_opening(duel_event_answers(&move))) {
            player->alarm = player->now.steady + STALLED_ROLL_MS;
        }
    }
}

void side_go_on(struct player *player)
{
    const struct duel_testimony *testimony = &side_of(player)->witness.testimony;
    struct duel_event move = testimony->move;
    struct refusal why;
    move.seat = player->details.seat;
    if (player->unchecked_file && testimony->move_pending &&
        !duel_allows(side_game(player), &move, &why)) {
        player_accuse(player, "the move that it holds cannot be made");
    } else {
        send_answer(player);
    }
}

static enum ask find_ask(const struct player *player)
{
    return player_is_done(player) || player->leaving || player->details.stands
               ? ASK_NOTHING
               : duel_witness_asked(&side_of(player)->witness);
}

static bool takes_no_decision(enum ask ask)
{
    return ask_is_opening(ask) || ask == ASK_ANTE;
}

enum ask side_asked(const struct player *player)
{
    return takes_no_decision(find_ask(player)) ? ASK_NOTHING : find_ask(player);
}

/* Saved before it is sent, so that a client killed at any moment knows what it may have said. */
void side_answer(struct player *player, int64_t decision, struct instant now)
{
    struct duel_side *side = side_of(player);
    player->now = now;
    side->answered_at = now.steady;
    side->acknowledged = false;
    side->showed_key = duel_witness_asked(&side->witness) == ASK_SHOW;
    duel_witness_answer(&side->witness, decision, player->entropy);
    player_save(player);
    if (player->state == PLAYER_LIVE) {
        send_answer(player);
    }
}

static const char *explain_stall(const struct player *player)
{
    if (side_of(player)->showed_key) {
        return "You have sent your key, but the dice have not been shown. The server or the other "
               "player is holding them up, and together they may know them.";
    }
    return side_game(player)->rules == RULES_BLUFF
               ? "Your die has not come. The server or the other player is holding it up."
               : "You have sent your share, but the roll has not come. The server or the other "
                 "player is holding it up, and together they may know it.";
}

void side_tick(struct player *player, bool alarm)
{
    if (takes_no_decision(find_ask(player))) {
        side_answer(player, 0, player->now);
    } else if (alarm && side_of(player)->witness.testimony.share_sent) {
        player_note(player, "%s", explain_stall(player));
    }
}

struct game_progress side_progress(const struct player *player)
{
    const struct duel_witness *witness = &side_of(player)->witness;
    const struct duel_game *game = side_game(player);
    return (struct game_progress){
        .seq = game->seq,
        .seen = witness->testimony.seq > game->seq ? witness->testimony.seq : game->seq,
        .round = game->round,
        .is_owed_events = duel_witness_is_owed_events(witness),
        .is_over = game->phase == DUEL_OVER};
}

const char *side_suspicion(const struct player *player)
{
    const struct duel_side *side = side_of(player);
    if (!side->witness.testimony.share_sent) {
        return "";
    }
    if (side->showed_key) {
        return " (it had been sent your key, so it may have stopped the game knowing who won)";
    }
    /* In bluff, a share tells the other player no more than their own die. */
    return player->details.rules.first == RULES_BLUFF
               ? ""
               : " (it had been sent your share, so it may have stopped the game knowing the roll)";
}

void side_vouch(struct player *player)
{
    duel_witness_vouch(&side_of(player)->witness);
}

#define AT(member) .offset = offsetof(struct duel_side, member)
static const struct field *const saved_fields = (const struct field[]){
    {"seq", FIELD_INTEGER, AT(witness.testimony.seq), .max = INT64_MAX},
    {"digest", FIELD_FAIR, AT(witness.testimony.digest), .optional = true},
    {"move_pending", FIELD_BOOLEAN, AT(witness.testimony.move_pending)},
    {"share", FIELD_FAIR, AT(witness.testimony.share), .optional = true},
    {"share_sent", FIELD_BOOLEAN, AT(witness.testimony.share_sent)},
    {"showed_key", FIELD_BOOLEAN, AT(showed_key), .optional = true},
    {"level", FIELD_CHOICE, AT(bot.level), .optional = true, .choices = bot_level_names,
     .max = BOT_LEVEL_COUNT - 1},
    {0},
};

/* Format 2 has the pending move as an event. Format 1 has the last move, in these fields. */
static const char *const first_moves[] = {"none", "bring", "wager", "vote"};
_Static_assert(EVENT_BROUGHT == 1 && EVENT_WAGERED == 2 && EVENT_VOTED == 3, "as listed");

#define IN_MOVE(member) .offset = offsetof(struct duel_event, member)
static const struct field *const first_move_fields = (const struct field[]){
    {"move", FIELD_CHOICE, IN_MOVE(type), .choices = first_moves, .max = EVENT_VOTED},
    {"round", FIELD_INTEGER, IN_MOVE(round), .max = INT64_MAX},
    {"roll", FIELD_INTEGER, IN_MOVE(roll), .max = ROLLS},
    {"cents", FIELD_INTEGER, IN_MOVE(cents), .max = INT64_MAX},
    {"continue", FIELD_BOOLEAN, IN_MOVE(go_on)},
    {"commit", FIELD_FAIR, IN_MOVE(commit), .optional = true},
    {0},
};

void side_write(const struct player *player, struct buffer *out)
{
    const struct duel_testimony *testimony = &side_of(player)->witness.testimony;
    fields_write(saved_fields, player->side, out);
    if (testimony->move_pending) {
        struct duel_event move = testimony->move;
        struct buffer line = {0};
        move.seq = testimony->seq + 1; /* at the earliest */
        move.seat = player->details.seat;
        duel_event_write(&move, &line);
        json_write_raw(out, "move", line.bytes, line.length - 1);
        buffer_free(&line);
    }
}

bool side_read(struct player *player, const cJSON *seat, int64_t format, struct refusal *why)
{
    struct duel_side *side = side_of(player);
    struct duel_testimony *testimony = &side->witness.testimony;
    if (!fields_read(saved_fields, seat, side, why)) {
        return false;
    }
    side->bot = bot_matching(side->bot.level);
    take_seat(player);
    if (format > 1) {
        return !testimony->move_pending ||
               duel_event_read(json_field(seat, "move"), &testimony->move, why);
    }
    return fields_read(first_move_fields, seat, &testimony->move, why) &&
           (testimony->move.type != EVENT_WAGERED ||
            fair_opens(&testimony->share, &testimony->move.commit));
}
