#include "common/lab/language/constants.h"

#include "common/base/money.h"
#include "common/lab/language/arithmetic.h"

#include <stdio.h>

static void make_constant(struct expression *node, int64_t constant)
{
    *node = (struct expression){OPERATION_CONSTANT, .work = 2, .constant = constant};
}

/* `start`, unless NULL, gives a name its only value. An expression comes after its parts. */
static void fold_expressions(struct program *program, const struct program_statement *start)
{
    for (int i = 0; i < program->expression_count; i++) {
        struct expression *node = &program->expressions[i];
        if (start && node->operation == OPERATION_COUNTER && node->constant == start->counter) {
            make_constant(node, start->value->constant);
        } else if (expression_is_constant(node->left) && expression_is_constant(node->right)) {
            make_constant(node,
                          arithmetic_combine(node, node->left->constant, node->right->constant));
        }
    }
}

static bool is_only_setting(const struct program *program, const struct program_statement *setting)
{
    int settings = 0;
    STATEMENT_FOREACH (other, program) {
        settings += other->action == ACTION_SET && other->counter == setting->counter;
    }
    return settings == 1;
}

void constants_fold(struct program *program)
{
    fold_expressions(program, NULL);
    STATEMENT_FOREACH (start, program) {
        if (start->action == ACTION_SET && start->stage == STAGE_START &&
            expression_is_constant(start->value) && is_only_setting(program, start)) {
            fold_expressions(program, start);
        }
    }
}

/* What a statement names for a bet, or 0 if only play can tell. */
static int64_t known_amount(const struct program *program,
                            const struct program_statement *statement, int slot)
{
    bool is_known = statement->measure == MEASURE_AMOUNT &&
                    expression_is_constant(statement->value) && statement->points == 0 &&
                    slots_has(statement->bets, slot);
    return is_known ? program_portion(statement, program->layout.slot_rules[slot].bet,
                                      statement->value->constant)
                    : 0;
}

static void advise_if_uneven(struct program *program, const struct program_statement *statement,
                             int slot, int64_t amount)
{
    int64_t unit = dealer_even_unit(&program->layout, slot);
    bool is_news = amount > 0 && amount % unit != 0 && program->advice_count < PROGRAM_MAX_ADVICE;
    for (int i = 0; i < program->advice_count; i++) {
        is_news &= program->advice[i].line != statement->line ||
                   program->advice[i].note != NOTE_UNEVEN_AMOUNT;
    }
    if (is_news) {
        char bet[BET_NAME_SIZE];
        bet_name(program->layout.slot_rules[slot].bet, bet);
        struct advice *advice = &program->advice[program->advice_count++];
        *advice = (struct advice){statement->line, statement->column, .note = NOTE_UNEVEN_AMOUNT};
        snprintf(advice->message, sizeof advice->message,
                 "%s on %s cannot be paid evenly: that takes a multiple of %s, such as %s",
                 money_format(amount).text, bet, money_format(unit).text,
                 money_format(amount - amount % unit + unit).text);
    }
}

/* A moved bet is taken to have the amount of a line that makes it. */
static void advise_on_move(struct program *program, const struct program_statement *move)
{
    const struct bet_layout *layout = &program->layout;
    struct slots targets = move->number != 0
                               ? slots_and(layout->stay_up, layout->on_total[move->number])
                               : layout->stay_up;
    STATEMENT_FOREACH (line, program) {
        struct slots moved = slots_and(slots_and(move->bets, line->bets), layout->stay_up);
        while (line->action == ACTION_BET && slots_any(moved)) {
            int64_t amount = known_amount(program, line, slots_take(&moved));
            for (struct slots to = targets; slots_any(to);) {
                advise_if_uneven(program, move, slots_take(&to), amount);
            }
        }
    }
}

/* The place bets that may be up: those that lines make, and wherever one is moved to. */
static struct slots place_bets_in_use(const struct program *program)
{
    struct slots bets = program->made;
    STATEMENT_FOREACH (move, program) {
        bets = slots_or(
            bets, slots_if(move->action == ACTION_MOVE, program->layout.on_total[move->number]));
    }
    return slots_and(bets, program->layout.stay_up);
}

void constants_advise(struct program *program)
{
    struct slots in_use = place_bets_in_use(program);
    bool picks_points = false; /* so that "place the point" may be for some of them only */
    for (int i = 0; i < program->expression_count; i++) {
        picks_points |= program->expressions[i].operation == OPERATION_POINT_AMONG;
    }
    STATEMENT_FOREACH (statement, program) {
        if (statement->action == ACTION_MOVE && program->advice_count < PROGRAM_MAX_ADVICE) {
            advise_on_move(program, statement);
        }
        bool sets_stake = (statement->action == ACTION_BET &&
                           !(picks_points && statement->scope == SCOPE_POINT_ONLY)) ||
                          statement->action == ACTION_CHANGE || statement->action == ACTION_PRESS ||
                          statement->action == ACTION_LOWER;
        for (struct slots bets = slots_and(in_use, statement->bets);
             sets_stake && slots_any(bets);) {
            int slot = slots_take(&bets);
            advise_if_uneven(program, statement, slot, known_amount(program, statement, slot));
        }
    }
}
