/* Taking tokens, reporting mistakes, and making the parts of a program within its limits. */
#include "common/lab/language/parser.h"

#include "common/base/count.h"
#include "common/base/memory.h"

#include <stdarg.h>
#include <stdio.h>

bool parser_move_to(struct parser *parser, const struct token *token)
{
    if (!token || parser->failed) {
        return false;
    }
    parser->at = token;
    if (!parser->furthest || (token > parser->furthest && parser->peeking == 0)) {
        parser->furthest = token;
        memset(parser->offered, 0, sizeof parser->offered);
        memset((void *)parser->expected, 0, sizeof parser->expected);
    }
    return true;
}

static void offer(struct parser *parser, const char *text)
{
    struct completions *found = parser->completions;
    const struct token *at = parser->at;
    bool is_end = at->kind == TOKEN_END;
    if (parser->failed || parser->peeking > 0 || !tokens_begin(at, text) ||
        (is_end && at->is_joined && at != parser->line.tokens)) {
        return;
    }
    text += at->article != ARTICLE_NONE && strncmp(text, "the ", 4) == 0 ? 4 : 0;
    for (int i = 0; i < found->count; i++) {
        if (strcmp(found->items[i].text, text) == 0) {
            return;
        }
    }
    if (found->count < PROGRAM_MAX_COMPLETIONS) {
        struct next_phrase *item = &found->items[found->count++];
        item->column = is_end ? (int)strlen(parser->line.text) + 1 : parser_column(parser, at);
        snprintf(item->text, sizeof item->text, "%s", text);
    }
}

bool sees_word(const struct parser *parser, enum word word)
{
    return token_word(parser->at, word) != NULL;
}

bool allow_word(struct parser *parser, enum word word)
{
    return parser_move_to(parser, token_word(parser->at, word));
}

bool accept_word(struct parser *parser, enum word word)
{
    parser->offered[word] |= parser->at == parser->furthest && parser->peeking == 0;
    if (parser->completions) {
        offer(parser, word_phrase(word).text);
    }
    return allow_word(parser, word);
}

/* After "my", a word of the language is never one of the strategy's names. */
const struct name *sees_name(const struct parser *parser)
{
    char text[PROGRAM_NAME_SIZE];
    for (int i = 0; i < parser->name_count && token_name(parser->at, text); i++) {
        if (strcmp(parser->names[i].text, text) == 0) {
            return parser->at->article == ARTICLE_MY && word_is_known(text) ? NULL
                                                                            : &parser->names[i];
        }
    }
    return NULL;
}

const struct name *accept_name(struct parser *parser)
{
    char text[PROGRAM_NAME_SIZE];
    for (int i = 0; parser->completions && i < parser->name_count; i++) {
        offer(parser, parser->names[i].text);
    }
    const struct name *name = sees_name(parser);
    return name && parser_move_to(parser, token_name(parser->at, text)) ? name : NULL;
}

bool accept_keyword(struct parser *parser, enum word word)
{
    return !sees_name(parser) && accept_word(parser, word);
}

bool accept_sign(struct parser *parser, const char *signs)
{
    return token_is_sign(parser->at, signs) && parser_move_to(parser, parser->at + 1);
}

bool accept_number(struct parser *parser, int *number)
{
    int ignored;
    return !token_ordinal(parser->at, &ignored) && !sees_name(parser) &&
           parser_move_to(parser, token_number(parser->at, number));
}

bool accept_ordinal(struct parser *parser, int *number)
{
    return parser_move_to(parser, token_ordinal(parser->at, number));
}

bool accept_amount(struct parser *parser, bool in_list, int64_t *hundredths)
{
    struct refusal why;
    int ordinal;
    const struct token *end = token_amount(parser->at, in_list, hundredths, &why);
    if (end && *hundredths < 0) {
        return parser_fail(parser, parser->at, "%s", why.message);
    }
    if (token_ordinal(parser->at, &ordinal) || !parser_move_to(parser, end)) {
        return false;
    }
    allow_word(parser, WORD_DOLLARS);
    return true;
}

bool sees_amount(const struct parser *parser)
{
    int number;
    return token_is_sign(parser->at, "$") ||
           (token_number(parser->at, &number) && !token_ordinal(parser->at, &number)) ||
           (parser->at->article == ARTICLE_A && sees_word(parser, WORD_UNITS));
}

bool sees_clause_end(const struct parser *parser)
{
    return parser->at->kind == TOKEN_END || token_is_sign(parser->at, ",;:.!()") ||
           sees_word(parser, WORD_AND) || sees_word(parser, WORD_THEN);
}

struct name_texts parser_names(const struct parser *parser)
{
    struct name_texts names = {{0}};
    for (int i = 0; i < parser->name_count; i++) {
        names.texts[i] = parser->names[i].text;
    }
    return names;
}

struct mark parser_mark(const struct parser *parser)
{
    const struct program *program = parser->program;
    return (struct mark){parser->at,
                         parser->name_count,
                         program->statement_count,
                         program->expression_count,
                         program->counter_count,
                         program->tally_count,
                         program->step_count,
                         program->advice_count,
                         parser->drop_from_peak};
}

bool parser_back(struct parser *parser, struct mark mark)
{
    struct program *program = parser->program;
    parser->at = mark.at;
    parser->name_count = mark.names;
    program->statement_count = mark.statements;
    program->expression_count = mark.expressions;
    program->counter_count = mark.counters;
    program->tally_count = mark.tallies;
    program->step_count = mark.steps;
    program->advice_count = mark.advice;
    parser->drop_from_peak = mark.drop_from_peak;
    return false;
}

bool parser_expected(struct parser *parser, const char *what)
{
    int i = 0;
    while (parser->expected[i] && strcmp(parser->expected[i], what) != 0) {
        i++;
    }
    if (parser->at == parser->furthest && parser->peeking == 0 && i < PROGRAM_MAX_EXPECTED) {
        parser->expected[i] = what;
    }
    return false;
}

bool parser_expected_only(struct parser *parser, const char *what)
{
    if (parser->at == parser->furthest && parser->peeking == 0) {
        memset((void *)parser->expected, 0, sizeof parser->expected);
    }
    return parser_expected(parser, what);
}

/* Mistakes are kept in the order of their lines, and a sentence has only one. */
bool parser_fail_at(struct parser *parser, int line, int column, const char *message)
{
    struct explanation *found = parser->explanation;
    int i = 0;
    while (i < found->mistake_count &&
           (found->mistakes[i].line < line || (parser->is_parsing && !parser->failed))) {
        i++;
    }
    if (found->mistake_count < PROGRAM_MAX_MISTAKES &&
        (i == found->mistake_count || found->mistakes[i].line != line)) {
        struct mistake *mistake = &found->mistakes[i];
        memmove(mistake + 1, mistake, (size_t)(found->mistake_count++ - i) * sizeof *mistake);
        *mistake = (struct mistake){.line = line, .column = column};
        refusal_set(&mistake->why, REFUSAL_BAD_REQUEST, "%s", message);
    }
    parser->failed = true;
    return false;
}

bool parser_fail(struct parser *parser, const struct token *at, const char *format, ...)
{
    char message[sizeof parser->explanation->mistakes->why.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return parser_fail_at(parser, parser->line.number, parser_column(parser, at), message);
}

bool parser_fail_limit(struct parser *parser, int limit, const char *what)
{
    struct explanation *found = parser->explanation;
    if (!parser->failed) {
        parser_fail(parser, parser->at, "this is over the limit of %s %s",
                    count_format((uint64_t)limit).text, what);
        found->mistakes[found->mistake_count - 1].why.code = REFUSAL_TOO_LARGE;
        parser->is_over_limit = true;
    }
    return false;
}

/* Gives each reading, as `words` and a kind of bet that the strategy makes. */
bool parser_fail_unsaid(struct parser *parser, int line, int column, const char *words)
{
    enum { MOST_READINGS = 4 };
    struct slots bets = bets_travelled(parser, slots_less(bets_above(parser), bets_odds(parser)));
    struct buffer message = {0};
    buffer_append_string(&message, "say which bet: write ");
    for (int i = 0; i < MOST_READINGS && (i == 0 || slots_any(bets)); i++) {
        struct slots kind = slots_and(bets, bets_of_kind(parser, bets_first(parser, bets).kind));
        bets = slots_less(bets, kind);
        buffer_printf(&message, "%s\"%s ", i == 0 ? "" : slots_any(bets) ? ", " : " or ", words);
        write_bets(parser, kind, " or ", &message);
        buffer_append_string(&message, "\"");
    }
    parser_fail_at(parser, line, column, message.bytes);
    buffer_free(&message);
    return false;
}

/* Kinds of thing if any was wanted here, or else words. The bets and the guards count as one each.
 */
static void write_expected(const struct parser *parser, struct buffer *out)
{
    enum { MOST_WORDS = 6 };
    struct buffer words[MOST_WORDS + 1] = {{0}};
    int count = 0;
    for (int i = 0; parser->expected[i]; i++) {
        buffer_append_string(&words[count++], parser->expected[i]);
    }
    bool may_end = parser->offered[WORD_COME_OUT] && count == 0;
    for (enum word word = 0; !parser->expected[0] && word < WORD_COUNT && count < MOST_WORDS - 1;
         word++) {
        bool is_bet = word > WORD_PASS && word <= WORD_EVERYTHING && parser->offered[WORD_PASS];
        bool is_guard = word == WORD_COME_OUT || word == WORD_EACH_SHOOTER || word == WORD_AFTER ||
                        word == WORD_UNLESS || word == WORD_IF;
        if (parser->offered[word] && !is_bet && !is_guard) {
            buffer_printf(&words[count++], word == WORD_PASS ? "a bet such as \"%s\"" : "\"%s\"",
                          word_phrase(word).text);
        }
    }
    if (may_end) {
        buffer_append_string(&words[count++], "\"if\" and a condition");
    }
    if (count == 0 || (may_end && parser->furthest->kind != TOKEN_END)) {
        buffer_append_string(&words[count++], "the end of the line");
    }
    for (int i = 0; i < count; i++) {
        buffer_printf(out, "%s%s",
                      i == 0                ? ""
                      : i + 1 < count       ? ", "
                      : parser->expected[0] ? "; or "
                                            : " or ",
                      words[i].bytes);
        buffer_free(&words[i]);
    }
}

bool parser_give_up(struct parser *parser)
{
    enum { MOST_QUOTED = 40 };
    const struct token *at = parser->furthest;
    const char *typed = parser->line.typed + parser_column(parser, at) - 1;
    const char *start = parser->line.typed + strspn(parser->line.typed, " ");
    int understood = at == parser->line.tokens
                         ? 0
                         : (int)(at[-1].at + at[-1].length - parser->line.text) -
                               (int)(start - parser->line.typed);
    int skipped = understood > MOST_QUOTED ? understood - MOST_QUOTED : 0;
    for (int i = 0; strcmp(at->text, "level") == 0 && i < parser->name_count; i++) {
        if (parser->names[i].line) {
            return parser_fail(
                parser, at,
                "\"level\" is a name only where a line says \"level steps through\": "
                "for the stake just decided, write \"the bet\", as in \"when pass "
                "loses and the bet is $80\"");
        }
    }
    struct buffer message = {0};
    if (at->kind == TOKEN_END) {
        buffer_append_string(&message, "the line ends too soon");
    } else {
        int length = (int)strcspn(typed + 1, " :;,()") + 1;
        buffer_printf(&message, "unexpected \"%.*s\"",
                      length < PROGRAM_NAME_SIZE ? length : PROGRAM_NAME_SIZE, typed);
    }
    if (understood > 0) {
        buffer_printf(&message, " after \"%s%.*s\"", skipped > 0 ? "..." : "", understood - skipped,
                      start + skipped);
    }
    buffer_append_string(&message, ": expected ");

    write_expected(parser, &message);
    if (token_word(at, WORD_KNOWN_PROGRESSION)) {
        buffer_append_string(&message, ". A system's name is not its rules: say them");
    } else if (at > parser->line.tokens && token_is_sign(at - 1, "(")) {
        buffer_append_string(&message, ". A remark goes after #");
    }
    parser_fail(parser, at, "%s", message.bytes);
    buffer_free(&message);
    return false;
}

void parser_advise(struct parser *parser, int line, int column, enum note note, const char *format,
                   ...)
{
    struct program *program = parser->program;
    struct advice advice = {line, column, .note = note};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(advice.message, sizeof advice.message, format, arguments);
    va_end(arguments);
    /* One line may hold a whole system, with several things to be read another way. */
    for (const struct advice *said = program->advice;
         said < program->advice + program->advice_count; said++) {
        if (said->line == line && said->note == note &&
            (note != NOTE_OTHER_READING || strcmp(said->message, advice.message) == 0)) {
            return;
        }
    }
    if (program->advice_count < PROGRAM_MAX_ADVICE) {
        program->advice[program->advice_count++] = advice;
    }
}

struct program_statement *make_beside(struct parser *parser, enum statement_action action,
                                      const struct program_statement *other)
{
    struct program *program = parser->program;
    int index = program->statement_count;
    if (index < PROGRAM_MAX_STATEMENTS) {
        program->statement_count++;
    } else {
        parser_fail_limit(parser, PROGRAM_MAX_STATEMENTS, "bets, actions and rules");
    }
    program->statements[index] = (struct program_statement){
        .action = action,
        .index = index,
        .mark = NO_COUNTER,
        .hold = HOLD_NONE,
        .stage = STAGE_BET,
        .line = other->line,
        .column = other->column,
    };
    return &program->statements[index];
}

struct program_statement *make_statement(struct parser *parser, enum statement_action action,
                                         const struct token *at)
{
    struct program_statement place = {.line = parser->line.number,
                                      .column = parser_column(parser, at)};
    return make_beside(parser, action, &place);
}

/* The spare statement is handed out again and again, so it is never part of a list. */
void statements_append(struct program_statement **list, struct program_statement *more)
{
    while (*list) {
        list = &(*list)->next;
    }
    *list = more && more->index < PROGRAM_MAX_STATEMENTS ? more : NULL;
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

const struct expression *make_node(struct parser *parser, struct expression node)
{
    struct program *program = parser->program;
    int index = program->expression_count;
    if (index == PROGRAM_MAX_EXPRESSIONS) {
        parser_fail_limit(parser, PROGRAM_MAX_EXPRESSIONS, "values and conditions");
        return &program->expressions[index];
    }
    node.work =
        work_of(&node) + (node.left ? node.left->work : 0) + (node.right ? node.right->work : 0);
    parser->occasions[index].result = RESULT_NONE;
    parser->is_minimum[index] = false;
    program->expressions[program->expression_count++] = node;
    return &program->expressions[index];
}

const struct expression *make_reading(struct parser *parser, enum operation operation)
{
    return make_node(parser, (struct expression){.operation = operation});
}

const struct expression *make_constant(struct parser *parser, int64_t constant)
{
    return make_node(parser, (struct expression){OPERATION_CONSTANT, .constant = constant});
}

const struct expression *make_event(struct parser *parser, struct trigger trigger)
{
    return make_node(parser, (struct expression){OPERATION_TRIGGERED, .trigger = trigger});
}

const struct expression *make_not(struct parser *parser, const struct expression *condition)
{
    return condition ? make_node(parser, (struct expression){OPERATION_NOT, .left = condition})
                     : NULL;
}

const struct expression *make_binary(struct parser *parser, enum operation operation,
                                     const struct expression *left, const struct expression *right)
{
    struct expression node = {operation, .left = left, .right = right};
    return left && right ? make_node(parser, node) : NULL;
}

const struct expression *make_comparison(struct parser *parser, const struct expression *left,
                                         int orderings, const struct expression *right)
{
    struct expression node = {OPERATION_COMPARE, .constant = orderings, .left = left,
                              .right = right};
    return left && right ? make_node(parser, node) : NULL;
}

int make_counter(struct parser *parser)
{
    if (parser->program->counter_count == PROGRAM_MAX_COUNTERS) {
        return parser_fail_limit(parser, PROGRAM_MAX_COUNTERS,
                                 "names, tallies and bets in progressions");
    }
    return parser->program->counter_count++;
}

const struct expression *make_tally(struct parser *parser, struct tally tally)
{
    struct program *program = parser->program;
    int i = 0;
    while (i < program->tally_count &&
           memcmp(&program->tallies[i], &tally, offsetof(struct tally, counter)) != 0) {
        i++;
    }
    if (i == program->tally_count) {
        tally.counter = make_counter(parser);
        if (parser->failed) {
            return NULL;
        }
        program->tallies[program->tally_count++] = tally;
    }
    return make_node(
        parser, (struct expression){OPERATION_COUNTER, .constant = program->tallies[i].counter});
}

const struct expression *parser_nested(struct parser *parser,
                                       const struct expression *(*parse)(struct parser *))
{
    if (parser->depth == PROGRAM_MAX_DEPTH) {
        parser_fail_limit(parser, PROGRAM_MAX_DEPTH, "levels within one another");
        return NULL;
    }
    parser->depth++;
    const struct expression *inner = parse(parser);
    parser->depth--;
    return inner;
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
