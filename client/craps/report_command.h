/* "dice craps" and "dice rolls" */
#pragma once

#include "client/command.h"
#include "client/query.h"

extern const struct command craps_command, rolls_command;

/* Prints a `craps_report`. One that took no time, being merged, gets no remark on its speed. */
enum exit_status craps_report_show(struct query_reply *reply, bool as_json);
