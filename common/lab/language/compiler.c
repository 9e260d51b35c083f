/* Compiling a strategy line by line, and fitting the lines into rules. */
#include "common/lab/language/compiler.h"

#include "common/base/memory.h"
#include "common/lab/language/constants.h"
#include "common/lab/language/distinctions.h"
#include "common/lab/language/parser.h"

#include <stdio.h>
#include <stdlib.h>

/* A rule that waits for its "end", or the whole strategy. */
struct block {
    struct program_statement **list;
    struct program_statement *opener;
    struct program_statement *unpaired; /* the rule that an "otherwise" would belong to, if any */
    size_t indent;                      /* of the line that opened it */
    bool is_indented;                   /* its first line is further in than that */
};

struct compiler {
    struct parser parser;
    struct program_statement *first;
    struct block blocks[PROGRAM_MAX_DEPTH + 1];
    int depth;
    size_t indent;                        /* of this line */
    bool has_ends;                        /* some line is an "end", so indentation means nothing */
    bool has_begun;                       /* so that it is too late for a title */
    struct program_statement *rule_above; /* a one-line rule just above, with no "otherwise" yet */
};

static bool open_block(struct compiler *compiler, struct block block)
{
    if (compiler->depth == PROGRAM_MAX_DEPTH) {
        return parser_fail_limit(&compiler->parser, PROGRAM_MAX_DEPTH, "rules within one another");
    }
    block.indent = compiler->indent;
    compiler->blocks[++compiler->depth] = block;
    return true;
}

/* "Wait for a point." holds back the bets that follow it, up to the first sentence that makes none.
 */
static bool is_waiting(const struct compiler *compiler)
{
    const struct block *block = &compiler->blocks[compiler->depth];
    return block->opener && block->opener->says & SAYS_WAIT && !block->is_indented &&
           !compiler->has_ends;
}

/* "otherwise" [":"] [sentence]. With actions on its line it pairs with a one-line rule just above
 * it, and else with its block. */
static bool compile_otherwise(struct compiler *compiler, const struct token *start,
                              struct program_statement *above)
{
    struct parser *parser = &compiler->parser;
    struct block *block = &compiler->blocks[compiler->depth];
    struct sentence sentence;
    parser->in_block = true;
    if (!parse_sentence(parser, &sentence)) {
        return false;
    }
    struct program_statement *rule = sentence.rule;
    bool one_line = sentence.first && !sentence.opens;
    bool pairs_above = above && (one_line || !block->unpaired);
    struct program_statement *partner = pairs_above ? above : block->unpaired;
    if (!partner || partner->otherwise) {
        return parser_fail(parser, start,
                           "\"otherwise\" needs a rule before it, such as "
                           "\"if the point is on: field 5\"");
    }
    partner->otherwise = sentence.first;

    struct block branch = {rule ? &rule->then : &partner->otherwise, partner, .unpaired = rule};
    if (!pairs_above) {
        block->list = branch.list;
        block->unpaired = rule;
        return true;
    }
    compiler->rule_above = one_line ? rule : NULL;
    return one_line || open_block(compiler, branch);
}

/* statement = declaration | otherwise | "end" | sentence */
static bool compile_statement(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    const struct token *start = parser->at;
    struct program_statement *above = compiler->rule_above;
    struct sentence sentence = {0};
    compiler->rule_above = NULL;
    if (sees_declaration(parser)) {
        if (compiler->depth > 0) {
            return parser_fail(
                parser, start,
                "a name starts once, outside any rule: here, use \"set\" or \"reset\"");
        }
        if (!(sentence.first = parse_declaration(parser))) {
            return false;
        }
        sentence.first->stage = STAGE_START;
    } else if (accept_word(parser, WORD_OTHERWISE)) {
        return compile_otherwise(compiler, start, above);
    } else if (!sees_word(parser, WORD_QUIT) && accept_word(parser, WORD_END)) {
        return compiler->depth > 0
                   ? compiler->depth-- > 0
                   : parser_fail(parser, start, "there is no rule to end: remove this line");
    } else {
        if (!parse_sentence(parser, &sentence)) {
            return false;
        }
        compiler->rule_above = sentence.opens ? NULL : sentence.rule;
    }
    const struct program_statement *inner = sentence.first;
    while (inner && inner->action == ACTION_RULE && !program_asks_about_roll(inner->value)) {
        inner = inner->then;
    }
    if (is_waiting(compiler) && compiler->blocks[compiler->depth].opener->then && sentence.first &&
        (!inner || inner->action != ACTION_BET)) {
        compiler->depth--;
    }
    statements_append(compiler->blocks[compiler->depth].list, sentence.first);
    struct program_statement *rule = sentence.opens;
    return !rule || open_block(compiler, (struct block){&rule->then, rule, .unpaired = rule});
}

/* bullet = "-" | "*" | number "." | "step" number ":" */
static void skip_bullet(struct parser *parser)
{
    const struct token *at = parser->at;
    bool is_step = token_word(at, WORD_NUMBERED) && at[1].kind == TOKEN_DIGITS;
    at += is_step;
    bool is_numbered = at->kind == TOKEN_DIGITS && token_is_sign(at + 1, is_step ? ":.)-" : ".)");
    at += is_numbered;
    if ((is_numbered || (!is_step && token_is_sign(at, "-*?"))) &&
        (!at[1].is_joined || at[1].kind == TOKEN_WORD)) {
        parser_move_to(parser, at + 1);
    }
}

/* line = [bullet] statement { "." statement } */
static bool compile_statements(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    skip_bullet(parser);
    do {
        parser->sentence = parser->at;
        if (!compile_statement(compiler) || parser->failed) {
            return false;
        }
    } while (accept_sign(parser, ".!") && parser->at->kind != TOKEN_END);
    return parser->at->kind == TOKEN_END;
}

static void start_line(struct parser *parser, const struct token *at)
{
    parser->failed = false;
    parser->furthest = NULL;
    parser->sentence = at;
    parser->depth = 0;
    parser->compared = NULL;
    parser_move_to(parser, at);
}

/* A first line that makes no sense may be a title, or start with one. */
static bool compile_titled(struct compiler *compiler, struct mark mark)
{
    struct parser *parser = &compiler->parser;
    const struct token *furthest = parser->at;
    parser->at = mark.at;
    if (!parse_title(parser)) {
        parser->at = furthest;
        return false;
    }
    mark.at = parser->at;
    parser_back(parser, mark);
    compiler->first = compiler->rule_above = NULL;
    compiler->depth = parser->name_count = parser->explanation->mistake_count = 0;
    parser->last_step = NULL;
    start_line(parser, mark.at);
    return parser->at->kind == TOKEN_END || compile_statements(compiler);
}

/* In a strategy with no "end", an indented block ends where its indentation does. */
static void follow_indentation(struct compiler *compiler, size_t indent, bool is_otherwise)
{
    struct block *block = &compiler->blocks[compiler->depth];
    compiler->indent = indent;
    block->is_indented |= !compiler->has_ends && compiler->depth > 0 && indent > block->indent &&
                          !block->opener->then;
    for (; block->is_indented && indent + is_otherwise <= block->indent; block--) {
        compiler->depth--;
        compiler->rule_above = NULL;
    }
    if (is_otherwise && block->is_indented && indent == block->indent) {
        compiler->rule_above = NULL;
    }
}

static void compile_line(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    bool is_blank = parser->line.tokens->kind == TOKEN_END;
    tokens_drop_filler(&parser->line, parser_names(parser).texts);
    start_line(parser, parser->line.tokens);
    if (parser->line.is_too_long) {
        parser_fail_limit(parser, PROGRAM_MAX_LINE, "characters on a line");
    }
    if (parser->failed || (is_blank && !parser->completions)) {
        return;
    }
    follow_indentation(compiler, strspn(parser->line.text, " "), sees_word(parser, WORD_OTHERWISE));
    struct mark mark = parser_mark(parser);
    int depth = compiler->depth;
    parser->in_block = depth > 0 && !is_waiting(compiler);
    if (!compile_statements(compiler) &&
        (compiler->has_begun || parser->up || !compile_titled(compiler, mark))) {
        parser_give_up(parser);
        /* The sentences and lines after it are still read, for their own mistakes. */
        for (const struct token *at = parser->furthest;
             at->kind != TOKEN_END && !parser->is_over_limit; at++) {
            if (token_is_sign(at, ".!") && at[1].kind != TOKEN_END && !at[1].is_joined) {
                start_line(parser, at + 1);
                if (compile_statements(compiler)) {
                    break;
                }
                parser_give_up(parser);
                at = parser->furthest - 1;
            }
        }
        const char *colon = strrchr(parser->line.text, ':');
        struct program_statement *rule = make_statement(parser, ACTION_RULE, mark.at);
        if (colon && colon[1 + strspn(colon + 1, " ")] == '\0' && compiler->depth == depth &&
            !token_word(mark.at, WORD_OTHERWISE)) {
            open_block(compiler, (struct block){&rule->then, rule, .unpaired = rule});
        } else {
            compiler->rule_above = rule;
        }
    }
    compiler->has_begun = true;
}

static bool has_ends(struct token_line *line, const char *text)
{
    bool found = false;
    while (!found && tokens_read_line(line, &text)) {
        const struct token *next = token_word(line->tokens, WORD_END);
        found = next && (next->kind == TOKEN_END || token_is_sign(next, "."));
    }
    line->number = 0;
    return found;
}

/* A layout takes longer to build than a strategy to read, and a sweep reads many for one house. */
static const struct bet_layout *layout_for(const struct casino *casino)
{
    static _Thread_local struct bet_layout last;
    /* NOLINTNEXTLINE(*-memory-comparison,cert-*): padding that differs only builds it again */
    if (!slots_any(last.offered) || memcmp(&last.casino, casino, sizeof *casino) != 0) {
        memset(&last, 0, sizeof last);
        layout_build(&last, casino);
    }
    return &last;
}

/* Reads every line, unless a limit is passed. `completions` are for the last. */
static struct compiler *compile_lines(const char *text, const struct casino *casino,
                                      struct given_start *starts, const struct slots *up,
                                      struct completions *completions)
{
    struct compiler *compiler = memory_zeroed(1, sizeof *compiler);
    struct parser *parser = &compiler->parser;
    struct explanation *found = parser->explanation = memory_zeroed(1, sizeof *found);
    parser->program = found->program = memory_zeroed(1, sizeof *parser->program);
    parser->starts = starts;
    parser->up = up;
    parser->drop_from_peak = NO_COUNTER;
    parser->program->layout = *layout_for(casino);
    compiler->blocks[0].list = &compiler->first;
    if (strlen(text) > PROGRAM_MAX_BYTES) {
        parser_fail_at(parser, 1, 1, "");
        refusal_set(&found->mistakes->why, REFUSAL_TOO_LARGE,
                    "the strategy is over the limit of %d KiB", PROGRAM_MAX_BYTES / 1024);
        return compiler;
    }
    compiler->has_ends = has_ends(&parser->line, text);
    parser->is_parsing = true;
    while (found->mistake_count < PROGRAM_MAX_MISTAKES && !parser->is_over_limit &&
           tokens_read_line(&parser->line, &text)) {
        parser->completions = *text == '\0' ? completions : NULL;
        compile_line(compiler);
    }
    parser->is_parsing = false;
    follow_indentation(compiler, 0, false);
    compiler->depth -= is_waiting(compiler) && compiler->blocks[compiler->depth].opener->then;
    return compiler;
}

static void compiler_free(struct compiler *compiler)
{
    explanation_free(compiler->parser.explanation);
    free(compiler);
}

static void check_whole(struct compiler *compiler)
{
    struct parser *parser = &compiler->parser;
    const struct program_statement *open = compiler->blocks[compiler->depth].opener;
    bool bets = false;
    if (open) {
        parser_fail_at(parser, open->line, open->column,
                       "this rule is never closed: indent its actions, or put \"end\" on a line "
                       "after the last");
    }
    STATEMENT_FOREACH (statement, parser->program) {
        bets |= statement->action == ACTION_BET;
        if (statement->action == ACTION_RULE && !statement->then && !statement->otherwise &&
            !(statement->says & SAYS_NOTHING)) {
            parser_fail_at(parser, statement->line, statement->column,
                           "this rule does nothing: give it a bet or an action");
        }
    }
    if (!bets && !parser->up) {
        parser_fail_at(parser, 1, 1, "the strategy makes no bet: add a line such as \"pass 10\"");
    }
}

/* Whether a line makes sense, after the lines above it, with one word in place of another. */
static bool try_word(const struct buffer *above, const struct token_line *line,
                     const struct token *typed, const char *word, const struct casino *casino,
                     struct buffer *mended)
{
    int column = (int)(typed->at - line->text);
    struct buffer text = {0};
    buffer_printf(mended, "%.*s%s%s", column, line->typed, word,
                  line->typed + column + typed->length);
    buffer_printf(&text, "%s%s", buffer_string(above), mended->bytes);
    struct compiler *trial = compile_lines(text.bytes, casino, NULL, NULL, NULL);
    const struct explanation *found = trial->parser.explanation;
    bool fits = trial->parser.title_line != line->number &&
                (found->mistake_count == 0 ||
                 found->mistakes[found->mistake_count - 1].line != line->number);
    compiler_free(trial);
    buffer_free(&text);
    if (!fits) {
        buffer_free(mended);
    }
    return fits;
}

/* Suggests a better spelling of a word that the language lacks, if the line then makes sense. */
static void suggest(struct parser *parser, const char *text, const struct casino *casino)
{
    enum { MOST_WORDS = 4, MOST_BYTES_TRIED = 16 * 1024 };
    struct explanation *found = parser->explanation;
    struct token_line *line = &parser->line;
    size_t tried = 0;
    const char *rest = text;
    const char *start = text;
    line->number = 0;
    for (int i = 0; i < found->mistake_count; i++) {
        struct mistake *mistake = &found->mistakes[i];
        struct buffer above = {0};
        while (line->number < mistake->line && (start = rest) && tokens_read_line(line, &rest)) {
        }
        parser->at = line->tokens;
        while (parser->at->kind != TOKEN_END &&
               (parser->at->kind != TOKEN_WORD || sees_name(parser) ||
                word_is_known(parser->at->text) ||
                parser_column(parser, parser->at) < mistake->column)) {
            parser->at++;
        }
        struct phrase words[MOST_WORDS];
        int count =
            parser->at->length > 2
                ? words_like(parser->at->text, parser_names(parser).texts, words, MOST_WORDS)
                : 0;
        buffer_append(&above, text, (size_t)(start - text));
        for (int k = 0; k < count && (tried += above.length + 1) < MOST_BYTES_TRIED; k++) {
            if (try_word(&above, line, parser->at, words[k].text, casino, &found->suggestions[i])) {
                mistake->column = parser_column(parser, parser->at);
                refusal_set(&mistake->why, REFUSAL_BAD_REQUEST,
                            "unexpected \"%s\": did you mean \"%s\"?", parser->at->text,
                            words[k].text);
                break;
            }
        }
        buffer_free(&above);
    }
}

static void find_examples(struct parser *parser, const char *text)
{
    struct explanation *found = parser->explanation;
    struct token_line *line = &parser->line;
    line->number = 0;
    for (int i = 0; i < found->mistake_count; i++) {
        const struct mistake *mistake = &found->mistakes[i];
        while (line->number < mistake->line && tokens_read_line(line, &text)) {
            tokens_drop_filler(line, (const char *[]){NULL});
        }
        const struct token *at = line->tokens;
        while (at->kind != TOKEN_END && parser_column(parser, at) < mistake->column) {
            at++;
        }
        if (found->suggestions[i].length == 0 && mistake->why.code != REFUSAL_TOO_LARGE) {
            examples_find(line->tokens, at, found->examples[i]);
        }
    }
}

/* Whether two texts have the same words and numbers, but for those that only join them. */
static bool have_same_words(struct token_line *line, const char *a, const char *b)
{
    static const char *const no_names[] = {NULL};
    struct buffer words[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        for (const char *text = i == 0 ? a : b; tokens_read_line(line, &text);) {
            tokens_drop_filler(line, no_names);
            for (const struct token *token = line->tokens; token->kind != TOKEN_END; token++) {
                bool counts = token->kind != TOKEN_SIGN && !token_word(token, WORD_FOR);
                buffer_append_string(&words[i], counts ? token->text : "");
            }
        }
    }
    bool same = strcmp(buffer_string(&words[0]), buffer_string(&words[1])) == 0;
    buffer_free(&words[0]);
    buffer_free(&words[1]);
    return same;
}

static struct explanation *compile(const char *text, const struct casino *casino,
                                   struct given_start *starts, const struct slots *up,
                                   bool reads_back)
{
    struct compiler *compiler = compile_lines(text, casino, starts, up, NULL);
    struct parser *parser = &compiler->parser;
    struct explanation *found = parser->explanation;
    parser->at = parser->line.tokens;
    if (found->mistake_count > 0) {
        suggest(parser, text, casino);
    } else {
        check_whole(compiler);
        check_title(parser);
    }
    if (found->mistake_count == 0) {
        program_resolve(parser, &compiler->first);
    }
    if (found->mistake_count > 0) {
        find_examples(parser, text);
        program_free(found->program);
        found->program = NULL;
    } else {
        program_advise(parser, compiler->first);
        found->says_more =
            reads_back && (program_read_back(parser, compiler->first, &found->read_back) ||
                           !have_same_words(&parser->line, text, buffer_string(&found->read_back)));
        constants_fold(found->program);
        constants_advise(found->program);
        program_arrange(found->program, compiler->first);
        distinctions_find(found->program);
    }
    free(compiler);
    return found;
}

struct program *program_compile(const char *text, const struct casino *casino,
                                struct mistake *mistake)
{
    return program_compile_with(text, casino, NULL, mistake);
}

struct program *program_compile_with(const char *text, const struct casino *casino,
                                     struct given_start *starts, struct mistake *mistake)
{
    struct explanation *found = compile(text, casino, starts, NULL, false);
    struct program *program = found->program;
    *mistake = found->mistakes[0];
    found->program = NULL;
    explanation_free(found);
    return program;
}

struct explanation *program_explain(const char *text, const struct casino *casino)
{
    return compile(text, casino, NULL, NULL, true);
}

struct explanation *program_explain_order(const char *text, const struct casino *casino,
                                          struct slots up)
{
    return compile(text, casino, NULL, &up, true);
}

void explanation_free(struct explanation *explanation)
{
    for (int i = 0; i < PROGRAM_MAX_MISTAKES; i++) {
        buffer_free(&explanation->suggestions[i]);
    }
    buffer_free(&explanation->read_back);
    program_free(explanation->program);
    free(explanation);
}

void program_complete(const char *text, const struct casino *casino, struct completions *found)
{
    struct buffer whole = {0};
    size_t length = strlen(text);
    *found = (struct completions){0};
    buffer_printf(&whole, "%s%s", text, length == 0 || text[length - 1] == '\n' ? "#" : "");
    struct compiler *compiler = compile_lines(whole.bytes, casino, NULL, NULL, found);
    const struct parser *parser = &compiler->parser;
    if (parser->completions && parser->furthest->kind == TOKEN_END) {
        memcpy((void *)found->expected, (const void *)parser->expected, sizeof found->expected);
    }
    if (strchr(strrchr(text, '\n') ? strrchr(text, '\n') : text, '#')) {
        *found = (struct completions){0};
    }
    compiler_free(compiler);
    buffer_free(&whole);
}

size_t program_bytes(const struct program *program)
{
    size_t bytes = sizeof *program;
    for (int i = 0; i < program->statement_count; i++) {
        bytes += program->statements[i].run ? sizeof(struct bet_run) : 0;
    }
    return bytes;
}

void program_free(struct program *program)
{
    for (int i = 0; program && i < program->statement_count; i++) {
        free(program->statements[i].run);
    }
    free(program);
}
