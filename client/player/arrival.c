#include "client/player/arrival.h"

#include "common/base/text.h"

enum {
    FIRST_RETRY_MS = 50,
    LONGEST_RETRY_MS = 3000,
    GIVE_UP_MS = 120000,
    NEXT_MISSING_EVENT_MS = 2000,
    STILL_ALONE_MS = 20000,
};

#define EVENTS_MISSING "events that were seen before are now missing"

static enum request_type request_for_place(const struct player *player)
{
    return player->watches            ? REQUEST_WATCH
           : player->details.token[0] ? REQUEST_RESUME
                                      : REQUEST_JOIN;
}

static int64_t events_seen(const struct player *player)
{
    int64_t saved = player->witness.testimony.seq;
    return saved > player_game(player)->seq ? saved : player_game(player)->seq;
}

void arrival_begin(struct player *player)
{
    const struct seat_details *details = &player->details;
    struct request request = {.type = request_for_place(player),
                              .table = details->any_table ? NULL : details->table,
                              .token = details->token,
                              .heartbeat = true,
                              .stay = player->stays,
                              .rules = details->token[0] ? rules_list_all(RULES_CLASSIC)
                                                         : details->rules,
                              .ante = details->ante};
    memcpy(request.name, details->name, NAME_SIZE);
    if (player->watches) { /* and so is sent every event again */
        witness_vouch(&player->witness);
        witness_rewind(&player->witness);
    }
    request.after = witness_expect_repeat(&player->witness);
    if (player->asks_about_loss) {
        request.after = events_seen(player);
    }
    state_send(player, request);
    state_enter(player, PLAYER_ENTERING);
    player->asked_at = 0;
    player->is_away[0] = player->is_away[1] = false; /* the server will say */
}

static void go_live(struct player *player)
{
    state_enter(player, PLAYER_LIVE);
    player->offline_since = 0;
    player->unchecked_file = NULL;
    player->server_lost_moves = false;
    state_send_answer(player);
    if (!player->watches && player->wants_rematch[player->details.seat]) {
        state_send(player, (struct request){.type = REQUEST_REMATCH});
    }
}

static bool copy_field(const cJSON *message, const char *name, char *text, size_t size)
{
    const char *value = cJSON_GetStringValue(json_field(message, name));
    text_copy(text, size, value ? value : "");
    return value && *value && strlen(value) < size;
}

static bool read_table(const cJSON *reply, struct seat_details *details)
{
    struct refusal why;
    return copy_field(reply, "game", details->game, sizeof details->game) &&
           copy_field(reply, "table", details->table, sizeof details->table) &&
           field_check_table_name(details->table, &why);
}

static bool read_place(const cJSON *reply, struct seat_details *details)
{
    struct refusal why;
    int64_t seat = 0;
    bool sound = json_read_integer(reply, "seat", 1, SEATS, &seat, &why) &&
                 copy_field(reply, "token", details->token, sizeof details->token) &&
                 read_table(reply, details);
    details->seat = sound ? (int)seat - 1 : 0;
    return sound;
}

static void on_joined(struct player *player, const cJSON *reply)
{
    if (!read_place(reply, &player->details)) {
        state_fail(player, PLAYER_FAILED, "the server's reply to joining makes no sense");
        return;
    }
    /* Of a table that closed before anyone came, only the amount brought carries over, and only
     * to the same stakes. */
    double ante = cJSON_GetNumberValue(json_field(reply, "ante"));
    bool same_ante = (ante > 0 ? ante : 0) == (double)player->details.ante;
    struct witness *witness = &player->witness;
    const struct event move = witness->testimony.move;
    witness->testimony =
        (struct testimony){.move = move, .move_pending = move.type == EVENT_BROUGHT && same_ante};
    witness->seat = player->details.seat;
    player->is_rematch = false;
    witness_rewind(witness);
    state_save(player);
    state_report(player, &(struct player_report){.kind = REPORT_SEATED});
    go_live(player);
    player->alarm = player->now.steady + STILL_ALONE_MS;
}

static void forget_game(struct player *player)
{
    player->details.token[0] = '\0';
    player->details.any_table = player->details.table_filled = false;
    player->wants_rematch[0] = player->wants_rematch[1] = false;
    player->brought = 0;
    player->witness.testimony = (struct testimony){0};
    witness_rewind(&player->witness);
}

void arrival_join_for_rematch(struct player *player)
{
    forget_game(player);
    arrival_begin(player);
}

void arrival_on_rematched(struct player *player, const cJSON *notice)
{
    struct seat_details *details = &player->details;
    if (!player_game_is_over(player) ||
        (!player->watches && !player->wants_rematch[details->seat])) {
        return;
    }
    forget_game(player);
    if (!(player->watches ? read_table(notice, details) : read_place(notice, details))) {
        state_fail(player, PLAYER_FAILED, "the server's notice of the rematch makes no sense");
        return;
    }
    player->witness.seat = player->watches ? NOBODY : details->seat;
    player->is_rematch = true;
    state_save(player);
    state_report(player, &(struct player_report){.kind = REPORT_REMATCHED});
}

static void on_seat_unknown(struct player *player)
{
    struct seat_details *details = &player->details;
    if (player_game_is_over(player)) { /* which needs nothing more of the server */
        player->witness.repeat_due = false;
        go_live(player);
    } else if (player->server_in_doubt) {
        state_fail(player, PLAYER_STRANDED, "that server does not know game %s", details->game);
    } else if (!details->table_filled && player->joins_again) {
        state_note(player, "The table closed before anyone came, so you are joining again.");
        details->token[0] = '\0';
        arrival_begin(player);
    } else if (player->unchecked_file) {
        state_accuse(player, "the server knows no such seat");
    } else {
        state_fail(player, PLAYER_FAILED, "the server no longer has game %s", details->game);
    }
}

static void on_resumed(struct player *player, const cJSON *reply)
{
    bool has_fewer =
        cJSON_GetNumberValue(json_field(reply, "last_seq")) < (double)events_seen(player);
    bool other_seat_given =
        cJSON_GetNumberValue(json_field(reply, "seat")) == other_seat(player->details.seat) + 1;
    player->server_lost_moves = has_fewer || cJSON_IsTrue(json_field(reply, "lost_moves"));
    player->server_in_doubt = false;
    if (has_fewer || player->asks_about_loss) {
        state_accuse(player, EVENTS_MISSING);
    } else if (other_seat_given) {
        state_accuse(player, "the seat is not the one that was taken before");
    } else {
        /* Nothing else marks the last of the missed events, but the pong should come behind it. */
        state_send(player, (struct request){.type = REQUEST_PING});
        state_enter(player, PLAYER_CATCHING_UP);
    }
}

void arrival_on_message(struct player *player, const cJSON *message)
{
    enum request_type request = request_for_place(player);
    struct refusal why;
    if (!message_answers(message, request)) {
        return;
    }
    if (message_is_refusal(message, &why)) {
        if (player->witness.leaving) {
            state_enter(player, PLAYER_LEFT);
        } else if (request == REQUEST_RESUME && why.code == REFUSAL_NOT_FOUND) {
            on_seat_unknown(player);
        } else {
            state_fail(player, PLAYER_STRANDED, "%s", why.message);
        }
    } else if (request == REQUEST_JOIN) {
        on_joined(player, message);
    } else {
        on_resumed(player, message);
    }
}

void arrival_on_caught_up(struct player *player)
{
    if (witness_is_owed_events(&player->witness)) {
        state_enter(player, PLAYER_MISSING_EVENTS);
        player->alarm = player->now.steady + NEXT_MISSING_EVENT_MS;
        return;
    }
    struct event move = player->witness.testimony.move;
    struct refusal why;
    move.seat = player->details.seat;
    if (player->unchecked_file && player->witness.testimony.move_pending &&
        !game_allows(player_game(player), &move, &why)) {
        state_accuse(player, "the move that it holds cannot be made");
        return;
    }
    if (player->offline_since) {
        state_note(player, "Connected again.");
    }
    go_live(player);
}

/* A server that was restored from a backup learns of its loss only from a resume that is past its
 * last event, and so it gets one before it is accused. */
void arrival_on_events_missing(struct player *player)
{
    if (player->watches || player->server_lost_moves || player->unchecked_file) {
        state_accuse(player, EVENTS_MISSING);
    } else {
        player->asks_about_loss = true;
        state_enter(player, PLAYER_OFFLINE);
        player->alarm = player->now.steady;
    }
}

/* A quarter of the outage so far, and a little at random, so that a crowd does not return at once.
 */
static uint64_t choose_pause(fair_entropy *entropy, uint64_t outage_ms)
{
    uint32_t random;
    entropy(&random, sizeof random);
    uint64_t pause = FIRST_RETRY_MS + outage_ms / 4;
    pause = pause < LONGEST_RETRY_MS ? pause : LONGEST_RETRY_MS;
    return pause + random % (pause / 4);
}

void arrival_on_fault(struct player *player, const char *cause, bool final)
{
    uint64_t now = player->now.steady;
    uint64_t outage_ms = player->offline_since ? now - player->offline_since : 0;
    bool hopeless = outage_ms > GIVE_UP_MS || final;
    if (player->witness.leaving) {
        state_enter(player, PLAYER_LEFT);
    } else if (player_game_is_over(player) && (hopeless || player->watches)) {
        state_enter(player, PLAYER_FINISHED);
    } else if (hopeless) {
        state_fail(player, PLAYER_STRANDED, "%s", cause);
    } else {
        if (!player->offline_since) {
            state_note(player, "Lost the server: %s%s. Reconnecting...", cause,
                       state_suspicion(player));
            player->offline_since = now;
        }
        state_enter(player, PLAYER_OFFLINE);
        player->alarm = now + choose_pause(player->entropy, outage_ms);
    }
}
