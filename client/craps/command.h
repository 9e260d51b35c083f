/* "dice craps" */
#pragma once

#include "client/command.h"

extern const struct command craps_command;
