/* A player with its connection and its file: does what the player asks to have saved and sent. */
#pragma once

#include "client/link/dial.h"
#include "client/player/player.h"
#include "client/saved/seat_file.h"
#include "common/duel/bot/bot.h"

/* Starts zeroed, but for the first group, and for the file of a saved seat. */
struct client_seat {
    struct player player;
    struct seat_setup setup;
    bool is_bot; /* or else the keyboard plays it */
    struct bot bot;
    bool saves;

    struct link link;
    struct dial dial;
    struct seat_file file;
    struct buffer reports; /* of struct player_report, not yet taken */
};

/* Takes over an open link, and asks for the player's place. */
void client_seat_enter(struct client_seat *seat, const struct link *link);

/* Deals with what has arrived or come due, up to the next thing to show. False once there is none.
 * Does not wait. */
bool client_seat_update(struct client_seat *seat, struct player_report *report);

/* When to update it again at the latest. */
uint64_t client_seat_deadline(const struct client_seat *seat);

/* Answers for the bot, if it is asked something and ready to. */
void client_seat_let_bot_move(struct client_seat *seat);

/* As the player's own. */
void client_seat_answer(struct client_seat *seat, int64_t decision);
bool client_seat_chat(struct client_seat *seat, const char *text);
void client_seat_rematch(struct client_seat *seat);
void client_seat_leave(struct client_seat *seat);

/* Keeps the file if the seat may still be resumed. */
void client_seat_close(struct client_seat *seat);
