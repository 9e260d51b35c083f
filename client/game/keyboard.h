/* What is typed during a sitting: answers, slash commands, and the wish to leave. */
#pragma once

#include "client/game/sitting.h"

/* With no question to ask: says what is being waited for, and waits until something may have
 * happened. */
void keyboard_idle(struct sitting *sitting);

/* Asks what the player is being asked, and returns the line typed in `answer`, which starts empty.
 * Meanwhile the game goes on and commands work. False if the question lapsed or the user left. */
bool keyboard_ask(struct sitting *sitting, struct player *player, struct buffer *answer);
