/* The strategy laboratory's commands. */
#pragma once

#include "client/command.h"

extern const struct command strategy_command;
extern const struct command trip_command;
extern const struct command odds_command;
