/* Puts a sitting on the screen: the game through its narrator, and all that goes on around it. */
#pragma once

#include "client/game/sitting.h"

/* Makes the listener of the sitting's players. */
void announcer_attach(struct sitting *sitting);

void announce_welcome(bool scripted_dice);

/* Whom the player is waiting for, and for what, unless it is only the server. */
void announce_waiting(const struct sitting *sitting);

/* On standard error: what went wrong, how to return, and how many rolls were verified. */
void announce_end(const struct sitting *sitting);
