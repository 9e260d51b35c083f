/* What is typed during a visit: answers, slash commands, chat, and the wish to leave. */
#pragma once

#include "client/visit/visit.h"

/* Plays a visit whose seats are set, from its first connection to its end. */
enum exit_status keyboard_play(struct visit *visit);

struct question {
    struct client_seat *seat;
    const char *text;
    bool (*is_open)(const struct visit *visit, const struct question *question);
    int kind;         /* for `is_open` to tell it by */
    bool is_standing; /* it is always open, so a line that was typed ahead answers it too */
};

/* Returns the line typed in `answer`, which starts empty. Meanwhile the game goes on and commands
 * work. False if the question lapsed or the user left: another game may then be on the screen. */
bool keyboard_ask(struct visit *visit, const struct question *question, struct buffer *answer);
