/* Finds the saved seat that a command means, and gives it to a client's game. */
#pragma once

#include "client/duel/client_game.h"

/* What the command line says about the seat. Whatever is zero fits any. */
struct seat_filter {
    const char *game;
    const char *table;
    const char *name;
    uint64_t seat;
    const struct endpoint *server;
    bool against_bot;
};

/* For "dice resume". False, with the choices listed, unless one seat is clearly meant. */
bool held_seats_take(struct client_game *client, struct seat_filter filter);

/* For "dice play": at a terminal, offers each seat that its server still holds, until one is taken.
 * Unless the result is STATUS_DONE, the user does not want to play at all, or cannot. */
enum exit_status held_seats_offer(struct client_game *client, struct seat_filter filter);
