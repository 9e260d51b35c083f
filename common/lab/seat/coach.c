#include "common/lab/seat/coach.h"

#include "common/base/memory.h"
#include "common/lab/language/program.h"

#include <stdlib.h>

struct coach *coach_new(struct system *system, const struct stakes *stakes)
{
    struct coach *coach = memory_zeroed(1, sizeof *coach);
    *coach = (struct coach){system, *stakes, *stakes};
    system_follow_person(system, stakes);
    system_take_turn(system, &coach->advice);
    return coach;
}

/* A call that only repeats the house's custom is no departure. */
static bool departs(const struct bet_layout *layout, const struct stakes *advice,
                    const struct stakes *played)
{
    bool differs = false;
    for (struct slots bets = slots_or(played->felt.up, advice->felt.up); slots_any(bets);) {
        int slot = slots_take(&bets);
        differs |=
            felt_stake(&played->felt, slot).amount != felt_stake(&advice->felt, slot).amount ||
            dealer_is_working(layout, &played->felt, &played->calls, slot) !=
                dealer_is_working(layout, &advice->felt, &advice->calls, slot);
    }
    return differs;
}

bool coach_roll(struct coach *coach, const struct bet_layout *layout, const struct stakes *played,
                int roll)
{
    struct stakes *advice = &coach->advice;
    struct settlement settlement;
    bool departed = departs(layout, advice, played);
    system_bring(coach->system, stakes_wealth(played) - stakes_wealth(advice));
    system_see_roll(coach->system, played, roll);
    *advice = *played;
    dealer_roll(layout, &advice->felt, &advice->purse, &played->calls, roll, &settlement);
    stakes_forget_calls(advice);
    coach->opening = *advice;
    system_take_turn(coach->system, advice);
    return departed;
}

struct slots coach_concerns(const struct coach *coach)
{
    const struct program *program = system_program(coach->system);
    const struct stakes *advice = &coach->advice;
    struct slots concerns = SLOTS_NONE;
    for (struct slots bets = program->layout.offered; slots_any(bets);) {
        int slot = slots_take(&bets);
        if (slots_has(program->made, slot) || stakes_call_on(advice, slot) != CALL_NONE ||
            felt_stake(&advice->felt, slot).amount !=
                felt_stake(&coach->opening.felt, slot).amount) {
            concerns = slots_or(concerns, slots_of(slot));
        }
    }
    return concerns;
}

void coach_apply(const struct coach *coach, struct stakes *stakes)
{
    const struct bet_layout *layout = &system_program(coach->system)->layout;
    for (struct slots bets = coach_concerns(coach); slots_any(bets);) {
        int slot = slots_take(&bets);
        enum call call = stakes_call_on(&coach->advice, slot);
        felt_restake(&stakes->felt, &stakes->purse, slot, felt_stake(&coach->advice.felt, slot));
        slots_remove(&stakes->calls.working, slot);
        slots_remove(&stakes->calls.off, slot);
        dealer_call(layout, &stakes->calls, slots_if(call != CALL_NONE, slots_of(slot)),
                    call == CALL_WORKING);
    }
}

void coach_free(struct coach *coach)
{
    if (coach) {
        system_free(coach->system);
        free(coach);
    }
}
