#include "client/visit/announcer.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/net/hosting.h"
#include "client/terminal/console.h"
#include "client/typeset.h"
#include "client/visit/invitation.h"
#include "client/visit/standings.h"
#include "client/wording.h"
#include "common/base/text.h"

#include <strings.h>

static bool is_only_one_named(const struct roster *roster, const char *name)
{
    int count = 0;
    for (int i = 0; i < roster->count; i++) {
        count += strcasecmp(roster->members[i].name, name) == 0;
    }
    return count == 1;
}

/* A watcher cannot pass for a player by taking their name. */
static void write_speaker(const struct visit *visit, const struct player_report *chat,
                          struct buffer *out)
{
    const struct seat_names *names = &visit->names;
    bool is_named_by_seat = chat->seat != NOBODY && !visit->roster.lasting;
    if (chat->is_own || (is_named_by_seat && names->is_you[chat->seat])) {
        buffer_append_string(out, "You say");
    } else if (is_named_by_seat && !names->personal && *names->given[chat->seat]) {
        buffer_printf(out, "%s \"%s\" says", seat_name(names, chat->seat).text,
                      names->given[chat->seat]);
    } else if (is_named_by_seat) {
        buffer_printf(out, "%s says", seat_name(names, chat->seat).text);
    } else if (!*chat->name) {
        buffer_append_string(out, chat->seat == NOBODY ? "A watcher says" : "A player says");
    } else if (chat->seat == NOBODY && !is_only_one_named(&visit->roster, chat->name)) {
        buffer_printf(out, "Watcher \"%s\" says", chat->name);
    } else {
        buffer_printf(out, "%s says", seat_name_given(chat->name).text);
    }
}

static void announce_chat(struct visit *visit, const struct player_report *chat)
{
    const char *gutter = chat->is_earlier ? "[earlier] " : "[chat] ";
    struct style style = style_of(stdout);
    struct buffer line = {0};
    struct buffer text = {0};
    buffer_append_string(&line, gutter);
    write_speaker(visit, chat, &line);
    buffer_printf(&line, ": %s", chat->text);
    text_defuse(line.bytes);
    buffer_append_string(&text, style_ink(&style, INK_MAGENTA));
    typeset_fit(&style, line.bytes, gutter, &text);
    buffer_printf(&text, "%s\n", style_ink(&style, INK_PLAIN));
    if (chat->is_earlier) {
        buffer_append_string(&visit->earlier_chat, text.bytes);
    } else {
        console_print(text.bytes);
        console_interrupt();
    }
    buffer_free(&line);
    buffer_free(&text);
}

static void announce_watchers(struct visit *visit, const struct player_report *report)
{
    /* A browser looks at a table for a moment before it sits down. */
    if (report->number == 0 && !visit->had_watchers) {
        return;
    }
    visit->had_watchers = report->number > 0;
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

/* On arrival and between games, a guest is told all that by the roster. */
static void announce_presence(struct visit *visit, const struct player_report *report)
{
    const struct player *player = &visit->seats[0].player;
    struct seat_name name = seat_name(&visit->names, report->seat);
    bool is_between_games = player_is_between_games(player);
    visit->was_left_alone = report->kind == REPORT_AWAY && !player->watches;
    if (player->is_guest && (is_between_games || !visit->roster.seats)) {
        return;
    }
    if (report->kind == REPORT_BACK) {
        console_note("%s is back.", name.text);
    } else if (is_between_games) {
        if (!visit->told_gone[report->seat]) {
            console_note("%s has left.", name.text);
        }
    } else if (report->ms_left < 0) {
        console_note("%s is away. The seat is being held.", name.text);
    } else {
        console_note("%s is away. The seat is held for %s.", name.text, time_left(report).text);
    }
}

static void announce_roster(struct visit *visit, const struct roster *roster)
{
    struct roster before = visit->roster;
    visit->roster = *roster;
    visit->ready_by = roster->ms_left ? loop_now() + (uint64_t)roster->ms_left : 0;
    visit->owes_invitation |= !before.seats && visit->seat_count == 1 &&
                              roster_you(roster)->seat != NOBODY &&
                              roster_count_seated(roster) == 1;
    standings_tell_news(visit, &before);
}

/* A bot at this keyboard agrees to whatever its player wants. */
static void let_bot_follow(struct client_seat *bot, const struct player_report *report)
{
    const struct roster *roster = (const void *)bot->event.bytes;
    if (report->kind == REPORT_REMATCH_OFFERED) {
        dialogue_rematch(&bot->player, NULL);
    } else if (report->kind == REPORT_ROSTER && !roster_you(roster)->ready &&
               (roster->has_proposal || !roster->playing)) {
        dialogue_rematch(&bot->player, roster->has_proposal ? &roster->proposal : NULL);
    }
    client_seat_obey(bot);
}

static void announce_low_clock(struct visit *visit, const struct player_report *report)
{
    const struct seat_names *names = &visit->names;
    bool is_own = visit->seat_count == 1 && report->seat == player_seat(&visit->seats[0].player);
    bool is_you = names->is_you[report->seat];
    console_note("%s %s %s left to answer.", seat_name(names, report->seat).text,
                 is_you   ? "have"
                 : is_own ? "(you) has"
                          : "has",
                 time_left(report).text);
    if (names->personal) {
        visit->turn_ends[report->seat] = loop_now() + (uint64_t)report->ms_left;
    }
    if (is_you && !visit->is_muted) {
        console_call("Your turn - dice");
    }
}

static void open_screen(struct visit *visit, const struct player *player)
{
    if (visit->screen && visit->game != player->game) {
        visit->game->close_screen(visit);
    }
    visit->game = player->game;
    memcpy(visit->game_id, player->details.game, sizeof visit->game_id);
    visit->games_shown++;
    memset(visit->told_gone, 0, sizeof visit->told_gone);
    visit->was_left_alone = visit->was_offered_rematch = visit->asked_for_rematch = false;
    visit->names =
        (struct seat_names){.seats = player->game->seats, .personal = visit_is_personal(visit)};
    for (int i = 0; i < visit->seat_count; i++) {
        const struct client_seat *seat = &visit->seats[i];
        if (!seat->player.watches && !seat->is_bot) {
            visit->names.is_you[seat->player.details.seat] = visit->names.personal;
        }
    }
    visit->game->open_screen(visit, player);
}

static void announce_seat(struct visit *visit, const struct player *player, bool rematched)
{
    bool remote = visit->seat_count == 1;
    if (remote || strcmp(player->details.game, visit->game_id) != 0) {
        open_screen(visit, player);
    }
    if (remote && !rematched && player->details.seat == 0 && !player->is_guest) {
        visit->owes_invitation = true;
    }
}

/* What matters only if the other seats are someone else's. */
static void announce_of_others(struct visit *visit, const struct player_report *report)
{
    const struct player *player = &visit->seats[0].player;
    if (report->kind == REPORT_AWAY || report->kind == REPORT_BACK) {
        announce_presence(visit, report);
    } else if (report->kind == REPORT_REMATCH_OFFERED && !visit->asked_for_rematch) {
        visit->was_offered_rematch = true;
        console_note("%s wants a rematch.", seat_name(&visit->names, report->seat).text);
    } else if (report->kind == REPORT_STILL_ALONE && visit->names.personal) {
        invitation_hint(&player->details);
    }
}

void announce_report(struct visit *visit, struct client_seat *seat,
                     const struct player_report *report)
{
    const struct player *player = &seat->player;
    if (report->kind == REPORT_EVENT) {
        if (strcmp(player->details.game, visit->game_id) == 0) {
            visit->game->tell_event(visit, player, seat->event.bytes);
        }
    } else if (report->kind == REPORT_SEATED || report->kind == REPORT_REMATCHED) {
        announce_seat(visit, player, report->kind == REPORT_REMATCHED);
    } else if (seat != visit->seats) {
        let_bot_follow(seat, report); /* the first seat is told the same */
    } else if (report->kind == REPORT_NOTE) {
        console_note("%s", report->text);
    } else if (report->kind == REPORT_CHAT) {
        announce_chat(visit, report);
    } else if (report->kind == REPORT_ROSTER) {
        announce_roster(visit, (const void *)seat->event.bytes);
    } else if (report->kind == REPORT_WATCHERS) {
        announce_watchers(visit, report);
    } else if (report->kind == REPORT_LOW_CLOCK) {
        announce_low_clock(visit, report);
    } else if (visit->seat_count == 1) {
        announce_of_others(visit, report);
    }
}

void announce_welcome(struct visit *visit, const struct greeting *greeting)
{
    const struct player *player = &visit->seats[0].player;
    open_screen(visit, player);
    if (player->details.scripted_dice ||
        (greeting->scripted_dice && player->details.rules.first != RULES_BLUFF)) {
        remark(SCRIPTED_DICE_WARNING);
    }
    console_print(WELCOME_LINES);
}

void announce_end(const struct visit *visit)
{
    const struct player *first = &visit->seats[0].player;
    const struct player *failed = visit_failure(visit);
    struct game_progress progress = player_progress(first);
    bool resumable = visit->seats[0].file.path != NULL;
    bool is_over =
        progress.is_over || player_game_is_over(&visit->seats[visit->seat_count - 1].player);
    if (visit->roster.has_played && visit->roster.count > 1 &&
        !standings_only_rival(&visit->roster)) {
        struct buffer standings = {0};
        standings_write(visit, &standings);
        console_print(standings.bytes);
        buffer_free(&standings);
    }
    if (failed) {
        remark("%s%s", failed->why.message,
               resumable ? "; your seat is still saved, for \"dice resume\"" : "");
    } else if (resumable && first->state != PLAYER_NEW) {
        remark("\"dice resume\" returns to your seat");
    } else if (first->state == PLAYER_LEFT && !first->watches && progress.round > 0 && !is_over) {
        remark("you left mid-round; to see its end: dice history %s",
               shell_word(first->details.game).text);
    }
    if (visit->screen) {
        visit->game->tell_end(visit);
    }
    if (hosting_public_url() && visit->roster.lasting && visit->roster.has_played) {
        remark("the same link and score come back with: dice host --table %s",
               first->details.table);
    }
}
