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

/* A game in play is resumed by its token, which shows how it ended if the table has moved on. */
static enum request_type choose_request(const struct player *player)
{
    const struct seat_details *details = &player->details;
    if (!player->is_guest) {
        return player->watches ? REQUEST_WATCH : details->token[0] ? REQUEST_RESUME : REQUEST_JOIN;
    }
    if (details->token[0] && details->table_filled && !player_game_is_over(player)) {
        return REQUEST_RESUME;
    }
    return player->has_arrived || player->watches || details->token[0] ? REQUEST_WATCH
                                                                       : REQUEST_JOIN;
}

static void ask_for_place(struct player *player, struct request request)
{
    const struct seat_details *details = &player->details;
    request.table = details->any_table && request.type == REQUEST_JOIN && !player->has_arrived
                        ? NULL
                        : details->table;
    request.token = details->token;
    request.heartbeat = true;
    request.shares = rules_list_has(request.rules, RULES_CRAPS) || player->is_guest;
    request.stay = player->stays;
    memcpy(request.name, details->name, NAME_SIZE);
    request.after = player->game->reconnect(player);
    if (player->asks_about_loss) {
        request.after = player_progress(player).seen;
    }
    if (player->is_guest) {
        request.guest = details->guest;
        request.game = details->token[0] ? details->game : NULL;
        request.rules = client_game_rules(request.rules.first);
    }
    player_send(player, request);
    player_enter(player, PLAYER_ENTERING);
    player->asked_by = request.type;
    player->has_roster = false;
}

void arrival_begin(struct player *player)
{
    const struct seat_details *details = &player->details;
    bool insists = *details->terms.text && !details->takes_any_terms;
    ask_for_place(
        player, (struct request){
                    .type = choose_request(player),
                    .rules = details->token[0] ? client_game_rules(RULES_CLASSIC) : details->rules,
                    .terms = choose_request(player) == REQUEST_JOIN ? details->terms.text : NULL,
                    /* A guest lists all the rules that it knows, but wants only the first. */
                    .exact = details->any_table && (insists || player->is_guest)});
}

void arrival_send_errand(struct player *player)
{
    if (!player->has_errand || player->state != PLAYER_LIVE) {
        return;
    }
    if (player->errand.type == REQUEST_JOIN) {
        ask_for_place(player, player->errand);
    } else {
        player_send(player, player->errand);
    }
}

static void go_live(struct player *player)
{
    player_enter(player, PLAYER_LIVE);
    player->offline_since = 0;
    if (!player->watches && !player->details.table_filled && !player_is_between_games(player)) {
        player->alarm = player->now.steady + STILL_ALONE_MS;
    }
    player->game->go_on(player);
    player->unchecked_file = NULL;
    player->server_lost_moves = false;
    arrival_send_errand(player);
}

/* Nothing else marks the last of the missed events, but the pong should come behind it. */
static void catch_up(struct player *player)
{
    player_send(player, (struct request){.type = REQUEST_PING});
    player_enter(player, PLAYER_CATCHING_UP);
}

/* False if there is no such text, or it does not fit. */
static bool copy_whole(const char *value, char *text, size_t size)
{
    text_copy(text, size, value ? value : "");
    return value && *value && strlen(value) < size;
}

static bool has_same_terms(const struct player *player, const cJSON *message)
{
    struct table_terms terms;
    return table_terms_read(message, &terms) && table_terms_meet(&player->details.terms, &terms);
}

/* From `joined` or `rematched`. A guest is told whether it plays, and on what terms. Another player
 * keeps what it asked for, for its game to hold the server to. */
static bool read_place(struct player *player, const cJSON *message)
{
    struct seat_details details = player->details;
    struct table_terms terms;
    const struct client_game *game =
        table_terms_read(message, &terms) ? client_game_for(terms.rules) : NULL;
    struct placing placing = {0};
    if (!game || !fields_read(placing_fields, message, &placing, &(struct refusal){0})) {
        return false;
    }
    bool watches = player->is_guest ? placing.seat == NOBODY : player->watches;
    bool has_game = copy_whole(placing.game, details.game, sizeof details.game);
    details.token[0] = '\0';
    if ((!has_game && (!player->is_guest || !watches || details.game[0])) ||
        !copy_whole(placing.table, details.table, sizeof details.table) ||
        (!watches && (placing.seat == NOBODY || placing.seat >= game->seats ||
                      !copy_whole(placing.token, details.token, sizeof details.token)))) {
        return false;
    }
    if (player->is_guest || game != player->game) {
        details.rules = (struct rules_list){1U << terms.rules, terms.rules};
        details.terms = terms;
    }
    details.seat = watches ? 0 : placing.seat;
    details.table_filled = false;
    player->output.save_guest |=
        player->is_guest && strcmp(player->details.table, details.table) != 0;
    player->details = details;
    player->watches = watches;
    player->details.stands = !watches && player->has_errand && player->errand.type == REQUEST_STAND;
    player_choose_game(player, game);
    return true;
}

static bool take_place(struct player *player, const cJSON *message, enum report_kind kind)
{
    if (!read_place(player, message)) {
        player_fail(player, PLAYER_FAILED, "the server's %s makes no sense",
                    kind == REPORT_SEATED ? "reply to joining" : "notice of the rematch");
        return false;
    }
    player->game->begin(player);
    player_save(player);
    player_report(player, &(struct player_report){.kind = kind});
    return true;
}

bool arrival_is_as_wished(const struct player *player, const struct table_terms *terms)
{
    return player->details.takes_any_terms ? terms->rules == player->wish.rules
                                           : table_terms_meet(terms, &player->wish);
}

static void on_joined(struct player *player, const cJSON *reply)
{
    player->brings_again = player->joins_anew && has_same_terms(player, reply);
    player->joins_anew = player->is_rematch = false;
    struct table_terms terms;
    if (player->proposes && !player->is_guest && table_terms_read(reply, &terms) &&
        terms.rules == player->wish.rules && !arrival_is_as_wished(player, &terms)) {
        player_note(player, TERMS_KEPT);
    }
    player->proposes &= player->is_guest;
    if (take_place(player, reply, REPORT_SEATED)) {
        /* A move from an unchecked file is judged by the game, so that must be known first. */
        bool waits = player->is_guest || player->game->is_joined_midway || player->unchecked_file;
        (waits ? catch_up : go_live)(player);
    }
}

void arrival_on_rematched(struct player *player, const cJSON *notice)
{
    bool is_over = player_game_is_over(player);
    bool is_bound = !player->watches && player_progress(player).round > 0;
    if (!is_over && (is_bound || !player->is_guest)) {
        return;
    }
    player->is_rematch = !player->is_guest || (is_over && player->details.table_filled &&
                                               has_same_terms(player, notice));
    player->brings_again = false;
    player->details.any_table &= player->is_guest;
    player->has_errand &= player->errand.type != REQUEST_REMATCH;
    take_place(player, notice, REPORT_REMATCHED);
}

void arrival_pass_over_game(struct player *player)
{
    player->details.game[0] = player->details.token[0] = '\0';
    player->watches = true;
}

static void join_anew(struct player *player)
{
    player->joins_anew = !player_is_between_games(player);
    player_note(player, "The table closed%s, so you are joining again.",
                player->joins_anew ? " before anyone came" : "");
    player->details.token[0] = '\0';
    player->has_arrived = player->watches = false;
    arrival_begin(player);
}

static void on_place_unknown(struct player *player, const struct refusal *why)
{
    struct seat_details *details = &player->details;
    bool is_between_games = player_is_between_games(player);
    bool was_waiting = !player->watches && !player->server_in_doubt && !details->table_filled &&
                       player->joins_again;
    if (is_between_games ? player->has_seat : was_waiting) {
        join_anew(player);
    } else if (is_between_games) {
        player_note(player, "The server no longer has this table.");
        player_enter(player, PLAYER_FINISHED);
    } else if (player->watches) {
        player_fail(player, PLAYER_STRANDED, "%s", why->message);
    } else if (player->server_in_doubt) {
        player_fail(player, PLAYER_STRANDED, "that server does not know game %s", details->game);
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
        catch_up(player);
    }
}

static void on_refusal(struct player *player, const struct refusal *why)
{
    if (player->leaving) {
        player_enter(player, PLAYER_LEFT);
    } else if (player->asked_by != REQUEST_JOIN && why->code == REFUSAL_NOT_FOUND) {
        on_place_unknown(player, why);
    } else if (player->asked_by == REQUEST_JOIN && player->is_guest &&
               (player->has_arrived || why->code == REFUSAL_TABLE_FULL)) {
        player_note(player, "%s",
                    player->has_arrived ? why->message
                                        : "Every seat is taken, so you are watching.");
        player->watches |= !player->has_arrived;
        player->proposes = false;
        arrival_begin(player);
    } else if (why->code == REFUSAL_TABLE_FULL) {
        player_fail(player, PLAYER_STRANDED, "%s; \"dice watch\" follows its game", why->message);
    } else {
        player_fail(player, PLAYER_STRANDED, "%s", why->message);
    }
}

/* Whether the reply is of the game that the player has been following, and in the same part. */
static bool goes_on(const struct player *player, const cJSON *reply)
{
    if (!player->is_guest || player->asked_by == REQUEST_RESUME) {
        return player->asked_by != REQUEST_JOIN;
    }
    return json_field_is(reply, "game", player->details.game) &&
           (!player->watches || !json_field(reply, "seat"));
}

void arrival_on_message(struct player *player, const cJSON *message)
{
    struct refusal why;
    if (!message_answers(message, player->asked_by)) {
        return;
    }
    player->has_errand &= player->errand.type != player->asked_by;
    if (message_is_refusal(message, &why)) {
        on_refusal(player, &why);
        return;
    }
    player->has_arrived = true;
    (goes_on(player, message) ? on_resumed : on_joined)(player, message);
}

void arrival_on_caught_up(struct player *player)
{
    if (player_progress(player).is_owed_events) {
        player_enter(player, PLAYER_MISSING_EVENTS);
        player->alarm = player->now.steady + NEXT_MISSING_EVENT_MS;
        return;
    }
    if (player->is_guest && player->asked_by == REQUEST_RESUME && !player->has_roster &&
        player_game_is_over(player)) {
        arrival_begin(player); /* to the table, which has moved on */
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
    } else if (player_is_between_games(player) &&
               (hopeless || (player->watches && !player->is_guest))) {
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
