/* What can still happen to a player who has no bet up, on any dice. */
#pragma once

#include "common/lab/play/evening.h"

struct outlook {
    bool bets;         /* some dice lead to a bet that is made */
    bool stays_idle;   /* it is certain that no dice lead to a bet, a want of cash or an ending */
    uint32_t explored; /* states; the search gives up after a few hundred */
};

/* For an evening just after its turn. */
struct outlook outlook_of(const struct evening *evening);
