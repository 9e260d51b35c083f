/* Reads a game's rows, and lets none pass that fails its checksum. For this folder only. */
#pragma once

#include "server/store/batch.h"

struct store;

struct stored_game {
    struct game_record record; /* its number is 0 if there is no such game */
    bool ended;
    bool lost_moves;
    int64_t last_entry;
    int64_t last_seq;
    struct buffer *secrets; /* where to put its last ones, or NULL */
    bool unchecked;         /* some of what has been read is from format 1, and has no checksum */
};

/* Finds it by record.number, or else by record.key. All else starts zeroed. */
bool read_game(struct store *store, struct stored_game *game, struct refusal *why);

/* Appends some of the events after *seq, which is below the game's last, and advances it. */
bool read_page(struct store *store, struct stored_game *game, int64_t *seq, struct buffer *events,
               struct refusal *why);
