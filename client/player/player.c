#include "client/player/player.h"

#include "client/player/arrival.h"
#include "client/player/events.h"
#include "client/player/notices.h"
#include "client/player/timeouts.h"
#include "common/duel/wire/events.h"

void player_connect(struct player *player, const struct greeting *greeting, struct instant now)
{
    struct seat_details *details = &player->details;
    player->now = now;
    if (player->state == PLAYER_NEW) {
        if (!details->token[0]) {
            details->scripted_dice = greeting->scripted_dice;
        }
        player->stays &= greeting->rules.set != 0; /* a server too old to name them is too old */
        player->clocks = greeting->clocks;
        timeouts_warn_of_short_clocks(player);
        player->witness.seat = player->watches ? NOBODY : details->seat;
        player->witness.audit.accepts_scripted_dice = details->scripted_dice;
    }
    if (details->token[0] || rules_list_has(greeting->rules, details->rules.first)) {
        arrival_begin(player);
    } else {
        state_fail(player, PLAYER_FAILED, "this server does not offer the %s rules",
                   rules_names[details->rules.first]);
    }
}

void player_disconnect(struct player *player, const char *cause, bool final, struct instant now)
{
    player->now = now;
    arrival_on_fault(player, cause, final);
}

bool player_was_suspended(const struct player *player, struct instant now)
{
    return !player->watches && now.wall >= player->now.wall + HEARTBEAT_TIMEOUT_MS;
}

static bool answers_own_move(const struct player *player, const cJSON *reply)
{
    struct event move;
    return witness_unconfirmed(&player->witness, &move) && message_answers_move(reply, move.type);
}

static void on_refusal(struct player *player, const cJSON *reply, struct refusal *why)
{
    if (why->code == REFUSAL_NOT_SEATED && message_answers(reply, REQUEST_CHAT)) {
        state_note(player, "That was not sent, since the server no longer has you at a table.");
    }
    if (why->code == REFUSAL_NOT_SEATED && message_answers(reply, REQUEST_REMATCH) &&
        player_game_is_over(player)) {
        arrival_join_for_rematch(player);
    }
    /* Otherwise these just mean that a move was sent again, or crossed with the game's end. */
    bool harmless = why->code == REFUSAL_OUT_OF_TURN || why->code == REFUSAL_NOT_SEATED;
    if (player->witness.leaving || harmless) {
        return;
    }
    if (!answers_own_move(player, reply)) {
        state_note(player, "The server says: %s", why->message);
        player->wants_rematch[player->details.seat] &= !message_answers(reply, REQUEST_REMATCH);
    } else if (why->code == REFUSAL_BUSY && message_answers_move(reply, EVENT_VOTED)) {
        /* Between rounds leaving costs nothing, and spares the other player a wait. */
        state_send(player, (struct request){.type = REQUEST_LEAVE});
        state_fail(player, PLAYER_FAILED, "the game cannot go on. %s", why->message);
    } else if (why->code == REFUSAL_BUSY) {
        state_fail(player, PLAYER_STRANDED, "the server cannot take your move: %s", why->message);
    } else {
        refusal_set(why, why->code, "it refused a legal move: %s", why->message);
        state_accuse(player, why->message);
    }
}

void player_receive(struct player *player, const cJSON *message, struct instant now)
{
    struct refusal why;
    player->now = now;
    player->has_heard = true;
    if (player_is_done(player)) {
        return;
    }
    if (player->witness.leaving && message_answers(message, REQUEST_HISTORY)) {
        events_take_last(player, message);
    } else if (player->state == PLAYER_ENTERING) {
        arrival_on_message(player, message);
    } else if (json_field(message, "seq")) {
        events_take(player, message);
        if (player->state == PLAYER_MISSING_EVENTS) {
            arrival_on_caught_up(player);
        }
    } else if (player->state == PLAYER_CATCHING_UP && message_answers(message, REQUEST_PING)) {
        arrival_on_caught_up(player);
    } else if (message_is_refusal(message, &why)) {
        on_refusal(player, message, &why);
    } else if (answers_own_move(player, message)) {
        player->acknowledged = player->witness.testimony.share_sent;
    } else if (json_field_is(message, "type", "rematched")) {
        arrival_on_rematched(player, message);
    } else {
        notices_take(player, message);
    }
}

static void on_alarm(struct player *player)
{
    player->alarm = PLAYER_NO_ALARM;
    if (player->state == PLAYER_MISSING_EVENTS) {
        arrival_on_events_missing(player);
    } else if (player->witness.testimony.share_sent && player->details.showed_key) {
        state_note(player,
                   "You have sent your key, but the dice have not been shown. The server or "
                   "the other player is holding them up, and together they may know them.");
    } else if (player->witness.testimony.share_sent && player_game(player)->rules == RULES_BLUFF) {
        state_note(player,
                   "Your die has not come. The server or the other player is holding it up.");
    } else if (player->witness.testimony.share_sent) {
        state_note(player, "You have sent your share, but the roll has not come. The server or "
                           "the other player is holding it up, and together they may know it.");
    } else if (!player->details.table_filled) {
        state_report(player, &(struct player_report){.kind = REPORT_STILL_ALONE});
    }
}

static bool takes_no_decision(enum ask ask)
{
    return ask_is_opening(ask) || ask == ASK_ANTE;
}

void player_tick(struct player *player, struct instant now)
{
    player->now = now;
    if (player->has_heard && player->state == PLAYER_LIVE) {
        player->heard_at = now.wall;
    }
    player->has_heard = false;
    if (player->state == PLAYER_LIVE && takes_no_decision(witness_asked(&player->witness))) {
        player_answer(player, 0, now);
    } else if (player->state != PLAYER_OFFLINE && now.steady >= player->alarm) {
        on_alarm(player);
    }
}

enum ask player_asked(const struct player *player)
{
    enum ask ask = player_is_done(player) ? ASK_NOTHING : witness_asked(&player->witness);
    return takes_no_decision(ask) ? ASK_NOTHING : ask;
}

/* Saved before it is sent, so that a client killed at any moment knows what it may have said. */
void player_answer(struct player *player, int64_t decision, struct instant now)
{
    player->now = now;
    player->answered_at = now.steady;
    player->acknowledged = false;
    player->details.showed_key = witness_asked(&player->witness) == ASK_SHOW;
    witness_answer(&player->witness, decision, player->entropy);
    state_save(player);
    if (player->state == PLAYER_LIVE) {
        state_send_answer(player);
    }
}

bool player_chat(struct player *player, const char *text)
{
    if (player->state == PLAYER_LIVE) {
        state_send(player, (struct request){.type = REQUEST_CHAT, .text = text});
    }
    return player->state == PLAYER_LIVE;
}

void player_rematch(struct player *player)
{
    bool *wanted = &player->wants_rematch[player->details.seat];
    if (player->state == PLAYER_LIVE && !*wanted) {
        state_send(player, (struct request){.type = REQUEST_REMATCH});
    }
    *wanted = true;
}

bool player_is_left_alone(const struct player *player)
{
    int own = player->details.seat;
    return player_game_is_over(player) && player->is_away[other_seat(own)] &&
           (!player->watches || player->is_away[own]);
}

void player_leave(struct player *player)
{
    if (player_is_done(player) || player->witness.leaving) {
        return;
    }
    player->witness.leaving = true;
    if (player_game_is_over(player)) {
        state_enter(player, PLAYER_FINISHED);
    } else if (player->state == PLAYER_OFFLINE || player->state == PLAYER_NEW) {
        state_enter(player, PLAYER_LEFT);
    } else {
        state_send(player, (struct request){.type = REQUEST_LEAVE});
        events_ask_for_last(player);
    }
}

bool player_may_resume(const struct player *player)
{
    return !player->witness.leaving && !player_game_is_over(player) &&
           (!player_is_done(player) || player->state == PLAYER_STRANDED);
}

struct player_output player_take_output(struct player *player)
{
    struct player_output output = player->output;
    player->output = (struct player_output){0};
    return output;
}
