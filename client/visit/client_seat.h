/* A player with its connection and its file: does what the player asks to have saved and sent. */
#pragma once

#include "client/net/channel.h"
#include "client/player/dialogue.h"
#include "client/saved/seat_file.h"

/* Starts zeroed, but for the first group, and for the file of a saved seat. */
struct client_seat {
    struct player player;
    struct seat_setup setup;
    bool is_bot; /* or else the keyboard plays it */
    bool saves;

    struct channel channel;
    struct dial dial;
    struct seat_file file;
    struct seat_file guest_file;
    struct buffer reports; /* of struct player_report, not yet taken */
    struct buffer event;   /* of the report that was taken last */
};

/* Takes over an open channel, and asks for the player's place. */
void client_seat_enter(struct client_seat *seat, const struct channel *channel);

/* Deals with what has arrived or come due, up to the next thing to show. False once there is none.
 * Does not wait. */
bool client_seat_update(struct client_seat *seat, struct player_report *report);

/* When to update it again at the latest. */
uint64_t client_seat_deadline(const struct client_seat *seat);

/* What to tell its player that the time is. */
struct instant client_seat_now(void);

/* Call it after each call to its player. */
void client_seat_obey(struct client_seat *seat);

/* As the player's own. */
void client_seat_leave(struct client_seat *seat);

/* Keeps the file if the seat may still be resumed. */
void client_seat_close(struct client_seat *seat);
