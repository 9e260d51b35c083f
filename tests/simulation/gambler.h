/* A craps player: the real witness, with a cable for its socket, who bets at random. It fails the
 * test if it ever has cause to accuse the server. */
#pragma once

#include "common/craps/game/witness.h"
#include "tests/simulation/cable.h"

struct gambler {
    struct cable cable;
    struct lines inbox;
    uint64_t sleeps_until;
    struct craps_testimony saved;
    struct craps_witness witness;
    char token[FAIR_DIGITS + 1]; /* with none, it joins */
    bool is_live;
    bool keeps_shares_back;

    /* The last bet that the server acknowledged, until an event bears it out. */
    struct fair_value acknowledged;
};

struct gambling_totals {
    int64_t seatings;
    int64_t bets_acknowledged;
};

extern struct gambling_totals gambling_totals;

/* `terms` is members of its `join`, each followed by a comma. */
void gambler_step(struct gambler *gambler, struct host *host, const char *terms);

/* Whatever was on its way, in either direction, is lost. */
void gambler_lose_connection(struct gambler *gambler);

/* It comes back knowing only what it had saved. */
void gambler_kill(struct gambler *gambler);

/* It leaves, and later comes as someone else. */
void gambler_leave(struct gambler *gambler);

/* Called with each `joined`. */
extern void (*gambler_on_joined)(const char *game);
