/* The values that a strategy names: how they start, and how they change. */
#include "common/lab/language/parser.h"

#include <string.h>

const struct name *parse_name(struct parser *parser)
{
    for (int i = 0; i < parser->name_count; i++) {
        if (scanner_name(&parser->scanner, parser->names[i].text)) {
            return &parser->names[i];
        }
    }
    return NULL;
}

const char *parser_name_of(const struct parser *parser, int counter)
{
    const struct name *name = parser->names;
    while (!name->value || name->counter != counter) {
        name++;
    }
    return name->text;
}

bool parser_accept_word(struct parser *parser, const char *phrases)
{
    const char *start = parser->scanner.at;
    bool named = parse_name(parser) != NULL;
    parser->scanner.at = start;
    return !named && scanner_accept(&parser->scanner, phrases);
}

static struct program_statement *setting(struct parser *parser, const char *at,
                                         const struct name *name, const struct expression *value)
{
    if (!name || !value) {
        return NULL;
    }
    struct program_statement *statement = parser_statement(parser, ACTION_SET, at);
    statement->counter = name->counter;
    statement->value = value;
    return statement;
}

static bool parse_steps(struct parser *parser, struct name *name)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    int first;
    if (!parse_items(parser, &first, &name->step_count)) {
        return false;
    }
    name->start = parser_constant(parser, 0);
    name->value = parser_node(
        parser, (struct expression){OPERATION_STEP, .constant = first, .left = name->value});
    return name->step_count > 1 ||
           scanner_fail(scanner, start, "that is only one step: put a space after each comma");
}

static bool is_new_name(struct parser *parser, const char *at, const char *word)
{
    if (strlen(word) == SCANNER_WORD_SIZE - 1) {
        return scanner_fail_limit(&parser->scanner, SCANNER_WORD_SIZE - 2, "letters in a name");
    }
    for (int i = 0; i < parser->name_count; i++) {
        if (strcmp(parser->names[i].text, word) == 0) {
            return scanner_fail(
                &parser->scanner, at,
                "\"%s\" has its start already: to change it, write \"set %s to ...\"", word, word);
        }
    }
    return true;
}

bool parser_sees_declaration(struct parser *parser)
{
    const char *start = parser->scanner.at;
    char word[SCANNER_WORD_SIZE];
    bool declares =
        scanner_word(&parser->scanner, word) &&
        scanner_sees(&parser->scanner,
                     "starts at|steps through|start at|step through|is list|is a list|=");
    parser->scanner.at = start;
    return declares;
}

static const struct expression *parse_start(struct parser *parser, const char *name)
{
    const struct expression *written = parse_value(parser);
    for (struct given_start *given = parser->starts; written && given->name; given++) {
        if (strcmp(given->name, name) == 0) {
            given->is_used = true;
            return parser_constant(parser, given->value);
        }
    }
    return written;
}

struct program_statement *parse_declaration(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    struct name name = {.counter = parser_counter(parser)};
    name.value =
        parser_node(parser, (struct expression){OPERATION_COUNTER, .constant = name.counter});
    if (!scanner_word(scanner, name.text) || !is_new_name(parser, start, name.text)) {
        return NULL;
    }
    if (scanner_accept_quietly(scanner, "is list of|is a list of|is list|is a list")) {
        name.value = NULL;
        if (!parse_list_start(parser, &name)) {
            return NULL;
        }
        parser->names[parser->name_count++] = name;
        return parser_list_action(parser, ACTION_RESET_LIST, start, &name);
    }
    if (scanner_accept(scanner, "starts at")) {
        name.start = parse_start(parser, name.text);
    } else if (!scanner_accept(scanner, "steps through")) {
        scanner_expected(scanner, "\"starts at\"; to change it later, use \"set\"");
        return NULL;
    } else if (!parse_steps(parser, &name)) {
        return NULL;
    }
    parser->names[parser->name_count++] = name;
    return setting(parser, start, &name, name.start);
}

static const struct name *parse_known_name(struct parser *parser)
{
    const struct name *name = parse_name(parser);
    if (!name) {
        scanner_expected(&parser->scanner, "a name given above by \"NAME starts at 10\"");
    }
    return name;
}

/* A name that steps through a list can only be stepped or reset, and no other can be stepped. */
static const struct name *parse_target(struct parser *parser, bool stepping)
{
    const char *at = parser->scanner.at;
    const struct name *name = parse_known_name(parser);
    if (name && !name->value) {
        scanner_fail(&parser->scanner, at,
                     "\"%s\" is a list: use \"append\", \"drop\" or \"reset\"", name->text);
        return NULL;
    }
    if (name && (name->step_count > 0) != stepping) {
        scanner_fail(&parser->scanner, at,
                     stepping ? "\"%s\" has no steps: use \"set\", \"add\" or \"double\""
                              : "\"%s\" steps through a list: use \"step\" or \"reset\"",
                     name->text);
        return NULL;
    }
    return name;
}

static struct program_statement *parse_step(struct parser *parser, const char *start)
{
    struct word_scanner *scanner = &parser->scanner;
    const struct name *name = parse_target(parser, true);
    if (!name) {
        return NULL;
    }
    bool back = scanner_accept(scanner, "back");
    if (!back && !scanner_accept(scanner, "forward")) {
        scanner_expected(scanner, "\"forward\" or \"back\"");
        return NULL;
    }
    int steps;
    steps = scanner_number(scanner, 3, &steps) ? steps : 1;
    struct expression within = {OPERATION_WITHIN, .constant = (int64_t)name->step_count * ONE};
    within.left = parser_binary(parser, back ? OPERATION_SUBTRACT : OPERATION_ADD,
                                name->value->left, parser_constant(parser, (int64_t)steps * ONE));
    return setting(parser, start, name, parser_node(parser, within));
}

/* "add 10 to stake", after the verb. */
static struct program_statement *parse_adjustment(struct parser *parser, const char *start,
                                                  enum operation operation, const char *preposition)
{
    const struct expression *amount = parse_value(parser);
    if (!amount || !scanner_accept(&parser->scanner, preposition)) {
        scanner_expected(&parser->scanner, "an amount and a name, as in \"add 10 to stake\"");
        return NULL;
    }
    const struct name *name = parse_target(parser, false);
    return setting(parser, start, name,
                   parser_binary(parser, operation, name ? name->value : NULL, amount));
}

/* "raise stake by 10" or "raise stake to 10", after the verb. */
static struct program_statement *parse_raising(struct parser *parser, const char *start,
                                               enum operation operation)
{
    const struct name *name = parse_target(parser, false);
    if (name && scanner_accept(&parser->scanner, "by")) {
        return setting(parser, start, name,
                       parser_binary(parser, operation, name->value, parse_value(parser)));
    }
    return name && scanner_accept(&parser->scanner, "to")
               ? setting(parser, start, name, parse_value(parser))
               : NULL;
}

static struct program_statement *parse_scaling(struct parser *parser, const char *start,
                                               enum operation operation, int64_t factor)
{
    const struct name *name = parse_target(parser, false);
    return setting(parser, start, name,
                   parser_binary(parser, operation, name ? name->value : NULL,
                                 parser_constant(parser, factor * ONE)));
}

struct program_statement *parse_assignment(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    if (scanner_accept(scanner, "set")) {
        const struct name *name = parse_target(parser, false);
        bool to = name && scanner_accept(scanner, "to|=");
        return setting(parser, start, name, to ? parse_value(parser) : NULL);
    }
    if (scanner_accept(scanner, "reset")) {
        const struct name *name = parse_known_name(parser);
        return name && !name->value ? parser_list_action(parser, ACTION_RESET_LIST, start, name)
                                    : setting(parser, start, name, name ? name->start : NULL);
    }
    bool raises = scanner_accept_quietly(scanner, "raise|increase");
    if (raises || scanner_accept_quietly(scanner, "lower|decrease|reduce")) {
        return parse_raising(parser, start, raises ? OPERATION_ADD : OPERATION_SUBTRACT);
    }
    if (scanner_accept(scanner, "add")) {
        return parse_adjustment(parser, start, OPERATION_ADD, "to");
    }
    if (scanner_accept(scanner, "subtract")) {
        return parse_adjustment(parser, start, OPERATION_SUBTRACT, "from");
    }
    if (scanner_accept(scanner, "double")) {
        return parse_scaling(parser, start, OPERATION_MULTIPLY, 2);
    }
    if (scanner_accept(scanner, "triple")) {
        return parse_scaling(parser, start, OPERATION_MULTIPLY, 3);
    }
    if (scanner_accept(scanner, "halve")) {
        return parse_scaling(parser, start, OPERATION_DIVIDE, 2);
    }
    return scanner_accept(scanner, "step") ? parse_step(parser, start) : NULL;
}
