/* Remembers a strategy's steps as they are first taken, so that a roll then costs one look-up.
 * It knows no rule of craps. For one thread at a time. Cash is counted from the bankroll. */
#pragma once

#include "common/lab/engine/step.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/state_set.h"

/* A state is known by its row: where its places begin. It has a place for each class of roll and,
 * if rolls are counted, as many again for when that roll is the evening's last.
 *
 * The first rows are for evenings that are over, one for each ending. No roll does anything there.
 * That of ENDING_NONE is for a lane with no evening. */
enum { MACHINE_PARKING_ROW = 0 };

enum {
    MACHINE_MAX_COMPLAINTS = 64,
    MACHINE_MAX_SHORTCUT = 1 << 22, /* cents changed or wagered */
    MACHINE_LEARNING_EFFORT = 300,
};

/* A step of which there is nothing more to say than this. */
struct shortcut {
    uint32_t row; /* that it leads to */
    int32_t change;
    uint32_t wagered;
    int32_t floor; /* the least cash for which it holds */
};

/* What is seldom needed of a shortcut's place. */
struct shortcut_extra {
    int32_t ceiling;      /* the most cash for which it holds */
    uint32_t transitions; /* the first of the other steps for this state and roll, from 1 */
};

/* Any step. */
struct transition {
    struct step step;
    int64_t cash;        /* with which it was taken */
    uint64_t complaints; /* a bit for each of the machine's */
    uint32_t row;
    uint32_t next; /* for the same state and roll, from 1 */
    bool is_last_seven_out;
};

/* A note about a statement, other than that it acted. */
struct complaint {
    int statement;
    enum note note;
};

struct machine {
    const struct program *program;
    struct evening_terms terms;
    uint32_t row_length;
    struct state_set states;
    struct growing shortcuts;
    struct growing extras;
    bool has_ceilings;
    struct growing transitions;
    uint32_t transition_count;
    int64_t effort; /* spent on all but shortcuts, in about nanoseconds */
    struct transition start;
    struct transition latest;
    int complaint_count;
    struct complaint complaints[MACHINE_MAX_COMPLAINTS];
    struct stepper stepper;
    struct activity activities[PROGRAM_MAX_STATEMENTS]; /* of all steps; no complaints stay here */
};

/* NULL if the allowance has no room. */
struct machine *machine_new(const struct program *program, struct evening_terms terms,
                            struct allowance *allowance);

static inline bool machine_is_over(const struct machine *machine, uint32_t row)
{
    return row < ENDING_COUNT * machine->row_length;
}

/* NULL if the place has none for this cash. */
static inline const struct shortcut *machine_shortcut(const struct machine *machine, uint32_t place,
                                                      int64_t cash)
{
    const struct shortcut *shortcut = (const struct shortcut *)machine->shortcuts.items + place;
    const struct shortcut_extra *extras = machine->extras.items;
    bool holds = cash >= shortcut->floor && cash < INT32_MAX &&
                 (!machine->has_ceilings || cash <= extras[place].ceiling);
    return holds ? shortcut : NULL;
}

/* The step at a place, for when no shortcut serves. Valid, as shortcuts are, until the next call.
 * NULL if there is no room to remember it. `last_shooter` is for when shooters are counted. */
const struct transition *machine_step(struct machine *machine, uint32_t place, int64_t cash,
                                      bool last_shooter);

/* Adds the complaints of one evening. */
void machine_add_complaints(const struct machine *machine, uint64_t complaints,
                            struct finding *findings);

void machine_free(struct machine *machine);
