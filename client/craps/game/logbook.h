/* One person's evening at a craps table, kept from its events for the review at the end. */
#pragma once

#include "client/craps/game/stickman.h"
#include "common/lab/seat/coach.h"
#include "common/lab/seat/reckoning.h"

/* Starts zeroed. */
struct logbook {
    struct evening_reckoning reckoning;
    struct stakes last_played; /* as bets closed for the last roll */
    int64_t first_replayed; /* which of the table's rolls the reckoning's dice start with, from 1 */
    int64_t void_rolls;     /* both only while a bet was up */
    int64_t rolls_without_share;
    struct coach *coach; /* owned, or NULL */
    int64_t coached_rolls;
    int64_t departures;
};

/* Call it before the stickman has the event. Whoever sits down in the seat starts afresh. */
void logbook_note(struct logbook *logbook, const struct stickman *table, int seat,
                  const struct craps_event *event);

/* A line that counts the rolls which the host could have swayed. */
void logbook_write_doubts(const struct logbook *logbook, bool even_if_none, struct buffer *out);

/* Nothing if the person made no bet. `game` is the id by which its dice can be fetched. */
void logbook_review(const struct logbook *logbook, const struct stickman *table, int seat,
                    const char *game, struct buffer *out);

void logbook_free(struct logbook *logbook);
