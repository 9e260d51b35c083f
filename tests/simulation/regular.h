/* Someone who keeps coming back to one table, with a client that only draws what it is told. It
 * checks every line that it reads. What it has not read when a connection goes is lost. */
#pragma once

#include "common/duel/audit/audit.h"
#include "tests/simulation/cable.h"

struct regular {
    struct cable cable;
    struct lines inbox;
    cJSON *table;         /* the last notice on this connection, or NULL */
    int64_t games_played; /* to their end, as far as it saw */

    /* The game on its screen */
    struct duel_audit audit;
    int seat;
    char game[GAME_KEY_DIGITS + 1];
    struct fair_value token;

    char name[8];
    struct fair_value guest; /* empty for one with a client that knows nothing of guests */
    bool has_arrived;
    int unanswered;
};

/* One small step. If `is_calm` it only tries to get a game and to finish it. */
void regular_step(struct regular *regular, struct host *host, bool is_calm);

/* Sends and reads all that it can, and decides nothing. Returns whether there was anything. */
bool regular_flush(struct regular *regular);

void regular_hang_up(struct regular *regular);

/* Its entry in the last notice, or NULL. */
const cJSON *regular_self(const struct regular *regular);

/* 0 if it is absent. */
int64_t number_in(const cJSON *object, const char *name);
