/* How a player gets to its place, and back to it after a lost connection:
 *
 *     ENTERING --joined--> LIVE --fault--> OFFLINE --alarm--> ENTERING
 *     ENTERING --any other reply--> CATCHING_UP --> (MISSING_EVENTS) --> LIVE
 *
 * A guest always catches up, since the table and its chat follow the reply.
 */
#pragma once

#include "client/player/player.h"

#define TERMS_KEPT "This table has other terms than you asked for, and keeps them."

/* Asks, over a new connection, to watch, to resume, or with no token to join. */
void arrival_begin(struct player *player);

/* Takes any message that comes while ENTERING. */
void arrival_on_message(struct player *player, const cJSON *message);

/* The events that were missed should all have come. If they have not, call it after each one. */
void arrival_on_caught_up(struct player *player);

/* They have not come in time. */
void arrival_on_events_missing(struct player *player);

void arrival_on_rematched(struct player *player, const cJSON *notice);

/* A guest has come to a table whose last game is over, and has no wish to be shown it. */
void arrival_pass_over_game(struct player *player);

/* If there is one, and a connection for it. */
void arrival_send_errand(struct player *player);

/* Sets the alarm for the next try, or gives up. */
void arrival_on_fault(struct player *player, const char *cause, bool final);

/* Whether a table's terms are all that the player first asked for. */
bool arrival_is_as_wished(const struct player *player, const struct table_terms *terms);
