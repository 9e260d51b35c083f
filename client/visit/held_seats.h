/* Finds the saved seat that a command means, and gives it to a visit. */
#pragma once

#include "client/visit/visit.h"

/* What the command line says about the seat. Whatever is zero fits any. */
struct seat_filter {
    const char *game;
    const char *table;
    const char *name;
    uint64_t seat;
    const struct endpoint *server;
    bool server_is_usual; /* DICE_SERVER names it, and the command line does not */
    bool against_bot;
};

/* For "dice resume". False, with the choices listed, unless one seat is clearly meant. */
bool held_seats_take(struct visit *visit, struct seat_filter filter);

/* For "dice play": at a terminal, offers each seat that its server still holds, until one is taken.
 * Unless the result is STATUS_DONE, the user does not want to play at all, or cannot. */
enum exit_status held_seats_offer(struct visit *visit, struct seat_filter filter);
