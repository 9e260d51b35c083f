/* A craps table with no server around it: the test says who moves, and when a clock runs out. */
#pragma once

#include "common/base/wire/lines.h"
#include "common/craps/game/referee.h"
#include "common/lab/seat/game_type.h"

struct craps_host {
    void *game;
    struct chance chance;
    struct buffer events; /* all so far */
    bool disk_is_full;
};

extern struct craps_host craps_host;

#define CRAPS_HOST_NO_LIMITS "'minimum':0,'maximum':1000000000,'chip':1"

/* `terms` is an object's members, and `faces` is scripted dice such as "3422", or NULL. */
void craps_host_open(const char *terms, const char *faces);
void craps_host_close(void);

struct game_view craps_host_view(void);

/* Seats a newcomer with $500, and returns the seat. */
int craps_host_seat(enum presence presence);
void craps_host_set_presence(int seat, enum presence presence);
void craps_host_leave(int seat);
void craps_host_run_out(enum craps_clock clock);

/* Requests are JSON with ' for ". The first says whether it was taken, and the second insists. */
bool craps_host_try(int seat, const char *request, struct refusal *why);
void craps_host_move(int seat, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* These are for the coming roll, and the share is the seat's own for it. */
void craps_host_ready(int seat);
void craps_host_commit(int seat);
void craps_host_reveal(int seat);

/* Whether the last event that has the first text has the second too, with ' for " in both. */
bool craps_host_last_has(const char *sought, const char *text);

/* Turns each ' into ". */
void craps_host_requote(char *text);
