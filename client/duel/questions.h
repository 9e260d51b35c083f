/* The questions. Each is asked until its answer is valid, by the rules that the server checks
 * it with again. Each returns false if the question lapsed, or the player left instead. */
#pragma once

#include "client/duel/client_game.h"

bool get_table_amount(struct client_game *client, struct client_seat *seat, int64_t *amount);

bool get_wager(struct client_game *client, struct client_seat *seat, int64_t first_wager,
               int64_t balance, int64_t *wager);

bool get_action(struct client_game *client, struct client_seat *seat, enum action *action);

bool get_vote(struct client_game *client, struct client_seat *seat, bool *go_on);

enum confirmation { CONFIRMATION_YES, CONFIRMATION_NO, CONFIRMATION_NONE };

/* Asks at a terminal, before any game has begun. Enter alone says yes. */
enum confirmation get_confirmation(const char *question);
