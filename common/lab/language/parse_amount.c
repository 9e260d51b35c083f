/* The amount in a line that makes or changes bets. */
#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/language/parser.h"

#include <string.h>

/* Without its x it needs its hyphens, as 345 is an amount. */
static bool accept_3_4_5(struct word_scanner *scanner)
{
    return scanner_accept_quietly(scanner, "3 4 5 x|3 x 4 x 5 x|3/4/5 x|3/4/5") ||
           (strspn(scanner->at, "0123456789") == 1 &&
            scanner_accept_quietly(scanner, "3 4 5 times|3 4 5"));
}

int parser_small_number(struct parser *parser)
{
    static const char *const words[] = {"one", "two", "three", "four", "five", "six"};
    int number = 0;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (scanner_accept_quietly(&parser->scanner, words[i])) {
            return (int)i + 1;
        }
    }
    return scanner_number(&parser->scanner, 4, &number) ? number : 0;
}

/* "one unit". A strategy that names its own unit means that. */
static bool parse_units(struct parser *parser, struct program_statement *statement)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    int count = scanner_accept_quietly(scanner, "a") ? 1 : parser_small_number(parser);
    if (count == 0 || !scanner_sees(scanner, "units|unit")) {
        scanner->at = start;
        return false;
    }
    statement->value = parser_constant(parser, (int64_t)count * ONE);
    scanner_accept(scanner, "units|unit");
    statement->measure = MEASURE_UNITS;
    for (int i = 0; i < parser->name_count; i++) {
        const struct name *name = &parser->names[i];
        if (name->value && (strcmp(name->text, "unit") == 0 || strcmp(name->text, "units") == 0)) {
            statement->value =
                parser_binary(parser, OPERATION_MULTIPLY, statement->value, name->value);
            statement->measure = MEASURE_AMOUNT;
            break;
        }
    }
    scanner_accept_quietly(scanner, "each");
    return true;
}

static bool parse_measure(struct parser *parser, const struct selection *selection,
                          struct program_statement *statement)
{
    struct word_scanner *scanner = &parser->scanner;
    if (parse_units(parser, statement)) {
        return true;
    }
    if (parser_accept_word(parser, "max")) {
        statement->measure = MEASURE_MAX_ODDS;
    } else if (accept_3_4_5(scanner)) {
        statement->measure = MEASURE_3_4_5_ODDS;
    } else if (statement->action == ACTION_BET && parser_accept_word(parser, "to win")) {
        statement->measure = MEASURE_TO_WIN;
        statement->value = parse_value(parser);
        scanner_accept_quietly(scanner, "each");
        return statement->value != NULL;
    } else if (!(statement->value = parse_value(parser))) {
        return bet_is_odds(selection->kind) &&
               scanner_expected(scanner, "an amount, a multiple such as 2x, or \"max\"");
    } else if (scanner_accept_quietly(scanner, "x")) {
        statement->measure = MEASURE_TIMES_FLAT;
    } else if (!scanner_accept(scanner, "each")) {
        statement->shares = selection->shares;
    }
    return true;
}

bool parser_check_positive(struct parser *parser, const char *at, const struct expression *value)
{
    if (value && value->operation == OPERATION_CONSTANT && value->constant <= 0) {
        return scanner_fail(&parser->scanner, at, "the amount is %s: it must be more than 0",
                            value->constant < 0 ? "negative" : "zero");
    }
    return true;
}

bool parse_amount(struct parser *parser, const struct selection *selection,
                  struct program_statement *statement)
{
    const struct bet_layout *layout = &parser->program->layout;
    const char *start = parser->scanner.at;
    if (!parse_measure(parser, selection, statement)) {
        return false;
    }
    enum measure measure = statement->measure;
    bool is_for_odds = measure == MEASURE_TIMES_FLAT || measure == MEASURE_MAX_ODDS ||
                       measure == MEASURE_3_4_5_ODDS;
    bool only_odds = !slots_any(slots_less(statement->bets, layout->open_at[MOMENT_BEHIND_FLAT]));
    if (is_for_odds && (!only_odds || statement->object != OBJECT_NAMED)) {
        return scanner_fail(&parser->scanner, start,
                            "only odds can be \"max\" or a multiple: give an amount, such as 10");
    }
    if (measure == MEASURE_TO_WIN && slots_meet(statement->bets, layout->side_bets)) {
        return scanner_fail(&parser->scanner, start, "a side bet takes a plain amount, such as 1");
    }
    return parser_check_positive(parser, start, statement->value);
}

/* "double", "full", "5x" or "$20", before the word "odds". */
bool parse_odds_amount(struct parser *parser, struct program_statement *odds)
{
    static const char *const multiples[] = {"single", "double", "triple"};
    struct word_scanner *scanner = &parser->scanner;
    for (int i = 0; i < 3; i++) {
        if (scanner_accept(scanner, multiples[i])) {
            odds->measure = MEASURE_TIMES_FLAT;
            odds->value = parser_constant(parser, (int64_t)(i + 1) * ONE);
            return true;
        }
    }
    if (scanner_accept(scanner, "full|maximum")) {
        odds->measure = MEASURE_MAX_ODDS;
        return true;
    }
    const char *start = scanner->at;
    int times;
    if (scanner_number(scanner, 4, &times) && times > 0 &&
        scanner_accept_quietly(scanner, "times odds")) {
        odds->measure = MEASURE_TIMES_FLAT;
        odds->value = parser_constant(parser, (int64_t)times * ONE);
        scanner->at = strstr(start, "odds");
        return true;
    }
    scanner->at = start;
    return parse_amount(parser, &(struct selection){.kind = BET_PASS_ODDS}, odds);
}

/* The dollars that put a unit on each of a group's numbers but the point, if they make a call. */
static int call_without(const struct selection *selection, int point)
{
    bool is_call = selection->kind == BET_PLACE && (selection->group >> point & 1) != 0 &&
                   (selection->group >> 6 & 1) != 0;
    return is_call ? selection->shares - program_share_of((struct bet){BET_PLACE, point}) : 0;
}

static void advise_on_dividing(struct parser *parser, const struct selection *selection,
                               const struct program_statement *statement, const int64_t calls[3])
{
    int64_t amount = statement->value->constant;
    int64_t nearest[2] = {0, INT64_MAX};
    for (int i = 0; i < 3 && calls[i] != 0; i++) {
        int64_t below = amount - amount % calls[i];
        nearest[0] = below > nearest[0] ? below : nearest[0];
        nearest[1] = below + calls[i] < nearest[1] ? below + calls[i] : nearest[1];
    }
    struct buffer text = {0};
    for (int i = nearest[0] == 0; i < 2; i++) {
        buffer_printf(&text, "%s$%d%s", text.length > 0 ? " or " : "", (int)(nearest[i] / ONE),
                      nearest[i] % calls[0] != 0 ? " (leaving out the point)" : "");
    }
    int64_t part = program_portion(statement, (struct bet){selection->kind, 5}, amount);
    parser_advise(parser, statement->line, statement->column, NOTE_UNEVEN_AMOUNT,
                  "%s does not divide, and makes bets such as %s: write %s",
                  money_format(amount).text, money_format(part).text, text.bytes);
    buffer_free(&text);
}

void parser_share_out(struct parser *parser, const struct selection *selection,
                      struct program_statement *statement)
{
    enum { ALL_BOX_NUMBERS = 6, PLAIN_SHARE = 5 };
    if (statement->shares == 0 || statement->value->operation != OPERATION_CONSTANT) {
        return;
    }
    bool has_sixes = call_without(selection, 6) != 0;
    bool may_skip_point = has_sixes && (__builtin_popcount(selection->group) == ALL_BOX_NUMBERS ||
                                        statement->scope == SCOPE_EXCEPT_POINT);
    const int64_t calls[3] = {
        (int64_t)ONE * (has_sixes ? selection->shares : selection->shares / PLAIN_SHARE),
        may_skip_point ? ONE * call_without(selection, 6) : 0,
        may_skip_point ? ONE * call_without(selection, 5) : 0,
    };
    int64_t amount = statement->value->constant;
    if (amount % calls[0] == 0) {
        return;
    }
    for (int point = 0; may_skip_point && point < TOTAL_COUNT; point++) {
        int call = call_without(selection, point);
        statement->points |= call != 0 && amount % (ONE * call) == 0 ? 1U << point : 0;
    }
    if (statement->points != 0) {
        statement->scope = SCOPE_EXCEPT_POINT;
    } else {
        advise_on_dividing(parser, selection, statement, calls);
    }
}
