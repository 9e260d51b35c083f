#include "client/visit/between_games.h"

#include "client/loop.h"
#include "client/net/hosting.h"
#include "client/terminal/console.h"
#include "client/visit/invitation.h"
#include "client/visit/standings.h"
#include "client/wording.h"
#include "common/base/text.h"

#include <ctype.h>

/* A host who asks to leave again within this time of the warning means it. */
enum { WARNING_MS = 60000 };

/* What Enter does for an idle player. */
enum next_step { STEP_NONE, STEP_PLAY, STEP_SIT, STEP_INVITE, STEP_LEAVE };

bool between_games_has_proposal(const struct visit *visit)
{
    return visit->roster.has_proposal && roster_you(&visit->roster)->seat != NOBODY;
}

bool between_games_is_idle(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    return !player_is_done(player) &&
           (player_is_between_games(player) || between_games_has_proposal(visit) ||
            (player->is_guest && (player->watches || player->details.stands)));
}

/* The first other player who is not ready, or else the last. NULL if there is none. */
static const struct roster_member *find_opponent(const struct roster *roster)
{
    const struct roster_member *found = NULL;
    for (int i = 0; i < roster->count && (!found || found->ready); i++) {
        found = i != roster->you && roster->members[i].seat != NOBODY ? &roster->members[i] : found;
    }
    return found;
}

static enum next_step find_step(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    const struct roster *roster = &visit->roster;
    const struct roster_member *you = roster_you(roster);
    if (!roster->lasting && player_is_between_games(player) && visit->was_left_alone) {
        return STEP_LEAVE;
    }
    if (!roster->seats) {
        return player->watches || visit->asked_for_rematch ? STEP_NONE : STEP_PLAY;
    }
    if (you->seat == NOBODY) {
        bool has_room = roster->playing && roster_count_seated(roster) < roster->seats;
        return !you->place && (roster->lasting || has_room) ? STEP_SIT : STEP_NONE;
    }
    bool needs_opponent = !client_game_for(roster->terms.rules)->is_joined_midway;
    return needs_opponent && !find_opponent(roster) ? STEP_INVITE
           : you->ready || roster->playing          ? STEP_NONE
                                                    : STEP_PLAY;
}

static void write_play(const struct visit *visit, struct buffer *out)
{
    const struct roster_member *other = find_opponent(&visit->roster);
    bool is_offered = other ? other->ready && !other->is_bot : visit->was_offered_rematch;
    if (visit->roster.seats > 2) {
        buffer_append_string(out, "Enter to play again, ");
    } else if (other && (visit->seats[0].player.watches ||
                         strcmp(other->name, visit->names.given[other->seat]) != 0)) {
        buffer_printf(out, "Enter to play %s, ", standings_name(&visit->roster, other, false).text);
    } else {
        buffer_append_string(out, is_offered && visit->seat_count == 1 ? "Enter to accept, "
                                                                       : "Enter for a rematch, ");
    }
}

static void write_wait(const struct visit *visit, struct buffer *out)
{
    const struct roster *roster = &visit->roster;
    const struct roster_member *you = roster_you(roster);
    const struct roster_member *other = find_opponent(roster);
    if (you->place) {
        buffer_append_string(out, "You are in line for a seat. ");
    } else if (you->ready && other) {
        buffer_printf(out, "Waiting for %s to %s. ", standings_name(roster, other, false).text,
                      roster->has_proposal ? "agree" : "accept");
    } else if (!roster->seats && visit->asked_for_rematch) {
        buffer_append_string(out, "Waiting for your opponent to accept. ");
    }
}

void between_games_write_status(const struct visit *visit, struct buffer *out)
{
    const struct roster *roster = &visit->roster;
    switch (find_step(visit)) {
    case STEP_LEAVE:
        buffer_append_string(out, "The table has closed. Enter leaves:");
        return;
    case STEP_PLAY:
        write_play(visit, out);
        break;
    case STEP_SIT:
        buffer_append_string(out, roster_count_seated(roster) < roster->seats
                                      ? "Enter to sit down, "
                                      : "Enter to wait for a seat, ");
        break;
    case STEP_INVITE:
        buffer_append_string(out, visit->seats[0].player.details.any_table
                                      ? "Enter to wait for another player, "
                                      : "A seat is free. Enter to invite someone, ");
        break;
    case STEP_NONE:
        write_wait(visit, out);
        break;
    }
    buffer_append_string(out, "Q to leave, or type to chat:");
}

void between_games_write_panel(const struct visit *visit, struct buffer *out)
{
    const struct roster *roster = &visit->roster;
    if (!roster->seats || visit->leave_by) {
        return;
    }
    if (!between_games_is_idle(visit)) {
        standings_write_brief(roster, out);
    } else if ((roster->count > 1 && !standings_only_rival(roster)) ||
               roster_you(roster)->seat == NOBODY) {
        standings_write(visit, out);
    }
}

/* Besides the host's own. The server is on this machine, so its answer is worth waiting for. */
static int64_t count_other_games(const struct visit *visit)
{
    const struct player *player = &visit->seats[0].player;
    struct channel channel;
    struct refusal why;
    int64_t games = 0;
    if (player->state == PLAYER_LIVE && server_open(&visit->server, &channel) == STATUS_DONE) {
        cJSON *reply = channel_ask(&channel, (struct request){.type = REQUEST_TABLES}, &why);
        json_read_integer(reply, "playing", 0, JSON_MAX_INTEGER, &games, &why);
        cJSON_Delete(reply);
        channel_close(&channel);
    }
    return games -
           (!player->watches && player->details.table_filled && !player_is_between_games(player));
}

static bool warn_host(const struct visit *visit)
{
    int64_t games = count_other_games(visit);
    int others = 0;
    for (int i = 0; i < visit->roster.count; i++) {
        others += i != visit->roster.you && visit->roster.members[i].present;
    }
    if (games > 0) {
        console_note("Your leaving stops the server, and cuts off %s that others are playing.",
                     counted(games, "game").text);
    } else if (others > 1) {
        console_note("Your leaving stops the server, and closes the table for %d others.", others);
    } else {
        return false;
    }
    console_note("To go all the same, ask again.%s", roster_you(&visit->roster)->seat != NOBODY
                                                         ? " /watch only gives up your seat."
                                                         : "");
    return true;
}

void between_games_leave(struct visit *visit)
{
    bool was_warned = visit->warned_at && loop_now() - visit->warned_at < WARNING_MS;
    if (hosting_public_url() && console_is_personal() && !was_warned && warn_host(visit)) {
        visit->warned_at = loop_now();
    } else {
        visit_leave(visit);
    }
}

static void sit(struct visit *visit, const char *text)
{
    (void)text;
    if (find_step(visit) == STEP_SIT) {
        dialogue_sit(&visit->seats[0].player, &visit->roster.terms);
        client_seat_obey(visit->seats);
    } else {
        console_note(roster_you(&visit->roster)->seat != NOBODY ? "You have a seat."
                     : visit->roster.lasting                    ? "You are in line already."
                                             : "This table has no line for its seats.");
    }
}

bool between_games_take_line(struct visit *visit, const char *line)
{
    enum next_step step = find_step(visit);
    bool declines = IS_WORD(line, "n", "no") && player_is_between_games(&visit->seats[0].player);
    if (declines && visit->question_lapsed && step != STEP_LEAVE) {
        console_note("The game was already over.");
    } else if (step == STEP_LEAVE || IS_WORD(line, "q") || (declines && step == STEP_PLAY)) {
        between_games_leave(visit);
    } else if (step == STEP_PLAY && IS_WORD(line, "", "r", "rematch", "y", "yes")) {
        visit->asked_for_rematch = true;
        dialogue_rematch(&visit->seats[0].player, NULL);
        client_seat_obey(visit->seats);
    } else if (*line) {
        return false;
    } else if (step == STEP_SIT) {
        sit(visit, line);
    } else if (step == STEP_INVITE && visit->seats[0].player.details.any_table) {
        dialogue_rematch(&visit->seats[0].player, NULL); /* which strangers are sent to */
        client_seat_obey(visit->seats);
    } else if (step == STEP_INVITE) {
        invitation_show(visit, false);
    }
    return true;
}

static void show_table(struct visit *visit, const char *text)
{
    struct buffer out = {0};
    (void)text;
    standings_write(visit, &out);
    console_print(out.bytes);
    buffer_free(&out);
}

static void invite(struct visit *visit, const char *text)
{
    (void)text;
    invitation_show(visit, false);
}

static void stand(struct visit *visit, const char *text)
{
    const struct roster_member *you = roster_you(&visit->roster);
    (void)text;
    if (you->seat == NOBODY && !you->place) {
        console_note("You are only watching.");
    } else if (!visit->roster.lasting || visit->seat_count > 1) {
        console_note("At this table, /quit is the only way to give up your seat.");
    } else {
        dialogue_stand(&visit->seats[0].player);
        client_seat_obey(visit->seats);
    }
}

/* "bluff", "bluff 5", "5" for the ante alone, or "craps --shooters 3". */
static bool read_terms(const char *text, struct table_terms *terms, struct refusal *why)
{
    char word[16] = "";
    size_t length = 0;
    for (; isalpha((unsigned char)text[length]) && length + 1 < sizeof word; length++) {
        word[length] = (char)tolower((unsigned char)text[length]);
    }
    const char *rest = text + length + strspn(text + length, " \t,");
    *terms = (struct table_terms){.rules = RULES_BLUFF};
    if (!*text || (*word && !IS_WORD(word, "ante") && !rules_find(word, &terms->rules)) ||
        !client_game_for(terms->rules)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "Try /terms classic, /terms bluff, or with an ante /terms bluff 5; or "
                      "/terms craps, with its flags of dice play");
    }
    return client_game_for(terms->rules)->take_typed_terms(rest, terms, why);
}

static void propose(struct visit *visit, const char *text)
{
    const struct roster *roster = &visit->roster;
    struct player *player = &visit->seats[0].player;
    struct table_terms terms;
    struct refusal why;
    if (!read_terms(text, &terms, &why)) {
        console_note("%s", why.message);
    } else if (!roster->lasting ||
               (visit->seat_count > 1 && client_game_for(terms.rules) != player->game)) {
        console_note("This table cannot change to those terms.");
    } else if (roster_you(roster)->seat == NOBODY) {
        console_note("Only those who are seated choose the terms.");
    } else if (!player_is_between_games(player) && player_progress(player).round > 0) {
        console_note("The terms can change once this game is over.");
    } else if (table_terms_meet(&roster->terms, &terms) && !roster->has_proposal) {
        console_note("The table plays %s already.", table_terms_describe(&roster->terms).whole);
    } else {
        dialogue_rematch(player, table_terms_meet(&roster->terms, &terms) ? NULL : &terms);
        client_seat_obey(visit->seats);
    }
}

const struct slash_command between_games_commands[] = {
    {"/table", "show who is here, the line and the score", show_table},
    {"/invite", "show how a friend joins this table", invite},
    {"/terms", "propose other rules or another ante: /terms bluff 5", propose},
    {"/play", "take a free seat, or wait for one", sit},
    {"/watch", "give up your seat or your place in line, and stay", stand},
    {0},
};
