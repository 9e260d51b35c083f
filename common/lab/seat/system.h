/* A strategy that plays one seat of a craps table, as a rival or as a coach. The table holds its
 * money, so it is shown the seat's stakes at each call. A call takes no longer than one turn. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/json_reader.h"
#include "common/craps/game/stakes.h"

struct program;
struct system;

/* NULL for a text with a mistake, or one that is too long. `name` is for the message. */
struct system *system_new(const char *name, const char *text, const struct casino *casino,
                          int64_t bankroll, struct refusal *why);
void system_free(struct system *system);

const char *system_text(const struct system *system);

const struct program *system_program(const struct system *system);

/* Whether it has quit, and so makes no more bets. */
bool system_has_stopped(const struct system *system);

/* For a coach: it begins at once, and the stakes may hold any bet, for any amount. */
void system_follow_person(struct system *system, const struct stakes *stakes);

/* Money that is brought later is no profit. */
void system_bring(struct system *system, int64_t cents);

/* Changes the stakes to those that it wants for the coming roll. False, with no change, if it has
 * had its turn since the last roll, or if it has not begun and a shooter's hand is under way. */
bool system_take_turn(struct system *system, struct stakes *stakes);

/* Tells it of a roll, with the stakes as they were before. */
void system_see_roll(struct system *system, const struct stakes *stakes, int roll);

/* Writes the `memory` field, if it has begun. Only between its turn and the next roll. */
void system_write_memory(const struct system *system, struct buffer *out);

/* Reads that field. A memory that does not fit the strategy as it is compiled today, as after an
 * upgrade, is passed over: it then plays on from its first values. */
void system_read_memory(struct system *system, const cJSON *object);
