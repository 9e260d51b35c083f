#include "client/visit/game_loop.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/terminal/console.h"
#include "client/visit/announcer.h"
#include "client/visit/between_games.h"
#include "client/visit/guests.h"
#include "client/visit/invitation.h"

static void update_seat(struct visit *visit, struct client_seat *seat)
{
    for (struct player_report report; client_seat_update(seat, &report);) {
        announce_report(visit, seat, &report);
    }
}

/* Waits for the place, so that of two players the first is Player 1. */
static enum exit_status enter(struct visit *visit, struct client_seat *seat)
{
    const struct player *player = &seat->player;
    struct channel channel;
    enum exit_status status = server_open(&visit->server, &channel);
    if (status != STATUS_DONE) {
        return status;
    }
    if (seat == visit->seats) {
        announce_welcome(visit, &channel.greeting);
    }
    seat->setup.server = visit->server.endpoint;
    seat->player.stays =
        visit_is_personal(visit) && !visit->seats[0].is_bot && console_has_keyboard();
    if (seat->player.stays && channel.greeting.guests) {
        guests_choose(visit, seat);
    }
    client_seat_enter(seat, &channel);
    update_seat(visit, seat);
    while ((player->state == PLAYER_ENTERING || player->state == PLAYER_OFFLINE) &&
           !loop_stop_signal()) {
        console_wait(client_seat_deadline(seat));
        update_seat(visit, seat);
    }
    if (visit->seat_count == VISIT_SEATS && seat == visit->seats && player_seat(player) != 0 &&
        !player_has_failed(player)) {
        client_seat_leave(seat);
        return complain(STATUS_FAILED, "someone was already at %s: choose another table",
                        player->details.table);
    }
    return STATUS_DONE;
}

enum exit_status game_loop_open(struct visit *visit)
{
    for (int i = 0; i < visit->seat_count; i++) {
        enum exit_status status = enter(visit, &visit->seats[i]);
        if (status != STATUS_DONE || visit_failure(visit)) {
            return status;
        }
    }
    return STATUS_DONE;
}

void game_loop_update(struct visit *visit)
{
    if (loop_stop_signal() == SIGINT) {
        visit_leave(visit);
    }
    for (int i = 0; i < visit->seat_count; i++) {
        update_seat(visit, &visit->seats[i]);
    }
    visit->game->play_unattended(visit);
    const struct player *first = &visit->seats[0].player;
    if (visit->seats[1].is_bot && player_is_done(first) &&
        player_is_between_games(&visit->seats[1].player)) {
        client_seat_leave(&visit->seats[1]);
    }
    if (first->state == PLAYER_LIVE) {
        console_print(buffer_string(&visit->earlier_chat));
        buffer_free(&visit->earlier_chat);
    }
    if (visit->owes_invitation && first->state == PLAYER_LIVE && !first->has_errand &&
        (player_progress(first).seq > 0 || player_is_between_games(first))) {
        visit->owes_invitation = false;
        invitation_show(visit, visit->roster.count <= 1 && !visit->roster.has_played);
    }
    struct buffer panel = {0};
    if (visit->game->write_panel) {
        visit->game->write_panel(visit, &panel);
    }
    between_games_write_panel(visit, &panel);
    console_pin(buffer_string(&panel));
    buffer_free(&panel);
}

/* Shows a clock that is running low: the player's own at a question, else another's. Returns when
 * it next changes. */
static uint64_t show_clock(const struct visit *visit)
{
    int own = player_seat(&visit->seats[0].player);
    const struct roster_member *you = roster_you(&visit->roster);
    uint64_t end = you->seat != NOBODY && !you->ready ? visit->ready_by : 0;
    for (int seat = 0; seat < MAX_SEATS && !end; seat++) {
        end = (seat == own) == (visit->asking != NULL) ? visit->turn_ends[seat] : 0;
    }
    uint64_t now = loop_now();
    uint64_t ms_left = end > now ? end - now : 0;
    console_show_clock((int64_t)(ms_left + 999) / 1000);
    return ms_left > 0 ? now + 1 + (ms_left - 1) % 1000 : LOOP_FOREVER;
}

void game_loop_wait(struct visit *visit)
{
    uint64_t deadline = visit->leave_by ? visit->leave_by : show_clock(visit);
    for (int i = 0; i < visit->seat_count; i++) {
        uint64_t own = client_seat_deadline(&visit->seats[i]);
        deadline = own < deadline ? own : deadline;
    }
    if (!visit_is_over(visit)) {
        console_wait(deadline);
    }
}

enum exit_status game_loop_close(struct visit *visit, enum exit_status status)
{
    console_close();
    announce_end(visit);
    buffer_free(&visit->earlier_chat);
    bool has_failed = visit->hung_up || visit_failure(visit);
    if (visit->screen) {
        visit->game->close_screen(visit);
    }
    for (int i = 0; i < visit->seat_count; i++) {
        client_seat_close(&visit->seats[i]);
    }
    if (loop_stop_signal()) {
        return STATUS_INTERRUPTED;
    }
    return has_failed ? STATUS_FAILED : status;
}
