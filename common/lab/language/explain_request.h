/* The `explain` request, for an editor: what was understood of a text, and what could come next. */
#pragma once

#include "common/base/simulation.h"

extern const struct simulation explain_simulation;
