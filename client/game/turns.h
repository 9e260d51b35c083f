/* Plays a sitting from its first question to its end. */
#pragma once

#include "client/game/sitting.h"

enum exit_status turns_play(struct sitting *sitting);
