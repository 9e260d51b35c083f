/* How the parts of a player change its state, and tell its listener. */
#pragma once

#include "client/player/player.h"

/* Also cancels the alarm, which belonged to the state before. */
void state_set(struct player *player, enum player_state state);

void state_note(const struct player *player, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Ends as PLAYER_FAILED or PLAYER_STRANDED, for a reason written as by printf. */
#define STATE_FAIL(player, end, ...)                                                               \
    (state_set(player, end), refusal_set(&(player)->why, REFUSAL_BUSY, __VA_ARGS__))

/* Leaves the table and fails, since the server has broken the rules. */
void state_accuse(struct player *player, const char *charge);

/* What to add when the server goes away: "", unless it may be dodging a roll that it knows. */
const char *state_suspicion(const struct player *player);
