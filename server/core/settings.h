/* What the core is told from outside. Time and chance are passed in, so that a test can own them.
 */
#pragma once

#include "common/base/fair.h"

struct settings {
    uint64_t turn_ms;      /* 0 for no limit */
    uint64_t reconnect_ms; /* likewise */
    bool on_demand;        /* a client started this server, and may start it again */
    struct chance chance;
    uint64_t (*now)(void);           /* in milliseconds, from any start */
    struct bulk_parser *bulk_parser; /* or NULL, to parse everything on the loop */
};
