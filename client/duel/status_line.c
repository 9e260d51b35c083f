#include "client/duel/status_line.h"

#include "client/duel/after_game.h"
#include "client/loop.h"
#include "client/terminal/console.h"

static void write_waiting(const struct client_game *client, struct buffer *out)
{
    static const char *const deeds[ASK_COUNT] = {
        [ASK_WAGER] = "wager", [ASK_ACT] = "act", [ASK_VOTE] = "vote", [ASK_BRING] = "bring money"};
    const struct player *player = &client->seats[0].player;
    const struct game *game = player_game(player);
    int own = player->details.seat;
    int other = other_seat(own);
    const char *deed = game->seats[other].taken ? deeds[game_asks(game, other)] : "join";
    if (deed && game->seats[own].taken && game_asks(game, own) == ASK_NOTHING) {
        buffer_printf(out, "Waiting for %s to %s...",
                      seat_name_within(&client->narrator.names, other).text, deed);
    }
}

void status_line_show_waiting(const struct client_game *client)
{
    struct buffer status = {0};
    if (after_game_has_begun(client)) {
        after_game_write_status(client, &status);
    } else if (client->seat_count == 1 && !client->seats[0].player.watches && !client->leave_by) {
        write_waiting(client, &status);
    }
    console_await(buffer_string(&status));
    buffer_free(&status);
}

uint64_t status_line_show_clock(const struct client_game *client)
{
    int own = client->seats[0].player.details.seat;
    uint64_t end = client->turn_ends[client->asking ? own : other_seat(own)];
    if (!end && client->seats[0].player.watches) {
        end = client->turn_ends[own];
    }
    uint64_t now = loop_now();
    uint64_t ms_left = end > now ? end - now : 0;
    console_show_clock((int64_t)(ms_left + 999) / 1000);
    return ms_left > 0 ? now + 1 + (ms_left - 1) % 1000 : LOOP_FOREVER;
}
