/* One run of the client at one table: the seats that it holds, and the screen that they share. */
#pragma once

#include "client/game/bot.h"
#include "client/game/narrator.h"
#include "client/link/server_choice.h"
#include "client/player/player.h"

/* Starts zeroed, but for the first group. */
struct sitting {
    struct server_choice server;
    struct player players[SEATS];  /* the second for "dice local" and "dice play --bot" */
    const struct bot *bots[SEATS]; /* who plays each, or NULL for the keyboard */
    int player_count;

    struct player_listener listener;
    struct narrator narrator;
    struct player *asking; /* whose question is open */
    uint64_t leave_by;     /* once the user wants to go: when to stop waiting for the server */
    bool hung_up;
};

/* Connects the players and sends them to their seats. Call sitting_close whatever the result. */
enum exit_status sitting_open(struct sitting *sitting);

/* Deals with what the server has sent, and lets the bots move. */
void sitting_update(struct sitting *sitting);

/* Waits until there may be something to update, or something to read. */
void sitting_wait(struct sitting *sitting);

/* Whom the keyboard speaks for just now. */
struct player *sitting_speaker(struct sitting *sitting);

/* The sitting goes on until the server has said what came of it. */
void sitting_leave(struct sitting *sitting);

bool sitting_is_over(const struct sitting *sitting);

/* Says how it ended, and lets go of everything. */
enum exit_status sitting_close(struct sitting *sitting, enum exit_status status);
