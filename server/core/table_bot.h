/* The bot that the server seats at a player's wish. It is given what any player has: the public
 * game, and a secret of its own. */
#pragma once

#include "common/duel/bot/level.h"
#include "common/duel/rules/game.h"

enum { BOT_SEAT = 1, TABLE_BOT_PRIVATE_SIZE = FAIR_DIGITS + 16 };

/* Zeroed where there is none. */
struct table_bot {
    bool seated;
    enum bot_level level;
    struct fair_value secret;
};

/* False if it has no move to make. */
bool table_bot_move(struct table_bot *bot, const struct game *game, fair_entropy *entropy,
                    struct event *move);

/* Appends to the text what a restart needs, which without a bot is nothing. */
void table_bot_write_private(const struct table_bot *bot, char *text);
bool table_bot_read_private(struct table_bot *bot, const char *text);
