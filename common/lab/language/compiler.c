/* Compiling a strategy line by line, and fitting the lines into rules. */
#include "common/lab/language/compiler.h"

#include "common/base/memory.h"
#include "common/lab/language/constants.h"
#include "common/lab/language/distinctions.h"
#include "common/lab/language/parser.h"
#include "common/lab/language/phrasebook.h"

#include <stdlib.h>
#include <string.h>

/* A rule that waits for its "end", or the whole strategy. */
struct block {
    struct program_statement **tail; /* where its next statement goes */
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
    size_t indent; /* of this line */
    bool has_ends; /* some line is an "end", so indentation means nothing */
    struct program_statement
        *rule_above; /* a one-line rule on the line above, with no "otherwise" yet */
};

static void append(struct block *block, struct program_statement *statements)
{
    *block->tail = statements;
    while (*block->tail) {
        block->tail = &(*block->tail)->next;
    }
}

static bool open_block(struct compiler *compiler, struct block block)
{
    if (compiler->depth == PROGRAM_MAX_DEPTH) {
        return scanner_fail_limit(&compiler->parser.scanner, PROGRAM_MAX_DEPTH,
                                  "rules within one another");
    }
    block.indent = compiler->indent;
    compiler->blocks[++compiler->depth] = block;
    return true;
}

/* Takes the end of a rule's heading, and says whether actions follow on the same line. */
static bool has_actions(struct word_scanner *scanner)
{
    scanner_accept_quietly(scanner, ":|,");
    scanner_accept_quietly(scanner, "then");
    return !scanner_at_end(scanner);
}

static bool compile_rule(struct compiler *compiler, struct program_statement *rule)
{
    append(&compiler->blocks[compiler->depth], rule);
    if (!has_actions(&compiler->parser.scanner)) {
        return open_block(compiler, (struct block){&rule->then, rule, .unpaired = rule});
    }
    compiler->rule_above = rule;
    return (rule->then = parse_actions(&compiler->parser)) != NULL;
}

/* A one-line "otherwise" pairs with a one-line rule just above it, and any other with its block. */
static bool compile_otherwise(struct compiler *compiler, const char *start,
                              struct program_statement *above)
{
    struct word_scanner *scanner = &compiler->parser.scanner;
    struct block *block = &compiler->blocks[compiler->depth];
    struct program_statement *rule;
    if (!parse_guard(&compiler->parser, &rule)) {
        return false;
    }
    bool one_line = has_actions(scanner);
    bool pairs_above = above && (one_line || !block->unpaired);
    struct program_statement *partner = pairs_above ? above : block->unpaired;
    if (!partner) {
        return scanner_fail(scanner, start,
                            "\"otherwise\" needs a rule before it, such as "
                            "\"if the point is on: field 5\"");
    }
    partner->otherwise = rule;
    struct block branch = {rule ? &rule->then : &partner->otherwise, partner, .unpaired = rule};
    if (one_line) {
        append(&branch, parse_actions(&compiler->parser));
        if (!(rule ? rule->then : partner->otherwise)) {
            return false;
        }
    }
    if (!pairs_above) {
        branch.opener = block->opener;
        branch.indent = block->indent;
        branch.is_indented = block->is_indented;
        *block = branch;
        return true;
    }
    compiler->rule_above = one_line ? rule : NULL;
    return one_line || open_block(compiler, branch);
}

static bool compile_end(struct compiler *compiler, const char *start)
{
    if (compiler->depth == 0) {
        return scanner_fail(&compiler->parser.scanner, start,
                            "there is no rule to end: remove this line");
    }
    compiler->depth--;
    return true;
}

static bool compile_declaration(struct compiler *compiler)
{
    struct word_scanner *scanner = &compiler->parser.scanner;
    if (compiler->depth > 0) {
        return scanner_fail(scanner, scanner->at,
                            "a name starts once, outside any rule: here, use \"set\" or \"reset\"");
    }
    struct program_statement *declaration = parse_declaration(&compiler->parser);
    if (declaration) {
        declaration->stage = STAGE_START;
        append(&compiler->blocks[0], declaration);
    }
    return declaration != NULL;
}

static bool compile_rule_or_actions(struct compiler *compiler)
{
    struct program_statement *statement;
    if (!parse_guard(&compiler->parser, &statement)) {
        return false;
    }
    if (statement) {
        return compile_rule(compiler, statement);
    }
    statement = parse_actions(&compiler->parser);
    append(&compiler->blocks[compiler->depth], statement);
    return statement != NULL;
}

static bool compile_line(struct compiler *compiler)
{
    struct word_scanner *scanner = &compiler->parser.scanner;
    const char *start = scanner->at;
    struct program_statement *above = compiler->rule_above;
    compiler->rule_above = NULL;
    bool compiled;
    if (parser_sees_declaration(&compiler->parser)) {
        compiled = compile_declaration(compiler);
    } else if (scanner_accept(scanner, "otherwise|else")) {
        compiled = compile_otherwise(compiler, start, above);
    } else if (scanner_accept(scanner, "end")) {
        compiled = compile_end(compiler, start);
    } else {
        compiled = compile_rule_or_actions(compiler);
    }
    scanner_accept_quietly(scanner, ".");
    return compiled && !scanner->failed && scanner_at_end(scanner);
}

/* Tries the line as it stands, and then reworded, twice at most, as if nothing had been tried. */
static bool compile_forgivingly(struct compiler *compiler)
{
    struct word_scanner *scanner = &compiler->parser.scanner;
    struct program *program = compiler->parser.program;
    int *const counts[] = {&program->statement_count, &program->expression_count,
                           &program->counter_count,   &program->tally_count,
                           &program->step_count,      &program->list_count,
                           &program->advice_count};
    int counts_before[COUNT_OF(counts)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        counts_before[i] = *counts[i];
    }
    const struct compiler before = *compiler;
    for (int rewordings = 0; !compile_line(compiler); rewordings++) {
        struct word_scanner tried = *scanner;
        if (rewordings == 2 || !phrasebook_reword(scanner)) {
            *scanner = tried;
            return scanner_give_up(scanner, phrasebook_example(scanner));
        }
        tried = *scanner;
        *compiler = before;
        *scanner = tried;
        *compiler->blocks[compiler->depth].tail = NULL;
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            *counts[i] = counts_before[i];
        }
    }
    return true;
}

static bool has_ends(const char *text)
{
    struct mistake ignored;
    struct word_scanner scanner = {.mistake = &ignored};
    bool found = false;
    while (!found && scanner_next_line(&scanner, &text)) {
        found = scanner_accept(&scanner, "end") && strchr(".", *scanner.at);
    }
    return found;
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

static bool fail_at(struct mistake *mistake, int line, int column, const char *message)
{
    *mistake = (struct mistake){.line = line, .column = column};
    return REFUSE(&mistake->why, REFUSAL_BAD_REQUEST, "%s", message);
}

static bool check_whole(const struct compiler *compiler, struct mistake *mistake)
{
    const struct program *program = compiler->parser.program;
    const struct program_statement *open = compiler->blocks[compiler->depth].opener;
    if (open) {
        return fail_at(mistake, open->line, open->column,
                       "this rule is never closed: indent its actions, or put \"end\" on a line "
                       "after the last");
    }
    bool bets = false;
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *statement = &program->statements[i];
        bets |= statement->action == ACTION_BET;
        if (statement->action == ACTION_RULE && !statement->then && !statement->otherwise) {
            return fail_at(mistake, statement->line, statement->column,
                           "this rule does nothing: put a bet or an action before its \"end\"");
        }
    }
    return bets ||
           fail_at(mistake, 1, 1, "the strategy makes no bet: add a line such as \"pass 10\"");
}

static bool compile(struct compiler *compiler, const char *text, struct mistake *mistake)
{
    struct word_scanner *scanner = &compiler->parser.scanner;
    if (strlen(text) > PROGRAM_MAX_BYTES) {
        *mistake = (struct mistake){.line = 1, .column = 1};
        return REFUSE(&mistake->why, REFUSAL_TOO_LARGE, "the strategy is over the limit of %d KiB",
                      PROGRAM_MAX_BYTES / 1024);
    }
    compiler->has_ends = has_ends(text);
    compiler->blocks[0].tail = &compiler->first;
    while (scanner_next_line(scanner, &text)) {
        if (scanner_at_end(scanner)) {
            continue;
        }
        follow_indentation(compiler, strspn(scanner->text, " "),
                           scanner_sees(scanner, "otherwise|else"));
        if (!compile_forgivingly(compiler)) {
            return false;
        }
    }
    follow_indentation(compiler, 0, false);
    return !scanner->failed && check_whole(compiler, mistake) &&
           program_resolve(&compiler->parser, &compiler->first);
}

struct program *program_compile(const char *text, const struct casino *casino,
                                struct mistake *mistake)
{
    return program_compile_with(text, casino, &(struct given_start){0}, mistake);
}

struct program *program_compile_with(const char *text, const struct casino *casino,
                                     struct given_start *starts, struct mistake *mistake)
{
    struct program *program = memory_zeroed(1, sizeof *program);
    layout_build(&program->layout, casino);
    struct compiler compiler = {
        .parser = {.program = program, .starts = starts, .scanner.mistake = mistake}};
    if (!compile(&compiler, text, mistake)) {
        free(program);
        return NULL;
    }
    program_advise(&compiler.parser, compiler.first);
    constants_fold(program);
    constants_advise(program);
    program_link(program, compiler.first);
    distinctions_find(program);
    return program;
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
