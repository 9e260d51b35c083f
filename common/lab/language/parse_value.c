/* Amounts and counts, and arithmetic on them. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

static const struct value_word {
    const char *phrases;
    enum operation operation;
} readings[] = {
    {"point", OPERATION_POINT},   {"last roll", OPERATION_LAST_ROLL},
    {"profit", OPERATION_PROFIT}, {"winnings", OPERATION_WINNINGS},
    {"wealth", OPERATION_WEALTH}, {"bankroll", OPERATION_BANKROLL},
    {"goal", OPERATION_GOAL},     {"cash", OPERATION_CASH},
    {"payout", OPERATION_PAYOUT}, {"amount on it|bet", OPERATION_AMOUNT_ON_IT},
};

static const struct value_word choices[] = {
    {"smaller of|lesser of", OPERATION_SMALLER},
    {"larger of|greater of", OPERATION_LARGER},
};

static bool parse_results(struct parser *parser, bool wins, struct tally *tally)
{
    struct word_scanner *scanner = &parser->scanner;
    bool in_a_row = scanner_accept(scanner, "in a row");
    struct selection selection;
    if (!scanner_accept(scanner, "on")) {
        return scanner_expected(scanner, "\"on\" and a bet, as in \"wins on place 6\"");
    }
    if (!parse_selection(parser, SELECTING_TO_COUNT, &selection)) {
        return false;
    }
    scanner_accept_quietly(scanner, "bets|bet");
    *(wins ? &tally->counts.won : &tally->counts.lost) = selection.slots;
    if (in_a_row) {
        *(wins ? &tally->resets.lost : &tally->resets.won) = selection.slots;
    }
    return true;
}

static bool parse_tallied(struct parser *parser, struct tally *tally)
{
    struct word_scanner *scanner = &parser->scanner;
    if (scanner_accept(scanner, "rolls|roll")) {
        tally->counts.happened = HAPPENED_ROLL;
        return !scanner_accept(scanner, "without|in a row without|since") ||
               parse_totals(parser, SELECTING_TO_COUNT, &tally->resets.happened);
    }
    if (scanner_accept(scanner, "wins|win|hits|hit")) {
        return parse_results(parser, true, tally);
    }
    if (scanner_accept(scanner, "losses|loss")) {
        return parse_results(parser, false, tally);
    }
    if (scanner_accept(scanner, "points made|point made")) {
        tally->counts.happened = HAPPENED_POINT_MADE;
        return true;
    }
    tally->counts.happened = HAPPENED_SEVEN_OUT;
    return scanner_accept(scanner, "shooters|shooter");
}

uint64_t parse_period(struct parser *parser)
{
    if (scanner_accept(&parser->scanner, "this shooter|by this shooter")) {
        return HAPPENED_SEVEN_OUT;
    }
    return scanner_accept(&parser->scanner, "this point")
               ? HAPPENED_SEVEN_OUT | HAPPENED_POINT_MADE | HAPPENED_POINT_SET
               : 0;
}

const struct expression *parse_count(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    struct tally tally = {0};
    if (parse_tallied(parser, &tally)) {
        tally.resets.happened |= parse_period(parser);
        return parser_tally(parser, tally);
    }
    scanner->at = start;
    struct selection selection;
    if (!parse_selection(parser, SELECTING_TO_ASK, &selection) ||
        !scanner_accept(scanner, "bets|bet")) {
        scanner->at = start;
        return NULL;
    }
    bool made = scanner_accept(scanner, "made");
    tally = (struct tally){.made = selection.slots,
                           .resets.happened = scanner_accept_quietly(scanner, "per shooter")
                                                  ? HAPPENED_SEVEN_OUT
                                                  : parse_period(parser)};
    return made || tally.resets.happened != 0
               ? parser_tally(parser, tally)
               : parser_node(parser,
                             (struct expression){OPERATION_BETS_UP, .bets = selection.slots});
}

/* It is kept as the last drop less the last roll's winnings, which needs no look at the cash, so
 * that the strategy stays a small state machine. */
const struct expression *parser_drop_from_peak(struct parser *parser)
{
    if (!parser->drop_from_peak) {
        struct program_statement *keeper = parser_statement(parser, ACTION_SET, parser->scanner.at);
        keeper->stage = STAGE_REACT;
        keeper->counter = parser_counter(parser);
        parser->drop_from_peak = keeper;
        const struct expression *winnings =
            parser_node(parser, (struct expression){.operation = OPERATION_WINNINGS});
        keeper->value = parser_binary(
            parser, OPERATION_LARGER, parser_constant(parser, 0),
            parser_binary(parser, OPERATION_SUBTRACT, parser_drop_from_peak(parser), winnings));
    }
    return parser_node(parser, (struct expression){OPERATION_COUNTER,
                                                   .constant = parser->drop_from_peak->counter});
}

const struct expression *parser_percent_of(struct parser *parser, const struct expression *percent,
                                           const struct expression *whole)
{
    return parser_binary(parser, OPERATION_DIVIDE,
                         parser_binary(parser, OPERATION_MULTIPLY, percent, whole),
                         parser_constant(parser, 100 * ONE));
}

static const struct expression *parse_term(struct parser *parser);

static const struct expression *parse_literal(struct parser *parser, int64_t amount)
{
    const struct expression *number = parser_constant(parser, amount);
    if (!scanner_accept_quietly(&parser->scanner, "%|percent")) {
        return number;
    }
    if (!scanner_accept(&parser->scanner, "of")) {
        scanner_expected(&parser->scanner, "\"of\", as in \"5% of wealth\"");
        return NULL;
    }
    return parser_percent_of(parser, number, parser_nested(parser, parse_term));
}

static const struct expression *parse_choice(struct parser *parser, enum operation operation)
{
    const struct expression *first = parser_nested(parser, parse_value);
    if (!first || !scanner_accept(&parser->scanner, "and")) {
        return NULL;
    }
    return parser_binary(parser, operation, first, parser_nested(parser, parse_value));
}

static const struct expression *parse_reading(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    scanner_accept_quietly(scanner, "my");
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (scanner_accept(scanner, readings[i].phrases)) {
            return parser_node(parser, (struct expression){.operation = readings[i].operation});
        }
    }
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (scanner_accept(scanner, choices[i].phrases)) {
            return parse_choice(parser, choices[i].operation);
        }
    }
    if (scanner_accept(scanner, "table minimum|table min")) {
        return parser_constant(parser, parser->program->layout.casino.minimum);
    }
    if (scanner_accept(scanner, "peak")) {
        return parser_binary(
            parser, OPERATION_ADD,
            parser_node(parser, (struct expression){.operation = OPERATION_WEALTH}),
            parser_drop_from_peak(parser));
    }
    bool half = scanner_accept(scanner, "half of|half");
    if (half || scanner_accept(scanner, "twice")) {
        return parser_binary(parser, OPERATION_MULTIPLY, parser_nested(parser, parse_term),
                             parser_constant(parser, half ? ONE / 2 : 2 * ONE));
    }
    const struct expression *of_list = parse_list_value(parser);
    if (of_list) {
        return of_list;
    }
    struct selection selection;
    if (scanner_accept(scanner, "amount on") &&
        parse_selection(parser, SELECTING_TO_COUNT, &selection)) {
        return parser_node(parser,
                           (struct expression){OPERATION_AMOUNT_ON, .bets = selection.slots});
    }
    scanner_expected(scanner,
                     "an amount such as 10, or a name given above by \"NAME starts at 10\"");
    return NULL;
}

/* A strategy's own names come first, so that a word added to the language cannot break it. */
static const struct expression *parse_term(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    int64_t amount;
    if (scanner_amount(scanner, false, &amount)) {
        return parse_literal(parser, amount);
    }
    if (scanner_accept_quietly(scanner, "-|minus")) {
        const struct expression *term = parser_nested(parser, parse_term);
        if (term && term->operation == OPERATION_CONSTANT) {
            return parser_constant(parser, -term->constant);
        }
        return parser_binary(parser, OPERATION_SUBTRACT, parser_constant(parser, 0), term);
    }
    if (scanner_accept_quietly(scanner, "+")) {
        return parser_nested(parser, parse_term);
    }
    if (scanner_accept_quietly(scanner, "(")) {
        const struct expression *inner = parser_nested(parser, parse_value);
        return inner && (scanner_accept(scanner, ")") || scanner_expected(scanner, "\")\"")) ? inner
                                                                                             : NULL;
    }
    const char *start = scanner->at;
    const struct name *name = parse_name(parser);
    if (name && !name->value) {
        scanner->at = start;
        scanner_fail(scanner, start,
                     "\"%s\" is a list: write \"first of %s\", \"last of %s\" or \"length of %s\"",
                     name->text, name->text, name->text, name->text);
    }
    const struct expression *term = name ? name->value : parse_count(parser);
    return term ? term : parse_reading(parser);
}

/* Every value keeps two decimals, so 1/40 is 0.02 by the time that it multiplies anything. */
static void advise_on_fraction(struct parser *parser, const char *at,
                               const struct expression *factor)
{
    if (!factor || factor->operation != OPERATION_DIVIDE ||
        factor->left->operation != OPERATION_CONSTANT ||
        factor->right->operation != OPERATION_CONSTANT || factor->right->constant == 0 ||
        factor->left->constant * ONE % factor->right->constant == 0) {
        return;
    }
    double top = (double)factor->left->constant / ONE;
    double bottom = (double)factor->right->constant / ONE;
    int64_t kept = factor->left->constant * ONE / factor->right->constant;
    parser_advise(parser, parser->scanner.line, scanner_column(&parser->scanner, at),
                  NOTE_CUT_FRACTION,
                  "%.12g/%.12g is cut to %.2f before it is multiplied: divide last, as in \"wealth "
                  "* %.12g / %.12g\"",
                  top, bottom, (double)kept / ONE, top, bottom);
}

static const struct expression *parse_product(struct parser *parser)
{
    const char *start = parser->scanner.at;
    const struct expression *product = parse_term(parser);
    while (product) {
        if (scanner_accept_quietly(&parser->scanner, "*|times")) {
            const struct expression *factor = parse_term(parser);
            advise_on_fraction(parser, start, product);
            advise_on_fraction(parser, start, factor);
            product = parser_binary(parser, OPERATION_MULTIPLY, product, factor);
        } else if (scanner_accept_quietly(&parser->scanner, "/|divided by")) {
            product = parser_binary(parser, OPERATION_DIVIDE, product, parse_term(parser));
        } else {
            break;
        }
    }
    return product;
}

static const struct expression *parse_sum(struct parser *parser)
{
    const struct expression *sum = parse_product(parser);
    while (sum) {
        if (scanner_accept_quietly(&parser->scanner, "+|plus")) {
            sum = parser_binary(parser, OPERATION_ADD, sum, parse_product(parser));
        } else if (scanner_accept_quietly(&parser->scanner, "-|minus")) {
            sum = parser_binary(parser, OPERATION_SUBTRACT, sum, parse_product(parser));
        } else {
            break;
        }
    }
    return sum;
}

/* "rounded down to $5", "rounded up", "to the nearest $5". With no step it is to the dollar. */
const struct expression *parse_value(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const struct expression *value = parse_sum(parser);
    if (!value) {
        return NULL;
    }
    const char *end = scanner->at;
    scanner_accept_quietly(scanner, ",");
    bool rounded = scanner_accept_quietly(scanner, "rounded");
    enum rounding rounding = rounded && scanner_accept(scanner, "down") ? ROUNDING_DOWN
                             : rounded && scanner_accept(scanner, "up") ? ROUNDING_UP
                                                                        : ROUNDING_NEAREST;
    const char *to = scanner->at;
    bool has_step = scanner_accept_quietly(scanner, "to");
    bool nearest = has_step && parser_accept_word(parser, "nearest|a multiple of");
    if (!rounded && !nearest) {
        scanner->at = end;
        return value;
    }
    const struct expression *step = NULL;
    if (has_step && !scanner_accept_quietly(scanner, "dollar|a dollar|a whole dollar")) {
        step = parser_nested(parser, parse_term);
    } else {
        step = parser_constant(parser, ONE);
    }
    return step && parser_check_positive(parser, to, step)
               ? parser_node(parser, (struct expression){OPERATION_ROUND, .constant = rounding,
                                                         .left = value, .right = step})
               : NULL;
}
