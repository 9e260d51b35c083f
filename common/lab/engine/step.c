#include "common/lab/engine/step.h"

#include "common/lab/play/interpreter.h"

#include <string.h>

/* Side bets that are played apart are made whatever the strategy remembers, and the puck matters
 * only to fire and to counting shooters. See split.h. */
static void forget_other_bets(struct evening *evening)
{
    const struct bet_layout *layout = &evening->program->layout;
    struct slots played = slots_less(layout->offered, evening->terms.withheld);
    if (!slots_any(slots_less(played, layout->side_bets))) {
        memset(evening->state.counters, 0, sizeof evening->state.counters);
        if (evening->terms.unit == HAPPENED_ROLL &&
            !slots_meet(played, layout->open_at[MOMENT_NEW_SHOOTER])) {
            evening->state.felt.markers.point = 0;
        }
    }
}

static struct step take_turn(struct stepper *stepper, int64_t cash)
{
    struct evening *evening = &stepper->evening;
    struct leeway leeway = {LEEWAY_MAX, LEEWAY_MAX};
    evening->leeway = &leeway;
    bool goes_on = evening_prepare(evening);
    evening->leeway = NULL;
    forget_other_bets(evening);
    state_pack(evening, &stepper->next);
    return (struct step){
        .change = evening->purse.cash - cash,
        .lowest = evening->lowest_cash == INT64_MAX ? INT64_MAX : evening->lowest_cash - cash,
        .wagered = evening->purse.wagered,
        .leeway = leeway,
        .ending = evening->ending,
        .counts = evening->played > 0,
        .ran_short = evening->ran_short,
        .is_over = !goes_on,
    };
}

struct step step_first(struct stepper *stepper, const struct program *program,
                       struct evening_terms terms, struct activity *activities)
{
    evening_begin(&stepper->evening, program, terms, activities);
    return take_turn(stepper, terms.bankroll);
}

struct step step_take(struct stepper *stepper, const uint32_t *state, int64_t cash, int roll,
                      bool closing)
{
    state_unpack(&stepper->evening, state, cash);
    stepper->evening.terms.length = closing ? 1 : INT64_MAX;
    evening_roll(&stepper->evening, roll);
    return take_turn(stepper, cash);
}
