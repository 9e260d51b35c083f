/* At the table once a game is over: the score, chat and a rematch. */
#pragma once

#include "client/duel/client_game.h"

/* Whether the client's player has stayed after a game, and no other has begun. */
bool after_game_has_begun(const struct client_game *client);

void after_game_tell_score(const struct client_game *client);

/* Appends what the player can do now. */
void after_game_write_status(const struct client_game *client, struct buffer *out);

/* Acts on a line that asks for a rematch or to leave. False if it is neither, and so is chat. */
bool after_game_take_line(struct client_game *client, const char *line);

/* Leaves once there is nobody to stay for, and has a bot go along with its player. */
void after_game_update(struct client_game *client);
