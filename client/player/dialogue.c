#include "client/player/dialogue.h"

#include "client/player/arrival.h"
#include "common/base/text.h"

/* Any timeout is plausible on a clock that is short enough, so the player is told of such clocks.
 */
static void warn_if_short(struct player *player, int64_t limit_ms, const char *purpose)
{
    if (limit_ms > 0 && limit_ms < PLAYER_SHORTEST_USUAL_MS && !player->watches) {
        player_note(
            player,
            "This server allows only %g s to %s, and running out of time can cost you your wagers.",
            (double)limit_ms / 1000, purpose);
    }
}

void dialogue_connect(struct player *player, const struct greeting *greeting, struct instant now)
{
    struct seat_details *details = &player->details;
    player->now = now;
    if (player->state == PLAYER_NEW) {
        if (!details->token[0]) {
            details->scripted_dice = greeting->scripted_dice;
        }
        player->stays &= greeting->rules.set != 0; /* a server too old to name them is too old */
        player->clocks = greeting->clocks;
        details->terms.rules = details->rules.first;
        player->wish = details->terms;
        player->proposes = !details->token[0] && details->rules.set == 1U << details->rules.first;
        player->errand.type = REQUEST_STAND;
        player->has_errand = details->stands; /* in case it was killed before that was sent */
        warn_if_short(player, player->clocks.turn_ms, "answer");
        warn_if_short(player, player->clocks.reconnect_ms, "reconnect");
    }
    player->is_guest = greeting->guests && player->stays && fair_present(&details->guest) &&
                       !player->server_in_doubt;
    player->output.save_guest = player->is_guest && player->state == PLAYER_NEW;
    if (details->token[0] || rules_list_has(greeting->rules, details->rules.first)) {
        arrival_begin(player);
    } else {
        player_fail(player, PLAYER_FAILED, "this server does not offer the %s rules",
                    rules_names[details->rules.first]);
    }
}

void dialogue_disconnect(struct player *player, const char *cause, bool final, struct instant now)
{
    player->now = now;
    arrival_on_fault(player, cause, final);
}

bool dialogue_was_suspended(const struct player *player, struct instant now)
{
    return (!player->watches || player->is_guest) &&
           now.wall >= player->now.wall + HEARTBEAT_TIMEOUT_MS;
}

/* A guest is sent the table's last lines again at each arrival. */
static bool has_seen_line(struct player *player, int64_t line)
{
    for (size_t i = 0; i < player->chat_count && i < CHAT_LINES_REMEMBERED; i++) {
        if (player->chat_lines[i] == line) {
            return true;
        }
    }
    player->chat_lines[player->chat_count++ % CHAT_LINES_REMEMBERED] = line;
    return false;
}

static void take_short_notice(struct player *player, const struct notice *notice)
{
    struct player_report report = {.seat = notice->seat,
                                   .ms_left = notice->ms_left,
                                   .is_own = notice->is_own,
                                   .is_earlier = notice->is_earlier};
    if (notice->type == NOTICE_REPLACED) {
        player_fail(player, PLAYER_FAILED, "this seat has been resumed somewhere else");
        return;
    }
    if (notice->type == NOTICE_PRESENCE) {
        report.kind = notice->connected ? REPORT_BACK : REPORT_AWAY;
    } else if (notice->type == NOTICE_REMATCH && notice->seat != player_seat(player) &&
               !player->is_guest) {
        report.kind = REPORT_REMATCH_OFFERED;
    } else if (notice->type == NOTICE_WARNING && notice->ms_left >= 0) {
        report.kind = REPORT_LOW_CLOCK;
    } else if (notice->text && !(notice->line && has_seen_line(player, notice->line))) {
        report.kind = REPORT_CHAT;
        text_copy(report.name, sizeof report.name, notice->name ? notice->name : "");
        text_copy(report.text, sizeof report.text, notice->text);
    } else {
        return;
    }
    player_report(player, &report);
}

static void take_roster(struct player *player, const cJSON *notice)
{
    struct roster roster;
    if (!roster_read(notice, &roster)) {
        return;
    }
    if (!roster.playing && !player->has_roster && player_progress(player).seen == 0) {
        arrival_pass_over_game(player);
    }
    bool came_to_play = !player->has_roster && player->asked_by == REQUEST_JOIN;
    /* The server had lost the table, and the other player has opened it again. */
    bool was_forgotten = !player->has_roster && player->has_seat && !roster.has_played &&
                         roster_you(&roster)->seat == NOBODY &&
                         roster_count_seated(&roster) < roster.seats &&
                         !(player->has_errand && player->errand.type == REQUEST_STAND);
    player->has_roster = true;
    player->has_seat = roster_you(&roster)->seat != NOBODY;
    if (player->proposes && !arrival_is_as_wished(player, &roster.terms)) {
        if (roster.lasting) {
            dialogue_rematch(player, &player->wish);
        } else {
            player_note(player, TERMS_KEPT);
        }
    } else if (came_to_play && player->has_seat && !roster.playing && !roster.has_proposal) {
        dialogue_rematch(player, NULL);
    } else if (was_forgotten) {
        dialogue_sit(player, &roster.terms);
    }
    player->proposes = false;
    player_report(player,
                  &(struct player_report){.kind = REPORT_ROSTER, .event_size = sizeof roster});
    buffer_append(&player->output.reports, &roster, sizeof roster);
}

static void take_watchers(struct player *player, const cJSON *message, int64_t count)
{
    struct player_report report = {.kind = REPORT_WATCHERS, .number = count};
    struct buffer names = {0};
    const cJSON *name;
    cJSON_ArrayForEach (name, json_field(message, "names")) {
        if (cJSON_IsString(name)) {
            buffer_printf(&names, "%s\"%s\"", names.length ? ", " : "", name->valuestring);
        }
    }
    text_copy(report.text, sizeof report.text, buffer_string(&names));
    buffer_free(&names);
    player_report(player, &report);
}

/* Ignores a message that it does not know, or cannot read. */
static void take_notice(struct player *player, const cJSON *message)
{
    struct refusal why;
    int64_t number;
    struct notice notice;
    if (notice_read(message, &notice) && notice.seat < player->game->seats) {
        take_short_notice(player, &notice);
    } else if (json_field_is(message, "type", "table") && player->is_guest) {
        take_roster(player, message);
    } else if (json_field_is(message, "type", "watchers") && !player->is_guest &&
               json_read_integer(message, "count", 0, JSON_MAX_INTEGER, &number, &why)) {
        take_watchers(player, message, number);
    }
}

/* A player who leaves is sent no more events, and so asks the history what came of it. */
static void ask_for_last_events(struct player *player)
{
    player_send(player, (struct request){.type = REQUEST_HISTORY,
                                         .game = player->details.game,
                                         .rules = client_game_rules(RULES_CLASSIC),
                                         .after = player_progress(player).seq});
}

static void take_last_events(struct player *player, const cJSON *reply)
{
    const cJSON *event;
    cJSON_ArrayForEach (event, json_field(reply, "events")) {
        double seq = cJSON_GetNumberValue(json_field(event, "seq"));
        if (seq > (double)player_progress(player).seq && !player_is_done(player)) {
            player->game->take_event(player, event);
        }
    }
    if (player_is_done(player)) {
        return;
    }
    if (cJSON_IsTrue(json_field(reply, "more"))) {
        ask_for_last_events(player);
    } else {
        player_enter(player, PLAYER_LEFT);
    }
}

static void on_refusal(struct player *player, const cJSON *reply, const struct refusal *why)
{
    if (why->code == REFUSAL_NOT_SEATED && message_answers(reply, REQUEST_CHAT)) {
        player_note(player, "That was not sent, since the server no longer has you at a table.");
    }
    if (why->code == REFUSAL_NOT_SEATED && message_answers(reply, REQUEST_REMATCH) &&
        !player->is_guest && player_game_is_over(player)) {
        player_note(player, "The server no longer has this table.");
        player_enter(player, PLAYER_FINISHED);
    }
    if (why->code == REFUSAL_OUT_OF_TURN && message_answers(reply, REQUEST_REMATCH) &&
        player->errand.terms && !table_terms_meet(&player->details.terms, &player->errand_terms)) {
        player_note(player, "This game has begun on other terms than you asked for. /terms "
                            "proposes yours once it is over.");
    }
    /* Otherwise these just mean that a move was sent again, or crossed with the game's end. */
    bool harmless = why->code == REFUSAL_OUT_OF_TURN || why->code == REFUSAL_NOT_SEATED;
    if (!player->leaving && !player->game->take_reply(player, reply) && !harmless) {
        player_note(player, "The server says: %s", why->message);
    }
}

void dialogue_receive(struct player *player, const cJSON *message, struct instant now)
{
    struct refusal why;
    player->now = now;
    player->has_heard = true;
    if (player_is_done(player)) {
        return;
    }
    if (player->state != PLAYER_ENTERING) {
        player->has_errand &= !message_answers(message, player->errand.type);
    }
    if (player->leaving && message_answers(message, REQUEST_HISTORY)) {
        take_last_events(player, message);
    } else if (player->state == PLAYER_ENTERING) {
        arrival_on_message(player, message);
    } else if (json_field(message, "seq")) {
        if (player->details.game[0] || !player->is_guest) {
            player->game->take_event(player, message);
        }
        if (player->state == PLAYER_MISSING_EVENTS) {
            arrival_on_caught_up(player);
        }
    } else if (player->state == PLAYER_CATCHING_UP && message_answers(message, REQUEST_PING)) {
        arrival_on_caught_up(player);
    } else if (message_is_refusal(message, &why)) {
        on_refusal(player, message, &why);
    } else if (json_field_is(message, "type", "rematched")) {
        arrival_on_rematched(player, message);
    } else if (!player->game->take_reply(player, message)) {
        take_notice(player, message);
    }
}

void dialogue_tick(struct player *player, struct instant now)
{
    player->now = now;
    if (player->has_heard && player->state == PLAYER_LIVE) {
        player->heard_at = now.wall;
    }
    player->has_heard = false;
    bool alarm = player->state != PLAYER_OFFLINE && now.steady >= player->alarm;
    if (alarm) {
        player->alarm = PLAYER_NO_ALARM;
    }
    if (alarm && player->state == PLAYER_MISSING_EVENTS) {
        arrival_on_events_missing(player);
    } else if (alarm && !player->details.table_filled && !player_is_between_games(player)) {
        player_report(player, &(struct player_report){.kind = REPORT_STILL_ALONE});
    } else if (player->state == PLAYER_LIVE) {
        player->game->tick(player, alarm);
    }
}

bool dialogue_chat(struct player *player, const char *text)
{
    if (player->state == PLAYER_LIVE) {
        player_send(player, (struct request){.type = REQUEST_CHAT, .text = text});
    }
    return player->state == PLAYER_LIVE;
}

static void run_errand(struct player *player, enum request_type type,
                       const struct table_terms *terms)
{
    player->errand = (struct request){.type = type, .wait = true, .exact = true};
    if (terms) {
        player->errand.rules = (struct rules_list){1U << terms->rules, terms->rules};
        player->errand_terms = *terms;
        player->errand.terms = player->errand_terms.text;
    }
    player->has_errand = true;
    arrival_send_errand(player);
}

void dialogue_rematch(struct player *player, const struct table_terms *terms)
{
    run_errand(player, REQUEST_REMATCH, terms);
}

void dialogue_sit(struct player *player, const struct table_terms *shown)
{
    run_errand(player, REQUEST_JOIN, shown);
}

void dialogue_stand(struct player *player)
{
    player->details.stands = !player->watches;
    player_save(player);
    run_errand(player, REQUEST_STAND, NULL);
}

void dialogue_leave(struct player *player)
{
    if (player_is_done(player) || player->leaving) {
        return;
    }
    player->leaving = true;
    if (player_is_between_games(player)) {
        if (player->is_guest && player->state != PLAYER_OFFLINE) {
            player_send(player, (struct request){.type = REQUEST_LEAVE}); /* or its seat is kept */
        }
        player_enter(player, PLAYER_FINISHED);
    } else if (player->state == PLAYER_OFFLINE || player->state == PLAYER_NEW) {
        player_enter(player, PLAYER_LEFT);
    } else {
        player_send(player, (struct request){.type = REQUEST_LEAVE});
        ask_for_last_events(player);
    }
}
