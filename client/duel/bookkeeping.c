#include "client/duel/bookkeeping.h"

#include <time.h>

static void list_among_recent_games(const struct client_seat *seat, const struct narrator *narrator)
{
    const struct seat_details *details = &seat->player.details;
    struct recent_game game = {
        .time = time(NULL), .server = seat->setup.server, .seat = details->seat};
    memcpy(game.game, details->game, sizeof game.game);
    memcpy(game.table, details->table, sizeof game.table);
    narrator_sum_up(narrator, &game);
    recent_games_add(&game);
}

void bookkeeping_note_event(const struct client_game *client, const struct event *event)
{
    const struct client_seat *seat = client->seats;
    const struct narrator *narrator = &client->narrator;
    int own = seat->player.details.seat;
    if (seat->is_bot || seat->player.watches || !narrator->game.seats[1].taken) {
        return;
    }
    if (event->type == EVENT_SEATED || event->type == EVENT_GAME_OVER) {
        list_among_recent_games(seat, narrator);
    } else if (event->type == EVENT_DEALT && event->roll == 1 &&
               narrator_key(narrator, own) == &narrator->keys[own]) {
        round_keys_save(seat->player.details.game, &event->shares[own], &narrator->keys[own]);
    }
}
