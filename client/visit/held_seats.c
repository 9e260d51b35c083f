#include "client/visit/held_seats.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/net/hosting.h"
#include "client/record/stored_game.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/text.h"

#include <strings.h>
#include <time.h>

/* A seat on another server than the one asked for is offered only for this long. */
enum { OTHER_SERVER_SECONDS = 24 * 3600 };

/* Where one client held both seats, the first stands for the two. */
static bool fits(const struct saved_seat *saved, const struct seat_filter *filter)
{
    const struct seat_details *details = &saved->record.player.details;
    return (saved->record.setup.opponent == OPPONENT_REMOTE || details->seat == 0) &&
           (!filter->server || endpoint_equals(filter->server, &saved->record.setup.server)) &&
           (!filter->against_bot || saved->record.setup.opponent == OPPONENT_BOT) &&
           (!filter->game || strncasecmp(filter->game, details->game, strlen(filter->game)) == 0) &&
           (!filter->table || strcasecmp(filter->table, details->table) == 0) &&
           (!filter->name || strcasecmp(filter->name, details->name) == 0) &&
           (!filter->seat || (int)filter->seat == details->seat + 1);
}

static size_t count_fitting(const struct saved_seats *saved, const struct seat_filter *filter)
{
    size_t count = 0;
    for (size_t i = 0; i < saved->count; i++) {
        count += fits(&saved->seats[i], filter);
    }
    return count;
}

/* Never guesses between seats, since another may be that of a friend who shares this account. */
static struct saved_seat *choose(const struct saved_seats *saved, const struct seat_filter *filter)
{
    bool only_one = count_fitting(saved, filter) == 1;
    for (size_t i = 0; saved->seats && i < saved->count; i++) {
        struct saved_seat *seat = &saved->seats[i];
        if (fits(seat, filter) && (only_one || saved_seat_is_of_this_terminal(seat))) {
            return seat;
        }
    }
    return NULL;
}

static void list_choices(const struct saved_seats *saved, struct seat_filter filter)
{
    if (count_fitting(saved, &filter) > 0) {
        remark("more than one seat is waiting; say which is yours:");
    } else {
        filter = (struct seat_filter){0};
        if (saved->count == 0 && saved->unreadable > 0) {
            return;
        }
        remark(count_fitting(saved, &filter) > 0
                   ? "no such seat is waiting to be resumed; these are:"
                   : "there is no seat to resume");
    }
    for (size_t i = 0; i < saved->count; i++) {
        const struct seat_details *details = &saved->seats[i].record.player.details;
        if (fits(&saved->seats[i], &filter)) {
            remark("  dice resume %s --seat %d  # %s%sat %s on %s", shell_word(details->game).text,
                   details->seat + 1, details->name, details->name[0] ? " " : "", details->table,
                   endpoint_format(&saved->seats[i].record.setup.server).text);
        }
    }
}

static void take_over(struct visit *visit, struct saved_seat *saved)
{
    struct client_seat *seat = &visit->seats[visit->seat_count++];
    *seat = (struct client_seat){.player = saved->record.player,
                                 .setup = saved->record.setup,
                                 .file = saved->file,
                                 .saves = true};
    struct player *player = &seat->player;
    player->unchecked_file = saved->record.has_checksum ? NULL : saved->file.path;
    player->joins_again = seat->setup.opponent == OPPONENT_REMOTE;
    player->server_in_doubt = !endpoint_equals(&seat->setup.server, &visit->server.endpoint);
    saved->record.player.side = NULL;
    seat->setup.on_demand &= !visit->server.named;
    saved->file.path = NULL;
}

static void take_seats(struct visit *visit, const struct saved_seats *saved,
                       struct saved_seat *chosen)
{
    const struct seat_details *details = &chosen->record.player.details;
    server_recall(&visit->server, &chosen->record.setup.server, chosen->record.setup.on_demand);
    text_copy(visit->server.table, sizeof visit->server.table, details->table);
    take_over(visit, chosen);
    for (size_t i = 0; i < saved->count && chosen->record.setup.opponent != OPPONENT_REMOTE; i++) {
        const struct seat_details *other = &saved->seats[i].record.player.details;
        if (visit->seat_count < VISIT_SEATS && other->seat == 1 &&
            strcmp(other->game, details->game) == 0) {
            take_over(visit, &saved->seats[i]);
        }
    }
    visit->seats[1].is_bot =
        chosen->record.setup.opponent == OPPONENT_BOT && visit->seat_count == VISIT_SEATS;
}

/* A server may come back under another address, so a named one is tried whatever the seat says. */
bool held_seats_take(struct visit *visit, struct seat_filter filter)
{
    struct saved_seats saved = saved_seats_claim(SEATS_FOLDER, false);
    if (count_fitting(&saved, &filter) == 0) {
        filter.server = NULL;
    }
    struct saved_seat *chosen = choose(&saved, &filter);
    if (!chosen) {
        list_choices(&saved, filter);
    } else {
        if (filter.server_is_usual && hosting_has_served(&chosen->record.setup.server)) {
            visit->server.named = false; /* a game of "dice host" cannot have moved there */
        }
        take_seats(visit, &saved, chosen);
        if (visit->seats[0].player.server_in_doubt) {
            remark("this seat was saved for the server at %s; trying %s instead",
                   endpoint_format(&chosen->record.setup.server).text,
                   endpoint_format(&visit->server.endpoint).text);
        }
    }
    saved_seats_release(&saved);
    return visit->seat_count > 0;
}

/* What the server's record says of a saved seat's game. */
struct seat_history {
    struct player player; /* a copy, which catches up as if it had come back */
    char opponent[NAME_SIZE];
    bool is_over;
};

static bool note_event(void *context, const cJSON *message, struct refusal *why)
{
    struct seat_history *history = context;
    struct player *player = &history->player;
    const char *name = cJSON_GetStringValue(json_field(message, "name"));
    history->is_over |= json_field_is(message, "type", "game_over");
    if (name && json_field_is(message, "type", "seated") &&
        cJSON_GetNumberValue(json_field(message, "seat")) != player->details.seat + 1) {
        field_take_name(name, history->opponent, why);
    }
    if (!player_is_done(player)) {
        player->game->take_event(player, message);
    }
    return true;
}

static enum confirmation ask_to_return(const struct seat_details *details, const char *opponent)
{
    struct buffer text = {0};
    buffer_printf(&text, "Your seat at %s is still being held", details->table);
    if (details->name[0]) {
        buffer_printf(&text, ", for \"%s\"", details->name);
    }
    if (*opponent) {
        buffer_printf(&text, ", against \"%s\"", opponent);
    }
    buffer_append_string(&text, ". Return to it (Y/N)? [Y]");
    enum confirmation answer = console_confirm(text.bytes);
    buffer_free(&text);
    return answer;
}

/* The seat is about to be forgotten, so this is the last chance to hold the server to it. */
static enum confirmation tell_of_ending(struct player *player)
{
    const struct seat_details *details = &player->details;
    if (player_has_failed(player)) {
        remark("your game at %s ended while you were away, but its record does not agree with your "
               "saved seat, so the server has lost moves or cannot be trusted: %s",
               details->table, player->charge.message);
        return CONFIRMATION_NONE;
    }
    char short_id[SHORT_ID_LENGTH + 1];
    text_copy(short_id, sizeof short_id, details->game);
    remark("your game at %s ended while you were away; to see how: dice history %s", details->table,
           shell_word(short_id).text);
    struct buffer event = {0};
    for (struct player_report report;
         player_take_report(&player->output.reports, &report, &event);) {
        if (report.kind == REPORT_NOTE) {
            remark("%s", report.text);
        }
    }
    buffer_free(&event);
    return CONFIRMATION_NO;
}

/* Lets go of the seats unless they are wanted, and forgets those of a game that is over. */
static enum confirmation offer(struct visit *candidate, struct channel *channel)
{
    const struct player *player = &candidate->seats[0].player;
    const struct seat_details *details = &player->details;
    struct seat_history history = {.player = {.details = *details, .state = PLAYER_CATCHING_UP}};
    player_choose_game(&history.player, player->game);
    memcpy(history.player.side, player->side, player->game->side_size);
    struct refusal why;
    bool known = stored_game_read(channel, details->game, note_event, &history, &why);
    channel_close(channel);
    /* A table that nobody came to is kept only for a guest. */
    bool is_held = known && (details->table_filled || fair_present(&details->guest));
    enum confirmation answer =
        history.is_over && details->table_filled ? tell_of_ending(&history.player)
        : is_held && !history.is_over            ? ask_to_return(details, history.opponent)
                                                 : CONFIRMATION_NO;
    for (int i = 0; i < candidate->seat_count && answer != CONFIRMATION_YES; i++) {
        seat_file_close(&candidate->seats[i].file, !history.is_over);
        client_seat_close(&candidate->seats[i]);
    }
    player_free(&history.player);
    return answer;
}

/* Takes the first that fits and is not among the paths `tried`, preferring this terminal's. Only
 * that one stays locked, so that a friend who shares this account can return meanwhile. */
static bool take_untried(struct visit *candidate, const struct seat_filter *filter,
                         struct buffer *tried)
{
    struct saved_seats saved = saved_seats_claim(SEATS_FOLDER, tried->length > 0);
    struct saved_seat *chosen = NULL;
    for (size_t i = 0; i < saved.count; i++) {
        struct saved_seat *seat = &saved.seats[i];
        bool is_current =
            endpoint_equals(&seat->record.setup.server, &candidate->server.endpoint) ||
            time(NULL) - seat->saved_at < OTHER_SERVER_SECONDS;
        if (fits(seat, filter) && is_current && !strstr(buffer_string(tried), seat->file.path) &&
            (!chosen || saved_seat_is_of_this_terminal(seat))) {
            chosen = seat;
        }
    }
    if (chosen) {
        buffer_append_string(tried, chosen->file.path);
        take_seats(candidate, &saved, chosen);
    }
    saved_seats_release(&saved);
    return chosen != NULL;
}

/* Answers that were written for a new game must not be given to an old one. */
static void hint_at_resuming(const struct seat_filter *filter)
{
    struct saved_seats saved = saved_seats_claim(SEATS_FOLDER, true);
    if (count_fitting(&saved, filter) > 0) {
        remark("a seat at %s is saved; \"dice resume\" would return to it", filter->table);
    }
    saved_seats_release(&saved);
}

enum exit_status held_seats_offer(struct visit *visit, struct seat_filter filter)
{
    if (!console_is_personal()) {
        if (filter.table) {
            hint_at_resuming(&filter);
        }
        return STATUS_DONE;
    }
    struct buffer tried = {0};
    enum confirmation answer = CONFIRMATION_NO;
    enum exit_status status = STATUS_DONE;
    while (answer == CONFIRMATION_NO && status == STATUS_DONE) {
        struct visit candidate = {.server = visit->server};
        struct channel channel;
        if (!take_untried(&candidate, &filter, &tried)) {
            break;
        }
        if (server_open(&candidate.server, &channel) == STATUS_DONE) {
            answer = offer(&candidate, &channel);
        } else {
            client_seat_close(&candidate.seats[0]);
            client_seat_close(&candidate.seats[1]);
            bool is_wanted = endpoint_equals(&candidate.server.endpoint, &visit->server.endpoint);
            status = is_wanted ? STATUS_FAILED : STATUS_DONE;
        }
        if (answer == CONFIRMATION_YES) {
            *visit = candidate;
        }
    }
    buffer_free(&tried);
    return loop_stop_signal()            ? STATUS_INTERRUPTED
           : answer == CONFIRMATION_NONE ? STATUS_FAILED
                                         : status;
}
