/* What can be done at a table apart from its game: playing again, waiting for a seat, giving one
 * up, and agreeing on other terms. */
#pragma once

#include "client/visit/visit.h"

/* Whether the player is at the table with no game to play in just now. */
bool between_games_is_idle(const struct visit *visit);

/* Whether terms have been proposed that this player would play under, and are not yet settled. No
 * money is brought meanwhile. */
bool between_games_has_proposal(const struct visit *visit);

/* Appends what an idle player can do now. */
void between_games_write_status(const struct visit *visit, struct buffer *out);

/* Appends the lines that stay above the prompt. */
void between_games_write_panel(const struct visit *visit, struct buffer *out);

/* Acts on an idle player's line. False if it asks for nothing, and so is chat. */
bool between_games_take_line(struct visit *visit, const char *line);

/* Leaves, unless that would cut others off and the host has yet to be warned of it. */
void between_games_leave(struct visit *visit);

/* For a table that the server has told of. */
extern const struct slash_command between_games_commands[];
