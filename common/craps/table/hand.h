/* The length of a shooter's hand. */
#pragma once

#include "common/craps/table/casino.h"

enum { HAND_MAX_ROLLS = 4000 }; /* much longer, and the chance is too small for a double */

/* The chance that a hand takes this many rolls or more, the seven-out included. */
double hand_chance(const struct casino *casino, int rolls);
