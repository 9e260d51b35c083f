/* A connection to the core with no socket. Nothing travels on it until the test says so. */
#pragma once

#include "common/base/wire/lines.h"
#include "tests/simulation/host.h"

struct cable {
    struct transport transport;
    struct peer peer;
    struct buffer unsent; /* on its way to the core */
    size_t unread;        /* what the core takes to be queued */
    bool plugged;
    bool paused;
    bool half_closed;
    bool closed_by_server;
    bool dropped; /* abruptly */

    /* Gets each line the moment that it leaves the core. */
    void (*heard)(struct cable *cable, struct line line);
};

void cable_plug_from(struct cable *cable, struct host *host, const char *address,
                     void (*heard)(struct cable *cable, struct line line));

/* From the server's own machine. */
void cable_plug(struct cable *cable, struct host *host,
                void (*heard)(struct cable *cable, struct line line));

/* Hands the core up to `most` unsent bytes, if it is listening. Returns whether it did. */
bool cable_carry(struct cable *cable, size_t most);

/* Reads all that is queued. Returns whether there was any. */
bool cable_drain(struct cable *cable);

/* Ends the input, if all of it has been carried and the core is listening. */
void cable_half_close(struct cable *cable);

/* May be called again. */
void cable_unplug(struct cable *cable);
