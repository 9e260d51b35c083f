/* Runs a game on the server: turns moves into events, and holds what is not public yet. */
#pragma once

#include "common/duel/rules/game.h"

/* Holds the secrets as text, which is what a restart needs besides the events. */
enum { REFEREE_PRIVATE_SIZE = (1 + SEATS) * (FAIR_DIGITS + 1) };

struct referee {
    struct game game;
    struct game_secrets secrets;
};

/* Takes in a move that game_allows. Returns whether it is an event for all to see. */
bool referee_take(struct referee *referee, const struct event *move);

/* Makes the next event that needs no player. Call it after each move until it returns false. */
bool referee_next(struct referee *referee, const struct chance *chance, struct event *event);

void referee_write_private(const struct referee *referee, char text[REFEREE_PRIVATE_SIZE]);

/* Gives a game rebuilt from its events its secrets back. Returns what follows them in the text, or
 * NULL if they are not its own. */
const char *referee_read_private(struct referee *referee, const char *text);
