#include "common/lab/play/subject.h"

/* Those of the trigger's bets that the last roll won or lost. */
static struct slots subject_decided(const struct evening *evening, const struct trigger *subject)
{
    struct slots lost = {{outcome_lost(&evening->last, 0), outcome_lost(&evening->last, 1)}};
    return slots_or(slots_and(subject->won, evening->last.won), slots_and(subject->lost, lost));
}

struct slots subject_fallen(const struct evening *evening, const struct trigger *subject)
{
    return slots_less(subject_decided(evening, subject),
                      slots_and(evening->last.won, evening->program->layout.stay_up));
}

struct slots subject_in_scope(const struct evening *evening,
                              const struct program_statement *statement, struct slots bets)
{
    const struct slots *on_total = evening->program->layout.on_total;
    const struct puck_move *move = evening->last.move;
    int point = evening->state.felt.markers.point;
    if (statement->object == OBJECT_IT) {
        const struct trigger *subject = &statement->subject;
        struct slots rolled =
            slots_if((subject->happened & move->happened) != 0, on_total[move->total]);
        bets = slots_and(bets, slots_or(subject_decided(evening, subject), rolled));
    }
    switch (statement->scope) {
    case SCOPE_POINT_ONLY:
        return slots_and(bets, on_total[point]);
    case SCOPE_EXCEPT_POINT:
        return slots_if(statement->points == 0 || (statement->points >> point & 1) != 0,
                        slots_less(bets, on_total[point]));
    case SCOPE_NUMBER_ROLLED:
        return slots_and(bets, on_total[move->total]);
    default:
        return bets;
    }
}

int64_t subject_payout(const struct evening *evening, struct slots bets)
{
    int64_t payout = 0;
    for (bets = slots_and(bets, evening->last.won); slots_any(bets);) {
        payout += settle_win(&evening->program->layout, &evening->before_roll, &evening->last,
                             slots_take(&bets));
    }
    return payout;
}

int64_t subject_amount(const struct evening *evening, const struct trigger *subject)
{
    struct slots fallen = subject_fallen(evening, subject);
    int64_t sum = 0;
    for (struct slots bets = subject_decided(evening, subject); slots_any(bets);) {
        int slot = slots_take(&bets);
        sum += slots_has(fallen, slot) ? evening->before_roll.stakes[slot].amount
                                       : felt_stake(&evening->state.felt, slot).amount;
    }
    return sum;
}
