/* What a player types at a craps table: orders to the dealer, a few plain words, and commands. */
#pragma once

#include "client/visit/visit.h"

/* For struct client_game. */
bool craps_typed_take_turn(struct visit *visit);
void craps_typed_complete(const struct visit *visit, const char *typed, struct buffer *lines);
void craps_typed_write_help(const struct visit *visit, struct buffer *out);
extern const struct slash_command craps_typed_commands[];
