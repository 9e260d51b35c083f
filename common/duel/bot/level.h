/* How well the bot plays bluff. docs/bot.md says how to beat the lower levels. */
#pragma once

#include "common/base/refusal.h"
#include "common/duel/bot/solver.h"

/* The default comes first. */
enum bot_level { BOT_NORMAL, BOT_EASY, BOT_PERFECT, BOT_LEVEL_COUNT };

extern const char *const bot_level_names[BOT_LEVEL_COUNT];

/* Takes a name in any case. */
bool bot_level_parse(const char *text, enum bot_level *level, struct refusal *why);

/* How likely the level is to take each action, as the actor of an open betting whose dice add up
 * to `total`. */
void bot_level_chances(enum bot_level level, const struct betting *betting, int total,
                       struct solver_cache *cache, double chances[ACTION_COUNT]);
