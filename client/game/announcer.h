/* Puts into words what is going on around the game: notices, invitations and waiting. */
#pragma once

#include "client/game/narrator.h"
#include "client/game/player.h"

/* Chat, presence and warnings. Any other message is ignored. */
void announce_notice(const struct narrator *narrator, const struct player *player,
                     const cJSON *message);

/* Tells a player who has opened a table how a friend can join it. */
void announce_seat(const struct ticket *ticket, bool server_named);

/* Whom the player is waiting for, and for what. Empty if it is only the server. */
struct question_text announce_waiting(const struct player *player);
