#include "common/lab/language/distinctions.h"

/* Every bet of each kind that the program may put up. */
static struct slots bets_in_use(const struct program *program)
{
    const struct bet_layout *layout = &program->layout;
    bool kinds[BET_KIND_COUNT] = {0};
    STATEMENT_FOREACH (statement, program) {
        for (struct slots bets = statement->bets;
             statement->action != ACTION_TAKE_DOWN && slots_any(bets);) {
            kinds[layout->slot_rules[slots_take(&bets)].bet.kind] = true;
        }
    }
    struct slots used = SLOTS_NONE;
    for (struct slots bets = layout->offered; slots_any(bets);) {
        int slot = slots_take(&bets);
        used = slots_or(used, slots_if(kinds[layout->slot_rules[slot].bet.kind], slots_of(slot)));
    }
    return used;
}

static bool trigger_tells_apart(const struct trigger *trigger, int a, int b)
{
    return (trigger->happened >> a ^ trigger->happened >> b) & 1;
}

static bool bets_tell_apart(const struct bet_layout *layout, struct slots bets, int a, int b)
{
    bool differ = false;
    while (slots_any(bets)) {
        int slot = slots_take(&bets);
        differ |= layout->rolls[a].prices[slot] != layout->rolls[b].prices[slot] ||
                  slots_has(layout->rolls[a].won, slot) != slots_has(layout->rolls[b].won, slot);
    }
    return differ;
}

static bool tells_apart(const struct program *program, struct slots bets, int a, int b)
{
    if (roll_total(a) != roll_total(b)) {
        return true;
    }
    bool differ = bets_tell_apart(&program->layout, bets, a, b);
    for (int i = 0; i < program->tally_count; i++) {
        differ |= trigger_tells_apart(&program->tallies[i].counts, a, b) ||
                  trigger_tells_apart(&program->tallies[i].resets, a, b);
    }
    for (int i = 0; i < program->expression_count; i++) {
        const struct expression *expression = &program->expressions[i];
        differ |= expression->operation == OPERATION_TRIGGERED &&
                  trigger_tells_apart(&expression->trigger, a, b);
    }
    return differ;
}

static void classify_rolls(const struct program *program, struct distinctions *found)
{
    struct slots bets = bets_in_use(program);
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        int index = 0;
        while (index < found->class_count &&
               tells_apart(program, bets, found->classes[index].roll, roll)) {
            index++;
        }
        if (index == found->class_count) {
            found->classes[found->class_count++].roll = roll;
        }
        found->classes[index].ways++;
        found->class_of[roll] = (uint8_t)index;
    }
}

static bool is_counter(const struct expression *expression, int counter)
{
    return expression && expression->operation == OPERATION_COUNTER &&
           expression->constant == counter;
}

/* The least count that this reader cannot tell from any higher one. */
static int64_t ceiling_for(const struct expression *reader, const struct expression *other)
{
    if (reader->operation == OPERATION_NOT) {
        return ONE;
    }
    if (reader->operation != OPERATION_COMPARE || other->operation != OPERATION_CONSTANT) {
        return INT64_MAX;
    }
    return (other->constant / ONE + 1) * ONE;
}

static int64_t tally_ceiling(const struct program *program, int counter)
{
    int64_t highest = 0;
    for (int i = 0; i < program->statement_count; i++) {
        if (is_counter(program->statements[i].value, counter)) {
            return INT64_MAX;
        }
    }
    for (int i = 0; i < program->expression_count; i++) {
        const struct expression *reader = &program->expressions[i];
        int64_t ceiling = is_counter(reader->left, counter)    ? ceiling_for(reader, reader->right)
                          : is_counter(reader->right, counter) ? ceiling_for(reader, reader->left)
                                                               : 0;
        highest = ceiling > highest ? ceiling : highest;
    }
    return highest;
}

static uint64_t find_heeded(const struct program *program)
{
    uint64_t heeded = program->repertoire.uses_side_bets ? HAPPENED_ROLL : 0;
    for (const struct tally *tally = program->tallies;
         tally < program->tallies + program->tally_count; tally++) {
        heeded |= tally->counts.happened | tally->resets.happened | tally->resets_after_turn;
    }
    for (int i = 0; i < program->expression_count; i++) {
        enum operation operation = program->expressions[i].operation;
        if (operation == OPERATION_TRIGGERED) {
            heeded |= program->expressions[i].trigger.happened;
        } else if (operation == OPERATION_LAST_ROLL || operation == OPERATION_WINNINGS) {
            heeded |= HAPPENED_ROLL;
        }
    }
    return heeded;
}

void distinctions_find(struct program *program)
{
    struct distinctions *found = &program->distinctions;
    classify_rolls(program, found);
    found->heeded = find_heeded(program);
    for (int counter = 0; counter < program->counter_count; counter++) {
        found->ceilings[counter] = INT64_MAX;
    }
    for (int i = 0; i < program->tally_count; i++) {
        int counter = program->tallies[i].counter;
        found->ceilings[counter] =
            program->tallies[i].cycle != 0 ? INT64_MAX : tally_ceiling(program, counter);
    }
}

static bool value_tells_apart(const struct program *program, const struct expression *value, int a,
                              int b)
{
    if (!value) {
        return false;
    }
    bool differ =
        value->operation == OPERATION_TRIGGERED && trigger_tells_apart(&value->trigger, a, b);
    for (int i = 0; i < program->tally_count; i++) {
        differ |= is_counter(value, program->tallies[i].counter) &&
                  trigger_tells_apart(&program->tallies[i].resets, a, b);
    }
    return differ || value_tells_apart(program, value->left, a, b) ||
           value_tells_apart(program, value->right, a, b);
}

const struct program_statement *distinctions_need_faces(const struct program *program)
{
    STATEMENT_FOREACH (statement, program) {
        struct slots made = slots_if(statement->action == ACTION_BET, statement->bets);
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            int half = roll_total(roll) / 2;
            int alike = roll_of(half, roll_total(roll) - half);
            if (bets_tell_apart(&program->layout, made, roll, alike) ||
                value_tells_apart(program, statement->value, roll, alike)) {
                return statement;
            }
        }
    }
    return NULL;
}
