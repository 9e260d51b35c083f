/* The requests `coach` and `craps_review`, which give a page what the terminal works out itself.
 * Both are told the evening so far, so the server keeps nothing. */
#pragma once

#include "common/base/simulation.h"

extern const struct simulation coach_simulation, craps_review_simulation;
