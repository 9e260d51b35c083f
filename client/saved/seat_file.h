/* The file by which a client returns to a seat. Its owner holds a lock on it for as long as it
 * lives, so a seat that is being played is never taken for an abandoned one. */
#pragma once

#include "client/player/player.h"
#include "os/endpoint.h"

#include <dirent.h>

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

/* A guest is saved as a seat is, but with no game, and apart. */
#define SEATS_FOLDER "seats/"
#define GUESTS_FOLDER "guests/"

struct seat_file {
    char *path; /* NULL if there is no file */
    int descriptor;
};

/* Makes the file at the first call. Returns once it is on disk. */
bool seat_file_save(struct seat_file *file, const char *folder, const struct seat_setup *setup,
                    const struct player *player, struct refusal *why);

/* Lets go of the file, and removes it unless the seat may still be resumed. */
void seat_file_close(struct seat_file *file, bool keep);

struct saved_seat {
    struct seat_record record;
    struct seat_file file;
    time_t saved_at;
};

/* The seats that no running client holds, the newest first. */
struct saved_seats {
    struct saved_seat *seats;
    size_t count;
    size_t unreadable;
    DIR *folder;
};

/* Locks and reads them, and unless `quietly` names on standard error each file that it cannot read.
 * Another client that wants to do the same waits for the release. */
struct saved_seats saved_seats_claim(const char *folder, bool quietly);

/* Closes each file, and frees each player, that has not been taken over. */
void saved_seats_release(struct saved_seats *saved);

bool saved_seat_is_of_this_terminal(const struct saved_seat *seat);
