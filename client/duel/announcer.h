/* Puts a client's game on the screen: its events through the narrator, and all around them. */
#pragma once

#include "client/duel/client_game.h"

void announce_welcome(struct client_game *client, const struct greeting *greeting);

void announce_report(struct client_game *client, const struct client_seat *seat,
                     const struct player_report *report);

/* On standard error: what went wrong, how to return, and how many rolls were verified. */
void announce_end(const struct client_game *client);
