/* What is done to bets that are already made: a dealer's calls, and progressions. */
#include "common/lab/language/parser.h"

#include <string.h>

/* The bets after a verb such as "press", the words that stand for them, or `unsaid`. */
static struct program_statement *parse_object(struct parser *parser, enum statement_action action,
                                              const char *start, enum object unsaid,
                                              struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    enum object object = OBJECT_NAMED;
    *selection = (struct selection){0};
    scanner_accept_quietly(scanner, "my");
    if (scanner_sees(scanner, "all") &&
        !scanner_sees(scanner, "all bets|all bet|all my bets|all down")) {
        scanner_fail(scanner, scanner->at, "write \"everything\", or \"the all bet\" for that one");
    }
    bool goes_unsaid =
        strchr(";:,.$", *scanner->at) || parser_sees_moment(parser) ||
        scanner_sees(
            scanner,
            "one unit|a unit|two units|1 unit|2 units|by|to|once|one time|if|when|after|while|"
            "until|unless");
    if (goes_unsaid) {
        object = unsaid;
    } else if (scanner_accept_quietly(scanner, "both bets|them both|them all|both|them")) {
        object = OBJECT_THEM;
    } else if (scanner_accept_quietly(scanner, "bets|all my bets") ||
               (scanner_sees(scanner, "all down") && scanner_accept(scanner, "all"))) {
        selection->slots = SLOTS_ALL;
    } else if (scanner_accept(scanner, "it|number that hit") ||
               scanner_accept_quietly(scanner, "number that won|bet that hit|bet that won|that "
                                               "number|that bet|winner|one that hit")) {
        object = OBJECT_IT;
    } else if (scanner_accept_quietly(scanner, "bet|wager|stake|last bet")) {
        object = OBJECT_THE_BET;
    } else if (parse_selection(parser, SELECTING_TO_ACT, selection)) {
        scanner_accept_quietly(scanner, "bets|bet");
    } else {
        return NULL;
    }
    struct program_statement *statement = parser_statement_about(parser, action, start, selection);
    statement->object = object;
    statement->puts_back = object != OBJECT_NAMED && action != ACTION_TAKE_DOWN;
    return parse_exception(parser, statement) ? statement : NULL;
}

static struct program_statement *with_amount(struct parser *parser,
                                             const struct selection *selection,
                                             struct program_statement *statement)
{
    struct selection named_after; /* "regress to $22 inside" */
    if (!parse_amount(parser, selection, statement)) {
        return NULL;
    }
    if (statement->object == OBJECT_THE_BET &&
        scanner_sees(&parser->scanner, "inside|outside|across") &&
        parse_selection(parser, SELECTING_TO_ACT, &named_after)) {
        selection = &named_after;
        statement->object = OBJECT_NAMED;
        statement->bets = selection->slots;
        statement->shares = statement->measure == MEASURE_AMOUNT ? selection->shares : 0;
    }
    if (!parse_exception(parser, statement)) {
        return NULL;
    }
    parser_share_out(parser, selection, statement);
    return statement;
}

/* "by $6", "to $30" or "one unit", after the bets. `by` is the action that the first means. */
static struct program_statement *parse_resizing(struct parser *parser, const char *start,
                                                enum statement_action by, bool may_double)
{
    struct word_scanner *scanner = &parser->scanner;
    struct selection selection;
    struct program_statement *statement =
        parse_object(parser, by, start, may_double ? OBJECT_IT : OBJECT_THE_BET, &selection);
    if (!statement) {
        return NULL;
    }
    statement->puts_back |= !may_double;
    statement->lasts = !may_double && statement->object == OBJECT_THE_BET;
    scanner_accept_quietly(scanner, by == ACTION_PRESS ? "up" : "down|back");
    if (scanner_accept(scanner, "to")) {
        statement->action = ACTION_CHANGE;
    } else if (scanner_sees(scanner, "one time") ||
               (!scanner_accept(scanner, "by") && strspn(scanner->at, "$0123456789") == 0 &&
                !scanner_sees(scanner, "one|a unit|two|three|four|five"))) {
        statement->measure = MEASURE_STAKE;
        statement->once = scanner_accept_quietly(scanner, "once|one time");
        return may_double || scanner_expected(scanner, "\"to\" or \"by\", and an amount")
                   ? statement
                   : NULL;
    }
    return with_amount(parser, &selection, statement);
}

static struct program_statement *parse_change(struct parser *parser, const char *start)
{
    struct selection selection;
    struct program_statement *change =
        parse_object(parser, ACTION_CHANGE, start, OBJECT_THE_BET, &selection);
    if (!change || (!scanner_accept(&parser->scanner, "to") &&
                    !scanner_accept_quietly(&parser->scanner, "back to|down to"))) {
        (void)(change && scanner_expected(&parser->scanner, "\"to\" and the new amount"));
        return NULL;
    }
    change->lasts = change->object == OBJECT_THE_BET && *start != 'r'; /* a regression does not */
    return with_amount(parser, &selection, change);
}

/* "parlay it", "full press it". These are about winners, so named bets need no rule to say so. */
static struct program_statement *parse_reinvesting(struct parser *parser, const char *start,
                                                   enum measure measure)
{
    struct selection selection;
    struct program_statement *press =
        parse_object(parser, ACTION_PRESS, start, OBJECT_IT, &selection);
    if (press) {
        press->measure = measure;
        press->puts_back = true;
        press->subject.won = selection.slots;
        press->once = scanner_accept_quietly(&parser->scanner, "once|one time");
    }
    return press;
}

static struct program_statement *parse_move(struct parser *parser, const char *start)
{
    struct word_scanner *scanner = &parser->scanner;
    struct selection selection;
    struct program_statement *move =
        parse_object(parser, ACTION_MOVE, start, OBJECT_IT, &selection);
    if (!move || !scanner_accept(scanner, "to")) {
        return NULL;
    }
    move->puts_back = true;
    const char *at = scanner->at;
    if (scanner_accept(scanner, "point")) {
        return move;
    }
    if (!scanner_number(scanner, 2, &move->number) || move->number < 2 || move->number > 12 ||
        move->number == 7) {
        scanner->at = at;
        scanner_expected(scanner, "a number such as 8, or \"the point\"");
        return NULL;
    }
    return move;
}

static struct program_statement *parse_take_down(struct parser *parser, const char *start,
                                                 bool has_down)
{
    static const char *const holds[HOLD_NONE] = {
        [HOLD_POINT] = "until next point",
        [HOLD_SHOOTER] = "until next shooter",
        [HOLD_FOR_GOOD] = "for good",
    };
    struct selection selection;
    struct program_statement *take_down =
        parse_object(parser, ACTION_TAKE_DOWN, start, OBJECT_THEM, &selection);
    if (!take_down || !(has_down || scanner_accept(&parser->scanner, "down"))) {
        return NULL;
    }
    for (enum hold hold = 0; take_down->hold == HOLD_NONE && hold < HOLD_NONE; hold++) {
        if (scanner_accept(&parser->scanner, holds[hold])) {
            take_down->hold = hold;
            parser->program->holds_bets = true;
        }
    }
    parser->program->remembers = true;
    return take_down;
}

struct program_statement *parse_dealers_call(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    if (scanner_accept(scanner, "press")) {
        return parse_resizing(parser, start, ACTION_PRESS, true);
    }
    if (scanner_accept(scanner, "change|regress")) {
        return parse_change(parser, start);
    }
    if (scanner_accept(scanner, "take down") || scanner_accept_quietly(scanner, "pull down")) {
        return parse_take_down(parser, start, true);
    }
    if (parser_sees_amount_first(parser)) { /* such as "raise on pass", where that is a name */
        return NULL;
    }
    if (scanner_accept(scanner, "raise") || scanner_accept_quietly(scanner, "increase")) {
        return parse_resizing(parser, start, ACTION_PRESS, false);
    }
    if (scanner_accept(scanner, "lower") || scanner_accept_quietly(scanner, "decrease|reduce")) {
        return parse_resizing(parser, start, ACTION_LOWER, false);
    }
    if (scanner_accept(scanner, "parlay")) {
        return parse_reinvesting(parser, start, MEASURE_PAYOUT);
    }
    if (scanner_accept_quietly(scanner, "let")) {
        struct program_statement *parlay = parse_reinvesting(parser, start, MEASURE_PAYOUT);
        if (!parlay || !scanner_accept(scanner, "ride")) {
            return NULL;
        }
        parlay->once |= scanner_accept_quietly(scanner, "once|one time");
        return parlay;
    }
    if (scanner_accept(scanner, "full press")) {
        return parse_reinvesting(parser, start, MEASURE_PAYOUT_IN_UNITS);
    }
    if (scanner_accept_quietly(scanner, "same bet|collect it|collect")) {
        struct program_statement *same = parser_statement(parser, ACTION_CHANGE, start);
        same->object = OBJECT_IT;
        same->puts_back = true;
        same->measure = MEASURE_STAKE;
        return same;
    }
    if (scanner_accept(scanner, "move")) {
        return parse_move(parser, start);
    }
    return scanner_accept_quietly(scanner, "take|pull") ? parse_take_down(parser, start, false)
                                                        : NULL;
}

static struct program_statement *lasting(struct program_statement *statement, enum measure measure,
                                         const struct expression *value)
{
    if (statement) {
        statement->lasts = true;
        statement->measure = measure;
        statement->value = value;
    }
    return statement;
}

static struct program_statement *parse_going_back(struct parser *parser, const char *start)
{
    struct selection none = {0};
    struct program_statement *change = parser_statement_about(parser, ACTION_CHANGE, start, &none);
    change->object = OBJECT_THE_BET;
    change->lasts = true;
    if (parser_accept_word(parser, "start|base bet|base|original bet|first bet")) {
        return lasting(change, MEASURE_AS_WRITTEN, NULL);
    }
    return with_amount(parser, &none, change);
}

/* "add $10 to the bet", after the verb. */
static struct program_statement *parse_adding(struct parser *parser, const char *start,
                                              enum statement_action action, const char *preposition)
{
    struct selection selection;
    struct program_statement amount = {.action = action};
    if (!parse_amount(parser, &(struct selection){0}, &amount)) {
        return NULL;
    }
    scanner_accept(&parser->scanner, preposition);
    bool is_plain = amount.measure == MEASURE_AMOUNT || amount.measure == MEASURE_UNITS;
    return is_plain ? lasting(parse_object(parser, action, start, OBJECT_THE_BET, &selection),
                              amount.measure, amount.value)
                    : NULL;
}

struct program_statement *parse_progression(struct parser *parser)
{
    static const struct {
        const char *verb;
        int64_t factor;
    } scalings[] = {{"double", 2 * ONE}, {"triple", 3 * ONE}, {"halve", ONE / 2}};
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    struct selection selection;
    for (int i = 0; i < 3; i++) {
        if (scanner_accept(scanner, scalings[i].verb)) {
            return lasting(parse_object(parser, ACTION_CHANGE, start, OBJECT_THE_BET, &selection),
                           MEASURE_TIMES_STAKE, parser_constant(parser, scalings[i].factor));
        }
    }
    if (scanner_accept(scanner, "go back to") ||
        scanner_accept_quietly(scanner, "back to|return to|reset to|start over at")) {
        return parse_going_back(parser, start);
    }
    if (scanner_accept(scanner, "add")) {
        return parse_adding(parser, start, ACTION_PRESS, "to");
    }
    if (scanner_accept(scanner, "subtract")) {
        return parse_adding(parser, start, ACTION_LOWER, "from");
    }
    bool resets = scanner_accept(scanner, "reset");
    if (!resets && !scanner_accept(scanner, "set")) {
        return NULL;
    }
    struct program_statement *change =
        lasting(parse_object(parser, ACTION_CHANGE, start, OBJECT_THE_BET, &selection),
                MEASURE_AMOUNT, NULL);
    if (change && scanner_accept(scanner, "to")) {
        return with_amount(parser, &selection, change);
    }
    return resets ? lasting(change, MEASURE_AS_WRITTEN, NULL) : NULL;
}
