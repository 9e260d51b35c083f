/* Guards: "if", "when" and the like, and the conditions that follow them. */
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/language/parser.h"

struct relation {
    enum word word;
    int orderings;
};

static const struct relation comparisons[] = {
    {WORD_AT_LEAST, AT_LEAST},       {WORD_AT_MOST, AT_MOST},
    {WORD_MORE_THAN, ORDERING_MORE}, {WORD_LESS_THAN, ORDERING_LESS},
    {WORD_EXACTLY, ORDERING_EQUAL},  {0},
};

static const struct relation comparing_verbs[] = {
    {WORD_REACHES, AT_LEAST},
    {WORD_FALLS_TO, AT_MOST},
    {WORD_DIFFERS, UNEQUAL},
    {WORD_EXCEEDS, ORDERING_MORE},
    {WORD_FALLS_BELOW, ORDERING_LESS},
    {WORD_EQUALS, ORDERING_EQUAL},
    {0},
};

static const struct relation afterthoughts[] = {
    {WORD_OR_MORE, AT_LEAST}, {WORD_OR_LESS, AT_MOST}, {0}};

static const struct happening {
    enum word word;
    uint64_t happened;
} happenings[] = {
    {WORD_POINT_IS_SET, HAPPENED_POINT_SET},
    {WORD_POINT_IS_MADE, HAPPENED_POINT_MADE},
    {WORD_SEVEN_OUT, HAPPENED_SEVEN_OUT},
    {WORD_NEW_SHOOTER, HAPPENED_SEVEN_OUT | HAPPENED_START},
    {WORD_EACH_SHOOTER, HAPPENED_SEVEN_OUT | HAPPENED_START},
};

/* The orderings of the word taken, or else `unsaid`. */
static int accept_relation(struct parser *parser, const struct relation *relations, int unsaid)
{
    for (; relations->orderings != 0; relations++) {
        const struct token *next = token_word(parser->at, relations->word);
        bool goes_on =
            relations->word >= WORD_OR_MORE && relations->word <= WORD_OR_LESS && next &&
            (token_word(next, WORD_THAN) || next->kind == TOKEN_DIGITS || token_is_sign(next, "$"));
        if (!goes_on && accept_word(parser, relations->word)) {
            return relations->orderings;
        }
    }
    return unsaid;
}

const struct expression *make_puck(struct parser *parser, bool is_on)
{
    const struct expression *point = make_reading(parser, OPERATION_POINT);
    return make_comparison(parser, point, is_on ? UNEQUAL : ORDERING_EQUAL,
                           make_constant(parser, 0));
}

static const struct expression *parse_clause(struct parser *parser);

/* "not" clause */
static const struct expression *parse_negated(struct parser *parser)
{
    return accept_word(parser, WORD_NOT) ? make_not(parser, parser_nested(parser, parse_clause))
                                         : NULL;
}

/* "(" condition ")" */
static const struct expression *parse_bracketed(struct parser *parser)
{
    const struct expression *inner =
        accept_sign(parser, "(") ? parser_nested(parser, parse_condition) : NULL;
    return inner && (accept_sign(parser, ")") || parser_expected(parser, "\")\"")) ? inner : NULL;
}

/* puck = "the point is on" | "the point is set" | "the shooter sevens out" | ... */
static const struct expression *parse_puck(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(happenings); i++) {
        if (accept_word(parser, happenings[i].word)) {
            return make_event(parser, (struct trigger){.happened = happenings[i].happened});
        }
    }
    bool is_on = accept_word(parser, WORD_POINT_IS_ON);
    bool is_count = token_word(parser->at + (parser->at->kind != TOKEN_END), WORD_POINTS_MADE);
    return is_on || (!is_count && accept_word(parser, WORD_POINT_IS_OFF)) ||
                   accept_word(parser, WORD_COME_OUT)
               ? make_puck(parser, is_on)
               : NULL;
}

/* Bets joined by "and" are one list, and any of them will do. Nobody expects two numbers of one
 * kind to win together, and they lose together anyway. */
static void advise_on_and(struct parser *parser, const struct token *start, const struct token *end,
                          const char *example)
{
    for (const struct token *word = start + 1; word < end; word++) {
        if (token_word(word, WORD_AND) && !token_word(word - 1, WORD_C_AND_E) &&
            (word[1].kind != TOKEN_DIGITS || token_word(end, WORD_IS_UP))) {
            parser_advise(parser, parser->line.number, parser_column(parser, word),
                          NOTE_AND_MEANS_OR,
                          "this holds for any one of these bets, as with \"or\": for all of them, "
                          "write it like \"%s\"",
                          example);
        }
    }
}

/* about-bets = bets (result | "is" ["not"] "up") */
static const struct expression *parse_about_bets(struct parser *parser)
{
    struct selection selection;
    allow_word(parser, WORD_A);
    const struct token *start = parser->at;
    int number;
    bool is_number = token_number(start, &number) != NULL;
    if (token_word(start, WORD_ALL) == start + 1 && token_word(start + 1, WORD_WIN_COUNT) &&
        !slots_meet(bets_of_kind(parser, BET_ALL), bets_above(parser))) {
        return NULL; /* "collect all hits" is not about the all bet */
    }
    const struct token *count = token_word(start, WORD_EVERY);
    if (count && count->article == ARTICLE_NONE && token_number(count, &number) &&
        token_word(count + 1, WORD_WIN_COUNT) && count->kind == TOKEN_WORD && number <= 3) {
        return NULL; /* nor is "each three wins" about the 3 */
    }
    if (!parse_bets(parser, SELECTING_TO_ASK, &selection) ||
        (is_number &&
         (start->kind == TOKEN_DIGITS || /* "two hits" is a count, with no such bet */
          (start->article == ARTICLE_NONE && parser->at == start + 1 &&
           (!slots_meet(selection.slots, bets_above(parser)) ||
            (start[1].kind == TOKEN_WORD && token_word(start + 2, WORD_IN_A_ROW))))))) {
        return NULL;
    }
    const struct token *end = parser->at;
    allow_word(parser, WORD_BETS);
    bool loses = sees_word(parser, WORD_LOSES);
    const struct expression *result =
        parse_result(parser, (struct occasion){.bets = selection.slots});
    if (result) {
        advise_on_and(parser, start, end,
                      loses ? "pass loses and field loses" : "pass wins and field wins");
        return result;
    }
    bool is_down = accept_word(parser, WORD_IS_NOT_UP);
    if (!is_down && !accept_word(parser, WORD_IS_UP)) {
        return NULL;
    }
    const struct expression *up =
        make_node(parser, (struct expression){OPERATION_BETS_UP, .bets = selection.slots});
    if (!is_down) {
        advise_on_and(parser, start, end, "place 6 is up and place 8 is up");
    }
    return is_down ? make_not(parser, up) : up;
}

/* about-roll = totals "is rolled" | totals result, of the bets that the lines above make on them.
 * "After 4 hits" counts them, but "when the 4 hits" is about the 4. */
static const struct expression *parse_about_roll(struct parser *parser)
{
    const struct bet_layout *layout = &parser->program->layout;
    const struct token *start = parser->at;
    bool is_rolled = allow_word(parser, WORD_SHOOTER_ROLLS);
    bool is_either = allow_word(parser, WORD_ANY);
    bool has_article = parser->at->article != ARTICLE_NONE || is_either;
    const struct token *first = parser->at;
    uint64_t rolls;
    if (!parse_totals(parser, SELECTING_TO_ASK, &rolls)) {
        return NULL;
    }
    bool may_count = !has_article && parser->at == first + 1 && !token_word(first, WORD_CRAPS) &&
                     !token_word(first, WORD_NATURAL);
    const struct token *verb = parser->at;
    if (is_rolled ? !may_count || sees_clause_end(parser)
                  : !(may_count && sees_word(parser, WORD_ROLLS)) &&
                        accept_word(parser, WORD_IS_ROLLED)) {
        int count;
        const struct token *times = token_number(parser->at, &count);
        times = times ? token_word(times, WORD_TIMES) : NULL;
        if (parser_move_to(parser, times ? token_word(times, WORD_IN_A_ROW) : NULL) &&
            rolls != HAPPENED_ROLL) {
            struct tally run = {.counts.happened = HAPPENED_ROLL,
                                .resets.happened = HAPPENED_ROLL & ~rolls};
            return make_count_test(parser, run, AT_LEAST, count);
        }
        return make_event(parser, (struct trigger){.happened = rolls});
    }
    struct slots bets = SLOTS_NONE;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        struct slots won = slots_and(layout->on_total[roll_total(roll)], layout->rolls[roll].won);
        bets = slots_or(bets, slots_if(rolls >> roll & 1, won));
    }
    bets = slots_and(slots_less(bets, layout->played_out), bets_above(parser));
    const struct token *next = token_word(verb, WORD_WINS);
    bool counts =
        may_count && ((start > parser->line.tokens && token_word(start - 1, WORD_AFTER)) ||
                      first->kind == TOKEN_WORD || !next || token_word(next, WORD_ON) ||
                      token_word(next, WORD_OF) || token_word(next, WORD_IN_A_ROW) ||
                      token_word(next, WORD_THIS_SHOOTER) || token_word(next, WORD_THIS_POINT));
    if (counts || is_rolled) {
        return NULL;
    }
    if (slots_any(bets) && (next || sees_word(parser, WORD_LOSES))) {
        return parse_result(parser, (struct occasion){.bets = bets});
    }
    bool stands_alone = start > parser->line.tokens && !next && !sees_word(parser, WORD_IS) &&
                        (token_word(start - 1, WORD_ON) || token_word(start - 1, WORD_AFTER)) &&
                        first->article != ARTICLE_THE;
    return !may_count && (allow_word(parser, WORD_HITS) || stands_alone)
               ? make_event(parser, (struct trigger){.happened = rolls})
               : NULL;
}

/* margin = value | amount "%" */
static const struct expression *parse_margin(struct parser *parser, bool *is_percent)
{
    const struct token *start = parser->at;
    int64_t percent;
    *is_percent = accept_amount(parser, false, &percent) && allow_word(parser, WORD_PERCENT) &&
                  !sees_word(parser, WORD_OF);
    parser->at = *is_percent ? parser->at : start;
    const struct expression *margin =
        *is_percent ? make_constant(parser, percent) : parse_value(parser);
    const struct name *unit = margin && sees_word(parser, WORD_UNITS) ? name_of_unit(parser) : NULL;
    return unit && allow_word(parser, WORD_UNITS)
               ? make_binary(parser, OPERATION_MULTIPLY, margin, unit->value)
               : margin;
}

/* Compares the profit or the loss with a margin: of the bankroll, or of the peak if that follows.
 */
static const struct expression *compare_standing(struct parser *parser, const struct token *at,
                                                 bool is_up, int orderings,
                                                 const struct expression *margin, bool is_percent)
{
    if (margin->operation == OPERATION_CONSTANT && margin->constant < 0) {
        parser_fail(parser, at, "\"up\" and \"down\" take no minus sign: write \"%s %s\"",
                    is_up ? "up" : "down", money_format(-margin->constant).text);
    }
    if (is_up && !is_percent && accept_word(parser, WORD_THIS_SHOOTER)) {
        const struct expression *now = make_reading(parser, OPERATION_WEALTH);
        return make_comparison(
            parser, make_binary(parser, OPERATION_SUBTRACT, now, make_shooters_start(parser)),
            orderings, margin);
    }
    bool from_peak = !is_up && accept_word(parser, WORD_FROM_PEAK);
    const struct expression *wealth = is_up ? NULL : make_reading(parser, OPERATION_WEALTH);
    const struct expression *base = make_reading(parser, OPERATION_BANKROLL);
    const struct expression *distance = is_up ? make_reading(parser, OPERATION_PROFIT)
                                        : from_peak
                                            ? make_drop_from_peak(parser)
                                            : make_binary(parser, OPERATION_SUBTRACT, base, wealth);
    base = from_peak ? make_binary(parser, OPERATION_ADD, wealth, distance) : base;
    return make_comparison(parser, distance, orderings,
                           is_percent ? make_percent(parser, margin, base) : margin);
}

/* What follows "up" or "down": [comparison] margin ["or more"] ["from the peak"] */
const struct expression *parse_standing(struct parser *parser, bool is_up)
{
    int orderings = accept_relation(parser, comparisons, AT_LEAST);
    const struct token *at = parser->at;
    bool is_percent;
    const struct expression *margin = parse_margin(parser, &is_percent);
    if (!margin && (parser->at = at) && allow_word(parser, WORD_HALF_OF_IT)) {
        margin = make_constant(parser, 50 * ONE);
        is_percent = true;
    }
    orderings = margin ? accept_relation(parser, afterthoughts, orderings) : 0;
    return margin ? compare_standing(parser, at, is_up, orderings, margin, is_percent) : NULL;
}

/* standing = ("up" | "down" | "win" | "lose") margin | "no" count | "my money doubles" */
static const struct expression *parse_standing_first(struct parser *parser)
{
    if (accept_word(parser, WORD_NO)) {
        return make_not(parser, parse_count(parser));
    }
    if (allow_word(parser, WORD_BROKE)) {
        const struct expression *wealth = make_reading(parser, OPERATION_WEALTH);
        return make_comparison(parser, wealth, AT_MOST, make_constant(parser, 0));
    }
    if (allow_word(parser, WORD_DOUBLED)) {
        return compare_standing(parser, parser->at, true, AT_LEAST,
                                make_constant(parser, 100 * ONE), true);
    }
    const struct token *start = parser->at;
    if (allow_word(parser, WORD_EITHER_WAY)) {
        const struct token *margin = parser->at;
        const struct expression *up = parse_standing(parser, true);
        parser->at = margin;
        return make_binary(parser, OPERATION_OR, up, parse_standing(parser, false));
    }
    bool is_up = accept_word(parser, WORD_AHEAD);
    if (is_up || accept_word(parser, WORD_BEHIND_BY)) {
        bool is_bare = (token_word(parser->at - 1, WORD_BY_ANY_AMOUNT) && sees_clause_end(parser));
        return is_bare ? compare_standing(parser, start, is_up, ORDERING_MORE,
                                          make_constant(parser, 0), false)
                       : parse_standing(parser, is_up);
    }
    if (accept_sign(parser, "+-")) { /* "quit at +$200" */
        const struct expression *standing =
            token_is_sign(parser->at, "$") || parser->at->kind == TOKEN_DIGITS
                ? parse_standing(parser, token_is_sign(start, "+"))
                : NULL;
        return sees_clause_end(parser) || sees_word(parser, WORD_OR) ? standing : NULL;
    }
    is_up = allow_word(parser, WORD_HAVE_WON);
    if ((!is_up && !allow_word(parser, WORD_HAVE_LOST)) ||
        !(sees_amount(parser) || sees_word(parser, WORD_HALF) ||
          sees_word(parser, WORD_MORE_THAN))) {
        return NULL;
    }
    const struct token *after = parser->at + 1; /* "win 3 in a row" counts */
    return token_word(after, WORD_IN_A_ROW) || token_word(after, WORD_TIMES) ||
                   token_word(after, WORD_BETS) || token_word(after, WORD_POINTS_MADE)
               ? NULL
               : parse_standing(parser, is_up);
}

/* about-stake = ("win" | "lose") amount "bet". That word may go unsaid after "the" and an amount
 * that a progression has. */
static const struct expression *parse_about_stake(struct parser *parser)
{
    const struct program *program = parser->program;
    struct occasion occasion = {sees_word(parser, WORD_WINS) ? RESULT_WIN : RESULT_LOSS,
                                .is_unsaid = true};
    int64_t amount;
    if (!allow_word(parser, WORD_WINS) && !allow_word(parser, WORD_LOSES)) {
        return NULL;
    }
    const struct token *at = parser->at;
    if (at->article == ARTICLE_NONE || !accept_amount(parser, false, &amount)) {
        return NULL;
    }
    bool is_step = false;
    for (int i = 0; i < program->step_count; i++) {
        is_step |= program->steps[i] == amount;
    }
    STATEMENT_FOREACH (change, program) {
        is_step |= change->action == ACTION_CHANGE && program_plain_amount(change) == amount;
    }
    if (!allow_word(parser, WORD_BETS) && !(is_step && at->article == ARTICLE_THE)) {
        return NULL;
    }
    const struct expression *result = make_occasion(parser, occasion);
    const struct expression *stake = make_reading(parser, OPERATION_AMOUNT_ON_IT);
    return make_binary(
        parser, OPERATION_AND, result,
        make_comparison(parser, stake, ORDERING_EQUAL, make_constant(parser, amount)));
}

/* about-list = name "is" ["not"] "empty" */
static const struct expression *parse_about_list(struct parser *parser)
{
    const struct name *name = accept_name(parser);
    bool negated = name && !name->value && accept_word(parser, WORD_IS_NOT);
    if (!name || name->value || !(negated || accept_word(parser, WORD_IS)) ||
        !accept_word(parser, WORD_EMPTY)) {
        return NULL;
    }
    struct expression length = {OPERATION_LIST_LENGTH, .constant = name->list};
    const struct expression *left = make_node(parser, length);
    return make_comparison(parser, left, negated ? ORDERING_MORE : ORDERING_EQUAL,
                           make_constant(parser, 0));
}

/* What follows "the point is" or "the last roll is": totals */
static const struct expression *parse_among(struct parser *parser, enum operation which)
{
    const struct token *start = parser->at;
    uint64_t rolls;
    if (!parse_totals(parser, SELECTING_TO_COUNT, &rolls) || sees_word(parser, WORD_OR_MORE) ||
        sees_word(parser, WORD_OR_LESS)) {
        parser->at = start;
        return NULL;
    }
    int64_t totals = 0;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        totals |= (int64_t)(rolls >> roll & 1) << roll_total(roll);
    }
    return which == OPERATION_LAST_ROLL
               ? make_event(parser, (struct trigger){.happened = rolls})
               : make_node(parser, (struct expression){OPERATION_POINT_AMONG, .constant = totals});
}

/* The bankroll never changes, so whoever compares it with a number means the money in hand. */
static const struct expression *as_meant(struct parser *parser, const struct expression *side,
                                         const struct expression *other)
{
    return side && other && side->operation == OPERATION_BANKROLL &&
                   other->operation == OPERATION_CONSTANT
               ? make_reading(parser, OPERATION_WEALTH)
               : side;
}

/* relation = ("is" ["not"] [comparison] | "reaches" | "<" | ...) value */
static const struct expression *parse_relation(struct parser *parser, const struct expression *left)
{
    int orderings = accept_relation(parser, comparing_verbs, 0);
    bool negated = orderings == 0 && accept_word(parser, WORD_IS_NOT);
    bool has_verb = orderings != 0 || negated || accept_word(parser, WORD_IS);
    if (orderings == 0) {
        orderings = accept_relation(parser, comparisons, 0);
        orderings = orderings != 0 ? orderings : accept_relation(parser, comparing_verbs, 0);
    }
    if (orderings == 0 && !has_verb) {
        parser_expected(parser, "a comparison, such as \"is at least 3\"");
        return NULL;
    }
    orderings = orderings != 0 ? orderings : ORDERING_EQUAL;
    bool is_total = left->operation == OPERATION_POINT || left->operation == OPERATION_LAST_ROLL;
    parser->compared =
        left->right || left->operation == OPERATION_CONSTANT ? parser->compared : left;
    const struct expression *right =
        is_total && orderings == ORDERING_EQUAL ? parse_among(parser, left->operation) : NULL;
    if (right) {
        return negated ? make_not(parser, right) : right;
    }
    right = parse_value(parser);
    orderings = right && orderings == ORDERING_EQUAL
                    ? accept_relation(parser, afterthoughts, orderings)
                    : orderings;
    const struct expression *meant = as_meant(parser, left, right);
    return make_comparison(parser, meant, negated ? (UNEQUAL | AT_LEAST) ^ orderings : orderings,
                           as_meant(parser, right, left));
}

/* comparing = value relation | [comparison] value count | [comparison] margin ("up" | "down")
 *           | "I have" amount */
static const struct expression *parse_comparing(struct parser *parser)
{
    bool says_have = !sees_name(parser) && allow_word(parser, WORD_HAVE);
    int orderings = accept_relation(parser, comparisons, 0);
    const struct token *start = parser->at;
    bool is_percent;
    const struct expression *value = parse_margin(parser, &is_percent);
    if (!value) {
        return NULL;
    }
    orderings = accept_relation(parser, afterthoughts, orderings);
    int or_least = orderings != 0 ? orderings : AT_LEAST;
    bool is_up = accept_word(parser, WORD_AHEAD) ||
                 (value->operation == OPERATION_CONSTANT && allow_word(parser, WORD_PROFIT));
    if (is_up || accept_word(parser, WORD_BEHIND_BY) ||
        (token_is_sign(start, "$") && allow_word(parser, WORD_LOSS))) {
        return compare_standing(parser, start, is_up, or_least, value, is_percent);
    }
    const struct expression *counted = is_percent ? NULL : parse_count(parser);
    if (counted && counted->operation == OPERATION_BETS_UP) {
        (void)(allow_word(parser, WORD_IS_UP) || allow_word(parser, WORD_AT_A_TIME));
    }
    if (!counted && says_have && token_is_sign(start, "$")) {
        counted = make_reading(parser, OPERATION_WEALTH);
    }
    if (counted) {
        return make_comparison(parser, counted, or_least, value);
    }
    if (orderings != 0 || is_percent || says_have || value->operation == OPERATION_CONSTANT) {
        parser_expected(parser, "\"up\", \"down\" or what is counted, such as \"rolls\"");
    }
    return orderings != 0 || is_percent || says_have ? NULL : parse_relation(parser, value);
}

/* ellipsis = ["it"] relation, of what was last compared: "if wealth reaches $900 or falls to $300"
 */
static const struct expression *parse_ellipsis(struct parser *parser)
{
    const struct expression *left = parser->compared;
    if (!left || left >= parser->program->expressions + parser->program->expression_count ||
        left->right) {
        return NULL;
    }
    if (left->operation == OPERATION_POINT && allow_word(parser, WORD_IT_IS)) {
        return parse_among(parser, OPERATION_POINT);
    }
    return sees_word(parser, WORD_IS) ? NULL : parse_relation(parser, left);
}

/* "the shooter makes" number ("points" | "rolls") */
static const struct expression *parse_shooters_count(struct parser *parser)
{
    struct tally tally = {.counts.happened = HAPPENED_POINT_MADE,
                          .resets.happened = PERIOD_SHOOTER};
    int count;
    if (!(allow_word(parser, WORD_SHOOTER_HAS_ROLLED) || allow_word(parser, WORD_SHOOTER_MAKES)) ||
        !accept_number(parser, &count)) {
        return NULL;
    }
    if (allow_word(parser, WORD_TIMES) || allow_word(parser, WORD_ROLLS)) {
        tally.counts.happened = HAPPENED_ROLL;
    } else if (!allow_word(parser, WORD_POINTS)) {
        return NULL;
    }
    return make_count_test(parser, tally, AT_LEAST, count);
}

/* time = (amount | "an") ("hours" | "minutes"), as so many rolls */
static const struct expression *parse_time(struct parser *parser)
{
    enum { MINUTES = 60 };
    const struct token *start = parser->at;
    int64_t amount = ONE;
    int number = 1;
    if (!accept_amount(parser, false, &amount)) {
        amount = accept_number(parser, &number) || start->article == ARTICLE_A ? ONE * number : 0;
    }
    bool in_minutes = allow_word(parser, WORD_MINUTES);
    if (amount == 0 || !(in_minutes || allow_word(parser, WORD_HOURS))) {
        return NULL;
    }
    parser_advise(parser, parser->line.number, parser_column(parser, start), NOTE_OTHER_READING,
                  "an hour is taken as %d rolls: for another pace, give the rolls, as in \"after "
                  "240 rolls\"",
                  DEFAULT_PACE);
    const struct expression *rolls =
        make_tally(parser, (struct tally){.counts.happened = HAPPENED_ROLL});
    amount = amount * DEFAULT_PACE / (in_minutes ? MINUTES : 1);
    return make_comparison(parser, rolls, AT_LEAST, make_constant(parser, amount - amount % ONE));
}

/* "on" a total or a seven-out */
static const struct expression *parse_upon(struct parser *parser)
{
    if (!allow_word(parser, WORD_ON)) {
        return NULL;
    }
    if (allow_word(parser, WORD_SEVEN_OUT)) {
        return make_event(parser, (struct trigger){.happened = HAPPENED_SEVEN_OUT});
    }
    return parser->at->article == ARTICLE_A || sees_word(parser, WORD_CRAPS)
               ? parse_about_roll(parser)
               : NULL;
}

typedef const struct expression *(*reading)(struct parser *);

static const struct expression *parse_any(struct parser *parser, const reading *readings)
{
    struct mark mark = parser_mark(parser);
    for (; *readings; readings++) {
        const struct expression *clause = (*readings)(parser);
        if (clause && !parser->failed) {
            return clause;
        }
        parser_back(parser, mark);
    }
    return NULL;
}

/* clause = "not" clause | "(" condition ")" | puck | about-bets | about-roll | about-stake
 *        | standing | about-list | comparing | occasion */
static const struct expression *parse_clause(struct parser *parser)
{
    static const reading readings[] = {parse_negated,        parse_bracketed,  parse_puck,
                                       parse_about_bets,     parse_about_roll, parse_about_stake,
                                       parse_standing_first, parse_about_list, parse_comparing,
                                       parse_occasion,       parse_upon,       parse_shooters_count,
                                       parse_time,           parse_ellipsis,   NULL};
    const struct expression *clause = parse_any(parser, readings);
    if (!clause) {
        parser_expected_only(parser, "a condition, such as \"the point is on\", \"pass wins\", "
                                     "\"a 7 is rolled\" or \"up $100\"");
    }
    return clause;
}

static bool sees_result(struct parser *parser)
{
    struct mark mark = parser_mark(parser);
    parser->peeking++;
    (void)(allow_word(parser, WORD_AFTER) || allow_word(parser, WORD_IF));
    bool sees = (parser->at != mark.at || sees_word(parser, WORD_AT_MOMENT) ||
                 sees_word(parser, WORD_EVERY)) &&
                parse_occasion(parser);
    parser->peeking--;
    parser_back(parser, mark);
    return sees;
}

/* An "and" or "or" that no clause follows is left for the sentence. "If" may be said again. */
static const struct expression *parse_joined(struct parser *parser, enum word joint, reading parse)
{
    const struct expression *whole = parse(parser);
    while (whole) {
        struct mark mark = parser_mark(parser);
        (void)(joint == WORD_OR && accept_sign(parser, ","));
        bool is_joined = accept_word(parser, joint);
        (void)(is_joined && joint == WORD_OR &&
               (allow_word(parser, WORD_IF) || allow_word(parser, WORD_AFTER) ||
                allow_word(parser, WORD_AS_SOON_AS) || allow_word(parser, WORD_UNTIL)));
        bool may_be_change = sees_word(parser, WORD_UP) || sees_word(parser, WORD_DOWN);
        const struct expression *other = is_joined ? parse(parser) : NULL;
        /* "Up $5 after a loss and down $5 after a win" */
        if (!other || (may_be_change && joint == WORD_AND && sees_result(parser))) {
            parser_back(parser, mark);
            break;
        }
        whole = make_binary(parser, joint == WORD_AND ? OPERATION_AND : OPERATION_OR, whole, other);
    }
    return whole;
}

static const struct expression *parse_conjunction(struct parser *parser)
{
    return parse_joined(parser, WORD_AND, parse_clause);
}

/* condition = clause { ("and" | "or") clause }, with "and" binding closer */
const struct expression *parse_condition(struct parser *parser)
{
    return parse_joined(parser, WORD_OR, parse_conjunction);
}

/* Whether a condition that needs no "if" starts here. */
bool sees_moment(struct parser *parser)
{
    static const reading readings[] = {parse_occasion, parse_upon, NULL};
    struct mark mark = parser_mark(parser);
    int number;
    bool is_marked = sees_word(parser, WORD_AT_MOMENT) || sees_word(parser, WORD_EVERY) ||
                     sees_word(parser, WORD_FROM) || sees_word(parser, WORD_NEXT) ||
                     sees_word(parser, WORD_POCKET) || sees_word(parser, WORD_SUBSEQUENT) ||
                     token_ordinal(parser->at, &number);
    bool is_label = (sees_word(parser, WORD_WINS) || sees_word(parser, WORD_LOSES)) &&
                    token_is_sign(parser->at + 1, ":-=") &&
                    (parser->at == parser->line.tokens || token_is_sign(parser->at - 1, ",;.:(") ||
                     (parser->at == parser->sentence));
    bool sees = accept_word(parser, WORD_COME_OUT) || accept_word(parser, WORD_EACH_SHOOTER);
    parser->peeking++;
    sees = sees || ((is_marked || is_label) && !sees_name(parser) && parse_any(parser, readings));
    parser->peeking--;
    parser_back(parser, mark);
    return sees;
}

bool sees_guard(struct parser *parser)
{
    return sees_word(parser, WORD_IF) || sees_word(parser, WORD_AFTER) ||
           sees_word(parser, WORD_UNLESS) || sees_moment(parser);
}

/* short-guard = "after the point" | a count or a result that starts its sentence: "two hits and
 * down", "lose, bet $20" */
static const struct expression *parse_short_guard(struct parser *parser)
{
    struct mark mark = parser_mark(parser);
    const struct expression *condition = NULL;
    int count;
    parser->peeking++;
    if (allow_word(parser, WORD_AFTER_POINT) &&
        (sees_clause_end(parser) || sees_word(parser, WORD_PLACE) ||
         sees_word(parser, WORD_WAGER) || token_is_sign(parser->at, "$"))) {
        condition = make_puck(parser, true);
    } else if ((parser->at = mark.at) == parser->sentence || token_is_sign(mark.at - 1, ";")) {
        bool counts = token_number(mark.at, &count) != NULL;
        const struct token *counted = mark.at + counts;
        counted += counts && token_word(counted, WORD_MORE);
        if (counts ? token_word(counted, WORD_WIN_COUNT) || token_word(counted, WORD_LOSS_COUNT) ||
                         token_word(counted, WORD_SHOOTERS) || token_word(counted, WORD_ROLLS)
                   : sees_word(parser, WORD_WINS) || sees_word(parser, WORD_LOSES)) {
            condition = parse_clause(parser);
        }
        bool leads = sees_word(parser, WORD_AND) || sees_word(parser, WORD_THEN) ||
                     token_is_sign(parser->at, ":,=");
        condition = leads ? condition : NULL;
    }
    parser->peeking--;
    (void)(condition ? parser_move_to(parser, parser->at) : parser_back(parser, mark));
    return condition;
}

/* guard = short-guard | ("if" | "when" | "while" | "after" | "unless") condition | a condition that
 * is a moment
 */
struct program_statement *parse_guard(struct parser *parser)
{
    const struct token *start = parser->guard = parser->at;
    const struct expression *short_form = parse_short_guard(parser);
    if (short_form) {
        struct program_statement *rule = make_statement(parser, ACTION_RULE, start);
        rule->value = short_form;
        rule->says = SAYS_AFTER;
        return rule;
    }
    bool unless = accept_word(parser, WORD_UNLESS);
    bool after = !unless && accept_word(parser, WORD_AFTER);
    bool waits = !unless && !after && allow_word(parser, WORD_WAIT);
    bool once = !unless && !after && !waits && allow_word(parser, WORD_AS_SOON_AS);
    const struct expression *condition = NULL;
    int number;
    bool is_moment = (parser->at == start && sees_moment(parser)) ||
                     token_ordinal(start + (token_word(start, WORD_ON) != NULL), &number);
    if (after && parser->at->after_every_roll) {
        condition = make_event(parser, (struct trigger){.happened = HAPPENED_ROLL});
    } else if (parser->at != start || accept_word(parser, WORD_IF) || is_moment) {
        bool for_point = waits && token_word(parser->at, WORD_POINT) == parser->at + 1 &&
                         (parser->at[1].kind == TOKEN_END || token_is_sign(parser->at + 1, ",:.") ||
                          token_word(parser->at + 1, WORD_THEN) ||
                          token_word(parser->at + 1, WORD_BEFORE_BETTING));
        condition = for_point && allow_word(parser, WORD_POINT) ? make_puck(parser, true)
                                                                : parse_condition(parser);
    } else if (token_word(start, WORD_COME_OUT_LABEL)) {
        parser_move_to(parser, token_word(start, WORD_COME_OUT_LABEL) - 1);
        condition = make_puck(parser, false);
    } else if (sees_word(parser, WORD_POINT_IS_ON) || sees_word(parser, WORD_POINT_IS_SET) ||
               sees_word(parser, WORD_POINT_IS_OFF) || sees_word(parser, WORD_POINT_IS_MADE) ||
               sees_word(parser, WORD_SEVEN_OUT) || sees_word(parser, WORD_NEW_SHOOTER)) {
        condition = parse_puck(parser);
        condition = token_is_sign(parser->at, ":") ? condition : NULL;
    }
    if (!condition) {
        return NULL;
    }
    if (once && condition->operation == OPERATION_TRIGGERED &&
        condition->trigger.happened == HAPPENED_POINT_SET) {
        condition = make_puck(parser, true);
    }
    if (waits && condition->operation == OPERATION_TRIGGERED &&
        token_word(token_word(start, WORD_WAIT), WORD_TO_MAKE_POINT)) { /* then bet all that hand */
        struct tally made = {.counts.happened = HAPPENED_POINT_MADE,
                             .resets.happened = PERIOD_SHOOTER};
        condition = make_count_test(parser, made, AT_LEAST, 1);
    }
    struct program_statement *rule = make_statement(parser, ACTION_RULE, start);
    (void)(waits && allow_word(parser, WORD_BEFORE_BETTING));
    rule->says = (after || waits ? SAYS_AFTER : 0) | (waits ? SAYS_WAIT : 0);
    rule->value = unless ? make_not(parser, condition) : condition;
    return rule;
}
