/* How a player gets to its place, and back to it after a lost connection:
 *
 *     ENTERING --joined--> LIVE --fault--> OFFLINE --alarm--> ENTERING
 *     ENTERING --resumed or watching--> CATCHING_UP --> (MISSING_EVENTS) --> LIVE
 */
#pragma once

#include "client/player/player.h"

/* Asks, over a new connection, to watch, to resume, or with no token to join. */
void arrival_begin(struct player *player);

/* Takes any message that comes while ENTERING. */
void arrival_on_message(struct player *player, const cJSON *message);

/* The events that were missed should all have come. If they have not, call it after each one. */
void arrival_on_caught_up(struct player *player);

/* They have not come in time. */
void arrival_on_events_missing(struct player *player);

void arrival_on_rematched(struct player *player, const cJSON *notice);

/* For when the server has forgotten the finished table: the other player can do the same. */
void arrival_join_for_rematch(struct player *player);

/* Sets the alarm for the next try, or gives up. */
void arrival_on_fault(struct player *player, const char *cause, bool final);
