/* Runs a game on the server: turns moves into events, and holds what is not public yet. */
#pragma once

#include "common/duel/rules/game.h"

/* Holds the secrets as text, which is what a restart needs besides the events. */
enum { REFEREE_PRIVATE_SIZE = (1 + SEATS) * (FAIR_DIGITS + 1) };

struct duel_referee {
    struct duel_game game;
    struct duel_secrets secrets;
};

/* Takes in a move that duel_allows. Returns whether it is an event for all to see. */
bool duel_referee_take(struct duel_referee *referee, const struct duel_event *move);

/* Makes the next event that needs no player. Call it after each move until it returns false. */
bool duel_referee_next(struct duel_referee *referee, const struct chance *chance,
                       struct duel_event *event);

void duel_referee_write_private(const struct duel_referee *referee,
                                char text[REFEREE_PRIVATE_SIZE]);

/* Gives a game rebuilt from its events its secrets back. Returns what follows them in the text, or
 * NULL if they are not its own. */
const char *duel_referee_read_private(struct duel_referee *referee, const char *text);
