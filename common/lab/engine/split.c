#include "common/lab/engine/split.h"

static bool trigger_names(const struct trigger *trigger, struct slots bets)
{
    return slots_meet(trigger_bets(trigger), bets);
}

/* Whether anything that the strategy asks depends on the side bets, or on the money. */
static bool looks_at(const struct program *program, struct slots side)
{
    bool looks = program->reads_winnings || program->reads_money;
    for (int i = 0; i < program->tally_count; i++) {
        looks |= trigger_names(&program->tallies[i].counts, side) ||
                 trigger_names(&program->tallies[i].resets, side) ||
                 slots_meet(program->tallies[i].made, side);
    }
    for (int i = 0; i < program->expression_count; i++) {
        const struct expression *expression = &program->expressions[i];
        /* An expression's `bets` are the first of its trigger's. */
        looks |= trigger_names(&expression->trigger, side);
    }
    return looks;
}

/* Those that a line outside any rule makes, at a known stake. */
static struct slots plain_bets(const struct program *program, int *side_lines)
{
    struct slots bets = SLOTS_NONE;
    for (const struct program_statement *top = program->turn; top; top = top->next) {
        for (int i = 0; top->run && !top->run->amounts_vary && i < top->run->length; i++) {
            bets = slots_or(bets, top[i].bets);
            *side_lines += slots_meet(top[i].bets, program->layout.side_bets);
        }
    }
    return bets;
}

/* The cash must be at its lowest when a turn ends, and nothing but the limit may end an evening. */
static bool only_adds_bets(const struct program *program, int *side_lines)
{
    bool adds = true;
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        enum statement_action action = statement->action;
        adds &= !statement->lasts && statement->scope != SCOPE_EXCEPT_POINT &&
                (action == ACTION_BET || action == ACTION_RULE || action == ACTION_SET ||
                 action == ACTION_RESET_LIST || action == ACTION_PRESS ||
                 action == ACTION_CALL_WORKING || action == ACTION_CALL_OFF);
        *side_lines += slots_meet(statement->bets, program->layout.side_bets);
    }
    return adds;
}

int split_terms(const struct program *program, struct evening_terms terms,
                struct evening_terms parts[SPLIT_MAX_PARTS])
{
    const struct bet_layout *layout = &program->layout;
    int lines = 0;
    int plain_lines = 0;
    struct slots side = slots_and(plain_bets(program, &plain_lines), layout->side_bets);
    parts[0] = terms;
    if (!only_adds_bets(program, &lines) || lines == 0 || lines != plain_lines ||
        looks_at(program, side) || terms.goal > 0) {
        return 1;
    }
    int count = 0;
    const struct slots groups[SPLIT_MAX_PARTS] = {
        slots_less(layout->offered, side),
        slots_and(side, layout->open_at[MOMENT_NEW_SHOOTER]),
        slots_and(side, layout->open_at[MOMENT_AFTER_SEVEN]),
    };
    for (int i = 0; i < SPLIT_MAX_PARTS; i++) {
        if (slots_any(groups[i])) {
            parts[count] = terms;
            parts[count].credit = CREDIT_UNLIMITED;
            parts[count++].withheld = slots_less(SLOTS_ALL, groups[i]);
        }
    }
    return count;
}
