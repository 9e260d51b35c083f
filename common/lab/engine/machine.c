#include "common/lab/engine/machine.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Past this many steps for one state and roll, the strategy turns on its exact cash. */
enum { MAX_TRANSITIONS_IN_A_LIST = 12 };

enum { TRYING_EFFORT = 40 };

static bool find_row(struct machine *machine, const uint32_t *words, size_t length, uint32_t *row)
{
    struct allowance *allowance = machine->states.allowance;
    size_t known = machine->states.count;
    size_t places = (known + 1) * machine->row_length;
    if (places * sizeof(struct shortcut) > INT32_MAX ||
        !growing_reserve(&machine->shortcuts, places * sizeof(struct shortcut), allowance) ||
        !growing_reserve(&machine->extras, places * sizeof(struct shortcut_extra), allowance)) {
        return false;
    }
    uint32_t number = state_set_add(&machine->states, words, length);
    *row = (uint32_t)(number * machine->row_length);
    bool is_over = machine_is_over(machine, *row);
    for (size_t place = *row; number == known && place < places; place++) {
        ((struct shortcut *)machine->shortcuts.items)[place] =
            (struct shortcut){*row, .floor = is_over ? -INT32_MAX : INT32_MAX};
        ((struct shortcut_extra *)machine->extras.items)[place] =
            (struct shortcut_extra){.ceiling = is_over ? INT32_MAX : 0};
    }
    return number != STATE_SET_FULL;
}

static bool add_complaint(struct machine *machine, struct complaint complaint, uint64_t *bits)
{
    int i = 0;
    while (i < machine->complaint_count &&
           (machine->complaints[i].statement != complaint.statement ||
            machine->complaints[i].note != complaint.note)) {
        i++;
    }
    if (i == MACHINE_MAX_COMPLAINTS) {
        return false;
    }
    machine->complaint_count += i == machine->complaint_count;
    machine->complaints[i] = complaint;
    *bits |= UINT64_C(1) << i;
    return true;
}

/* Completes the step that the stepper has just taken. */
static bool complete(struct machine *machine, struct transition *transition)
{
    bool fits = true;
    for (int i = 0; i < machine->program->statement_count; i++) {
        unsigned notes = machine->activities[i].notes & ~NOTED(NOTE_ACTED);
        for (; notes != 0; notes &= notes - 1) {
            struct complaint complaint = {i, (enum note)__builtin_ctz(notes)};
            fits &= add_complaint(machine, complaint, &transition->complaints);
            machine->activities[i].notes &= NOTED(NOTE_ACTED);
        }
    }
    if (transition->step.is_over) {
        transition->row = transition->step.ending * machine->row_length;
        return fits;
    }
    const struct packed_state *next = &machine->stepper.next;
    return fits && find_row(machine, next->words, next->length, &transition->row);
}

struct machine *machine_new(const struct program *program, struct evening_terms terms,
                            struct allowance *allowance)
{
    if (!allowance_take(allowance, sizeof(struct machine))) {
        return NULL;
    }
    struct machine *machine = memory_zeroed(1, sizeof *machine);
    machine->program = program;
    machine->terms = terms;
    machine->states.allowance = allowance;
    machine->start.step = step_first(&machine->stepper, program, terms, machine->activities);
    machine->row_length =
        (uint32_t)program->distinctions.class_count * (terms.unit == HAPPENED_ROLL ? 2 : 1);
    bool has_room = true;
    for (uint32_t ending = 0, row; has_room && ending < ENDING_COUNT; ending++) {
        has_room = find_row(machine, &ending, 1, &row);
    }
    if (!has_room || !complete(machine, &machine->start)) {
        machine_free(machine);
        return NULL;
    }
    return machine;
}

/* Of two that could be the shortcut, the one that holds for more amounts of cash is. */
static bool make_shortcut(struct machine *machine, const struct transition *transition,
                          bool ends_early, uint32_t place)
{
    struct shortcut *shortcut = (struct shortcut *)machine->shortcuts.items + place;
    struct shortcut_extra *extra = (struct shortcut_extra *)machine->extras.items + place;
    const struct step *step = &transition->step;
    bool is_plain = transition->complaints == 0 && !step->ran_short && !ends_early &&
                    step->ending != ENDING_RUIN &&
                    !(step->counts && machine->terms.unit != HAPPENED_ROLL);
    if (!is_plain || llabs(transition->cash) >= INT32_MAX ||
        llabs(step->change) > MACHINE_MAX_SHORTCUT || step->wagered > MACHINE_MAX_SHORTCUT) {
        return false;
    }
    int64_t floor = transition->cash - step->leeway.down;
    int64_t ceiling = transition->cash + step->leeway.up;
    floor = floor > -INT32_MAX ? floor : -INT32_MAX;
    ceiling = ceiling < INT32_MAX ? ceiling : INT32_MAX;
    if (ceiling - floor <= (int64_t)extra->ceiling - shortcut->floor) {
        return false;
    }
    *shortcut = (struct shortcut){transition->row, (int32_t)step->change, (uint32_t)step->wagered,
                                  (int32_t)floor};
    extra->ceiling = (int32_t)ceiling;
    machine->has_ceilings |= ceiling < INT32_MAX;
    return true;
}

static const struct transition *learn(struct machine *machine, uint32_t place, int64_t cash,
                                      bool last_shooter)
{
    const uint32_t *state = state_set_at(&machine->states, place / machine->row_length);
    const struct distinctions *distinctions = &machine->program->distinctions;
    int roll = distinctions->classes[place % (uint32_t)distinctions->class_count].roll;
    bool had_ended = state_ending(state) != ENDING_NONE;
    bool last_roll = place % machine->row_length >= (uint32_t)distinctions->class_count;
    struct transition *latest = &machine->latest;
    machine->effort += MACHINE_LEARNING_EFFORT + machine->program->work;
    *latest = (struct transition){
        .step = step_take(&machine->stepper, state, machine->terms.bankroll + cash, roll,
                          last_roll || last_shooter),
        .cash = cash,
    };
    latest->is_last_seven_out = last_shooter && latest->step.counts;
    bool ends_early = !had_ended && !last_roll && latest->step.ending != ENDING_NONE;
    if (!complete(machine, latest)) {
        return NULL;
    }
    if (!make_shortcut(machine, latest, ends_early, place) &&
        growing_reserve(&machine->transitions, (machine->transition_count + 1) * sizeof *latest,
                        machine->states.allowance)) {
        struct shortcut_extra *extra = (struct shortcut_extra *)machine->extras.items + place;
        latest->next = extra->transitions;
        ((struct transition *)machine->transitions.items)[machine->transition_count] = *latest;
        extra->transitions = ++machine->transition_count;
    }
    return latest;
}

const struct transition *machine_step(struct machine *machine, uint32_t place, int64_t cash,
                                      bool last_shooter)
{
    const struct shortcut_extra *extras = machine->extras.items;
    const struct transition *transitions = machine->transitions.items;
    int tried = 0;
    for (uint32_t at = extras[place].transitions; at != 0; tried++) {
        const struct transition *known = &transitions[at - 1];
        machine->effort += TRYING_EFFORT;
        if (known->is_last_seven_out == (last_shooter && known->step.counts) &&
            known->cash - cash <= known->step.leeway.down &&
            cash - known->cash <= known->step.leeway.up) {
            return known;
        }
        at = known->next;
    }
    return tried < MAX_TRANSITIONS_IN_A_LIST ? learn(machine, place, cash, last_shooter) : NULL;
}

void machine_add_complaints(const struct machine *machine, uint64_t complaints,
                            struct finding *findings)
{
    for (; complaints != 0; complaints &= complaints - 1) {
        struct complaint complaint = machine->complaints[__builtin_ctzll(complaints)];
        findings[complaint.statement].seen.notes |= NOTED(complaint.note);
        findings[complaint.statement].evenings[complaint.note]++;
    }
}

void machine_free(struct machine *machine)
{
    if (machine) {
        struct allowance *allowance = machine->states.allowance;
        state_set_free(&machine->states);
        growing_free(&machine->shortcuts, allowance);
        growing_free(&machine->extras, allowance);
        growing_free(&machine->transitions, allowance);
        allowance_return(allowance, sizeof *machine);
        free(machine);
    }
}
