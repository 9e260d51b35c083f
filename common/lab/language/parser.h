/* What the parts of the parser share. Each parse_ function is one rule of the grammar in
 * dice-strategy(5). One that fails may have moved on: to try another reading, go back to a mark. If
 * no reading fits, the mistake is at the furthest token that any of them reached. */
#pragma once

#include "common/lab/language/explanation.h"
#include "common/lab/language/tokens.h"

enum {
    AT_LEAST = ORDERING_EQUAL | ORDERING_MORE,
    AT_MOST = ORDERING_EQUAL | ORDERING_LESS,
    UNEQUAL = ORDERING_LESS | ORDERING_MORE,
    INSIDE_NUMBERS = 1 << 5 | 1 << 6 | 1 << 8 | 1 << 9,
    OUTSIDE_NUMBERS = 1 << 4 | 1 << 5 | 1 << 9 | 1 << 10,
    BOX_NUMBERS = INSIDE_NUMBERS | OUTSIDE_NUMBERS,
};

#define PERIOD_SHOOTER HAPPENED_SEVEN_OUT
#define PERIOD_POINT (HAPPENED_SEVEN_OUT | HAPPENED_POINT_MADE | HAPPENED_POINT_SET)

enum result { RESULT_NONE, RESULT_WIN, RESULT_LOSS };

/* A value that the strategy has named. */
struct name {
    char text[PROGRAM_NAME_SIZE];
    int counter;
    const struct expression *start; /* what the counter starts at */
    const struct expression *value; /* NULL for a list */
    int list;
    int step_count; /* 0 unless it steps through a list, which the counter indexes */
    struct program_statement *line; /* for a "progression", the bet line that it was made for */
    bool marks_shooter;             /* it keeps the wealth that this shooter began with */
    enum result advances;           /* and what steps it forward, if that was said */
};

/* Some of the wins or losses of some bets: all of them, "the second hit", "every other win". It
 * stays open until the whole text is read, since a later line can say where it ends. */
struct occasion {
    enum result result;
    struct slots bets;
    int first, last; /* counted from 1; `last` is 0 for no end */
    int cycle;       /* if not 0, the count after which it starts again */
    uint64_t period; /* what else starts it again */
    bool says_period, in_a_row, on_each_number;

    /* What only settles the fields above. */
    bool is_unsaid, says_it, says_hit; /* the text does not name the bets, but may hint */
    bool is_each;                      /* it says "every" */
    bool is_bare_count;                /* "after 2 hits" */
    bool is_step;                      /* of a schedule: "2nd hit:", "again", "twice" */
    bool says_then, repeats, raises, is_capped;
    bool takes_money_off;
    bool is_wait; /* "for two hits, then", which is about what follows */
    int after;    /* it comes this many after the step before it */
    int times;    /* it lasts for this many */
    struct occasion *before;
    struct program_statement *rule;
    int line, column;
};

struct parser {
    struct program *program;
    struct explanation *explanation;
    struct completions *completions; /* if they are wanted for this line */
    struct given_start *starts;
    const struct slots *up; /* for an order to a dealer, the bets on the felt */

    /* Where it is */
    struct token_line line;
    const struct token *at;
    const struct token *sentence;
    const struct token *guard; /* where the last one started */
    int depth;
    bool in_block;
    bool in_stake;   /* a "+" may join two bets, as well as two values */
    bool is_parsing; /* and not yet at the passes over the whole */

    /* What went wrong */
    bool failed; /* this sentence has a mistake, so nothing more is accepted */
    const struct token *furthest;
    const char *expected[PROGRAM_MAX_EXPECTED + 1]; /* what would have fitted there */
    int peeking; /* while not 0, a reading is too unlikely to shape a mistake or a completion */
    bool offered[WORD_COUNT]; /* the words that would have */
    bool is_over_limit;

    /* What later words may leave unsaid */
    bool is_box_number; /* a bare 12 is not the one-roll bet here */
    bool after_odds;    /* in dollars, "on the 6 and 8", so that "$20 on the 5" is odds too */
    bool kind_led;      /* `kind_before` came before its amount, as a verb */
    enum bet_kind kind_before;         /* of the last numbered bet in this sentence */
    enum bet_kind bare_kind;           /* what a bare number is a bet of */
    enum result last_result;           /* that an occasion was about */
    struct occasion *last_step;        /* if the last action was in a rule about a win or a loss */
    const struct expression *compared; /* last on this line, which "it" may stand for */
    struct slots without_odds;
    bool counts_apart, counts_together; /* the hits of several numbers, if the text says */

    /* What the read-back needs besides the program */
    struct name names[PROGRAM_MAX_COUNTERS]; /* each takes a counter; a list leaves it idle */
    struct occasion occasions[PROGRAM_MAX_EXPRESSIONS + 1]; /* by expression */
    int name_count;
    int drop_from_peak; /* the counter that keeps it, if it is asked for */
    int title_line;
    char title[PROGRAM_MAX_LINE + 1];
    bool is_minimum[PROGRAM_MAX_EXPRESSIONS + 1]; /* by expression: it is the table's */
};

/* parser.c: taking tokens. `accept` offers its word as what could come next; `allow` does not. */
bool accept_word(struct parser *parser, enum word word);
bool allow_word(struct parser *parser, enum word word);
bool sees_word(const struct parser *parser, enum word word);
bool accept_sign(struct parser *parser, const char *signs);
bool accept_number(struct parser *parser, int *number);
bool accept_ordinal(struct parser *parser, int *number);
bool accept_amount(struct parser *parser, bool in_list, int64_t *hundredths);
bool accept_keyword(struct parser *parser, enum word word); /* unless it is one of the names */
const struct name *accept_name(struct parser *parser);
const struct name *sees_name(const struct parser *parser);
bool sees_amount(const struct parser *parser);
bool sees_clause_end(const struct parser *parser);
bool parser_move_to(struct parser *parser, const struct token *token); /* false for NULL */

struct name_texts {
    const char *texts[PROGRAM_MAX_COUNTERS + 1]; /* ends with a NULL */
};

struct name_texts parser_names(const struct parser *parser);

struct mark {
    const struct token *at;
    int names, statements, expressions, counters, tallies, steps, advice, drop_from_peak;
};

/* Going back undoes all that was made since the mark. It returns false. */
struct mark parser_mark(const struct parser *parser);
bool parser_back(struct parser *parser, struct mark mark);

/* Mistakes. These return false. `parser_expected` only notes what was wanted here. */
bool parser_expected(struct parser *parser, const char *what);
bool parser_expected_only(struct parser *parser, const char *what);
bool parser_fail(struct parser *parser, const struct token *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool parser_fail_at(struct parser *parser, int line, int column, const char *message);
bool parser_fail_limit(struct parser *parser, int limit, const char *what);
bool parser_fail_unsaid(struct parser *parser, int line, int column, const char *words);
bool parser_give_up(struct parser *parser);
void parser_advise(struct parser *parser, int line, int column, enum note note, const char *format,
                   ...) __attribute__((format(printf, 5, 6)));

static inline int parser_column(const struct parser *parser, const struct token *token)
{
    return (int)(token->at - parser->line.text) + 1;
}

/* Making the parts of a program. Past a limit these report it and return a spare. An operation on
 * NULL is NULL. A statement starts at a token, or is implied by another. */
struct program_statement *make_statement(struct parser *parser, enum statement_action action,
                                         const struct token *at);
struct program_statement *make_beside(struct parser *parser, enum statement_action action,
                                      const struct program_statement *other);
const struct expression *make_node(struct parser *parser, struct expression node);
const struct expression *make_reading(struct parser *parser, enum operation operation);
const struct expression *make_constant(struct parser *parser, int64_t constant);
const struct expression *make_event(struct parser *parser, struct trigger trigger);
const struct expression *make_not(struct parser *parser, const struct expression *condition);
const struct expression *make_binary(struct parser *parser, enum operation operation,
                                     const struct expression *left, const struct expression *right);
const struct expression *make_comparison(struct parser *parser, const struct expression *left,
                                         int orderings, const struct expression *right);
const struct expression *make_tally(struct parser *parser, struct tally tally); /* or shares one */
int make_counter(struct parser *parser);

/* Calls `parse` one level deeper. */
const struct expression *parser_nested(struct parser *parser,
                                       const struct expression *(*parse)(struct parser *));

const struct tally *program_tally_in(const struct program *program, const struct expression *value);
bool program_asks_about_roll(const struct expression *condition);
void statements_append(struct program_statement **list, struct program_statement *more);

/* parse_bets.c: the words that name bets, and rolls. */
struct selection {
    struct slots slots; /* empty if the house does not offer them */
    enum bet_kind kind; /* the last one named */
    enum scope scope;
    bool lacks_some;  /* of the numbers named, at this house */
    bool is_group;    /* "inside" and the like, whose amount is for all the numbers together */
    bool is_hardways; /* which leaves that in doubt */
    int count;        /* of the numbers, if they were listed */
    int numbers[TOTAL_COUNT];
};

enum selecting {
    SELECTING_TO_BET,   /* one kind; "come" is the bet that has not travelled */
    SELECTING_TO_ACT,   /* any of the kinds named, on any number unless some are given */
    SELECTING_TO_ASK,   /* the same, but not by the point */
    SELECTING_TO_COUNT, /* one kind, and followed by more of a condition */
};

bool parse_kind(struct parser *parser, enum bet_kind *kind);
bool parse_bets(struct parser *parser, enum selecting purpose, struct selection *selection);
bool parse_totals(struct parser *parser, enum selecting purpose, uint64_t *rolls);
struct slots bets_of_kind(const struct parser *parser, enum bet_kind kind);
struct slots bets_above(const struct parser *parser);                        /* that lines make */
struct slots bets_travelled(const struct parser *parser, struct slots bets); /* and those too */
struct bet bets_first(const struct parser *parser, struct slots bets);
unsigned bets_numbers(const struct parser *parser, struct slots bets); /* a bit for each */

static inline bool bets_are_same(struct slots a, struct slots b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* "Everything" has slots that no layout has. */
static inline bool bets_are_everything(struct slots bets)
{
    return slots_has(bets, SLOT_LIMIT);
}

static inline struct slots bets_odds(const struct parser *parser)
{
    return parser->program->layout.open_at[MOMENT_BEHIND_FLAT];
}

/* parse_value.c. A period is the happenings that end it. */
const struct expression *parse_value(struct parser *parser);
const struct expression *parse_count(struct parser *parser);
bool parse_period(struct parser *parser, uint64_t *period);
const struct expression *make_drop_from_peak(struct parser *parser);
const struct expression *make_percent(struct parser *parser, const struct expression *percent,
                                      const struct expression *whole);

/* parse_condition.c. A guard is "if" or the like and a condition, as a rule with no body. */
struct program_statement *parse_guard(struct parser *parser);
const struct expression *parse_condition(struct parser *parser);
const struct expression *parse_standing(struct parser *parser, bool is_up);
const struct expression *make_puck(struct parser *parser, bool is_on);
bool sees_guard(struct parser *parser);
bool sees_moment(struct parser *parser); /* a guard that needs no "if" */

/* schedule.c */
const struct expression *parse_occasion(struct parser *parser);
const struct expression *parse_result(struct parser *parser, struct occasion occasion);
const struct expression *make_occasion(struct parser *parser, struct occasion occasion);
struct occasion *occasion_of(struct parser *parser, const struct expression *value); /* or NULL */
const struct expression *make_count_test(struct parser *parser, struct tally tally, int orderings,
                                         int count);
void schedules_settle(struct parser *parser, struct program_statement *first);

/* One thing to do. It may take several statements, or none, as "no odds" does. */
struct parsed_action {
    struct program_statement *first;
    int times;         /* "parlay twice" */
    bool repeats;      /* it is the word "repeat" */
    bool is_usual;     /* it says what happens anyway, as "replace it" does */
    bool of_winner;    /* it is about "the number that hit" */
    bool every_time;   /* it ends with those words */
    bool goes_on;      /* "with" and another bet follow */
    bool needs_result; /* "up $5" is an action only after a win or a loss */
};

/* parse_wager.c */
bool parse_wager(struct parser *parser, struct parsed_action *action);
bool parse_lone_limit(struct parser *parser, struct parsed_action *action);
bool parse_withholding(struct parser *parser, struct parsed_action *action);
bool parse_lone_system(struct parser *parser, struct parsed_action *action);
bool parse_lone_odds(struct parser *parser, struct parsed_action *action);
bool parse_reinvestment(struct parser *parser, struct parsed_action *action);
struct program_statement *parse_working(struct parser *parser, const struct token *start,
                                        const struct program_statement *about);
void statement_in_units(struct parser *parser, struct program_statement *statement,
                        const struct expression *count);
bool parse_amount(struct parser *parser, struct program_statement *statement, bool is_group);
bool parse_exception(struct parser *parser, struct program_statement *statement);
bool check_positive(struct parser *parser, const struct token *at, const struct expression *value);
void statement_select(struct program_statement *statement, const struct selection *selection);
void statement_share_out(struct parser *parser, struct program_statement *statement);

/* parse_change.c */
bool parse_change(struct parser *parser, struct parsed_action *action);
void parse_how_often(struct parser *parser, struct parsed_action *action);
bool parse_usual(struct parser *parser, struct parsed_action *action);
bool parse_late_hold(struct parser *parser);
bool sees_bound(const struct parser *parser);
bool parse_bound(struct parser *parser);
bool statement_raises(const struct program_statement *statement);

/* parse_name.c */
bool sees_declaration(const struct parser *parser);
struct program_statement *parse_declaration(struct parser *parser);
bool parse_assignment(struct parser *parser, struct parsed_action *action);
bool parse_progression(struct parser *parser, struct parsed_action *action);
const struct name *parse_list_name(struct parser *parser);
const struct name *name_of_counter(const struct parser *parser, int64_t counter); /* or NULL */
const struct name *name_of_unit(const struct parser *parser);                     /* or NULL */
struct program_statement *line_above(struct parser *parser, const struct selection *named);
const struct expression *make_shooters_start(struct parser *parser);
void progressions_settle(struct parser *parser, struct program_statement **first);

/* parse_sentence.c. Rules and actions, up to a full stop; `opens` is a rule that has none yet. */
struct sentence {
    struct program_statement *first;
    struct program_statement *opens;
    struct program_statement *rule; /* whose guard came first, if one did */
};

bool parse_sentence(struct parser *parser, struct sentence *sentence);
bool sees_action_end(struct parser *parser);
bool parse_title(struct parser *parser);
void check_title(struct parser *parser);

/* The passes over the whole strategy, in order, each in the file of its name. */
void program_resolve(struct parser *parser, struct program_statement **first);
void program_advise(struct parser *parser, const struct program_statement *first);
bool program_read_back(struct parser *parser, const struct program_statement *first,
                       struct buffer *out); /* whether it made a remark */
void program_arrange(struct program *program, struct program_statement *statements);

/* As the read-back writes them, for messages. */
void write_bets(const struct parser *parser, struct slots bets, const char *joint,
                struct buffer *out);
