/* Who this user is at each table. A guest's file lasts as long as a table does, and is locked by
 * the client that uses it, so that two terminals are two guests. */
#pragma once

#include "client/visit/visit.h"

/* Gives the seat the guest that it was at this table before, or else a new one. */
void guests_choose(const struct visit *visit, struct client_seat *seat);
