#include "client/duel/game_loop.h"

#include "client/complain.h"
#include "client/duel/after_game.h"
#include "client/duel/announcer.h"
#include "client/duel/status_line.h"
#include "client/loop.h"
#include "client/terminal/console.h"

static void update_seat(struct client_game *client, struct client_seat *seat)
{
    for (struct player_report report; client_seat_update(seat, &report);) {
        announce_report(client, seat, &report);
    }
}

/* Waits for the place, so that of two players the first is Player 1. */
static enum exit_status enter(struct client_game *client, struct client_seat *seat)
{
    const struct player *player = &seat->player;
    struct link link;
    enum exit_status status = server_open(&client->server, &link);
    if (status != STATUS_DONE) {
        return status;
    }
    if (seat == client->seats) {
        announce_welcome(client, &link.greeting);
    }
    seat->setup.server = client->server.endpoint;
    seat->player.stays =
        client_game_is_personal(client) && !client->seats[0].is_bot && console_has_keyboard();
    client_seat_enter(seat, &link);
    update_seat(client, seat);
    while ((player->state == PLAYER_ENTERING || player->state == PLAYER_OFFLINE) &&
           !loop_stop_signal()) {
        console_wait(client_seat_deadline(seat));
        update_seat(client, seat);
    }
    if (client->seat_count == SEATS && seat == client->seats && player->details.seat != 0) {
        client_seat_leave(seat);
        return complain(STATUS_FAILED, "someone was already at %s: choose another table",
                        player->details.table);
    }
    return STATUS_DONE;
}

enum exit_status game_loop_open(struct client_game *client)
{
    for (int i = 0; i < client->seat_count; i++) {
        enum exit_status status = enter(client, &client->seats[i]);
        if (status != STATUS_DONE || client_game_failure(client)) {
            return status;
        }
    }
    return STATUS_DONE;
}

/* Once one of two seats has left, the other first opens its share, if it owes one. */
static void leave_when_free(struct client_game *client, struct client_seat *seat)
{
    const struct player *player = &seat->player;
    const struct player *other = &client->seats[seat == client->seats].player;
    bool is_free =
        player_game(player)->seq >= player_game(other)->seq && player_asked(player) != ASK_NOTHING;
    if (player_is_done(other) && (is_free || player->state == PLAYER_OFFLINE)) {
        client_seat_leave(seat);
    }
}

void game_loop_update(struct client_game *client)
{
    if (loop_stop_signal() == SIGINT) {
        client_game_leave(client);
    }
    for (int i = 0; i < client->seat_count; i++) {
        update_seat(client, &client->seats[i]);
    }
    for (int i = 0; i < client->seat_count; i++) {
        if (client->seats[i].is_bot) {
            client_seat_let_bot_move(&client->seats[i]);
        } else if (client->leave_by) {
            leave_when_free(client, &client->seats[i]);
        }
    }
    after_game_update(client);
}

void game_loop_wait(struct client_game *client)
{
    uint64_t deadline = client->leave_by ? client->leave_by : status_line_show_clock(client);
    for (int i = 0; i < client->seat_count; i++) {
        uint64_t own = client_seat_deadline(&client->seats[i]);
        deadline = own < deadline ? own : deadline;
    }
    if (!client_game_is_over(client)) {
        console_wait(deadline);
    }
}

enum exit_status game_loop_close(struct client_game *client, enum exit_status status)
{
    console_close();
    announce_end(client);
    for (int i = 0; i < client->seat_count; i++) {
        client_seat_close(&client->seats[i]);
    }
    narrator_clear(&client->narrator);
    if (loop_stop_signal()) {
        return STATUS_INTERRUPTED;
    }
    return client->hung_up || client_game_failure(client) ? STATUS_FAILED : status;
}
