/* What is typed during a game: answers, slash commands, and the wish to leave. */
#pragma once

#include "client/duel/client_game.h"

void keyboard_open(struct client_game *client);

/* With no question to ask: says what is being waited for, and waits until something may have
 * happened. */
void keyboard_idle(struct client_game *client);

/* Asks what the player is being asked, and returns the line typed in `answer`, which starts empty.
 * Meanwhile the game goes on and commands work. False if the question lapsed or the user left. */
bool keyboard_ask(struct client_game *client, struct client_seat *seat, const char *question,
                  struct buffer *answer);
