/* A craps table on a visit's screen. */
#pragma once

#include "client/craps/game/logbook.h"
#include "client/visit/visit.h"

enum { SCREEN_UNDO_DEPTH = 16 };

struct craps_screen {
    struct stickman table;
    struct logbook logbook;
    bool is_drawn; /* or else it is told, in plain lines */
    bool has_greeted;
    bool has_taken_flags;
    bool has_ended;    /* and has had its review */
    int64_t told_roll; /* for which the player's position was last told */
    struct stakes undo[SCREEN_UNDO_DEPTH];
    int undo_count;
};

static inline struct craps_screen *craps_screen_of(const struct visit *visit)
{
    return visit->screen;
}

/* The player's, or NULL for one who has none in this game. */
const struct craps_seat *craps_screen_seat(const struct visit *visit);

/* Prints whole lines, and frees them. */
void craps_screen_print(struct buffer *text);

/* What the coach would do now, as a line; nothing without one. */
void craps_screen_write_advice(const struct visit *visit, struct buffer *out);

/* For struct client_game. */
void craps_screen_open(struct visit *visit, const struct player *player);
void craps_screen_close(struct visit *visit);
void craps_screen_tell_event(struct visit *visit, const struct player *player,
                             const void *reported);
void craps_screen_keep_up(struct visit *visit);
void craps_screen_write_panel(const struct visit *visit, struct buffer *out);
void craps_screen_write_waiting(const struct visit *visit, struct buffer *out);
void craps_screen_tell_end(const struct visit *visit);
