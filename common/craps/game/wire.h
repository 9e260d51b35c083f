/* A craps table's events and moves as JSON. Bets are named by the table's layout. */
#pragma once

#include "common/base/wire/requests.h"
#include "common/craps/game/game.h"

/* -1 unless the message is an event of a craps table. */
int craps_event_type_of(const cJSON *message);
const char *craps_event_name(enum craps_event_type type);

/* Of a snapshot, reads only the type and the seq. */
bool craps_event_read(const struct bet_layout *layout, const cJSON *message,
                      struct craps_event *event, struct refusal *why);

/* Leaves the message open for more fields, and for a snapshot's state: json_end_message ends it. */
void craps_event_begin(const struct bet_layout *layout, const struct craps_event *event,
                       struct buffer *out);

bool craps_events_equal(const struct bet_layout *layout, const struct craps_event *a,
                        const struct craps_event *b);

/* Adds the bets of the field `bets` to the stakes, and leaves the cash alone. */
bool craps_bets_read(const struct bet_layout *layout, const cJSON *message, struct stakes *stakes,
                     struct refusal *why);

/* Reads a snapshot into a game, which is of no use if that fails. */
bool craps_snapshot_read(const cJSON *message, struct craps_game *game, struct refusal *why);

/* Writes a snapshot's fields, but for its type and seq. */
void craps_snapshot_write(const struct craps_game *game, struct buffer *out);

/* With no layout, it checks the form of a list of bets, and does not look their names up. */
bool craps_move_read(const struct bet_layout *layout, const cJSON *request, struct craps_move *move,
                     struct refusal *why);
void craps_move_write(const struct bet_layout *layout, const struct craps_move *move,
                      struct request_id id, struct buffer *out);
