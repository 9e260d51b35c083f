/* A strategy as a state machine. A step is a roll and the turn after it, as the interpreter plays
 * them: a pure function of the state, the roll and the cash. */
#pragma once

#include "common/lab/play/packed_state.h"

struct step {
    int64_t change; /* in the cash */
    int64_t lowest; /* the cash once the bets were made, less that before; or INT64_MAX */
    int64_t wagered;
    struct leeway leeway; /* over which cash the step is just the same */
    enum ending ending;   /* at this step or before it */
    bool counts;          /* towards the length of the evening */
    bool ran_short;
    bool is_over; /* the evening has ended and no bet is left */
};

/* Room to take steps in. A step leaves its state in `next`, and adds its notes to the activities.
 */
struct stepper {
    struct evening evening;
    struct packed_state next;
};

/* Readies the stepper, and takes the turn before the first roll, from the bankroll. */
struct step step_first(struct stepper *stepper, const struct program *program,
                       struct evening_terms terms, struct activity *activities);

/* `closing` says that the evening meets its limit if this step counts. */
struct step step_take(struct stepper *stepper, const uint32_t *state, int64_t cash, int roll,
                      bool closing);
