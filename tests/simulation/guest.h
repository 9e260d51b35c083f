/* The real client's player, with a cable for its socket and a struct for its seat file. */
#pragma once

#include "client/duel/side.h"
#include "client/player/dialogue.h"
#include "tests/simulation/cable.h"

struct guest {
    struct player player;
    struct cable cable;
    struct lines inbox;
    bool greeted;
    struct roster roster;
    int64_t games_ended; /* of those that it played */
    struct {
        struct seat_details details;
        struct testimony testimony;
    } saved;
};

void guest_arrive(struct guest *guest, const struct seat_details *wish, bool watches);

/* Does the next small thing that it can: connects, reads some lines, answers, or sends. */
void guest_step(struct guest *guest, struct host *host);

/* Whatever was on its way, in either direction, is lost. */
void guest_lose_connection(struct guest *guest, const struct host *host);

/* It comes back knowing only what it had saved. */
void guest_kill(struct guest *guest);

void guest_close(struct guest *guest);
