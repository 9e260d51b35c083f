#include "common/lab/play/interpreter.h"

#include "common/base/memory.h"
#include "common/lab/play/outlook.h"
#include "common/lab/play/prospect.h"
#include "common/lab/play/turn.h"

#include <stdlib.h>

void evening_begin(struct evening *evening, const struct program *program,
                   struct evening_terms terms, struct activity *activities)
{
    static const struct puck_move no_roll = {.happened = HAPPENED_START};
    memset(evening, 0, offsetof(struct evening, before_roll));
    evening->program = program;
    evening->activities = activities;
    evening->terms = terms;
    evening->purse.cash = evening->lowest_cash = evening->wealth_before_roll = terms.bankroll;
    evening->last = (struct outcome){.move = &no_roll, .effects = program->layout.rolls};
    memcpy(&evening->state.felt.stakes[WORD_SLOTS], program->repertoire.bundle.stakes,
           sizeof program->repertoire.bundle.stakes);
    for (const struct program_statement *start = program->start; start; start = start->next) {
        actions_carry_out(evening, start);
    }
}

/* Ruin is only ever declared on a proof. After a long search the next one waits as many turns, so
 * that searching never costs more than a few rolls for each roll. */
static void look_into_ruin(struct evening *evening)
{
    struct outlook outlook = {.never_bets = true};
    if (prospect_may_bet(evening)) {
        outlook = outlook_of(evening);
    }
    if (outlook.never_bets) {
        evening->ending = ENDING_RUIN;
    } else {
        evening->state.patience = outlook.explored - 1;
    }
}

/* With no bet up. An evening with no set length does not wait for a player who is done. */
static void review_idleness(struct evening *evening)
{
    if (!leeway_test(evening, evening->purse.cash + evening->terms.credit - 1)) {
        evening->ending = ENDING_RUIN;
        evening->ran_short = true;
    } else if (evening->state.patience > 0) {
        evening->state.patience--;
    } else if (evening->turn.short_of_cash) {
        look_into_ruin(evening);
    } else if (evening->terms.is_open_ended && !prospect_may_act(evening)) {
        evening->ending = ENDING_LIMIT;
    }
}

/* After a turn that quit, took a bet down, was short of cash or left no bet up. */
static void review_turn(struct evening *evening)
{
    struct felt *felt = &evening->state.felt;
    actions_review_take_down(evening);
    if (evening->ending == ENDING_QUIT) {
        felt_hand_back(felt, &evening->purse, slots_less(felt->up, evening->up_after_roll));
        int64_t profit = evening_wealth(evening) - evening->terms.bankroll;
        evening->ending = leeway_test(evening, profit - 1) ? ENDING_QUIT_AHEAD
                          : leeway_test(evening, profit)   ? ENDING_QUIT
                                                           : ENDING_QUIT_BEHIND;
    } else if (!slots_any(felt->up)) {
        review_idleness(evening);
    }
    evening->ran_short |= evening->turn.short_of_cash;
    evening->turn = (struct turn_review){0};
}

/* Notes which lines the next turn would reach, when there will be none: their conditions held. */
static void glance_at_turn(struct evening *evening)
{
    const struct program *program = evening->program;
    bool all_reached = true;
    for (int i = 0; i < program->statement_count; i++) {
        all_reached &=
            evening->activities[i].reached || program->statements[i].action == ACTION_RULE;
    }
    if (all_reached) {
        return;
    }
    struct evening copy = *evening;
    copy.activities = memory_zeroed((size_t)program->statement_count, sizeof *copy.activities);
    turn_run(&copy);
    for (int i = 0; i < program->statement_count; i++) {
        evening->activities[i].reached_late |= copy.activities[i].reached;
    }
    free(copy.activities);
}

static inline enum ending ending_before_turn(const struct evening *evening)
{
    const struct evening_terms *terms = &evening->terms;
    if (terms->goal > 0 && leeway_test(evening, evening_wealth(evening) - terms->goal)) {
        return ENDING_GOAL;
    }
    if (terms->length == evening->played) {
        return ENDING_LIMIT;
    }
    return leeway_test(evening, evening->purse.cash - VALUE_LIMIT) ? ENDING_BANK_BROKEN
                                                                   : ENDING_NONE;
}

enum turn_result { TURN_ENDS_EVENING, TURN_ACTS, TURN_DOES_NOTHING };

/* Bets for the coming roll. */
static inline enum turn_result take_turn(struct evening *evening)
{
    enum ending ending = ending_before_turn(evening);
    if (ending != ENDING_NONE) {
        glance_at_turn(evening);
        evening->ending = ending;
        return TURN_ENDS_EVENING;
    }
    bool acted = turn_run(evening);
    evening->state.patience *= !slots_any(evening->state.felt.up);
    int64_t cash = evening->purse.cash;
    evening->lowest_cash = cash < evening->lowest_cash ? cash : evening->lowest_cash;
    if (evening->turn.needs_review || !slots_any(evening->state.felt.up)) {
        review_turn(evening);
        return evening->ending == ENDING_NONE ? TURN_ACTS : TURN_ENDS_EVENING;
    }
    return acted ? TURN_ACTS : TURN_DOES_NOTHING;
}

/* After the ending, only calls on the bets that are played out are heard. False if none is left.
 * Whoever then has nothing is ruined, however the evening ended short of its goal. */
static bool play_out(struct evening *evening)
{
    const struct program *program = evening->program;
    struct felt *felt = &evening->state.felt;
    dealer_see_off(&program->layout, felt, &evening->purse);
    for (const struct program_statement *statement = program->turn;
         program->makes_calls && statement;) {
        if (statement->action == ACTION_CALL_WORKING || statement->action == ACTION_CALL_OFF) {
            actions_call(evening, statement);
        }
        statement =
            statement->action == ACTION_RULE ? turn_branch(evening, statement) : statement->next;
    }
    if (slots_any(felt->up)) {
        return true;
    }
    if (evening->ending != ENDING_GOAL &&
        !leeway_test(evening, evening->purse.cash + evening->terms.credit - 1)) {
        evening->ending = ENDING_RUIN;
    }
    return false;
}

static inline void count_roll(struct evening *evening)
{
    evening->rolls++;
    evening->played += (evening->last.move->happened & evening->terms.unit) != 0;
}

bool evening_prepare(struct evening *evening)
{
    return (evening->ending == ENDING_NONE && take_turn(evening) != TURN_ENDS_EVENING) ||
           play_out(evening);
}

void evening_close(struct evening *evening)
{
    if (evening->ending == ENDING_NONE) {
        glance_at_turn(evening);
        evening->ending = ending_before_turn(evening) == ENDING_GOAL ? ENDING_GOAL : ENDING_NONE;
    }
    if (evening->ending != ENDING_GOAL && evening_wealth(evening) == 0) {
        evening->ending = ENDING_RUIN;
    }
}

void evening_roll(struct evening *evening, int roll)
{
    turn_roll(evening, roll);
    if (evening->ending == ENDING_NONE) {
        count_roll(evening);
    }
}

/* Most rolls touch no bet and mean nothing to the strategy. If it did nothing after one such, it
 * would do nothing after the next, so they are only counted. Returns the first other roll, or the
 * evening's last. */
static inline int draw_past_dull_rolls(struct evening *evening, struct craps_generator *dice)
{
    const struct program *program = evening->program;
    const struct felt *felt = &evening->state.felt;
    uint64_t heeded = program->distinctions.heeded;
    if (slots_any(evening->last.decided) || (evening->last.move->happened & heeded) != 0) {
        return evening_draw(dice);
    }
    heeded |= ~HAPPENED_ROLL; /* the puck's moves */
    const struct puck_move *moves = program->layout.puck[felt->markers.point];
    bool counts_rolls = evening->terms.unit == HAPPENED_ROLL;
    int64_t most = counts_rolls ? evening->terms.length - evening->played - 1 : INT64_MAX;
    for (int64_t passed = 0;; passed++) {
        int roll = evening_draw(dice);
        const struct roll_effects *effects = &program->layout.rolls[roll];
        uint64_t stirs = (moves[roll].happened & heeded) |
                         (felt->up.word[0] & (effects->decided.word[0] | effects->travelling)) |
                         (felt->up.word[1] & effects->decided.word[1]);
        if (stirs != 0 || passed == most) {
            evening->rolls += passed;
            evening->played += counts_rolls ? passed : 0;
            return roll;
        }
    }
}

__attribute__((flatten)) void evening_play(struct evening *evening, struct craps_generator dice)
{
    for (enum turn_result result; (result = take_turn(evening)) != TURN_ENDS_EVENING;) {
        turn_roll(evening, result == TURN_DOES_NOTHING ? draw_past_dull_rolls(evening, &dice)
                                                       : evening_draw(&dice));
        count_roll(evening);
    }
    while (play_out(evening)) {
        turn_roll(evening, evening_draw(&dice));
    }
}
