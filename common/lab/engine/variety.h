/* What makes a strategy too large to work out. */
#pragma once

#include "common/lab/engine/chain.h"

struct variety {
    char text[200];
};

/* A clause about the part of the chain's states that has taken the most values so far. */
struct variety variety_of(struct chain *chain);
