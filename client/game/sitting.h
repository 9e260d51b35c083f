/* One run of the client at one table: the seats that it holds, its screen and its keyboard. */
#pragma once

#include "client/game/bot.h"
#include "client/game/narrator.h"
#include "client/game/player.h"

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
    int64_t stall_told_at_seq;
};

/* Connects the players and sends them to their seats. Call sitting_close whatever the result. */
enum exit_status sitting_open(struct sitting *sitting);

/* Says how it ended, and lets go of everything. */
enum exit_status sitting_close(struct sitting *sitting, enum exit_status status);

bool sitting_is_over(const struct sitting *sitting);

/* Deals with what the server has sent, and lets the bots move. */
void sitting_update(struct sitting *sitting);

/* Says what is being waited for, and waits until something may have happened. */
void sitting_idle(struct sitting *sitting);

/* Asks what the player is being asked, and returns the line typed in `answer`, which starts empty.
 * Meanwhile the game goes on and commands work. False if the question lapsed or the user left. */
bool sitting_ask(struct sitting *sitting, struct player *player, struct buffer *answer);
