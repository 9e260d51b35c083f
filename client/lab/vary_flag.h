/* --vary NAME=LIST, as people type it. */
#pragma once

#include "common/base/options.h"
#include "common/lab/variation.h"

/* Reads every --vary. Free the variations even if it is refused. */
bool vary_flags_read(const struct arguments *arguments, struct variations *variations,
                     struct refusal *why);

/* Warns of a flag that takes one number, and seems to have been given a list. */
void vary_flags_suggest(const struct arguments *arguments);
