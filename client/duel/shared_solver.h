/* The equilibria that this process has worked out, for its bot and its review alike. */
#pragma once

#include "common/duel/bot/solver.h"

struct solver_cache *shared_solver_cache(void);
