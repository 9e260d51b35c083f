/* Reads games back: whole, through the rules, or a page at a time. */
#pragma once

#include "common/duel/rules/referee.h"
#include "server/store/read.h"

struct replayed_game {
    struct stored_game stored;
    struct referee referee;   /* with its secrets, if the game is live */
    const char *private_rest; /* what follows them in stored.private_text */
    char names[SEATS][NAME_SIZE];
};

/* If there is no such game, the refusal is REFUSAL_NOT_FOUND. */
bool store_replay(struct store *store, int64_t number, struct replayed_game *game,
                  struct refusal *why);

/* Answers one lookup, with nothing that is damaged. */
void store_look_up(struct store *store, struct lookup *lookup);
