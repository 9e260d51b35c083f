/* Craps as the server plays it: the referee of common/craps/game, with the laboratory's systems in
 * the rivals' seats. */
#pragma once

#include "common/base/game_type.h"

extern const struct game_type craps_game_type;
