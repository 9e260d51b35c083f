/* Lists that grow and shrink, as cancellation systems keep them. */
#include "common/lab/language/parser.h"

#include <string.h>

bool parse_items(struct parser *parser, int *first, int *count)
{
    struct word_scanner *scanner = &parser->scanner;
    struct program *program = parser->program;
    *first = program->step_count;
    do {
        if (program->step_count == PROGRAM_MAX_STEPS) {
            return scanner_fail_limit(scanner, PROGRAM_MAX_STEPS, "steps and items of lists");
        }
        if (!scanner_amount(scanner, true, &program->steps[program->step_count++])) {
            return scanner_expected(scanner, "a list of amounts, such as 10, 30, 20, 60");
        }
        scanner_accept_quietly(scanner, ",|-");
        scanner_accept_quietly(scanner, "and");
    } while (!scanner_at_end(scanner));
    *count = program->step_count - *first;
    return true;
}

struct program_statement *parser_list_action(struct parser *parser, enum statement_action action,
                                             const char *at, const struct name *name)
{
    if (!name) {
        return NULL;
    }
    struct program_statement *statement = parser_statement(parser, action, at);
    statement->list = name->list;
    return statement;
}

bool parse_list_start(struct parser *parser, struct name *name)
{
    struct word_scanner *scanner = &parser->scanner;
    struct program *program = parser->program;
    const char *start = scanner->at;
    if (program->list_count == PROGRAM_MAX_LISTS) {
        return scanner_fail_limit(scanner, PROGRAM_MAX_LISTS, "lists");
    }
    name->list = program->list_count++;
    struct list_start *list = &program->lists[name->list];
    return parse_items(parser, &list->first_step, &list->length) &&
           (list->length > 1 || !strchr(start, ',') ||
            scanner_fail(scanner, start, "that is only one item: put a space after each comma"));
}

static const struct name *parse_list_name(struct parser *parser)
{
    const char *start = parser->scanner.at;
    const struct name *name = parse_name(parser);
    if (name && !name->value) {
        return name;
    }
    parser->scanner.at = start;
    scanner_expected(&parser->scanner, "a list given above by \"NAME is the list 10, 20, 30\"");
    return NULL;
}

static const struct expression *reading_of(struct parser *parser, enum operation operation,
                                           const struct name *name)
{
    return name ? parser_node(parser, (struct expression){operation, .constant = name->list})
                : NULL;
}

const struct expression *parse_list_value(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    if (scanner_accept(scanner, "first of")) {
        return reading_of(parser, OPERATION_FIRST_ITEM, parse_list_name(parser));
    }
    if (scanner_accept(scanner, "last of")) {
        return reading_of(parser, OPERATION_LAST_ITEM, parse_list_name(parser));
    }
    return scanner_accept(scanner, "length of")
               ? reading_of(parser, OPERATION_LIST_LENGTH, parse_list_name(parser))
               : NULL;
}

const struct expression *parse_about_list(struct parser *parser)
{
    const struct name *name = parse_name(parser);
    if (!name || name->value) {
        return NULL;
    }
    bool empty = scanner_accept(&parser->scanner, "is empty");
    if (!empty && !scanner_accept(&parser->scanner, "is not empty")) {
        return NULL;
    }
    return parser_compare(parser, reading_of(parser, OPERATION_LIST_LENGTH, name),
                          empty ? ORDERING_EQUAL : ORDERING_MORE, parser_constant(parser, 0));
}

struct program_statement *parse_list_action(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    if (scanner_accept(scanner, "append")) {
        const struct expression *item = parse_value(parser);
        struct program_statement *append =
            item && scanner_accept(scanner, "to")
                ? parser_list_action(parser, ACTION_APPEND, start, parse_list_name(parser))
                : NULL;
        if (append) {
            append->value = item;
            parser->program->remembers = true; /* it may end the evening, as a quit does */
        }
        return append;
    }
    if (!scanner_accept(scanner, "drop") &&
        !scanner_accept_quietly(scanner, "cross off|cross out")) {
        return NULL;
    }
    bool first = scanner_accept(scanner, "first");
    bool last = scanner_accept(scanner, first ? "and last" : "last");
    if (!(first || last) || !scanner_accept(scanner, "of|from")) {
        return NULL;
    }
    return parser_list_action(parser,
                              !last    ? ACTION_DROP_FIRST
                              : !first ? ACTION_DROP_LAST
                                       : ACTION_DROP_BOTH,
                              start, parse_list_name(parser));
}
