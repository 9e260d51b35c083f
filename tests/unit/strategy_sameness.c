#include "tests/unit/strategy_sameness.h"

#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

#include <stdlib.h>

/* A program as a row of numbers. Statements and counters are numbered as they are met. */
struct outline {
    const struct program *program;
    struct buffer bytes;
    int statements[PROGRAM_MAX_STATEMENTS];
    int counters[PROGRAM_MAX_COUNTERS];
    int count;
};

static void add(struct outline *outline, int64_t number)
{
    buffer_append(&outline->bytes, &number, sizeof number);
}

#define ADD_BYTES(outline, part) buffer_append(&(outline)->bytes, &(part), sizeof(part))

static void add_counter(struct outline *outline, int64_t counter)
{
    const struct program *program = outline->program;
    if (counter != NO_COUNTER && outline->counters[counter] == 0) {
        outline->counters[counter] = ++outline->count;
        for (int i = 0; i < program->tally_count; i++) {
            buffer_append(&outline->bytes, &program->tallies[i],
                          program->tallies[i].counter == counter ? offsetof(struct tally, counter)
                                                                 : 0);
        }
    }
    add(outline, counter != NO_COUNTER ? outline->counters[counter] : 0);
}

static bool is_mark(const struct program *program, const struct expression *value)
{
    bool found = false;
    for (int i = 0; value && i < program->statement_count; i++) {
        found |=
            value->operation == OPERATION_COUNTER && value->constant == program->statements[i].mark;
    }
    return found;
}

static void add_value(struct outline *outline, const struct expression *value)
{
    add(outline, value ? (int64_t)value->operation : -1);
    if (!value) {
        return;
    }
    if (value->operation == OPERATION_COUNTER) {
        add_counter(outline, value->constant);
    } else {
        add(outline, value->operation == OPERATION_STEP ? outline->program->steps[value->constant]
                                                        : value->constant);
    }
    if (value->operation == OPERATION_BETS_UP || value->operation == OPERATION_AMOUNT_ON) {
        ADD_BYTES(outline, value->bets);
    } else if (value->operation == OPERATION_TRIGGERED || value->operation == OPERATION_PAYOUT ||
               value->operation == OPERATION_AMOUNT_ON_IT) {
        ADD_BYTES(outline, value->trigger);
    }
    add_value(outline, value->left);
    add_value(outline, is_mark(outline->program, value->left) ? NULL : value->right);
}

static void add_statement(struct outline *outline, const struct program_statement *statement)
{
    const int64_t fields[] = {statement->action,  statement->scope,  statement->reacts,
                              statement->measure, statement->shares, statement->points,
                              statement->object,  statement->once,   statement->puts_back,
                              statement->lasts,   statement->number, statement->list,
                              statement->hold,    statement->limit};
    outline->statements[statement->index] = ++outline->count;
    ADD_BYTES(outline, fields);
    ADD_BYTES(outline, statement->bets);
    ADD_BYTES(outline, statement->subject);
    add_counter(outline, statement->action == ACTION_SET ? statement->counter : statement->mark);
    add_value(outline, statement->value);
}

static void add_from(struct outline *outline, const struct program_statement *statement)
{
    for (; statement && outline->statements[statement->index] == 0;
         statement = statement->action == ACTION_RULE ? statement->otherwise : statement->next) {
        for (int i = 0; i < (statement->run ? statement->run->length : 1); i++) {
            add_statement(outline, statement + i);
        }
        if (statement->action == ACTION_RULE) {
            add_from(outline, statement->then);
        }
    }
    add(outline, statement ? outline->statements[statement->index] : 0);
}

bool programs_are_same(const struct program *a, const struct program *b)
{
    struct outline outlines[] = {{.program = a}, {.program = b}};
    for (int i = 0; i < 2; i++) {
        add_from(&outlines[i], outlines[i].program->start);
        add_from(&outlines[i], outlines[i].program->turn);
    }
    const struct buffer *first = &outlines[0].bytes;
    bool same = first->length == outlines[1].bytes.length &&
                memcmp(first->bytes, outlines[1].bytes.bytes, first->length) == 0;
    buffer_free(&outlines[0].bytes);
    buffer_free(&outlines[1].bytes);
    return same;
}

uint32_t program_digest(const struct program *program)
{
    const uint64_t stirrer = UINT64_C(0x9e3779b97f4a7c15);
    struct activity *activities = activities_new(program);
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct evening_terms terms = {.bankroll = 100000, .length = 150, .unit = HAPPENED_ROLL};
        struct craps_generator dice = craps_generator_open(seed, 0);
        struct evening evening;
        evening_begin(&evening, program, terms, activities);
        while (evening_prepare(&evening)) {
            if (slots_any(evening.state.felt.up)) {
                hash = (hash + (uint64_t)evening.purse.cash + 1) * stirrer;
            }
            evening_roll(&evening, evening_draw(&dice));
        }
        hash = (hash + (uint64_t)evening.purse.cash) * stirrer;
    }
    free(activities);
    return (uint32_t)(hash >> 40);
}
