/* What a player who has a free seat beside them is told about filling it. */
#pragma once

#include "client/visit/visit.h"

/* `is_new` if the table has only just been opened. */
void invitation_show(const struct visit *visit, bool is_new);

/* For when nobody has come for a while. */
void invitation_hint(const struct seat_details *details);
