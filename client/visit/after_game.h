/* At the table once a game is over: the score, chat and a rematch. */
#pragma once

#include "client/visit/visit.h"

/* Whether the client's player has stayed after a game, and no other has begun. */
bool after_game_has_begun(const struct visit *visit);

void after_game_tell_score(const struct visit *visit);

/* Appends what the player can do now. */
void after_game_write_status(const struct visit *visit, struct buffer *out);

/* Acts on a line that asks for a rematch or to leave. False if it is neither, and so is chat. */
bool after_game_take_line(struct visit *visit, const char *line);

/* Leaves once there is nobody to stay for, and has a bot go along with its player. */
void after_game_update(struct visit *visit);
