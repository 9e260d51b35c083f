#include "client/duel/client_game.h"

#include "client/loop.h"
#include "client/terminal/console.h"

enum { LEAVE_TIMEOUT_MS = 3000 };

bool client_game_is_personal(const struct client_game *client)
{
    return console_is_personal() && client->seats[0].setup.opponent != OPPONENT_KEYBOARD;
}

struct client_seat *client_game_speaker(struct client_game *client)
{
    return client->asking ? client->asking : client->seats;
}

void client_game_leave(struct client_game *client)
{
    if (!client->leave_by) {
        client->leave_by = loop_now() + LEAVE_TIMEOUT_MS;
        client_seat_leave(client_game_speaker(client));
    }
}

const struct player *client_game_failure(const struct client_game *client)
{
    for (int i = 0; i < client->seat_count; i++) {
        if (player_has_failed(&client->seats[i].player)) {
            return &client->seats[i].player;
        }
    }
    return NULL;
}

bool client_game_is_over(const struct client_game *client)
{
    bool cut_off =
        client->hung_up || ferror(stdout) || (loop_stop_signal() && loop_stop_signal() != SIGINT);
    bool all_done = player_is_done(&client->seats[0].player) &&
                    player_is_done(&client->seats[client->seat_count - 1].player);
    return cut_off || all_done || client_game_failure(client) ||
           (client->leave_by && loop_now() >= client->leave_by);
}
