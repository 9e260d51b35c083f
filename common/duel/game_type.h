/* The games for two as a server plays them, with the bot that it seats at a player's wish. */
#pragma once

#include "common/base/game_type.h"

extern const struct game_type duel_game_type;
