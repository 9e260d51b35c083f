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

void arrival_begin(struct player *player)
{
    const struct seat_details *details = &player->details;
    struct request request = {.type = request_for_place(player),
                              .table = details->any_table ? NULL : details->table,
                              .token = details->token,
                              .heartbeat = true,
                              .stay = player->stays,
                              .rules = details->token[0] ? client_game_rules(RULES_CLASSIC)
                                                         : details->rules,
                              .ante = details->ante};
    memcpy(request.name, details->name, NAME_SIZE);
    request.after = player->game->reconnect(player);
    if (player->asks_about_loss) {
        request.after = player_progress(player).seen;
    }
    player_send(player, request);
    player_enter(player, PLAYER_ENTERING);
    memset(player->is_away, 0, sizeof player->is_away); /* the server will say */
}

static void go_live(struct player *player)
{
    player_enter(player, PLAYER_LIVE);
    player->offline_since = 0;
    player->game->go_on(player);
    player->unchecked_file = NULL;
    player->server_lost_moves = false;
    if (!player->watches && player->wants_rematch[player->details.seat]) {
        player_send(player, (struct request){.type = REQUEST_REMATCH});
    }
}

static bool copy_field(const cJSON *message, const char *name, char *text, size_t size)
{
    const char *value = cJSON_GetStringValue(json_field(message, name));
    text_copy(text, size, value ? value : "");
    return value && *value && strlen(value) < size;
}

/* From `joined` or `rematched`. */
static bool read_place(struct player *player, const cJSON *message)
{
    struct seat_details *details = &player->details;
    const struct client_game *game = client_game_named_in(message);
    struct refusal why;
    int64_t seat = 1;
    bool sound =
        game && copy_field(message, "game", details->game, sizeof details->game) &&
        copy_field(message, "table", details->table, sizeof details->table) &&
        field_check_table_name(details->table, &why) &&
        (player->watches || (json_read_integer(message, "seat", 1, game->seats, &seat, &why) &&
                             copy_field(message, "token", details->token, sizeof details->token)));
    if (sound) {
        details->seat = (int)seat - 1;
        player_choose_game(player, game);
    }
    return sound;
}

static void on_joined(struct player *player, const cJSON *reply)
{
    if (!read_place(player, reply)) {
        player_fail(player, PLAYER_FAILED, "the server's reply to joining makes no sense");
        return;
    }
    double ante = cJSON_GetNumberValue(json_field(reply, "ante"));
    player->has_same_stakes = (ante > 0 ? ante : 0) == (double)player->details.ante;
    player->is_rematch = false;
    player->game->begin(player);
    player_save(player);
    player_report(player, &(struct player_report){.kind = REPORT_SEATED});
    go_live(player);
    player->alarm = player->now.steady + STILL_ALONE_MS;
}

static void forget_game(struct player *player)
{
    player->details.token[0] = '\0';
    player->details.any_table = player->details.table_filled = false;
    memset(player->wants_rematch, 0, sizeof player->wants_rematch);
    player->has_same_stakes = false;
}

void arrival_join_for_rematch(struct player *player)
{
    forget_game(player);
    player->game->begin(player);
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
    if (!read_place(player, notice)) {
        player_fail(player, PLAYER_FAILED, "the server's notice of the rematch makes no sense");
        return;
    }
    player->is_rematch = true;
    player->game->begin(player);
    player_save(player);
    player_report(player, &(struct player_report){.kind = REPORT_REMATCHED});
}

static void on_seat_unknown(struct player *player)
{
    struct seat_details *details = &player->details;
    if (player_game_is_over(player)) { /* which needs nothing more of the server */
        go_live(player);
    } else if (player->server_in_doubt) {
        player_fail(player, PLAYER_STRANDED, "that server does not know game %s", details->game);
    } else if (!details->table_filled && player->joins_again) {
        player_note(player, "The table closed before anyone came, so you are joining again.");
        details->token[0] = '\0';
        arrival_begin(player);
    } else if (player->unchecked_file) {
        player_accuse(player, "the server knows no such seat");
    } else {
        player_fail(player, PLAYER_FAILED, "the server no longer has game %s", details->game);
    }
}

static void on_resumed(struct player *player, const cJSON *reply)
{
    bool has_fewer =
        cJSON_GetNumberValue(json_field(reply, "last_seq")) < (double)player_progress(player).seen;
    const cJSON *seat = json_field(reply, "seat");
    bool other_seat_given = seat && cJSON_GetNumberValue(seat) != player->details.seat + 1;
    player->server_lost_moves = has_fewer || cJSON_IsTrue(json_field(reply, "lost_moves"));
    player->server_in_doubt = false;
    if (has_fewer || player->asks_about_loss) {
        player_accuse(player, EVENTS_MISSING);
    } else if (other_seat_given) {
        player_accuse(player, "the seat is not the one that was taken before");
    } else {
        /* Nothing else marks the last of the missed events, but the pong should come behind it. */
        player_send(player, (struct request){.type = REQUEST_PING});
        player_enter(player, PLAYER_CATCHING_UP);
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
        if (player->leaving) {
            player_enter(player, PLAYER_LEFT);
        } else if (request == REQUEST_RESUME && why.code == REFUSAL_NOT_FOUND) {
            on_seat_unknown(player);
        } else {
            player_fail(player, PLAYER_STRANDED, "%s", why.message);
        }
    } else if (request == REQUEST_JOIN) {
        on_joined(player, message);
    } else {
        on_resumed(player, message);
    }
}

void arrival_on_caught_up(struct player *player)
{
    if (player_progress(player).is_owed_events) {
        player_enter(player, PLAYER_MISSING_EVENTS);
        player->alarm = player->now.steady + NEXT_MISSING_EVENT_MS;
        return;
    }
    if (player->offline_since) {
        player_note(player, "Connected again.");
    }
    go_live(player);
}

/* A server that was restored from a backup learns of its loss only from a resume that is past its
 * last event, and so it gets one before it is accused. */
void arrival_on_events_missing(struct player *player)
{
    if (player->watches || player->server_lost_moves || player->unchecked_file) {
        player_accuse(player, EVENTS_MISSING);
    } else {
        player->asks_about_loss = true;
        player_enter(player, PLAYER_OFFLINE);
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
    if (player->leaving) {
        player_enter(player, PLAYER_LEFT);
    } else if (player_game_is_over(player) && (hopeless || player->watches)) {
        player_enter(player, PLAYER_FINISHED);
    } else if (hopeless) {
        player_fail(player, PLAYER_STRANDED, "%s", cause);
    } else {
        if (!player->offline_since) {
            player_note(player, "Lost the server: %s%s. Reconnecting...", cause,
                        player->game->suspicion(player));
            player->offline_since = now;
        }
        player_enter(player, PLAYER_OFFLINE);
        player->alarm = now + choose_pause(player->entropy, outage_ms);
    }
}
