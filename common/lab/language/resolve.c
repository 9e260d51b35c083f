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
    STATEMENT_FOREACH (line, program) {
        if (line->action == ACTION_BET && slots_meet(line->bets, bets)) {
            if (found && !bets_are_same(found->bets, line->bets)) {
                return NULL;
            }
            found = found ? found : line;
        }
    }
    return found;
}

/* "Them" is all of the rule's bets; if that is just one, all of its kind that the lines make;
 * and if it is none, those of the last line that makes several. */
static void resolve_them(struct parser *parser, struct program_statement *statement)
{
    const struct program *program = parser->program;
    struct slots bets = trigger_bets(&statement->subject);
    if (statement->says & SAYS_SEVERAL && slots_count(bets) == 1 &&
        !slots_meet(bets, program->layout.played_out)) {
        struct slots kind = bets_of_kind(parser, bets_first(parser, bets).kind);
        bets = slots_or(bets, slots_and(kind, program->made));
    }
    for (int i = statement->index - 1;
         (statement->says & (SAYS_SEVERAL | SAYS_ALL)) == SAYS_SEVERAL && !slots_any(bets) &&
         i >= 0;
         i--) {
        const struct program_statement *line = &program->statements[i];
        bets = slots_if(line->action == ACTION_BET &&
                            slots_count(slots_less(line->bets, program->layout.played_out)) > 1,
                        line->bets);
    }
    statement->says |= SAYS_SEVERAL;
    statement->object = OBJECT_NAMED;
    statement->bets = slots_any(bets) ? bets : SLOTS_ALL;
    if (statement->action == ACTION_CALL_OFF && !bets_are_everything(statement->bets)) {
        statement->bets = slots_and(statement->bets, program->layout.may_rest);
    }
    /* "Regress them to $44" is a sum, if their line's amount is. */
    const struct program_statement *line = only_line(program, statement->bets);
    statement->shares |= line && line->shares != 0 && statement->action == ACTION_CHANGE &&
                         statement->measure == MEASURE_AMOUNT && !(statement->says & SAYS_SPREAD) &&
                         statement->value->operation == OPERATION_CONSTANT &&
                         statement->value->constant % (ONE * line->shares) == 0;
    statement_share_out(parser, statement);
}

/* An amount for "the bet" is shared out as its line's is, so the whole line is meant. */
static void resolve_object(struct parser *parser, struct program_statement *statement)
{
    const struct program *program = parser->program;
    struct slots bets = slots_and(trigger_bets(&statement->subject), program->layout.offered);
    bool by_number = statement->object == OBJECT_IT && statement->subject.happened != 0;
    for (int total = 0; by_number && total < TOTAL_COUNT; total++) {
        bets = slots_or(bets, slots_and(program->layout.on_total[total], program->made));
    }
    bool has_subject = by_number || slots_any(trigger_bets(&statement->subject));
    struct slots flats = slots_less(program->made, bets_odds(parser));
    const struct program_statement *line = only_line(program, has_subject ? bets : flats);
    if (!has_subject && parser->up && slots_count(flats) == 1) {
        statement->object = OBJECT_NAMED;
        statement->bets = flats;
        return;
    }
    if (!has_subject && !line) {
        parser_fail_unsaid(parser, statement->line, statement->column, "the bet on");
        return;
    }
    /* "Regress to $12" is for all of a line's numbers too. */
    bool is_whole_line =
        statement->object == OBJECT_THE_BET && line &&
        (line->shares != 0 || (statement->action == ACTION_CHANGE && !statement->lasts));
    if (has_subject && !is_whole_line) {
        statement->says = (statement->says & ~(unsigned)SAYS_THE_BET) |
                          (!by_number && statement->subject.happened != 0 ? SAYS_THE_BET : 0);
        statement->object = OBJECT_IT;
        statement->bets = bets;
        statement->shares = 0;
        statement->subject.happened *= by_number;
        return;
    }
    statement->object = OBJECT_NAMED;
    statement->bets = bets_travelled(parser, line->bets);
    if (statement->measure == MEASURE_AMOUNT && statement->value &&
        !(statement->says & SAYS_SPREAD)) {
        statement->shares = line->shares;
        statement->scope = line->points != 0 ? line->scope : statement->scope;
    }
    statement_share_out(parser, statement);
}

/* Whatever is the same in play is made the same in the program. */
static void simplify(struct parser *parser, struct program_statement *statement)
{
    const struct bet_layout *layout = &parser->program->layout;
    const struct trigger *subject = &statement->subject;
    struct slots made = parser->program->made;
    struct slots sixes =
        slots_and(slots_or(layout->on_total[6], layout->on_total[8]), layout->stay_up);
    if (statement->measure == MEASURE_UNITS && statement->value->operation == OPERATION_CONSTANT &&
        (!slots_meet(statement->bets, sixes) || !slots_any(slots_less(statement->bets, sixes)))) {
        int64_t unit = program_share_of(bets_first(parser, statement->bets));
        statement->measure = MEASURE_AMOUNT;
        statement->value = make_constant(parser, unit * statement->value->constant);
    }
    if (program_reinvests(statement) && statement->object == OBJECT_NAMED) {
        statement->subject =
            (struct trigger){.won = statement->bets}; /* it needs no rule to say so */
    }
    parser->program->recalls_stakes |= statement->lasts || statement->puts_back;
    statement->puts_back &=
        !statement->lasts &&
        slots_meet(statement->bets,
                   slots_or(slots_less(subject->won, layout->stay_up), subject->lost));
    if (statement->action == ACTION_TAKE_DOWN && slots_meet(layout->may_rest, made) &&
        bets_are_same(statement->bets, layout->may_rest)) { /* "bets off until ..." */
        for (enum bet_kind kind = 0; kind < BET_KIND_COUNT; kind++) {
            struct slots bets = bets_of_kind(parser, kind);
            statement->bets = slots_less(statement->bets, slots_if(!slots_meet(bets, made), bets));
        }
    }
    /* After a hit, nobody means "them", or all but some, to go straight back. */
    bool spares_some = bets_are_everything(statement->bets) &&
                       slots_any(slots_less(layout->offered, statement->bets));
    if (statement->action == ACTION_TAKE_DOWN && statement->hold == HOLD_NONE &&
        (spares_some || statement->says & (SAYS_SEVERAL | SAYS_EACH)) &&
        slots_meet(subject->won, layout->stay_up)) {
        statement->hold = HOLD_SHOOTER;
    }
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
            return parser_fail_unsaid(parser, statement->line, statement->column, "the amount on");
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
    while (slots_any(bets)) {
        program->amount_counters[slots_take(&bets)] = (uint8_t)make_counter(parser);
    }
}

static void resolve_list(struct parser *parser, struct program_statement *list,
                         struct trigger outer, bool reacts)
{
    for (struct program_statement *statement = list; statement; statement = statement->next) {
        struct trigger own = {0};
        bool asks = statement->action == ACTION_RULE && program_asks_about_roll(statement->value);
        if (statement->action == ACTION_RULE) {
            own = subject_of(parser->program, statement->value);
        }
        bool has_own = slots_any(trigger_bets(&own)) ||
                       (own.happened != 0 && !slots_any(trigger_bets(&outer)));
        statement->subject = has_own ? own : outer;
        statement->reacts = reacts;
        parser->line.number = statement->line;
        resolve_value(parser, statement, statement->value, statement->subject);
        if (statement->object == OBJECT_THEM) {
            resolve_them(parser, statement);
        } else if (statement->object != OBJECT_NAMED) {
            resolve_object(parser, statement);
        }
        simplify(parser, statement);
        resolve_list(parser, statement->then, statement->subject, reacts || asks);
        resolve_list(parser, statement->otherwise, outer, reacts);
        if (parser->up && (statement->once || statement->measure == MEASURE_AS_WRITTEN)) {
            parser_fail_at(parser, statement->line, statement->column,
                           "a dealer does not keep a bet's first amount: say the amount");
        }
        statement->lasts &= !parser->up;
        if (statement->lasts) {
            keep_amounts(parser, statement);
        }
    }
}

/* Where several lines make one bet, each leaves its mark in a counter for the odds to ask about.
 * Returns that counter, or NO_COUNTER if this line has no rival. */
static int mark_rivals(struct parser *parser, struct program_statement *line)
{
    struct program *program = parser->program;
    STATEMENT_FOREACH (rival, program) {
        if (rival != line && rival->action == ACTION_BET && slots_meet(rival->bets, line->bets)) {
            line->mark = rival->mark = line->mark != NO_COUNTER ? line->mark : make_counter(parser);
        }
    }
    return line->mark;
}

/* The mark is read just after the roll that takes the bet to its number, before any new bet. */
static struct program_statement *if_marked(struct parser *parser,
                                           const struct program_statement *line,
                                           struct program_statement *odds)
{
    struct program_statement *rule = make_beside(parser, ACTION_RULE, line);
    const struct expression *mark =
        make_node(parser, (struct expression){OPERATION_COUNTER, .constant = line->mark});
    const struct expression *is_mine =
        make_comparison(parser, mark, ORDERING_EQUAL, make_constant(parser, line->index + 1));
    rule->value =
        make_binary(parser, OPERATION_AND,
                    make_event(parser, (struct trigger){.happened = HAPPENED_ROLL}), is_mine);
    rule->then = odds;
    odds->scope = SCOPE_NUMBER_ROLLED;
    return rule;
}

/* For a statement that another implies. */
static void insert(struct parser *parser, struct program_statement **place,
                   struct program_statement *statement)
{
    if (statement && !parser->failed) {
        statement->says |= SAYS_NOTHING;
        statement->next = *place;
        *place = statement;
    }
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
    if (!odds || line->says & SAYS_NOTHING) {
        return;
    }
    parser->line.number = line->line;
    insert(parser, &outermost->next, odds->odds);
    bool is_put = slots_meet(line->bets, parser->program->layout.flats);
    if (is_put || mark_rivals(parser, line) == NO_COUNTER) {
        insert(parser, &outermost->next, odds);
    } else {
        insert(parser, first, if_marked(parser, line, odds));
    }
}

/* The drop is kept as the last drop less the last roll's winnings, which needs no look at the cash,
 * so that the strategy stays a small state machine. */
static struct program_statement *make_peak_keeper(struct parser *parser,
                                                  const struct program_statement *place)
{
    struct program_statement *keeper = make_beside(parser, ACTION_SET, place);
    const struct expression *drop = make_drop_from_peak(parser);
    drop = make_binary(parser, OPERATION_SUBTRACT, drop, make_reading(parser, OPERATION_WINNINGS));
    keeper->stage = STAGE_REACT;
    keeper->counter = parser->drop_from_peak;
    keeper->value = make_binary(parser, OPERATION_LARGER, make_constant(parser, 0), drop);
    return keeper;
}

/* "Keep the field up" says nothing new only if some line does keep it up. */
static void check_what_is_usual(struct parser *parser)
{
    struct program *program = parser->program;
    struct slots kept = slots_or(program->layout.stay_up, program->layout.played_out);
    STATEMENT_FOREACH (line, program) {
        kept = slots_or(kept, slots_if(line->action == ACTION_BET && !line->reacts, line->bets));
    }
    STATEMENT_FOREACH (usual, program) {
        if (usual->action == ACTION_RULE &&
            slots_any(slots_less(slots_and(usual->bets, program->made), kept))) {
            parser_fail_at(
                parser, usual->line, usual->column,
                "the line that makes this bet waits for an event, and so does not keep it up: give "
                "that line a condition that lasts, such as \"while the point is on\"");
        }
        usual->bets = slots_if(usual->action != ACTION_RULE, usual->bets);
    }
}

void program_resolve(struct parser *parser, struct program_statement **first)
{
    parser->program->made = bets_above(parser);
    schedules_settle(parser, *first);
    progressions_settle(parser, first);
    for (struct program_statement *statement = *first; statement; statement = statement->next) {
        hoist_odds(parser, first, statement, statement);
    }
    if (parser->drop_from_peak != NO_COUNTER) {
        insert(parser, first, make_peak_keeper(parser, *first));
    }
    if (!parser->failed) {
        resolve_list(parser, *first, (struct trigger){0}, false);
        check_what_is_usual(parser);
    }
    parser->up = NULL;
    parser->program->made = bets_above(parser);
}
