/* What a player who has opened a table is told about filling it. */
#pragma once

#include "client/visit/visit.h"

void invitation_show(const struct visit *visit);

/* For when nobody has come for a while. */
void invitation_hint(const struct seat_details *details);
