/* A game for two on a visit's screen, and what is kept of it for "dice history". */
#pragma once

#include "client/duel/narrator.h"
#include "client/visit/visit.h"

struct duel_screen {
    struct narrator narrator;
    bool told_verified; /* how many of its rolls were */

    /* A vote that has been typed and not yet sent, for each of the visit's seats. */
    struct ballot {
        int64_t round;
        bool go_on;
    } ballots[VISIT_SEATS];

    int64_t ante;         /* 0 under the classic rules */
    int64_t last_brought; /* at these stakes, so that a stray Enter brings nothing to others */
};

static inline struct duel_screen *screen_of(const struct visit *visit)
{
    return visit->screen;
}

/* For struct client_game. */
void screen_open(struct visit *visit, const struct player *player);
void screen_close(struct visit *visit);
void screen_tell_event(struct visit *visit, const struct player *player, const void *reported);
void screen_write_waiting(const struct visit *visit, struct buffer *out);
void screen_write_help(const struct visit *visit, struct buffer *out);
void screen_tell_end(const struct visit *visit);
extern const struct slash_command screen_commands[];
