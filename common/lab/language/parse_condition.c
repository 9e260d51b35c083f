/* What follows "if", "when", "while", "after" and "unless". */
#include "common/base/memory.h"
#include "common/lab/language/hints.h"
#include "common/lab/language/parser.h"

#include <string.h>

enum {
    AT_LEAST = ORDERING_EQUAL | ORDERING_MORE,
    AT_MOST = ORDERING_EQUAL | ORDERING_LESS,
    UNEQUAL = ORDERING_LESS | ORDERING_MORE,
    ANY_ORDERING = UNEQUAL | ORDERING_EQUAL,
};

struct relation {
    const char *phrases;
    int orderings;
};

static const struct relation in_words[] = {
    {"at least", AT_LEAST},
    {"at most", AT_MOST},
    {"more than|greater than|above|over", ORDERING_MORE},
    {"fewer than|less than|below|under", ORDERING_LESS},
    {"exactly", ORDERING_EQUAL},
    {0},
};

static const struct relation in_symbols[] = {
    {">=|reaches", AT_LEAST},
    {"<=", AT_MOST},
    {"!=|<>", UNEQUAL},
    {">", ORDERING_MORE},
    {"<", ORDERING_LESS},
    {"==|=", ORDERING_EQUAL},
    {0},
};

static const struct happening {
    const char *phrases;
    uint64_t happened;
} happenings[] = {
    {"point is set|a point is set|point is established", HAPPENED_POINT_SET},
    {"point is made|a point is made", HAPPENED_POINT_MADE},
    {"shooter sevens out|seven-out|a seven-out|7 out", HAPPENED_SEVEN_OUT},
    {"new shooter|a new shooter|shooter is new", HAPPENED_SEVEN_OUT | HAPPENED_START},
};

static const struct relation puck_positions[] = {
    {"point is on|a point is on", UNEQUAL},
    {"point is off|coming out", ORDERING_EQUAL},
    {0},
};

/* The orderings of the phrase taken, or 0. */
static int accept_relation(struct word_scanner *scanner, const struct relation *relations)
{
    while (relations->phrases && !scanner_accept(scanner, relations->phrases)) {
        relations++;
    }
    return relations->orderings;
}

static const struct expression *reading(struct parser *parser, enum operation operation)
{
    return parser_node(parser, (struct expression){.operation = operation});
}

static const struct expression *negation(struct parser *parser, const struct expression *condition)
{
    return condition ? parser_node(parser, (struct expression){OPERATION_NOT, .left = condition})
                     : NULL;
}

static const struct expression *event(struct parser *parser, struct trigger trigger)
{
    return parser_node(parser, (struct expression){OPERATION_TRIGGERED, .trigger = trigger});
}

static const struct expression *parse_condition(struct parser *parser);
static const struct expression *parse_clause(struct parser *parser);

static const struct expression *parse_negated(struct parser *parser)
{
    return scanner_accept(&parser->scanner, "not")
               ? negation(parser, parser_nested(parser, parse_clause))
               : NULL;
}

static const struct expression *parse_bracketed(struct parser *parser)
{
    if (!scanner_accept_quietly(&parser->scanner, "(")) {
        return NULL;
    }
    const struct expression *inner = parser_nested(parser, parse_condition);
    return inner && (scanner_accept(&parser->scanner, ")") ||
                     scanner_expected(&parser->scanner, "\")\""))
               ? inner
               : NULL;
}

/* "the point is on", "the shooter sevens out" */
static const struct expression *parse_about_puck(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(happenings); i++) {
        if (scanner_accept(&parser->scanner, happenings[i].phrases)) {
            return event(parser, (struct trigger){.happened = happenings[i].happened});
        }
    }
    int orderings = accept_relation(&parser->scanner, puck_positions);
    if (orderings == 0) {
        return NULL;
    }
    return parser_compare(parser, reading(parser, OPERATION_POINT), orderings,
                          parser_constant(parser, 0));
}

/* Bets joined by "and" are one list, and any of them will do. Nobody expects two numbers of one
 * kind to win together, and they lose together anyway. */
static void advise_on_and(struct parser *parser, const char *start, const char *end,
                          const char *example)
{
    const char *word = strstr(start, " and ");
    bool is_in_name =
        word && word[-1] == 'c' && (word - start == 1 || word[-2] == ' '); /* c and e */
    if (word && word < end && !is_in_name &&
        (strspn(word + strlen(" and "), "0123456789") == 0 || strstr(example, "up"))) {
        parser_advise(parser, parser->scanner.line, scanner_column(&parser->scanner, word + 1),
                      NOTE_AND_MEANS_OR,
                      "this holds for any one of these bets, as with \"or\": for all of them, "
                      "write it like \"%s\"",
                      example);
    }
}

/* "After 4 hits" counts them, but "when the 4 hits" is about the 4. */
static bool is_a_count(const struct parser *parser, const char *start)
{
    const char *text = parser->scanner.text;
    while (start > text && start[-1] == ' ') {
        start--;
    }
    return start - text >= 5 && strncmp(start - 5, "after", 5) == 0;
}

/* "place 6 wins", "the field is up" */
static const struct expression *parse_about_bets(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    struct selection selection;
    scanner_accept_quietly(scanner, "a|an");
    const char *start = scanner->at;
    if (!parse_selection(parser, SELECTING_TO_ASK, &selection)) {
        return NULL;
    }
    const char *end = scanner->at;
    scanner_accept_quietly(scanner, "bets|bet");
    if (scanner_accept(scanner, "wins|win|hits|hit")) {
        advise_on_and(parser, start, end, "pass wins and field wins");
        bool is_count = selection.kind == BET_TWO || selection.kind == BET_THREE;
        if (is_count && *start == 't' && is_a_count(parser, start) &&
            !slots_meet(selection.slots, parser_bets_above(parser))) {
            parser_advise(parser, scanner->line, scanner_column(scanner, start), NOTE_NEVER_REACHED,
                          "this is about the one-roll bet of that name: to count, write it like "
                          "\"after %d hits\"",
                          selection.kind == BET_TWO ? 2 : 3);
        }
        return event(parser, (struct trigger){.won = selection.slots});
    }
    if (scanner_accept(scanner, "loses|lose")) {
        advise_on_and(parser, start, end, "pass loses and field loses");
        return event(parser, (struct trigger){.lost = selection.slots});
    }
    bool down = scanner_accept(scanner, "is not up|are not up");
    if (!down && !scanner_accept(scanner, "is up|are up")) {
        scanner_expected(scanner, "\"wins\", \"loses\" or \"is up\"");
        return NULL;
    }
    if (!down) {
        advise_on_and(parser, start, end, "place 6 is up and place 8 is up");
    }
    const struct expression *up =
        parser_node(parser, (struct expression){OPERATION_BETS_UP, .bets = selection.slots});
    return down ? negation(parser, up) : up;
}

/* "a 6 or 8 is rolled"; and "the 6 hits", where a line above bets on the 6 */
static const struct expression *parse_about_roll(struct parser *parser)
{
    const char *start = parser->scanner.at;
    uint64_t rolls;
    if (!parse_totals(parser, SELECTING_TO_ASK, &rolls)) {
        return NULL;
    }
    if (scanner_accept(&parser->scanner, "is rolled")) {
        return event(parser, (struct trigger){.happened = rolls});
    }
    struct slots bets = SLOTS_NONE;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        const struct bet_layout *layout = &parser->program->layout;
        bets =
            slots_or(bets, slots_if(rolls >> roll & 1, slots_and(layout->on_total[roll_total(roll)],
                                                                 layout->rolls[roll].won)));
    }
    bets =
        slots_and(slots_less(bets, parser->program->layout.played_out), parser_bets_above(parser));
    const char *verb = parser->scanner.at;
    if (slots_any(bets) && scanner_accept_quietly(&parser->scanner, "hits|hit|wins|is hit") &&
        !scanner_sees(&parser->scanner, "on|of|in a row|this") && !is_a_count(parser, start)) {
        return event(parser, (struct trigger){.won = bets});
    }
    parser->scanner.at = verb;
    if (!is_a_count(parser, start)) {
        hint_total_hits(&parser->scanner, start);
    }
    return NULL;
}

enum standing { STANDING_NONE, STANDING_UP, STANDING_DOWN };

static enum standing accept_standing(struct word_scanner *scanner)
{
    return scanner_accept(scanner, "up|ahead")      ? STANDING_UP
           : scanner_accept(scanner, "down|behind") ? STANDING_DOWN
                                                    : STANDING_NONE;
}

/* "50%" with no "of", which only "up" and "down" can take; or NULL. */
static const struct expression *parse_bare_percent(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    int64_t percent;
    if (scanner_amount(scanner, false, &percent) && scanner_accept_quietly(scanner, "%|percent") &&
        !scanner_sees(scanner, "of")) {
        return parser_constant(parser, percent);
    }
    scanner->at = start;
    return NULL;
}

/* Compares the profit or the loss with a margin, once both are read: of the bankroll, or of the
 * peak if that follows. */
static const struct expression *compare_standing(struct parser *parser, enum standing standing,
                                                 int orderings, const struct expression *margin,
                                                 bool is_percent)
{
    const struct expression *base = NULL; /* what a percentage is of */
    const struct expression *distance = NULL;
    if (standing == STANDING_UP) {
        distance = reading(parser, OPERATION_PROFIT);
        base = is_percent ? reading(parser, OPERATION_BANKROLL) : NULL;
    } else if (scanner_accept(&parser->scanner, "from peak|from my peak|from high|from my high")) {
        distance = parser_drop_from_peak(parser);
        base = is_percent ? parser_binary(parser, OPERATION_ADD, reading(parser, OPERATION_WEALTH),
                                          distance)
                          : NULL;
    } else {
        base = reading(parser, OPERATION_BANKROLL);
        distance =
            parser_binary(parser, OPERATION_SUBTRACT, base, reading(parser, OPERATION_WEALTH));
    }
    return parser_compare(parser, distance, orderings,
                          is_percent ? parser_percent_of(parser, margin, base) : margin);
}

/* "up $150", "down 50%", "no come bets" */
static const struct expression *parse_standing_first(struct parser *parser)
{
    if (scanner_accept(&parser->scanner, "no")) {
        return negation(parser, parse_count(parser));
    }
    scanner_accept_quietly(&parser->scanner, "i am|im|you are|youre");
    enum standing standing = accept_standing(&parser->scanner);
    scanner_accept_quietly(&parser->scanner, "by");
    if (standing == STANDING_NONE) {
        return NULL;
    }
    const char *at = parser->scanner.at;
    const struct expression *percent = parse_bare_percent(parser);
    const struct expression *margin = percent ? percent : parse_value(parser);
    hint_negative_standing(&parser->scanner, at, margin);
    return margin ? compare_standing(parser, standing, AT_LEAST, margin, percent != NULL) : NULL;
}

/* What follows "the point is": "6 or 8". */
static const struct expression *parse_among(struct parser *parser, const struct expression *total)
{
    uint64_t rolls;
    if (!parse_totals(parser, SELECTING_TO_COUNT, &rolls)) {
        return NULL;
    }
    if (total->operation == OPERATION_LAST_ROLL) {
        return event(parser, (struct trigger){.happened = rolls});
    }
    int64_t totals = 0;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        totals |= (int64_t)(rolls >> roll & 1) << roll_total(roll);
    }
    return parser_node(parser, (struct expression){OPERATION_POINT_AMONG, .constant = totals});
}

/* What follows a value: "is at least 3", "< 2", "is not 6 or 8". */
static const struct expression *parse_relation(struct parser *parser, const struct expression *left)
{
    struct word_scanner *scanner = &parser->scanner;
    bool negated = scanner_accept(scanner, "is not|are not|isnt");
    bool verb = negated || scanner_accept(scanner, "is|are");
    int orderings = accept_relation(scanner, in_words);
    orderings = orderings != 0 ? orderings : accept_relation(scanner, in_symbols);
    if (orderings == 0 && !verb) {
        scanner_expected(scanner, "a comparison, such as \"is at least 3\"");
        return NULL;
    }
    orderings = orderings != 0 ? orderings : ORDERING_EQUAL;

    const char *start = scanner->at;
    if (orderings == ORDERING_EQUAL &&
        (left->operation == OPERATION_POINT || left->operation == OPERATION_LAST_ROLL)) {
        const struct expression *among = parse_among(parser, left);
        if (among) {
            return negated ? negation(parser, among) : among;
        }
        scanner->at = start;
    }
    return parser_compare(parser, left, negated ? ANY_ORDERING ^ orderings : orderings,
                          parse_value(parser));
}

/* "profit is over 100"; and "fewer than 2 come bets" or "$150 up", where a bare number is a least.
 */
static const struct expression *parse_comparison(struct parser *parser)
{
    int orderings = accept_relation(&parser->scanner, in_words);
    const char *start = parser->scanner.at;
    const struct expression *percent = parse_bare_percent(parser);
    const struct expression *value = percent ? percent : parse_value(parser);
    if (!value) {
        return NULL;
    }
    enum standing standing = accept_standing(&parser->scanner);
    if (standing != STANDING_NONE) {
        hint_negative_standing(&parser->scanner, start, value);
        return compare_standing(parser, standing, orderings != 0 ? orderings : AT_LEAST, value,
                                percent != NULL);
    }
    if (percent) {
        return NULL;
    }
    const struct expression *counted = parse_count(parser);
    if (counted) {
        return parser_compare(parser, counted, orderings != 0 ? orderings : AT_LEAST, value);
    }
    if (orderings != 0) {
        scanner_expected(&parser->scanner, "what is counted, such as \"come bets\" or \"rolls\"");
        return NULL;
    }
    const struct expression *relation = parse_relation(parser, value);
    hint_fixed_bankroll(&parser->scanner, start, relation);
    return relation;
}

static const struct expression *parse_clause(struct parser *parser)
{
    static const struct expression *(*const readings[])(struct parser *) = {
        parse_negated,    parse_bracketed,  parse_about_puck,
        parse_about_bets, parse_about_roll, parse_standing_first,
        parse_about_list, parse_comparison, parse_moment,
    };
    const char *start = parser->scanner.at;
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        const struct expression *clause = readings[i](parser);
        if (clause) {
            return clause;
        }
        parser->scanner.at = start;
    }
    scanner_expected(&parser->scanner, "a condition, such as \"the point is on\" or \"pass wins\"");
    return NULL;
}

static const struct expression *parse_conjunction(struct parser *parser)
{
    const struct expression *all = parse_clause(parser);
    while (all && scanner_accept(&parser->scanner, "and")) {
        all = parser_binary(parser, OPERATION_AND, all, parse_clause(parser));
    }
    return all;
}

static const struct expression *parse_condition(struct parser *parser)
{
    const struct expression *any = parse_conjunction(parser);
    while (any && scanner_accept(&parser->scanner, "or")) {
        any = parser_binary(parser, OPERATION_OR, any, parse_conjunction(parser));
    }
    return any;
}

bool parse_guard(struct parser *parser, struct program_statement **rule)
{
    const char *start = parser->scanner.at;
    bool unless = scanner_accept(&parser->scanner, "unless");
    *rule = NULL;
    if (!unless && !parser_sees_moment(parser) &&
        !parser_accept_word(parser, "whenever|each time|every time") &&
        !scanner_accept(&parser->scanner, "if|when|while|after|only if|only when|"
                                          "only while|only after")) {
        return true;
    }
    const struct expression *condition = parse_condition(parser);
    *rule = parser_statement(parser, ACTION_RULE, start);
    (*rule)->says_after = strncmp(start, "after", strlen("after")) == 0;
    (*rule)->value = unless ? negation(parser, condition) : condition;
    return condition != NULL;
}
