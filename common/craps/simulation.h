/* Answers a `craps` request with a `craps_report`. */
#pragma once

#include "common/simulation.h"

extern const struct simulation craps_simulation;
