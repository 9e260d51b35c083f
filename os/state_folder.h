/* Where both programs keep a user's files: $XDG_STATE_HOME/dice, or ~/.local/state/dice. */
#pragma once

#include "common/base/refusal.h"

/* The path of `name` in there, to be freed, with the folders that lead to it made private to the
 * user. A name that ends in a slash is itself a folder. NULL if they cannot be made. */
char *state_folder_path(const char *name, struct refusal *why);
