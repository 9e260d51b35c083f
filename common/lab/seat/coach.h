/* A system that a person is practising: it says what it would do with their own bets and cash. */
#pragma once

#include "common/lab/seat/system.h"

struct coach {
    struct system *system;
    struct stakes opening; /* as the last roll left them */
    struct stakes advice;  /* the whole felt, as it wants it for the coming roll */
};

/* Takes the system over, and gives its first advice. */
struct coach *coach_new(struct system *system, const struct stakes *stakes);

/* `played` is the seat as bets closed. It then advises on the next roll. Returns whether the person
 * departed from its advice. */
bool coach_roll(struct coach *coach, const struct bet_layout *layout, const struct stakes *played,
                int roll);

/* The bets that the system makes or changes. Any other is the person's own affair. */
struct slots coach_concerns(const struct coach *coach);

/* Sets those bets as advised, in the stakes as they are now. */
void coach_apply(const struct coach *coach, struct stakes *stakes);

void coach_free(struct coach *coach);
