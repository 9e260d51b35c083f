/* A player's dialogue with the server: what arrives, the passing of time, and what its user wants
 * of the table. Each call is told the time, and is followed by player_take_output. */
#pragma once

#include "client/player/player.h"

/* A server has greeted it, at the start or while it was OFFLINE. */
void dialogue_connect(struct player *player, const struct greeting *greeting, struct instant now);

/* The connection was lost, or could not be made. Unless that is `final`, it goes OFFLINE. */
void dialogue_disconnect(struct player *player, const char *cause, bool final, struct instant now);

/* Whether it has had no call for so long that the server has dropped it. Then disconnect it: what
 * is waiting to be received is stale, and would pass for proof that it was never away. */
bool dialogue_was_suspended(const struct player *player, struct instant now);

void dialogue_receive(struct player *player, const cJSON *message, struct instant now);

/* Call it once all that has arrived is received, and at the alarm. */
void dialogue_tick(struct player *player, struct instant now);

/* False if it could not be sent. */
bool dialogue_chat(struct player *player, const char *text);

/* These three are sent once there is a connection, and only the latest is kept till then. */

/* Is ready for the next game: under the table's terms if `terms` is NULL, which declines a
 * proposal. Otherwise it proposes these, or accepts them. */
void dialogue_rematch(struct player *player, const struct table_terms *terms);

/* A guest takes a free seat or a place in line, if the terms are still those that were shown. */
void dialogue_sit(struct player *player, const struct table_terms *shown);

/* A guest gives up either, and stays. */
void dialogue_stand(struct player *player);

/* It goes on until the server has said what came of that. */
void dialogue_leave(struct player *player);
