/* What a seat's file says, and how that is written: one line of JSON, padded to a page. */
#pragma once

#include "client/player/player.h"
#include "os/endpoint.h"

/* Every save is one write of this size, which a kill cannot leave half done. */
enum { SEAT_FORMAT_BYTES = 4096 };

/* Who holds the other seat. */
enum opponent { OPPONENT_REMOTE, OPPONENT_KEYBOARD, OPPONENT_BOT };

/* What the client knows of a seat, and its player does not. */
struct seat_setup {
    struct endpoint server;
    bool on_demand; /* if the server is gone, start it again */
    enum opponent opponent;
};

struct seat_record {
    struct seat_setup setup;
    struct player player;   /* its details, its game and its side of that */
    char terminal[ID_SIZE]; /* where it was last played */
    bool has_checksum;      /* which format 1 lacks */
};

/* False if it does not fit. */
bool seat_format_write(const struct seat_record *record, char page[SEAT_FORMAT_BYTES]);

/* Reads formats 1 and 2, into a zeroed record whose player is then to be freed. The refusal goes on
 * from the file's name: "is damaged". */
bool seat_format_read(const char *text, size_t length, struct seat_record *record,
                      struct refusal *why);
