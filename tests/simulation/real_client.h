/* The real client's player, with a cable for its socket and a struct for its seat file. */
#pragma once

#include "client/duel/side.h"
#include "client/player/dialogue.h"
#include "tests/simulation/cable.h"

struct real_client {
    struct player player;
    struct cable cable;
    struct lines inbox;
    bool greeted;
    struct roster roster;
    int64_t games_ended; /* of those that it played */
    struct {
        struct seat_details details;
        struct duel_testimony testimony;
    } saved;
};

void real_client_arrive(struct real_client *client, const struct seat_details *wish, bool watches);

/* Does the next small thing that it can: connects, reads some lines, answers, or sends. */
void real_client_step(struct real_client *client, struct host *host);

/* Whatever was on its way, in either direction, is lost. */
void real_client_lose_connection(struct real_client *client, const struct host *host);

/* It comes back knowing only what it had saved. */
void real_client_kill(struct real_client *client);

void real_client_close(struct real_client *client);
