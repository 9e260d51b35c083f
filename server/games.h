/* What this server offers. The rest of it knows games and simulations only through these. */
#pragma once

#include "common/base/game_type.h"
#include "common/base/simulation.h"
#include "common/base/wire/requests.h"

extern const struct game_type *const game_types[RULES_COUNT];

/* NULL for the requests that start none. */
extern const struct simulation *const simulations[REQUEST_TYPE_COUNT];

/* Opens a game under terms as its read_terms wrote them. NULL if they are not. */
void *games_open(enum rules_id rules, const char *terms);
