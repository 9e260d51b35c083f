/* The strategy laboratory's two requests. protocol/strategy.md describes their messages. */
#pragma once

#include "common/simulation.h"

extern const struct simulation strategy_simulation;
extern const struct simulation odds_simulation;
