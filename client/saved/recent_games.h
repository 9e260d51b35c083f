/* The list of the games that this user has played, for "dice history". A game gets a line when its
 * table fills, and another when its result is known. */
#pragma once

#include "client/player/player.h"
#include "os/endpoint.h"

/* How much of an id is shown, which is enough to find its game in the list. */
enum { SHORT_ID_LENGTH = 8 };

struct recent_game {
    int64_t time;
    char game[ID_SIZE];
    char table[TABLE_NAME_MAX + 1];
    struct endpoint server;
    enum rules_id rules;
    int seat; /* NOBODY in a line that release 1.0 wrote, which has none of what follows */
    char opponent[NAME_SIZE];
    bool finished;
    int64_t gain; /* in cents, once it is finished */
};

/* The list is a convenience, so a failure to add to it is not reported. */
void recent_games_add(const struct recent_game *game);

/* One line of the list. */
void recent_game_write(const struct recent_game *game, struct buffer *out);

/* The last few hundred, the oldest first. To be freed. Damage is named on standard error. */
struct recent_game *recent_games_read(size_t *count);
