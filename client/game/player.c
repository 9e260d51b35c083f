#include "client/game/player.h"

#include "client/game/recent_games.h"
#include "client/loop.h"
#include "common/base/text.h"
#include "common/wire/events.h"

#include <inttypes.h>
#include <sodium.h>

enum {
    FIRST_RETRY_MS = 50,
    LONGEST_RETRY_MS = 3000,
    GIVE_UP_MS = 120000,
    /* An answer this close to its deadline may honestly arrive after it. */
    LATE_ANSWER_MS = 3000,
};

static void note(const struct player *player, const char *text)
{
    player->listener->note(player->listener->context, player, text);
}

#define FAIL(player, end, ...)                                                                     \
    ((player)->state = (end), refusal_set(&(player)->why, REFUSAL_BUSY, __VA_ARGS__))

static void accuse(struct player *player, const char *charge)
{
    link_send(&player->link, (struct request){.type = REQUEST_LEAVE});
    FAIL(player, PLAYER_FAILED, "the server cannot be trusted: in round %" PRId64 ", %s",
         player->witness.audit.duel.round, charge);
}

/* A server that stops at this point already knows the roll, and may not like it. */
static const char *suspicion(const struct player *player)
{
    return player->witness.testimony.share_sent
               ? " (it had been sent your share, so it may have stopped the game knowing the roll)"
               : "";
}

static void save(struct player *player)
{
    struct refusal why;
    witness_vouch(&player->witness);
    if (player->saves &&
        !seat_file_save(&player->file, &player->ticket, &player->witness.testimony, &why)) {
        refusal_set(&why, why.code, "\"dice resume\" will not find this seat: %s", why.message);
        note(player, why.message);
        player->saves = false;
    }
}

static void send_move(struct player *player)
{
    static const enum request_type requests[] = {[EVENT_BROUGHT] = REQUEST_BRING,
                                                 [EVENT_WAGERED] = REQUEST_WAGER,
                                                 [EVENT_VOTED] = REQUEST_VOTE};
    const struct event *move = &player->witness.testimony.move;
    link_send(&player->link, (struct request){.type = requests[move->type], .move = *move});
}

static void send_share(struct player *player)
{
    const struct testimony *testimony = &player->witness.testimony;
    link_send(&player->link, (struct request){.type = REQUEST_REVEAL,
                                              .move = testimony->move,
                                              .share = testimony->share});
}

/* A player who leaves is sent no more events, and would not see what came of it. */
static void ask_for_last_events(struct player *player)
{
    link_send(&player->link, (struct request){.type = REQUEST_HISTORY,
                                              .game = player->ticket.game,
                                              .after = player->witness.audit.duel.seq});
}

/* Starts the audit afresh. What the player has vouched for still binds the server. */
static void expect_all_events(struct player *player)
{
    player->witness = (struct witness){.audit.accepts_scripted_dice = player->ticket.scripted_dice,
                                       .seat = player->watches ? NOBODY : player->ticket.seat,
                                       .leaving = player->witness.leaving,
                                       .testimony = player->witness.testimony};
}

static void ask_for_place(struct player *player)
{
    struct ticket *ticket = &player->ticket;
    struct request request = {.table = player->wants_public_table ? NULL : ticket->table,
                              .token = ticket->token,
                              .after = player->witness.audit.duel.seq,
                              .heartbeat = true};
    request.type = player->watches ? REQUEST_WATCH : *ticket->token ? REQUEST_RESUME : REQUEST_JOIN;
    memcpy(request.move.name, ticket->name, NAME_SIZE);
    if (request.type != REQUEST_RESUME) {
        ticket->scripted_dice = player->link.greeting.scripted_dice;
        ticket->on_demand &= player->link.greeting.on_demand;
    }
    if (player->watches) {
        witness_vouch(&player->witness);
        expect_all_events(player);
    }
    link_send(&player->link, request);
    player->state = PLAYER_ENTERING;
    player->asked_at = 0;
}

void player_enter(struct player *player, const struct link *link)
{
    player->link = *link;
    player->wants_public_table = !player->ticket.table[0];
    expect_all_events(player);
    ask_for_place(player);
}

static bool copy_field(const cJSON *message, const char *name, char *text, size_t size)
{
    const char *value = cJSON_GetStringValue(json_field(message, name));
    text_copy(text, size, value ? value : "");
    return value && *value && strlen(value) < size;
}

static void on_joined(struct player *player, const cJSON *reply)
{
    struct ticket *ticket = &player->ticket;
    struct refusal why;
    int64_t seat;
    if (!json_read_integer(reply, "seat", 1, SEATS, &seat, &why) ||
        !copy_field(reply, "game", ticket->game, sizeof ticket->game) ||
        !copy_field(reply, "token", ticket->token, sizeof ticket->token) ||
        !copy_field(reply, "table", ticket->table, sizeof ticket->table) ||
        !field_check_table_name(ticket->table, &why)) {
        FAIL(player, PLAYER_FAILED, "the server's reply to joining makes no sense");
        return;
    }
    ticket->seat = (int)seat - 1;
    /* Of a table that closed before anyone came, only the amount brought carries over. */
    const struct event *move = &player->witness.testimony.move;
    player->witness.testimony =
        (struct testimony){.move = *move, .move_pending = move->type == EVENT_BROUGHT};
    expect_all_events(player);
    save(player);
    player->state = PLAYER_LIVE;
    player->offline_since = 0;
    player->listener->seated(player->listener->context, player);
    if (player->witness.testimony.move_pending) {
        send_move(player);
    }
}

static void on_refused_place(struct player *player, const cJSON *reply, const struct refusal *why)
{
    const struct witness *witness = &player->witness;
    bool table_closed = link_answers(reply, REQUEST_RESUME) && why->code == REFUSAL_NOT_FOUND;
    bool was_alone = witness->audit.duel.seq > 0 ? !witness->audit.duel.seats[1].taken
                                                 : witness->testimony.move.round == 0;
    if (table_closed && was_alone && player->ticket.seat == 0 &&
        player->ticket.company == COMPANY_REMOTE) {
        note(player, "The table closed before anyone came, so you are joining again.");
        player->ticket.token[0] = '\0';
        ask_for_place(player);
    } else if (table_closed) {
        FAIL(player, PLAYER_FAILED, "the server no longer has game %s%s", player->ticket.game,
             suspicion(player));
    } else {
        FAIL(player, PLAYER_STRANDED, "%s", why->message);
    }
}

/* A resent move never counts twice, so whatever was not seen to arrive is sent again. */
static void on_caught_up(struct player *player)
{
    const struct witness *witness = &player->witness;
    if (witness->audit.duel.seq < witness->testimony.seq) {
        accuse(player, "events that were seen before are now missing");
        return;
    }
    player->state = PLAYER_LIVE;
    if (player->offline_since) {
        note(player, "Connected again.");
        player->offline_since = 0;
    }
    if (witness->testimony.move_pending) {
        send_move(player);
    } else if (witness->testimony.share_sent) {
        send_share(player);
    }
}

static struct alibi find_alibi(const struct player *player)
{
    uint64_t asked_at = player->asked_at;
    int64_t turn_ms = player->link.greeting.turn_ms;
    uint64_t deadline = turn_ms > 0 ? asked_at + (uint64_t)turn_ms : LOOP_FOREVER;
    /* A suspended client reads its question late, but by no more than its heartbeat allows. */
    uint64_t slack = HEARTBEAT_TIMEOUT_MS + LATE_ANSWER_MS;
    return (struct alibi){
        .was_away = player->state != PLAYER_LIVE,
        .answered_late = !asked_at || player->answered_at + LATE_ANSWER_MS > deadline,
        .had_time_left = asked_at && turn_ms >= 0 && loop_now() + slack < deadline,
    };
}

static void on_event(struct player *player, const cJSON *message)
{
    struct event event;
    struct refusal why;
    if (!event_read(message, &event, &why) ||
        !witness_event(&player->witness, &event, find_alibi(player), &why)) {
        accuse(player, why.message);
        return;
    }
    bool table_filled = event.type == EVENT_SEATED && event.seat == 1;
    if (event.type == EVENT_PROMPT || table_filled) {
        player->asked_at = player->state == PLAYER_LIVE ? loop_now() : 0;
    }
    if (table_filled && player->saves) {
        recent_games_add(&player->ticket);
    }
    if (event.type == EVENT_GAME_OVER) {
        player->state = PLAYER_FINISHED;
    }
    player->listener->event(player->listener->context, &event);
}

static void on_last_events(struct player *player, const cJSON *history)
{
    const cJSON *event;
    cJSON_ArrayForEach (event, json_field(history, "events")) {
        bool is_new =
            cJSON_GetNumberValue(json_field(event, "seq")) > (double)player->witness.audit.duel.seq;
        if (is_new && !player_is_done(player) && event_recognized(event)) {
            on_event(player, event);
        }
    }
    if (!player_is_done(player) && cJSON_IsTrue(json_field(history, "more"))) {
        ask_for_last_events(player);
    } else if (!player_is_done(player)) {
        player->state = PLAYER_LEFT;
    }
}

static void on_refusal(struct player *player, const cJSON *reply, struct refusal *why)
{
    if (player->witness.leaving) {
        player->state = link_answers(reply, REQUEST_HISTORY) ? PLAYER_LEFT : player->state;
    } else if (player->state == PLAYER_ENTERING) {
        on_refused_place(player, reply, why);
    } else if (link_answers(reply, REQUEST_CHAT)) {
        note(player, why->message);
    } else if (why->code != REFUSAL_OUT_OF_TURN && why->code != REFUSAL_NOT_SEATED) {
        /* Those two just mean that a move was sent again, or crossed with the game's end. */
        refusal_set(why, why->code, "it refused a legal move: %s", why->message);
        accuse(player, why->message);
    }
}

static void on_message(struct player *player, const cJSON *message)
{
    struct refusal why;
    if (link_is_refusal(message, &why)) {
        on_refusal(player, message, &why);
    } else if (player->state != PLAYER_ENTERING && event_recognized(message)) {
        on_event(player, message);
    } else if (player->state == PLAYER_ENTERING && link_answers(message, REQUEST_JOIN)) {
        on_joined(player, message);
    } else if (player->state == PLAYER_ENTERING &&
               link_answers(message, player->watches ? REQUEST_WATCH : REQUEST_RESUME)) {
        /* Replies keep their order, so the pong comes after the last of the missed events. */
        link_send(&player->link, (struct request){.type = REQUEST_PING});
        player->state = PLAYER_CATCHING_UP;
    } else if (player->state == PLAYER_CATCHING_UP && link_answers(message, REQUEST_PING)) {
        on_caught_up(player);
    } else if (player->witness.leaving && link_answers(message, REQUEST_HISTORY)) {
        on_last_events(player, message);
    } else if (json_field_is(message, "type", "replaced")) {
        FAIL(player, PLAYER_FAILED, "this seat has been resumed somewhere else");
    } else {
        player->listener->notice(player->listener->context, player, message);
    }
}

/* Waits a quarter of the outage so far, and a little at random so that a crowd does not return at
 * once. */
static void retry_later(struct player *player, const char *cause)
{
    uint64_t now = loop_now();
    if (!player->offline_since) {
        struct refusal loss;
        refusal_set(&loss, REFUSAL_BUSY, "Lost the server: %s%s. Reconnecting...", cause,
                    suspicion(player));
        note(player, loss.message);
        player->offline_since = now;
    }
    uint64_t pause = FIRST_RETRY_MS + (now - player->offline_since) / 4;
    pause = pause < LONGEST_RETRY_MS ? pause : LONGEST_RETRY_MS;
    player->retry_at = now + pause + randombytes_uniform((uint32_t)pause / 4);
    player->state = PLAYER_OFFLINE;
    if (now - player->offline_since > GIVE_UP_MS || player->link.garbled) {
        FAIL(player, PLAYER_STRANDED, "%s%s", cause, suspicion(player));
    }
    link_close(&player->link);
}

static void reconnect(struct player *player)
{
    struct refusal why;
    if (link_open(&player->link, &player->ticket.server, player->ticket.on_demand, &why)) {
        ask_for_place(player);
    } else {
        retry_later(player, why.message);
    }
}

void player_update(struct player *player)
{
    if (player->state == PLAYER_OFFLINE && loop_now() >= player->retry_at) {
        reconnect(player);
    }
    for (cJSON *message; !player_is_done(player) && (message = link_take(&player->link));) {
        on_message(player, message);
        cJSON_Delete(message);
    }
    if (player->state < PLAYER_OFFLINE && link_fault(&player->link)) {
        retry_later(player, link_fault(&player->link));
    }
    if (player->state == PLAYER_OFFLINE && player->witness.leaving) {
        player->state = PLAYER_LEFT;
    }
    if (player->state == PLAYER_LIVE && witness_asked(&player->witness) == ASK_REVEAL) {
        player->witness.testimony.share_sent = true;
        player->answered_at = loop_now();
        save(player);
        send_share(player);
    }
}

uint64_t player_next_deadline(const struct player *player)
{
    return player->state == PLAYER_OFFLINE ? player->retry_at : LOOP_FOREVER;
}

enum ask player_asked(const struct player *player)
{
    enum ask ask = player_is_done(player) ? ASK_NOTHING : witness_asked(&player->witness);
    return ask == ASK_REVEAL ? ASK_NOTHING : ask;
}

void player_answer(struct player *player, int64_t answer)
{
    const struct duel *duel = &player->witness.audit.duel;
    struct testimony *testimony = &player->witness.testimony;
    struct event move = {.type = EVENT_BROUGHT, .round = duel->round, .cents = answer};
    if (duel->phase == PHASE_VOTING) {
        move = (struct event){.type = EVENT_VOTED, .round = duel->round, .go_on = answer != 0};
    } else if (duel->phase == PHASE_WAGERING) {
        testimony->share = fair_draw(randombytes_buf);
        move.type = EVENT_WAGERED;
        move.roll = duel->roll;
        move.commit = fair_hash(testimony->share.hex);
    }
    testimony->move = move;
    testimony->move_pending = true;
    player->answered_at = loop_now();
    save(player);
    if (player->state == PLAYER_LIVE) {
        send_move(player);
    }
}

void player_leave(struct player *player)
{
    if (!player_is_done(player) && !player->witness.leaving) {
        player->witness.leaving = true;
        link_send(&player->link, (struct request){.type = REQUEST_LEAVE});
        ask_for_last_events(player);
    }
}

bool player_is_done(const struct player *player)
{
    return player->state >= PLAYER_FINISHED;
}

void player_close(struct player *player)
{
    seat_file_close(&player->file, !player_is_done(player) || player->state == PLAYER_STRANDED);
    link_close(&player->link);
}
