/* Followers coming to a table and going from it, and what they are told of it. */
#pragma once

#include "common/base/wire/requests.h"
#include "server/core/table.h"

/* For a follower that is at no table. `person` may be NULL, and has no other follower. */
void attendance_attach(struct table *table, struct follower *follower, struct person *person,
                       const struct request *request);

/* Takes a follower away from its table and its game, if it has them. */
void attendance_detach(struct follower *follower);

/* Announces them shortly, so that a crowd's coming makes few notices. */
void attendance_note_watchers(struct table *table);

/* Points a follower at the table's game, in its person's seat, and writes the fields that say so.
 * It has seen the events up to `seen`. With `out` NULL nothing is written. */
void attendance_show_game(struct table *table, struct follower *follower, int64_t seen,
                          struct buffer *out);

/* Gives a follower that has come by token its seat in the table's game. */
void attendance_take_seat(struct table *table, struct follower *follower, int seat);

/* Tells it who is missing, who wants a rematch, and who watches. */
void attendance_greet(const struct table *table, struct follower *follower);

/* Sends the events after its `seq`, or marks it as behind if the store has to. */
void attendance_start_events(const struct table *table, struct follower *follower);

/* Brings followers into line with the table's game and seats, and the game with who is present. */
void attendance_update(struct table *table);

/* Between games, tells everyone of each player who has gone or is back. */
void attendance_announce_missing(struct table *table);

/* Sends the notice `table` to one guest, if it has not had the latest. */
void attendance_tell_table(const struct table *table, struct follower *follower);

/* The same for all. A crowd of watchers is left out, unless `to_crowd`. */
void attendance_announce_table(const struct table *table, bool to_crowd);

/* The fields by which a reply tells of events that the server has lost. */
void attendance_write_losses(bool lost_moves, int64_t seen, int64_t last_seq, struct buffer *out);
