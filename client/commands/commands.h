/* The commands that serve every game, and "dice merge", which serves both simulations. */
#pragma once

#include "client/command.h"
#include "client/visit/sitting.h"

extern const struct command play_command;
extern const struct command host_command;
extern const struct command watch_command;
extern const struct command resume_command;
extern const struct command tables_command;
extern const struct command history_command;
extern const struct command verify_command, merge_command;

/* What "dice play" does against a friend. */
enum exit_status play_friend(const struct arguments *arguments, server_finder *find);
