/* A game that the user names by its id, fetched from the server that stores it. */
#pragma once

#include "client/net/server_choice.h"
#include "client/saved/recent_games.h"

/* Takes one event. False, with the reason, ends the reading. */
typedef bool stored_event_taker(void *context, const cJSON *message, struct refusal *why);

/* Passes on each event, and holds one page of them at a time. */
bool stored_game_read(struct channel *channel, const char *game, stored_event_taker *take,
                      void *context, struct refusal *why);

/* Finds the recent game whose id starts with the first operand, and opens a channel to where it was
 * played, unless --server names another place. Any other text is taken for a whole id, of which no
 * more is known. Says why if it fails. */
enum exit_status stored_game_open(const struct arguments *arguments, struct recent_game *game,
                                  struct channel *channel);
