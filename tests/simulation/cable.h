/* A connection to the house with no socket. Nothing travels on it until the test says so. */
#pragma once

#include "common/wire/lines.h"
#include "server/house/house.h"

struct cable {
    struct transport transport;
    void *session;        /* NULL while unplugged */
    struct buffer unsent; /* on its way to the house */
    size_t unread;        /* what the house takes to be queued */
    bool paused;
    bool half_closed;
    bool closed_by_house;
    bool dropped; /* abruptly */

    /* Gets each line the moment that it leaves the house. */
    void (*heard)(struct cable *cable, struct line line);
};

void cable_plug(struct cable *cable, struct house *house,
                void (*heard)(struct cable *cable, struct line line));

/* Hands the house up to `most` unsent bytes, if it is listening. Returns whether it did. */
bool cable_carry(struct cable *cable, size_t most);

/* Reads all that is queued. Returns whether there was any. */
bool cable_drain(struct cable *cable);

/* Ends the input, if all of it has been carried and the house is listening. */
void cable_half_close(struct cable *cable);

/* May be called again. */
void cable_unplug(struct cable *cable);
