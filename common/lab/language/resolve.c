/* What only the whole strategy can settle: which bets "it" and "the bet" are, and which bets the
 * odds written on a line stand behind. */
#include "common/lab/language/parser.h"

#include <string.h>

/* The events that a condition is about, leaving out those that it denies. */
static struct trigger subject_of(const struct program *program, const struct expression *condition)
{
    if (!condition || condition->operation == OPERATION_NOT) {
        return (struct trigger){0};
    }
    const struct tally *tally = program_tally_in(program, condition);
    if (tally) {
        return (struct trigger){tally->counts.won, tally->counts.lost, 0};
    }
    if (condition->operation == OPERATION_TRIGGERED) {
        struct trigger trigger = condition->trigger;
        trigger.happened &= HAPPENED_ROLL;
        return trigger;
    }
    struct trigger left = subject_of(program, condition->left);
    struct trigger right = subject_of(program, condition->right);
    /* In "the field wins and 2 losses on pass", the event is what the rule is about. */
    if (condition->operation == OPERATION_AND &&
        program_asks_about_roll(condition->left) != program_asks_about_roll(condition->right)) {
        struct trigger event = program_asks_about_roll(condition->left) ? left : right;
        if (slots_any(trigger_bets(&event))) {
            return event;
        }
    }
    return (struct trigger){slots_or(left.won, right.won), slots_or(left.lost, right.lost),
                            left.happened | right.happened};
}

/* The only line that makes any of these bets, or a bet that leads to one; or NULL. */
static const struct program_statement *only_line(const struct program *program, struct slots bets)
{
    const struct program_statement *found = NULL;
    bets = program_homes(program, slots_and(bets, program->layout.offered));
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *line = &program->statements[i];
        if (line->action == ACTION_BET && slots_meet(line->bets, bets)) {
            if (found && memcmp(&found->bets, &line->bets, sizeof line->bets) != 0) {
                return NULL;
            }
            found = found ? found : line;
        }
    }
    return found;
}

/* An amount for "the bet" is shared out as its line's is, so the whole line is meant. */
static bool resolve_object(struct parser *parser, struct program_statement *statement)
{
    const struct program *program = parser->program;
    struct slots bets = slots_and(trigger_bets(&statement->subject), program->layout.offered);
    bool by_number = statement->object == OBJECT_IT && statement->subject.happened != 0;
    for (int total = 0; by_number && total < TOTAL_COUNT; total++) {
        bets = slots_or(bets, slots_and(program->layout.on_total[total], program->made));
    }
    bool has_subject = by_number || slots_any(trigger_bets(&statement->subject));
    struct slots flats = slots_less(program->made, program->layout.open_at[MOMENT_BEHIND_FLAT]);
    const struct program_statement *line = only_line(program, has_subject ? bets : flats);
    if (statement->object == OBJECT_THEM) {
        statement->object = OBJECT_NAMED;
        statement->bets = has_subject ? bets : SLOTS_ALL;
        if (statement->action == ACTION_TAKE_DOWN && statement->hold == HOLD_NONE &&
            slots_meet(statement->subject.won, program->layout.stay_up)) {
            statement->hold = HOLD_SHOOTER; /* after a hit, nobody means them to go straight back */
            parser->program->holds_bets = true;
        }
        return true;
    }
    if (!has_subject && !line) {
        return parser_fail_at(parser, statement,
                              "say which bet: name it, as in \"double the pass bet\", or put this "
                              "in a rule such as \"when pass loses:\"");
    }
    /* "Regress to $12" is for all of a line's numbers too. */
    bool is_whole_line =
        statement->object == OBJECT_THE_BET && line &&
        (line->shares != 0 || (statement->action == ACTION_CHANGE && !statement->lasts));
    if (has_subject && !is_whole_line) {
        statement->object = OBJECT_IT;
        statement->bets = bets;
        statement->subject.happened *= by_number;
        return true;
    }
    statement->object = OBJECT_NAMED;
    statement->bets = line->bets;
    if (program_reinvests(statement)) {
        statement->bets = statement->subject.won = parser_travelled(parser, line->bets);
    }
    statement->shares = statement->measure == MEASURE_AMOUNT ? line->shares : 0;
    if (statement->shares != 0 && line->points != 0) {
        statement->points = line->points;
        statement->scope = line->scope;
    }
    return true;
}

/* Gives "the payout" and "the amount on it" their bets. */
static bool resolve_value(struct parser *parser, const struct program_statement *statement,
                          const struct expression *value, struct trigger subject)
{
    if (!value) {
        return true;
    }
    if (value->operation == OPERATION_PAYOUT || value->operation == OPERATION_AMOUNT_ON_IT) {
        struct program *program = parser->program;
        bool has_bets = slots_any(trigger_bets(&subject));
        if (!has_bets && value->operation == OPERATION_AMOUNT_ON_IT) {
            return parser_fail_at(parser, statement,
                                  "say which bet: write \"the amount on pass\", or put this in a "
                                  "rule such as \"when pass loses:\"");
        }
        subject.happened = 0;
        program->expressions[value - program->expressions].trigger =
            has_bets ? subject : (struct trigger){.won = SLOTS_ALL};
        program->recalls_stakes = true;
    }
    return resolve_value(parser, statement, value->left, subject) &&
           resolve_value(parser, statement, value->right, subject);
}

/* Each bet whose line a progression changes keeps that amount in a counter. */
static void keep_amounts(struct parser *parser, const struct program_statement *progression)
{
    struct program *program = parser->program;
    struct slots bets = slots_and(progression->bets, program->layout.offered);
    bets = slots_less(slots_and(program_homes(program, bets), program->made), program->progressing);
    program->progressing = slots_or(program->progressing, bets);
    parser_point_at(parser, progression);
    while (slots_any(bets)) {
        program->amount_counters[slots_take(&bets)] = (uint8_t)parser_counter(parser);
    }
}

/* "Parlay once, then take it down": the "then" does not wait for another win. */
static bool is_undone_at_once(const struct program_statement *statement)
{
    const struct program_statement *next = statement->next;
    return statement->once && next && next->line == statement->line &&
           next->action == ACTION_TAKE_DOWN && next->object != OBJECT_NAMED;
}

static bool resolve_list(struct parser *parser, struct program_statement *list,
                         struct trigger outer)
{
    for (struct program_statement *statement = list; statement; statement = statement->next) {
        if (is_undone_at_once(statement)) {
            return parser_fail_at(parser, statement->next,
                                  "this takes the bet down before it can win again: write just "
                                  "\"after a win: parlay it once\" or \"after a win: press it "
                                  "once\", and the next win is collected");
        }
        struct trigger own = statement->action == ACTION_RULE
                                 ? subject_of(parser->program, statement->value)
                                 : statement->subject;
        bool has_own = slots_any(trigger_bets(&own)) ||
                       (own.happened != 0 && !slots_any(trigger_bets(&outer)));
        statement->subject = has_own ? own : outer;
        if (!resolve_value(parser, statement, statement->value, statement->subject) ||
            (statement->object != OBJECT_NAMED && !resolve_object(parser, statement)) ||
            !resolve_list(parser, statement->then, statement->subject) ||
            !resolve_list(parser, statement->otherwise, outer)) {
            return false;
        }
        if (statement->lasts) {
            keep_amounts(parser, statement);
        }
        parser->program->recalls_stakes |= statement->lasts || statement->puts_back;
    }
    return !parser->scanner.failed;
}

/* Where several lines make one bet, each leaves its mark in a counter for the odds to ask about.
 * Returns that counter, or NO_COUNTER if this line has no rival. */
static int mark_rivals(struct parser *parser, struct program_statement *line)
{
    struct program *program = parser->program;
    for (int i = 0; i < program->statement_count; i++) {
        struct program_statement *rival = &program->statements[i];
        if (rival != line && rival->action == ACTION_BET && slots_meet(rival->bets, line->bets)) {
            line->mark = rival->mark =
                line->mark != NO_COUNTER ? line->mark : parser_counter(parser);
        }
    }
    return line->mark;
}

/* The mark is read just after the roll that takes the bet to its number, before any new bet. */
static struct program_statement *if_marked(struct parser *parser,
                                           const struct program_statement *line,
                                           struct program_statement *odds)
{
    struct program_statement *rule = parser_statement(parser, ACTION_RULE, parser->scanner.at);
    const struct expression *mark =
        parser_node(parser, (struct expression){OPERATION_COUNTER, .constant = line->mark});
    rule->value = parser_binary(
        parser, OPERATION_AND,
        parser_node(parser,
                    (struct expression){OPERATION_TRIGGERED, .trigger.happened = HAPPENED_ROLL}),
        parser_compare(parser, mark, ORDERING_EQUAL, parser_constant(parser, line->index + 1)));
    rule->then = odds;
    odds->scope = SCOPE_NUMBER_ROLLED;
    return rule;
}

static void insert(struct program_statement **place, struct program_statement *statement)
{
    statement->next = *place;
    *place = statement;
}

/* Odds are taken rolls after their flat bet was made, so no rule about that bet may hold them back.
 * They go after `outermost`, the statement that their line is in. */
static void hoist_odds(struct parser *parser, struct program_statement **first,
                       struct program_statement *outermost, struct program_statement *line)
{
    for (struct program_statement *inner = line->then; inner; inner = inner->next) {
        hoist_odds(parser, first, outermost, inner);
    }
    for (struct program_statement *inner = line->otherwise; inner; inner = inner->next) {
        hoist_odds(parser, first, outermost, inner);
    }
    struct program_statement *odds = line->odds;
    if (!odds || parser->scanner.failed) {
        return;
    }
    if (odds->next) { /* "working" or "off" */
        insert(&outermost->next, odds->next);
        odds->next = NULL;
    }
    parser_point_at(parser, line);
    bool is_put = slots_meet(line->bets, parser->program->layout.flats);
    if (is_put || mark_rivals(parser, line) == NO_COUNTER) {
        insert(&outermost->next, odds);
    } else {
        insert(first, if_marked(parser, line, odds));
    }
}

bool program_resolve(struct parser *parser, struct program_statement **first)
{
    struct program *program = parser->program;
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *line = &program->statements[i];
        program->made = slots_or(program->made, slots_if(line->action == ACTION_BET, line->bets));
    }
    for (struct program_statement *statement = *first; statement; statement = statement->next) {
        hoist_odds(parser, first, statement, statement);
    }
    if (parser->drop_from_peak) {
        insert(first, parser->drop_from_peak);
    }
    return resolve_list(parser, *first, (struct trigger){0});
}
