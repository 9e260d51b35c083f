/* One run of the client at one table: the seats that it holds, and the screen that they share. */
#pragma once

#include "client/duel/client_seat.h"
#include "client/duel/narrator.h"
#include "client/link/server_choice.h"

/* Starts zeroed, but for the first group. */
struct client_game {
    struct server_choice server;
    struct client_seat seats[SEATS]; /* the second for "dice local" and "dice play --bot" */
    int seat_count;

    struct narrator narrator;
    char narrated_game[ID_SIZE];
    bool told_verified;         /* how many of its rolls were */
    struct client_seat *asking; /* whose question is open */
    uint64_t leave_by;          /* once the user wants to go: when to stop waiting for the server */
    bool hung_up;
    bool help_mentioned;
    bool had_watchers; /* when that was last said */
    bool vote_is_open; /* or was when the game ended, and nothing has been typed since */
    int64_t last_brought;
    uint64_t typed_at;         /* the last line, or the start */
    uint64_t turn_ends[SEATS]; /* once the server has warned of it, else 0 */
};

/* Whether one person at a terminal plays one seat, and so gets more than a transcript. */
bool client_game_is_personal(const struct client_game *client);

/* Whom the keyboard speaks for just now. */
struct client_seat *client_game_speaker(struct client_game *client);

/* The client goes on until the server has said what came of it. */
void client_game_leave(struct client_game *client);

/* A player that has failed, or NULL. */
const struct player *client_game_failure(const struct client_game *client);

bool client_game_is_over(const struct client_game *client);
