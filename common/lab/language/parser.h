/* What the parts of the parser share. A parse function that returns false or NULL has not reported
 * a mistake unless the scanner has failed, and may have moved on: to try another reading, go back.
 */
#pragma once

#include "common/lab/language/scanner.h"

/* A value that the strategy has named. */
struct name {
    char text[SCANNER_WORD_SIZE];
    int counter;
    const struct expression *start; /* what the counter starts at */
    const struct expression *value; /* NULL for a list */
    int list;
    int step_count; /* 0 unless it steps through a list, which the counter indexes */
};

struct parser {
    struct word_scanner scanner;
    struct program *program;
    struct name
        names[PROGRAM_MAX_COUNTERS]; /* each takes a counter, though a list leaves it idle */
    int name_count;
    struct given_start *starts;
    int depth;
    struct program_statement *drop_from_peak; /* which keeps that up to date, if it is asked for */
};

/* The bets that some words name. */
struct selection {
    struct slots slots; /* empty if the house does not offer them */
    enum bet_kind kind; /* the last one named */
    enum scope scope;
    bool lacks_some; /* of the numbers named, at this house */
    unsigned group;  /* a bit for each number, of "inside" and the like */
    int shares; /* not 0 for "inside" and the like, whose amount is for all the numbers together */
};

/* Where a selection stands decides what "come" and "place" mean without a number. */
enum selecting {
    SELECTING_TO_BET,   /* one kind; "come" is the bet that has not travelled */
    SELECTING_TO_ACT,   /* any of the kinds named, on any number unless some are given */
    SELECTING_TO_ASK,   /* the same, but not by the point */
    SELECTING_TO_COUNT, /* the same, and followed by more of a condition */
};

/* "Everything" is SLOTS_ALL, which has slots that no layout has. */
static inline bool parser_is_everything(struct slots bets)
{
    return slots_has(bets, SLOT_LIMIT);
}

/* nodes.c. Past a limit these report it and return a spare. */
struct program_statement *parser_statement(struct parser *parser, enum statement_action action,
                                           const char *at);
const struct expression *parser_node(struct parser *parser, struct expression node);
const struct expression *parser_constant(struct parser *parser, int64_t constant);
const struct expression *parser_compare(struct parser *parser, const struct expression *left,
                                        int orderings, const struct expression *right);
int parser_counter(struct parser *parser);
struct program_statement *parser_statement_about(struct parser *parser,
                                                 enum statement_action action, const char *at,
                                                 const struct selection *selection);

/* Two mentions of the same tally share its counter. */
const struct expression *parser_tally(struct parser *parser, struct tally tally);

/* The tally that an expression is, or NULL. */
const struct tally *program_tally_in(const struct program *program, const struct expression *value);

bool program_asks_about_roll(const struct expression *condition);

void parser_advise(struct parser *parser, int line, int column, enum note note, const char *format,
                   ...) __attribute__((format(printf, 5, 6)));

/* Once every line is read: puts what is made or reported next at a statement's place. */
void parser_point_at(struct parser *parser, const struct program_statement *statement);
bool parser_fail_at(struct parser *parser, const struct program_statement *statement,
                    const char *message);

/* NULL if either side is. */
const struct expression *parser_binary(struct parser *parser, enum operation operation,
                                       const struct expression *left,
                                       const struct expression *right);

/* Calls `parse` one level deeper. */
const struct expression *parser_nested(struct parser *parser,
                                       const struct expression *(*parse)(struct parser *));

/* parse_bets.c. Totals are a bit for each roll. */
bool parse_selection(struct parser *parser, enum selecting purpose, struct selection *selection);
bool parse_totals(struct parser *parser, enum selecting purpose, uint64_t *rolls);

/* parse_value.c. A count is a value such as "come bets" that can follow a number. A period is
 * "this shooter" or "this point", as the happenings that end it; 0 if absent. */
const struct expression *parse_count(struct parser *parser);
const struct expression *parse_value(struct parser *parser);
uint64_t parse_period(struct parser *parser);
const struct expression *parser_drop_from_peak(struct parser *parser);
const struct expression *parser_percent_of(struct parser *parser, const struct expression *percent,
                                           const struct expression *whole);

/* parse_condition.c. "if" or the like and a condition, as a rule with no body; NULL if absent. */
bool parse_guard(struct parser *parser, struct program_statement **rule);

/* parse_moment.c. Of the bets that the lines above make: all, or the only one but for odds, which
 * is a mistake if there are more. */
struct slots parser_bets_above(const struct parser *parser);
bool parser_only_bet_above(struct parser *parser, const char *at, struct slots *bets);
struct slots parser_travelled(const struct parser *parser, struct slots bets); /* and those too */
bool parser_sees_moment(struct parser *parser);
const struct expression *parse_moment(struct parser *parser);

/* parse_amount.c. Sharing out finds the standard calls, and warns of an amount that is none. */
bool parse_amount(struct parser *parser, const struct selection *selection,
                  struct program_statement *statement);
int parser_small_number(struct parser *parser); /* "two" or "2"; 0 if there is none */
bool parse_odds_amount(struct parser *parser, struct program_statement *odds);
bool parser_check_positive(struct parser *parser, const char *at, const struct expression *value);
void parser_share_out(struct parser *parser, const struct selection *selection,
                      struct program_statement *statement);

/* parse_action.c. Actions separated by semicolons, up to the end of the line, as a list. */
struct program_statement *parse_actions(struct parser *parser);
bool parse_exception(struct parser *parser, struct program_statement *statement);
bool parser_sees_amount_first(struct parser *parser);

/* parse_change.c */
struct program_statement *parse_dealers_call(struct parser *parser);
struct program_statement *parse_progression(struct parser *parser);

/* parse_name.c. A line that names a value, and an action that changes one. */
bool parser_sees_declaration(struct parser *parser);
struct program_statement *parse_declaration(struct parser *parser);
struct program_statement *parse_assignment(struct parser *parser);
const struct name *parse_name(struct parser *parser);
const char *parser_name_of(const struct parser *parser, int counter);

/* Takes one of the phrases, unless a name starts here: a strategy's own names come first. */
bool parser_accept_word(struct parser *parser, const char *phrases);

/* parse_list.c. Items are the rest of the line, and go among the program's steps. */
bool parse_items(struct parser *parser, int *first, int *count);
bool parse_list_start(struct parser *parser, struct name *name);
const struct expression *parse_list_value(struct parser *parser);
const struct expression *parse_about_list(struct parser *parser);
struct program_statement *parse_list_action(struct parser *parser);
struct program_statement *parser_list_action(struct parser *parser, enum statement_action action,
                                             const char *at, const struct name *name);

/* The passes over the whole strategy, in order: resolve.c, advice.c and link.c. Linking puts the
 * statements in their order, and prepares them to be played fast. */
bool program_resolve(struct parser *parser, struct program_statement **first);
void program_advise(struct parser *parser, const struct program_statement *first);
void program_link(struct program *program, struct program_statement *statements);
