#include "client/duel/turns.h"

#include "client/duel/game_loop.h"
#include "client/duel/keyboard.h"
#include "client/duel/questions.h"
#include "client/terminal/console.h"

/* A vote that has been typed and not yet sent. */
struct ballot {
    int64_t round;
    bool go_on;
};

/* Two seats at one keyboard take turns, Player 1 first, each once the last move has been seen. */
static bool is_ready_to_ask(const struct client_game *client)
{
    for (int i = 0; i < client->seat_count; i++) {
        const struct player *player = &client->seats[i].player;
        if (player->state != PLAYER_LIVE || player->witness.testimony.move_pending ||
            player_game(player)->seq < client->narrator.game.seq) {
            return false;
        }
    }
    return !client->leave_by;
}

static bool is_asked_here(const struct client_game *client, int index, enum ask ask)
{
    return index < client->seat_count && !client->seats[index].is_bot &&
           player_asked(&client->seats[index].player) == ask;
}

static void answer(struct client_game *client, struct client_seat *seat, int64_t value)
{
    client->narrator.typed[seat->player.details.seat] = true;
    client_seat_answer(seat, value);
}

/* Both are asked before either vote is sent, since the first no ends the game. */
static void take_votes(struct client_game *client, struct ballot ballots[SEATS], int first)
{
    int64_t round = client->narrator.game.round;
    for (int i = first; i < SEATS; i++) {
        if (is_asked_here(client, i, ASK_VOTE) && ballots[i].round != round &&
            get_vote(client, &client->seats[i], &ballots[i].go_on)) {
            ballots[i].round = round;
        }
    }
    if (ballots[first].round == round && is_asked_here(client, first, ASK_VOTE)) {
        answer(client, &client->seats[first], ballots[first].go_on);
        ballots[first].round = 0; /* a rematch has a round of the same number */
    }
}

/* False if nobody at this keyboard is being asked anything. */
static bool take_turn(struct client_game *client, struct ballot ballots[SEATS])
{
    const struct game *game = &client->narrator.game;
    for (int i = 0; i < client->seat_count; i++) {
        struct client_seat *seat = &client->seats[i];
        int own = seat->player.details.seat;
        int64_t cents;
        if (is_asked_here(client, i, ASK_BRING)) {
            if (get_table_amount(client, seat, &cents)) {
                answer(client, seat, cents);
            }
            return true;
        }
        if (is_asked_here(client, i, ASK_WAGER)) {
            if (get_wager(client, seat, game->seats[own].staked, game->balances[own], &cents)) {
                answer(client, seat, cents);
            }
            return true;
        }
        if (is_asked_here(client, i, ASK_ACT)) {
            enum action action;
            if (get_action(client, seat, &action)) {
                answer(client, seat, action);
            }
            return true;
        }
        if (is_asked_here(client, i, ASK_VOTE)) {
            take_votes(client, ballots, i);
            return true;
        }
    }
    return false;
}

enum exit_status turns_play(struct client_game *client)
{
    struct ballot ballots[SEATS] = {{0}};
    enum exit_status status = game_loop_open(client);
    const struct client_seat *first = client->seats;
    if (status == STATUS_DONE && !client_game_failure(client) &&
        (first->player.watches ? console_has_keyboard() : !first->is_bot)) {
        keyboard_open(client);
    }
    while (status == STATUS_DONE) {
        game_loop_update(client);
        if (client_game_is_over(client)) {
            break;
        }
        if (!is_ready_to_ask(client) || !take_turn(client, ballots)) {
            keyboard_idle(client);
        }
    }
    return game_loop_close(client, status);
}
