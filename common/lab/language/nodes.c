/* Making the parts of a program, within its limits. */
#include "common/lab/language/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct program_statement *parser_statement(struct parser *parser, enum statement_action action,
                                           const char *at)
{
    struct program *program = parser->program;
    int index = program->statement_count;
    if (index < PROGRAM_MAX_STATEMENTS) {
        program->statement_count++;
    } else {
        scanner_fail_limit(&parser->scanner, PROGRAM_MAX_STATEMENTS, "bets, actions and rules");
    }
    program->statements[index] = (struct program_statement){
        .action = action,
        .index = index,
        .mark = NO_COUNTER,
        .hold = HOLD_NONE,
        .stage = STAGE_BET,
        .line = parser->scanner.line,
        .column = scanner_column(&parser->scanner, at),
    };
    return &program->statements[index];
}

struct program_statement *parser_statement_about(struct parser *parser,
                                                 enum statement_action action, const char *at,
                                                 const struct selection *selection)
{
    struct program_statement *statement = parser_statement(parser, action, at);
    statement->bets = selection->slots;
    statement->scope = selection->scope;
    statement->lacks_some = selection->lacks_some;
    return statement;
}

static int work_of(const struct expression *node)
{
    switch (node->operation) {
    case OPERATION_PROFIT:
    case OPERATION_WEALTH:
    case OPERATION_AMOUNT_ON:
    case OPERATION_AMOUNT_ON_IT:
    case OPERATION_PAYOUT:
        return 60; /* these add up the felt */
    case OPERATION_DIVIDE:
    case OPERATION_ROUND:
        return 10;
    default:
        return 2;
    }
}

const struct expression *parser_node(struct parser *parser, struct expression node)
{
    struct program *program = parser->program;
    int index = program->expression_count;
    if (index == PROGRAM_MAX_EXPRESSIONS) {
        scanner_fail_limit(&parser->scanner, PROGRAM_MAX_EXPRESSIONS, "values and conditions");
        return &program->expressions[index];
    }
    node.work =
        work_of(&node) + (node.left ? node.left->work : 0) + (node.right ? node.right->work : 0);
    program->reads_winnings |= node.operation == OPERATION_WINNINGS;
    program->reads_goal |= node.operation == OPERATION_GOAL;

    program->expressions[program->expression_count++] = node;
    return &program->expressions[index];
}

const struct expression *parser_constant(struct parser *parser, int64_t constant)
{
    return parser_node(parser, (struct expression){OPERATION_CONSTANT, .constant = constant});
}

const struct expression *parser_binary(struct parser *parser, enum operation operation,
                                       const struct expression *left,
                                       const struct expression *right)
{
    if (!left || !right) {
        return NULL;
    }
    return parser_node(parser, (struct expression){operation, .left = left, .right = right});
}

const struct expression *parser_compare(struct parser *parser, const struct expression *left,
                                        int orderings, const struct expression *right)
{
    if (!left || !right) {
        return NULL;
    }
    return parser_node(parser, (struct expression){OPERATION_COMPARE, .constant = orderings,
                                                   .left = left, .right = right});
}

int parser_counter(struct parser *parser)
{
    if (parser->program->counter_count == PROGRAM_MAX_COUNTERS) {
        scanner_fail_limit(&parser->scanner, PROGRAM_MAX_COUNTERS,
                           "names, tallies and bets in progressions");
        return 0;
    }
    return parser->program->counter_count++;
}

const struct expression *parser_nested(struct parser *parser,
                                       const struct expression *(*parse)(struct parser *))
{
    if (parser->depth == PROGRAM_MAX_DEPTH) {
        scanner_fail_limit(&parser->scanner, PROGRAM_MAX_DEPTH, "levels within one another");
        return NULL;
    }
    parser->depth++;
    const struct expression *inner = parse(parser);
    parser->depth--;
    return inner;
}

const struct expression *parser_tally(struct parser *parser, struct tally tally)
{
    struct program *program = parser->program;
    int i = 0;
    while (i < program->tally_count &&
           memcmp(&program->tallies[i], &tally, offsetof(struct tally, counter)) != 0) {
        i++;
    }
    if (i == program->tally_count) {
        tally.counter = parser_counter(parser);
        if (parser->scanner.failed) {
            return NULL;
        }
        program->tallies[program->tally_count++] = tally;
        program->tallies_turns |= slots_any(tally.made) || tally.resets_after_turn != 0;
    }
    return parser_node(
        parser, (struct expression){OPERATION_COUNTER, .constant = program->tallies[i].counter});
}

const struct tally *program_tally_in(const struct program *program, const struct expression *value)
{
    for (int i = 0; value->operation == OPERATION_COUNTER && i < program->tally_count; i++) {
        if (program->tallies[i].counter == value->constant) {
            return &program->tallies[i];
        }
    }
    return NULL;
}

bool program_asks_about_roll(const struct expression *condition)
{
    return condition &&
           (condition->operation == OPERATION_TRIGGERED ||
            program_asks_about_roll(condition->left) || program_asks_about_roll(condition->right));
}

/* A line may be read more than once, in different ways. */
void parser_advise(struct parser *parser, int line, int column, enum note note, const char *format,
                   ...)
{
    struct program *program = parser->program;
    for (int i = 0; i < program->advice_count; i++) {
        if (program->advice[i].line == line && program->advice[i].note == note) {
            return;
        }
    }
    if (program->advice_count < PROGRAM_MAX_ADVICE) {
        struct advice *advice = &program->advice[program->advice_count++];
        *advice = (struct advice){line, column, .note = note};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(advice->message, sizeof advice->message, format, arguments);
        va_end(arguments);
    }
}

void parser_point_at(struct parser *parser, const struct program_statement *statement)
{
    parser->scanner.line = statement->line;
    parser->scanner.is_reworded = false;
    parser->scanner.at = parser->scanner.text + statement->column - 1;
}

bool parser_fail_at(struct parser *parser, const struct program_statement *statement,
                    const char *message)
{
    parser_point_at(parser, statement);
    return scanner_fail(&parser->scanner, parser->scanner.at, "%s", message);
}
