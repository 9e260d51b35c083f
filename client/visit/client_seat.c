#include "client/visit/client_seat.h"

#include "client/loop.h"
#include "client/net/launcher.h"

#include <sodium.h>

_Static_assert(PLAYER_NO_ALARM == LOOP_FOREVER, "an alarm serves as a deadline");

struct instant client_seat_now(void)
{
    return (struct instant){loop_now(), loop_wall_clock()};
}

static void discard_file(struct client_seat *seat)
{
    seat->player.unchecked_file = NULL;
    seat_file_close(&seat->file, false);
}

static void save(struct client_seat *seat)
{
    struct player *player = &seat->player;
    struct refusal why;
    if (!seat_file_save(&seat->file, SEATS_FOLDER, &seat->setup, player, &why)) {
        player_note(player, "\"dice resume\" will not find this seat: %s", why.message);
        discard_file(seat); /* what it holds is out of date */
        seat->saves = false;
    }
}

static void save_guest(struct client_seat *seat)
{
    const struct seat_details *details = &seat->player.details;
    struct player guest = {.details.guest = details->guest};
    struct refusal why;
    memcpy(guest.details.table, details->table, sizeof details->table);
    memcpy(guest.details.name, details->name, sizeof details->name);
    player_choose_game(&guest, client_game_for(RULES_CLASSIC));
    if (!seat_file_save(&seat->guest_file, GUESTS_FOLDER, &seat->setup, &guest, &why)) {
        player_note(&seat->player, "This table will not know you next time: %s", why.message);
    }
    player_free(&guest);
}

void client_seat_obey(struct client_seat *seat)
{
    if (seat->player.output.save_guest && seat->setup.opponent == OPPONENT_REMOTE) {
        save_guest(seat);
    }
    if (!player_may_resume(&seat->player)) {
        discard_file(seat);
    } else if (seat->saves && seat->player.output.save) {
        save(seat);
    }
    struct player_output output = player_take_output(&seat->player);
    if (output.send.length > 0) {
        channel_send_line(&seat->channel, &output.send);
    }
    buffer_append(&seat->reports, buffer_string(&output.reports), output.reports.length);
    buffer_free(&output.send);
    buffer_free(&output.reports);
}

void client_seat_enter(struct client_seat *seat, const struct channel *channel)
{
    if (!seat->player.details.token[0]) {
        seat->setup.on_demand &= channel->greeting.on_demand;
    }
    seat->channel = *channel;
    seat->player.entropy = randombytes_buf;
    dialogue_connect(&seat->player, &channel->greeting, client_seat_now());
    client_seat_obey(seat);
}

static void reconnect(struct client_seat *seat)
{
    struct refusal why;
    enum dial_outcome outcome = dial_continue(&seat->dial, &seat->channel, &seat->setup.server,
                                              seat->player.details.table, &why);
    if (outcome == DIAL_GREETED) {
        dialogue_connect(&seat->player, &seat->channel.greeting, client_seat_now());
    } else if (outcome == DIAL_FAILED) {
        if (seat->setup.on_demand && why.code == REFUSAL_NOT_FOUND) {
            launcher_start_server(&why); /* the next try shows whether it, or a rival, is up */
        }
        dialogue_disconnect(&seat->player, why.message, seat->channel.garbled, client_seat_now());
    }
}

/* Returns whether a message had arrived, after which there may be another. */
static bool step(struct client_seat *seat)
{
    struct player *player = &seat->player;
    cJSON *message = NULL;
    bool was_offline = player->state == PLAYER_OFFLINE;
    if (was_offline) {
        if (loop_now() >= player->alarm) {
            reconnect(seat);
        }
    } else if (dialogue_was_suspended(player, client_seat_now())) {
        dialogue_disconnect(player, "this program was suspended", false, client_seat_now());
    } else if ((message = channel_take(&seat->channel))) {
        dialogue_receive(player, message, client_seat_now());
    } else if (channel_fault(&seat->channel)) {
        dialogue_disconnect(player, channel_fault(&seat->channel), seat->channel.garbled,
                            client_seat_now());
    } else {
        dialogue_tick(player, client_seat_now());
    }
    if (player->state == PLAYER_OFFLINE && !was_offline) {
        channel_close(&seat->channel);
    }
    client_seat_obey(seat);
    bool arrived = message != NULL;
    cJSON_Delete(message);
    return arrived;
}

static bool is_under_way(const struct player *player)
{
    return player->state != PLAYER_NEW && !player_is_done(player);
}

bool client_seat_update(struct client_seat *seat, struct player_report *report)
{
    while (seat->reports.length == 0 && is_under_way(&seat->player) && step(seat)) {
    }
    return player_take_report(&seat->reports, report, &seat->event);
}

uint64_t client_seat_deadline(const struct client_seat *seat)
{
    bool dialling = seat->player.state == PLAYER_OFFLINE && seat->channel.socket;
    return seat->reports.length > 0 ? 0 : dialling ? seat->dial.deadline : seat->player.alarm;
}

void client_seat_leave(struct client_seat *seat)
{
    dialogue_leave(&seat->player);
    client_seat_obey(seat);
}

void client_seat_close(struct client_seat *seat)
{
    seat_file_close(&seat->file, true);
    seat_file_close(&seat->guest_file, true);
    dial_cancel(&seat->dial);
    channel_close(&seat->channel);
    buffer_free(&seat->reports);
    buffer_free(&seat->event);
    player_free(&seat->player);
}
