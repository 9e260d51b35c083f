/* The flags by which a command chooses its rules and its bot. */
#pragma once

#include "client/player/state.h"
#include "common/base/options.h"
#include "common/duel/bot/level.h"

/* clang-format off */
#define RULES_FLAGS \
    {"--rules", "RULES", "classic or bluff (default: the table's, or classic for a new one)"}, \
    {"--ante", "AMOUNT", "what both put in each round at a new bluff table (default: $1)"}

#define LEVEL_FLAG {"--level", "LEVEL", "the computer's bluff: easy, normal (the default) or perfect"}
/* clang-format on */

/* Leaves the rules zeroed if neither flag was given. */
bool game_flags_read_rules(const struct arguments *arguments, struct seat_details *details,
                           struct refusal *why);

bool game_flags_read_level(const struct arguments *arguments, enum bot_level *level,
                           struct refusal *why);
