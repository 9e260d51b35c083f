/* Tells a craps table's events in words, and keeps the table as they leave it. */
#pragma once

#include "client/visit/seat_names.h"
#include "common/craps/game/game.h"

/* Starts zeroed, but for the first group. */
struct stickman {
    int own;       /* the seat that is called "you", or NOBODY */
    bool is_brief; /* about the others, since the felt shows them */

    struct bet_layout layout;
    struct craps_state state;
    struct markers before_roll;
    int roll;
    int64_t gains[MAX_SEATS]; /* from that roll */
    unsigned untold;          /* of those, for a line that they share */
};

/* `state` is the table after the event. Without `out`, it only keeps up. */
void stickman_tell(struct stickman *stickman, const struct craps_event *event,
                   const struct craps_state *state, struct buffer *out);

struct seat_name stickman_name(const struct stickman *stickman, int seat);

/* "pass $10, place 6 $12 (off)": those of the bets that are up. */
void stickman_list_bets(const struct bet_layout *layout, const struct stakes *stakes,
                        struct slots bets, struct buffer *out);

/* "pass $10, place 6 down": nothing if they are the same. */
void stickman_list_changes(const struct bet_layout *layout, const struct stakes *before,
                           const struct stakes *after, struct buffer *out);

/* "+$14", "-$10" or "even". */
struct gain_text {
    char text[34];
};

struct gain_text stickman_gain(int64_t cents);
