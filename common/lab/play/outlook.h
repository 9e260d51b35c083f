/* Whether a player who has no bet up will ever bet again, found by trying the dice. It sees more
 * finely than prospect.h does, but not as far. */
#pragma once

#include "common/lab/play/evening.h"

struct outlook {
    bool never_bets;   /* every state that dice can lead to was explored, and none has a bet */
    uint32_t explored; /* states; the search gives up after a few hundred */
};

/* For an evening just after its turn. */
struct outlook outlook_of(const struct evening *evening);
