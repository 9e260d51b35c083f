#include "client/duel/announcer.h"

#include "client/complain.h"
#include "client/duel/after_game.h"
#include "client/duel/bookkeeping.h"
#include "client/duel/invitation.h"
#include "client/loop.h"
#include "client/terminal/console.h"
#include "client/wording.h"

static void tell_event(struct client_game *client, const struct event *event)
{
    const struct player *first = &client->seats[0].player;
    struct buffer text = {0};
    client->narrator.keys[first->details.seat] = first->witness.testimony.share;
    narrator_tell(&client->narrator, event, &text);
    console_print(buffer_string(&text));
    buffer_free(&text);
    if (event->type == EVENT_LEFT) {
        console_interrupt();
    }
    if (event_is_move(event)) {
        client->turn_ends[event->seat] = 0;
    } else {
        client->turn_ends[0] = client->turn_ends[1] = 0;
    }
    bookkeeping_note_event(client, event);
}

static void announce_verified(const struct client_game *client)
{
    const struct player *first = &client->seats[0].player;
    int64_t verified = first->witness.audit.rolls_verified;
    int64_t by_second = client->seats[1].player.witness.audit.rolls_verified;
    if (player_game(first)->seats[1].taken) {
        console_interrupt();
        remark("%s %s: %s verified", first->watches ? "table" : "game",
               first->watches ? first->details.table : first->details.game,
               counted(by_second > verified ? by_second : verified, "roll").text);
    }
}

/* Two players get every event, and whichever has it first tells it. */
static void announce_event(struct client_game *client, const struct client_seat *seat,
                           const struct event *event)
{
    const struct player *player = &seat->player;
    if (event->seq > client->narrator.game.seq &&
        strcmp(player->details.game, client->narrated_game) == 0) {
        tell_event(client, event);
    }
    if (event->type == EVENT_GAME_OVER && seat == client->seats && player->stays) {
        client->told_verified = !player_is_done(player);
        if (client->told_verified) {
            announce_verified(client);
        }
        if (client->told_verified || player->details.score.won + player->details.score.lost > 1) {
            after_game_tell_score(client);
        }
    }
}

static void announce_chat(const struct narrator *narrator, const struct player_report *chat)
{
    struct buffer text = {0};
    narrator_tell_chat(narrator, chat->seat, chat->watcher, chat->text, &text);
    console_print(text.bytes);
    console_interrupt();
    buffer_free(&text);
}

static void announce_watchers(struct client_game *client, const struct player_report *report)
{
    /* A browser looks at a table for a moment before it sits down. */
    if (report->number == 0 && !client->had_watchers) {
        return;
    }
    client->had_watchers = report->number > 0;
    if (report->number == 0) {
        console_note("Nobody is watching now.");
    } else {
        console_note("%s%s%s", counted(report->number, "watcher").text,
                     report->text[0] ? ": " : ".", report->text);
    }
}

static struct counted_text time_left(const struct player_report *report)
{
    return counted((report->ms_left + 999) / 1000, "second");
}

static void announce_presence(const struct narrator *narrator, const struct player_report *report)
{
    struct seat_name name = seat_name(&narrator->names, report->seat);
    if (report->kind == REPORT_BACK) {
        console_note("%s is back.", name.text);
    } else if (narrator->game.phase == GAME_OVER) {
        if (!narrator->game.seats[report->seat].gone || narrator->voted_to_stop) {
            console_note("%s has left.", name.text);
        }
    } else if (report->ms_left < 0) {
        console_note("%s is away. The seat is being held.", name.text);
    } else {
        console_note("%s is away. The seat is held for %s.", name.text, time_left(report).text);
    }
}

static void announce_low_clock(struct client_game *client, const struct player_report *report)
{
    const struct seat_names *names = &client->narrator.names;
    bool is_own = client->seat_count == 1 && report->seat == client->seats[0].player.witness.seat;
    bool is_you = names->is_you[report->seat];
    console_note("%s %s %s left to answer.", seat_name(names, report->seat).text,
                 is_you   ? "have"
                 : is_own ? "(you) has"
                          : "has",
                 time_left(report).text);
    if (names->personal) {
        client->turn_ends[report->seat] = loop_now() + (uint64_t)report->ms_left;
    }
    if (is_you) {
        console_ring_bell();
    }
}

static void begin_narration(struct client_game *client, const struct player *player)
{
    struct narrator *narrator = &client->narrator;
    narrator_clear(narrator);
    memcpy(client->narrated_game, player->details.game, sizeof client->narrated_game);
    client->told_verified = false;
    narrator->names.personal = client_game_is_personal(client);
    for (int i = 0; i < client->seat_count; i++) {
        const struct client_seat *seat = &client->seats[i];
        if (!seat->player.watches && !seat->is_bot) {
            narrator->voices[seat->player.details.seat] = VOICE_ANSWERS;
            narrator->names.is_you[seat->player.details.seat] = narrator->names.personal;
        }
    }
}

static void announce_seat(struct client_game *client, const struct player *player, bool rematched)
{
    bool remote = client->seat_count == 1;
    if (!remote && strcmp(player->details.game, client->narrated_game) == 0) {
        return;
    }
    begin_narration(client, player);
    client->narrator.is_rematch = rematched;
    client->narrator.typed[player->details.seat] = player->witness.testimony.move_pending;
    if (remote && !rematched && player->details.seat == 0) {
        invitation_show(client);
    }
}

/* What matters only if the other seat is someone else's. */
static void announce_of_others(struct client_game *client, const struct player_report *report)
{
    const struct narrator *narrator = &client->narrator;
    if (report->kind == REPORT_AWAY || report->kind == REPORT_BACK) {
        announce_presence(narrator, report);
    } else if (report->kind == REPORT_REMATCH_OFFERED &&
               !client->seats[0].player.wants_rematch[other_seat(report->seat)]) {
        console_note("%s wants a rematch.", seat_name(&narrator->names, report->seat).text);
    } else if (report->kind == REPORT_STILL_ALONE && narrator->names.personal) {
        invitation_hint(&client->seats[0].player.details);
    }
}

void announce_report(struct client_game *client, const struct client_seat *seat,
                     const struct player_report *report)
{
    if (report->kind == REPORT_EVENT) {
        announce_event(client, seat, &report->event);
    } else if (report->kind == REPORT_SEATED || report->kind == REPORT_REMATCHED) {
        announce_seat(client, &seat->player, report->kind == REPORT_REMATCHED);
    } else if (seat != client->seats) {
        return; /* the first seat is told the same */
    } else if (report->kind == REPORT_NOTE) {
        console_note("%s", report->text);
    } else if (report->kind == REPORT_CHAT) {
        announce_chat(&client->narrator, report);
    } else if (report->kind == REPORT_WATCHERS) {
        announce_watchers(client, report);
    } else if (report->kind == REPORT_LOW_CLOCK) {
        announce_low_clock(client, report);
    } else if (client->seat_count == 1) {
        announce_of_others(client, report);
    }
}

void announce_welcome(struct client_game *client, const struct greeting *greeting)
{
    const struct player *player = &client->seats[0].player;
    begin_narration(client, player);
    if (player->details.token[0]) {
        round_keys_load(&client->narrator.saved_keys, player->details.game);
    }
    if (player->details.scripted_dice ||
        (greeting->scripted_dice && player->details.rules.first == RULES_CLASSIC)) {
        remark(SCRIPTED_DICE_WARNING);
    }
    console_print(NARRATOR_WELCOME);
}

static void announce_fate(const struct client_game *client)
{
    const struct player *first = &client->seats[0].player;
    const struct player *failed = client_game_failure(client);
    const struct game *told = &client->narrator.game;
    bool resumable = client->seats[0].file.path != NULL;
    if (failed) {
        remark("%s%s", failed->why.message,
               resumable ? "; your seat is still saved, for \"dice resume\"" : "");
    } else if (resumable && first->state != PLAYER_NEW) {
        remark("\"dice resume\" returns to your seat");
    } else if (first->state == PLAYER_LEFT && !first->watches && told->round > 0 &&
               told->phase != GAME_OVER) {
        remark("you left mid-round; to see its end: dice history %s",
               shell_word(first->details.game).text);
    }
}

void announce_end(const struct client_game *client)
{
    announce_fate(client);
    if (!client->told_verified) {
        announce_verified(client);
    }
}
