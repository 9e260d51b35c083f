/* Amounts and counts, and arithmetic on them. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

struct value_word {
    enum word word;
    enum operation operation;
};

static const struct value_word readings[] = {
    {WORD_POINT, OPERATION_POINT},   {WORD_LAST_ROLL, OPERATION_LAST_ROLL},
    {WORD_PROFIT, OPERATION_PROFIT}, {WORD_WINNINGS, OPERATION_WINNINGS},
    {WORD_WEALTH, OPERATION_WEALTH}, {WORD_BANKROLL, OPERATION_BANKROLL},
    {WORD_GOAL, OPERATION_GOAL},     {WORD_CASH, OPERATION_CASH},
    {WORD_PAYOUT, OPERATION_PAYOUT}, {WORD_AMOUNT_ON_IT, OPERATION_AMOUNT_ON_IT},
};

static const struct value_word list_readings[] = {{WORD_FIRST_OF, OPERATION_FIRST_ITEM},
                                                  {WORD_LAST_OF, OPERATION_LAST_ITEM},
                                                  {WORD_LENGTH_OF, OPERATION_LIST_LENGTH}};

/* period = "this shooter" | "this point" | "this evening" */
bool parse_period(struct parser *parser, uint64_t *period)
{
    *period = accept_word(parser, WORD_THIS_SHOOTER) ? PERIOD_SHOOTER
              : accept_word(parser, WORD_THIS_POINT) ? PERIOD_POINT
                                                     : 0;
    return *period != 0 || accept_word(parser, WORD_THIS_EVENING);
}

/* tally = "rolls" ["without" totals] | "points made" | "shooters"
 *       | ("wins" | "losses") ["in a row"] "on" bets */
static bool parse_tally(struct parser *parser, struct tally *tally)
{
    const struct casino *casino = &parser->program->layout.casino;
    if (allow_word(parser, WORD_NON_FIELD_ROLLS)) {
        for (int roll = 0; roll < ROLL_COUNT; roll++) {
            tally->resets.happened |= (uint64_t)(casino->field_pays[roll_total(roll)] > 0) << roll;
        }
        tally->counts.happened = HAPPENED_ROLL;
        return true;
    }
    if (accept_word(parser, WORD_ROLLS)) {
        tally->counts.happened = HAPPENED_ROLL;
        return !accept_word(parser, WORD_WITHOUT) ||
               parse_totals(parser, SELECTING_TO_COUNT, &tally->resets.happened) ||
               parser_expected(parser, "a total from 2 to 12, \"craps\" or \"a field number\"");
    }
    tally->counts.happened = accept_word(parser, WORD_POINTS_MADE) ? HAPPENED_POINT_MADE
                             : accept_word(parser, WORD_SHOOTERS)  ? HAPPENED_SEVEN_OUT
                                                                   : 0;
    if (tally->counts.happened != 0) {
        return true;
    }
    bool wins = accept_word(parser, WORD_WIN_COUNT);
    if (!wins && !accept_word(parser, WORD_LOSS_COUNT)) {
        return false;
    }
    bool in_a_row = accept_word(parser, WORD_IN_A_ROW);
    struct selection selection;
    if (!accept_word(parser, WORD_ON) || parser->at->kind == TOKEN_DIGITS ||
        sees_word(parser, WORD_EITHER) || sees_word(parser, WORD_EACH) ||
        !parse_bets(parser, SELECTING_TO_COUNT, &selection)) {
        return false;
    }
    allow_word(parser, WORD_BETS);
    *(wins ? &tally->counts.won : &tally->counts.lost) = selection.slots;
    *(wins ? &tally->resets.lost : &tally->resets.won) = slots_if(in_a_row, selection.slots);
    return true;
}

/* count = tally [period] | bets "bets" ["made"] [period] | "numbers covered" */
const struct expression *parse_count(struct parser *parser)
{
    const struct bet_layout *layout = &parser->program->layout;
    struct mark mark = parser_mark(parser);
    struct tally tally = {0};
    uint64_t period;
    if (accept_word(parser, WORD_NUMBERS_COVERED)) {
        if (slots_meet(bets_above(parser), layout->stay_up)) {
            parser_fail(parser, mark.at,
                        "the place bets may count as covered numbers or not: count \"come bets\", "
                        "or \"come or place bets\"");
        }
        return make_node(parser, (struct expression){OPERATION_BETS_UP, .bets = layout->flats});
    }
    if (parse_tally(parser, &tally)) {
        parse_period(parser, &period);
        tally.resets.happened |= period;
        return make_tally(parser, tally);
    }
    parser_back(parser, mark);
    struct selection selection;
    if (!parse_bets(parser, SELECTING_TO_ASK, &selection) ||
        !(accept_word(parser, WORD_BETS) || (slots_meet(selection.slots, layout->flats) &&
                                             allow_word(parser, WORD_BETS_ON_NUMBERS)))) {
        parser_back(parser, mark);
        return NULL;
    }
    bool made = accept_word(parser, WORD_MADE);
    if (parse_period(parser, &period) ? period != 0 || made : made) {
        return make_tally(parser,
                          (struct tally){.made = selection.slots, .resets.happened = period});
    }
    return make_node(parser, (struct expression){OPERATION_BETS_UP, .bets = selection.slots});
}

const struct expression *make_drop_from_peak(struct parser *parser)
{
    if (parser->drop_from_peak == NO_COUNTER) {
        parser->drop_from_peak = make_counter(parser);
    }
    return make_node(parser,
                     (struct expression){OPERATION_COUNTER, .constant = parser->drop_from_peak});
}

const struct expression *make_percent(struct parser *parser, const struct expression *percent,
                                      const struct expression *whole)
{
    return make_binary(parser, OPERATION_DIVIDE,
                       make_binary(parser, OPERATION_MULTIPLY, percent, whole),
                       make_constant(parser, 100 * ONE));
}

static const struct expression *parse_term(struct parser *parser);

/* reading = "wealth" | "the point" | ... | "the amount on" bets | "first of" name | ...
 *         | ("the smaller of" | "the larger of") value "and" value | ("half" | "twice") term */
static const struct expression *parse_reading(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        if (accept_word(parser, readings[i].word)) {
            return make_reading(parser, readings[i].operation);
        }
    }
    for (size_t i = 0; i < COUNT_OF(list_readings); i++) {
        if (accept_word(parser, list_readings[i].word)) {
            const struct name *name = parse_list_name(parser);
            struct expression node = {list_readings[i].operation,
                                      .constant = name ? name->list : 0};
            return name ? make_node(parser, node) : NULL;
        }
    }
    bool smaller = accept_word(parser, WORD_SMALLER);
    if (smaller || accept_word(parser, WORD_LARGER)) {
        const struct expression *first = parser_nested(parser, parse_value);
        return first && accept_word(parser, WORD_AND)
                   ? make_binary(parser, smaller ? OPERATION_SMALLER : OPERATION_LARGER, first,
                                 parser_nested(parser, parse_value))
                   : NULL;
    }
    if (accept_word(parser, WORD_TABLE_MINIMUM)) {
        const struct expression *minimum =
            make_constant(parser, parser->program->layout.casino.minimum);
        parser->is_minimum[minimum - parser->program->expressions] = true;
        return minimum;
    }
    if (accept_word(parser, WORD_PEAK)) {
        const struct expression *wealth = make_reading(parser, OPERATION_WEALTH);
        return make_binary(parser, OPERATION_ADD, wealth, make_drop_from_peak(parser));
    }
    bool half = accept_word(parser, WORD_HALF);
    if (half || accept_word(parser, WORD_TWICE)) {
        const struct expression *whole = parser_nested(parser, parse_term);
        return make_binary(parser, OPERATION_MULTIPLY, whole,
                           make_constant(parser, half ? ONE / 2 : 2 * ONE));
    }
    struct selection selection;
    if (!accept_word(parser, WORD_AMOUNT_ON) ||
        !parse_bets(parser, SELECTING_TO_COUNT, &selection)) {
        return NULL;
    }
    allow_word(parser, WORD_BETS);
    return make_node(parser, (struct expression){OPERATION_AMOUNT_ON, .bets = selection.slots});
}

/* literal = amount ["%" "of" term] */
static const struct expression *parse_literal(struct parser *parser, int64_t amount)
{
    const struct expression *number = make_constant(parser, amount);
    if (!allow_word(parser, WORD_PERCENT)) {
        return number;
    }
    if (!accept_word(parser, WORD_OF)) {
        parser_expected(parser, "\"of\", as in \"5% of wealth\"");
        return NULL;
    }
    return make_percent(parser, number, parser_nested(parser, parse_term));
}

/* term = name | literal | ("-" | "+") term | "(" value ")" | count | reading
 * A strategy's own names come first, so that a word added to the language cannot break it. */
static const struct expression *parse_term(struct parser *parser)
{
    const struct token *start = parser->at;
    const struct name *name = accept_name(parser);
    int64_t amount;
    int number;
    if (name && !name->value) {
        parser_fail(parser, start,
                    "\"%s\" is a list: write \"first of %s\", \"last of %s\" or \"length of %s\"",
                    name->text, name->text, name->text, name->text);
    }
    if (name) {
        return name->value;
    }
    if (accept_amount(parser, false, &amount)) {
        return parse_literal(parser, amount);
    }
    if (accept_sign(parser, "-") || allow_word(parser, WORD_MINUS)) {
        const struct expression *term = parser_nested(parser, parse_term);
        return expression_is_constant(term)
                   ? make_constant(parser, -term->constant)
                   : make_binary(parser, OPERATION_SUBTRACT, make_constant(parser, 0), term);
    }
    if (accept_sign(parser, "+")) {
        return parser_nested(parser, parse_term);
    }
    if (accept_sign(parser, "(")) {
        const struct expression *inner = parser_nested(parser, parse_value);
        return inner && (accept_sign(parser, ")") || parser_expected(parser, "\")\"")) ? inner
                                                                                       : NULL;
    }
    parser->peeking += parser->in_stake;
    const struct expression *term = parse_count(parser);
    parser->peeking -= parser->in_stake;
    if (!term && accept_number(parser, &number)) {
        allow_word(parser, WORD_DOLLARS);
        return parse_literal(parser, (int64_t)number * ONE);
    }
    term = term ? term : parse_reading(parser);
    if (!term && parser->at == start) {
        parser_expected(parser, "an amount, such as $10");
    }
    return term;
}

/* Every value keeps two decimals, so 1/40 is 0.02 by the time that it multiplies anything. */
static void advise_on_fraction(struct parser *parser, const struct token *at,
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
    parser_advise(parser, parser->line.number, parser_column(parser, at), NOTE_CUT_FRACTION,
                  "%.12g/%.12g is cut to %.2f before it is multiplied: divide last, as in \"wealth "
                  "* %.12g / %.12g\"",
                  top, bottom, (double)kept / ONE, top, bottom);
}

/* product = term { ("*" | "/") term } */
static const struct expression *parse_product(struct parser *parser)
{
    const struct token *start = parser->at;
    const struct expression *product = parse_term(parser);
    while (product && !sees_word(parser, WORD_X_ODDS)) {
        if (allow_word(parser, WORD_MULTIPLIED)) {
            const struct expression *factor = parse_term(parser);
            advise_on_fraction(parser, start, product);
            advise_on_fraction(parser, start, factor);
            product = make_binary(parser, OPERATION_MULTIPLY, product, factor);
        } else if (accept_sign(parser, "/") || allow_word(parser, WORD_DIVIDED)) {
            if (token_is_sign(parser->at, "$") && token_is_sign(start, "$") && parser->in_stake &&
                product->operation == OPERATION_CONSTANT) {
                parser_fail(parser, start,
                            "give one amount for each number, as in \"place 5 and 6 "
                            "for $10/$12\", or one for all");
            }
            product = make_binary(parser, OPERATION_DIVIDE, product, parse_term(parser));
        } else {
            break;
        }
    }
    return product;
}

/* Whether the value just read is the amount of another bet, as in "pass $10 + $5 field". */
static bool sees_its_own_bet(struct parser *parser)
{
    const struct token *start = parser->at;
    enum bet_kind kind;
    bool sees = sees_word(parser, WORD_X_ODDS) || sees_word(parser, WORD_ODDS) ||
                sees_word(parser, WORD_INSIDE) || sees_word(parser, WORD_ACROSS) ||
                parse_kind(parser, &kind) || (sees_word(parser, WORD_ON) && !sees_guard(parser));
    parser->at = start;
    return sees;
}

/* sum = product { ("+" | "-") product } */
static const struct expression *parse_sum(struct parser *parser)
{
    const struct expression *sum = parse_product(parser);
    while (sum) {
        struct mark mark = parser_mark(parser);
        bool adds = allow_word(parser, WORD_PLUS);
        if (!adds && !accept_sign(parser, "-") && !allow_word(parser, WORD_MINUS)) {
            break;
        }
        bool is_odds = parser->in_stake && sees_word(parser, WORD_THREE_FOUR_FIVE);
        const struct expression *other = is_odds ? NULL : parse_product(parser);
        if (!other || (parser->in_stake && sees_its_own_bet(parser))) {
            parser_back(parser, mark);
            break;
        }
        sum = make_binary(parser, adds ? OPERATION_ADD : OPERATION_SUBTRACT, sum, other);
    }
    return sum;
}

/* value = sum [ "rounded" ["down" | "up"] ["to" step] | "to the nearest" step ] */
const struct expression *parse_value(struct parser *parser)
{
    const struct expression *value = parse_sum(parser);
    const struct token *end = parser->at;
    accept_sign(parser, ",");
    bool rounded = value && allow_word(parser, WORD_ROUNDED);
    enum rounding rounding = rounded && accept_word(parser, WORD_DOWN) ? ROUNDING_DOWN
                             : rounded && accept_word(parser, WORD_UP) ? ROUNDING_UP
                                                                       : ROUNDING_NEAREST;
    const struct token *to = parser->at;
    bool has_step =
        value && (allow_word(parser, WORD_NEAREST) || (rounded && accept_word(parser, WORD_TO)));
    if (!rounded && !has_step) {
        parser->at = end;
        return value;
    }
    const struct expression *step = has_step && !allow_word(parser, WORD_DOLLAR)
                                        ? parser_nested(parser, parse_term)
                                        : make_constant(parser, ONE);
    struct expression node = {OPERATION_ROUND, .constant = rounding, .left = value, .right = step};
    return step && check_positive(parser, to, step) ? make_node(parser, node) : NULL;
}
