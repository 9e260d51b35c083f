/* Occasions, such as "the second hit of place 6", and schedules: rules about one win after another.
 * Each comes down to an event and a comparison with a tally. */
#include "common/lab/language/parser.h"

#include <stdio.h>

struct occasion *occasion_of(struct parser *parser, const struct expression *value)
{
    struct occasion *occasion = &parser->occasions[value - parser->program->expressions];
    return occasion->result != RESULT_NONE ? occasion : NULL;
}

static struct trigger trigger_of(enum result result, struct slots bets)
{
    return (struct trigger){slots_if(result == RESULT_WIN, bets),
                            slots_if(result == RESULT_LOSS, bets), 0};
}

static bool are_one_kind(const struct parser *parser, struct slots bets)
{
    struct slots kind = bets_of_kind(parser, bets_first(parser, bets).kind);
    return slots_any(bets) && !slots_any(slots_less(bets, kind));
}

/* To a player, a buy bet stays up as a place bet does. */
static struct slots bets_that_hit(const struct parser *parser)
{
    return slots_or(parser->program->layout.stay_up, bets_of_kind(parser, BET_BUY));
}

/* The bets that go without saying: the only kind that the lines above make; else, unless a step
 * before can tell, the kind on this line, or that "it" follows, or the numbers that can "hit". */
static struct slots unsaid_bets(const struct parser *parser, const struct occasion *occasion)
{
    const struct program *program = parser->program;
    bool says_it = occasion->says_it;
    struct slots above = slots_less(bets_above(parser), bets_odds(parser));
    if (are_one_kind(parser, above) || !slots_any(above)) {
        return bets_travelled(parser, above);
    }
    struct slots numbers = bets_that_hit(parser);

    struct slots last_line = SLOTS_NONE;
    int line = 0;
    STATEMENT_FOREACH (bet, program) {
        if (bet->action == ACTION_BET && slots_meet(bet->bets, above)) {
            last_line = slots_or(slots_if(bet->line == line, last_line), bet->bets);
            line = bet->line;
        }
    }
    if (parser->last_step && line != parser->line.number) {
        return SLOTS_NONE;
    }
    if (occasion->says_hit && slots_meet(above, numbers) &&
        !(says_it && are_one_kind(parser, last_line) && !slots_meet(last_line, numbers))) {
        return slots_and(above, slots_or(numbers, slots_if(occasion->is_bare_count,
                                                           bets_of_kind(parser, BET_FIELD))));
    }
    bool is_near = says_it || line == parser->line.number;
    return slots_if(is_near && are_one_kind(parser, last_line), bets_travelled(parser, last_line));
}

const struct expression *make_occasion(struct parser *parser, struct occasion occasion)
{
    if (occasion.is_unsaid) {
        occasion.bets = unsaid_bets(parser, &occasion);
    }
    parser->last_result = occasion.result;
    occasion.first += occasion.first == 0;
    occasion.line = parser->line.number;
    occasion.column = parser_column(parser, parser->at);
    const struct expression *event = make_event(parser, trigger_of(occasion.result, occasion.bets));
    parser->occasions[event - parser->program->expressions] = occasion;
    return event;
}

static void count_as(struct occasion *occasion, int count)
{
    occasion->is_bare_count = true;
    occasion->first = count;
    occasion->last = occasion->cycle = count > 1 ? count : 0;
}

/* detail = "in a row" | period | "on each number" | "on either" | "again" | "and later" */
static bool parse_detail(struct parser *parser, struct occasion *occasion)
{
    const struct token *each = token_word(parser->at, WORD_ON_EACH_NUMBER);
    if (accept_word(parser, WORD_IN_A_ROW)) {
        return occasion->in_a_row = true;
    }
    if (occasion->says_hit && allow_word(parser, WORD_IN_ALL)) {
        return parser->counts_together = true;
    }
    if (!occasion->says_period && parse_period(parser, &occasion->period)) {
        return occasion->says_period = true;
    }
    if (!(each && token_word(each, WORD_WINS)) && accept_word(parser, WORD_ON_EACH_NUMBER)) {
        return occasion->on_each_number = true;
    }
    if (allow_word(parser, WORD_AGAIN)) {
        occasion->on_each_number |= occasion->says_it;
        occasion->after = occasion->last = 1;
        return true;
    }
    const struct token *onwards = token_word(parser->at, WORD_ONWARDS);
    if (onwards && (occasion->is_each || occasion->first == occasion->last) && !occasion->cycle &&
        (onwards->kind == TOKEN_END || token_is_sign(onwards, ":,;.-") ||
         token_word(onwards, WORD_WINS) || !sees_word(parser, WORD_AND))) {
        occasion->after = occasion->is_each;
        occasion->last = 0;
        return parser_move_to(parser, onwards);
    }
    return false;
}

/* ("of" | "on") bets, where they have not been said */
static bool parse_whose(struct parser *parser, struct occasion *occasion)
{
    struct mark mark = parser_mark(parser);
    struct selection selection;
    if (!occasion->is_unsaid || sees_word(parser, WORD_COME_OUT)) {
        return false;
    }
    bool has_link = accept_word(parser, WORD_OF) || accept_word(parser, WORD_ON);
    const struct token *bets = parser->at;
    if (has_link && parse_bets(parser, SELECTING_TO_ASK, &selection)) {
        allow_word(parser, WORD_BETS);
        if (sees_word(parser, WORD_WINS) || sees_word(parser, WORD_LOSES) ||
            sees_word(parser, WORD_IS_UP)) {
            parser->at = bets; /* the last of them starts another clause */
            parse_bets(parser, SELECTING_TO_COUNT, &selection);
        }
        occasion->bets = selection.slots;
        occasion->is_unsaid = false;
        return true;
    }
    parser_back(parser, mark);
    return allow_word(parser, WORD_ON_EITHER);
}

/* result = ("wins" | "loses") ["twice" | number "times"] { detail | whose } */
const struct expression *parse_result(struct parser *parser, struct occasion occasion)
{
    bool is_singular = sees_word(parser, WORD_SINGULAR);
    bool says_that =
        occasion.says_it &&
        (token_word(parser->at - 1, WORD_THAT_TOO) ||
         (parser->at - 1 > parser->line.tokens && token_word(parser->at - 2, WORD_THAT_TOO)));
    occasion.says_hit |= sees_word(parser, WORD_HITS);
    occasion.result = accept_word(parser, WORD_WINS)    ? RESULT_WIN
                      : accept_word(parser, WORD_LOSES) ? RESULT_LOSS
                                                        : RESULT_NONE;
    int count = 2;
    const struct token *end = token_number(parser->at, &count);
    if (occasion.result == RESULT_NONE) {
        return NULL;
    }
    if (occasion.result == RESULT_LOSS && occasion.first == 0 && parser->last_step &&
        parser->last_step->result == RESULT_LOSS &&
        (says_that || allow_word(parser, WORD_THAT_TOO))) {
        occasion.after = occasion.last = 1; /* "if that loses" is the next loss */
    }
    end = end && token_word(end, WORD_IN_A_ROW) ? end : end ? token_word(end, WORD_TIMES) : NULL;
    if (occasion.first == 0 && count > 0 && parser_move_to(parser, end)) {
        count_as(&occasion, count);
    } else if (occasion.first == 0 && allow_word(parser, WORD_TWICE)) {
        count_as(&occasion, 2);
    } else {
        is_singular = false;
    }
    occasion.on_each_number |= is_singular;
    occasion.is_step |= is_singular;
    while (parse_detail(parser, &occasion) || parse_whose(parser, &occasion)) {
    }
    return make_occasion(parser, occasion);
}

/* ordinals = ordinal [("to" | "and") ordinal | number] ["of every" number] */
static bool parse_ordinals(struct parser *parser, struct occasion *occasion)
{
    if (!accept_ordinal(parser, &occasion->first)) {
        return false;
    }
    occasion->last = occasion->first;
    for (int next;;) {
        const struct token *joint = parser->at + token_is_sign(parser->at, ",-");
        const struct token *word = token_word(joint, WORD_THROUGH);
        bool is_range = token_word(joint, WORD_TO_OR_THROUGH) || token_is_sign(parser->at, "-");
        const struct token *end = token_ordinal(word ? word : joint, &next);
        if (!end || (is_range ? next <= occasion->last : next != occasion->last + 1)) {
            break;
        }
        occasion->last = next;
        parser_move_to(parser, end);
    }
    int count;
    if (occasion->last == 1 && accept_number(parser, &count)) {
        occasion->last = count > 0 ? count : 1;
    }
    return !allow_word(parser, WORD_OF_EVERY) ||
           (accept_number(parser, &occasion->cycle) && occasion->cycle >= occasion->last);
}

/* which = ["from"] ordinals | "every" ["other" | ordinal] | "the next" | number ["more"] */
static bool parse_which(struct parser *parser, struct occasion *occasion)
{
    int count = 1;
    if (allow_word(parser, WORD_FROM)) {
        return accept_ordinal(parser, &occasion->first);
    }
    if (accept_word(parser, WORD_EVERY)) {
        occasion->is_each = true;
        occasion->after = allow_word(parser, WORD_SUBSEQUENT);
        if (accept_word(parser, WORD_OTHER)
                ? (count = 2) != 0
                : accept_ordinal(parser, &count) || accept_number(parser, &count)) {
            occasion->first = occasion->last = occasion->cycle = count > 1 ? count : 0;
        }
        return count > 0;
    }
    if (allow_word(parser, WORD_NEXT)) {
        occasion->after = occasion->last = 1;
        return !accept_number(parser, &occasion->times) || occasion->times > 0;
    }
    if (allow_word(parser, WORD_SUBSEQUENT)) {
        occasion->after = 1;
    } else if (accept_number(parser, &count)) {
        if (allow_word(parser, WORD_MORE)) {
            occasion->after = occasion->last = count;
        } else {
            count_as(occasion, count);
        }
    } else if (token_ordinal(parser->at, &count)) {
        return parse_ordinals(parser, occasion);
    }
    return count > 0;
}

/* occasion = ["on"] [which] ["it" | "either" | bets] result | "for" number "hits", before "then" */
const struct expression *parse_occasion(struct parser *parser)
{
    struct occasion occasion = {.is_unsaid = true};
    const struct token *start = parser->at;
    int number;
    bool is_label = token_ordinal(start, &number) && start == parser->guard;
    const struct token *on = token_word(start, WORD_AT_MOMENT);
    const struct token *hits = token_word(start, WORD_FOR) || token_word(start, WORD_POCKET)
                                   ? token_number(start + 1, &number)
                                   : NULL;
    const struct token *end = hits ? token_word(hits, WORD_WIN_COUNT) : NULL;
    if (end && number > 0 && token_word(end + token_is_sign(end, ","), WORD_THEN) &&
        parser_move_to(parser, hits)) {
        occasion.first = occasion.last = number;
        occasion.is_step = occasion.is_wait = true;
        return parse_result(parser, occasion);
    }
    parser_move_to(parser, on && (token_word(on, WORD_EVERY) || token_ordinal(on, &number) ||
                                  token_word(on, WORD_NEXT))
                               ? on
                               : token_word(start, WORD_ON));
    const struct token *which = parser->at;
    if (!sees_word(parser, WORD_EITHER) && !parse_which(parser, &occasion)) {
        return NULL;
    }
    while (parser->at != which && parse_detail(parser, &occasion)) {
    }
    (void)(occasion.last != 0 && allow_word(parser, WORD_TIME));
    struct mark mark = parser_mark(parser);
    struct selection selection;
    /* "Two hits" is about no bet on the 2, unless a line makes one. */
    bool is_number = token_number(mark.at, &number) && mark.at->article == ARTICLE_NONE;
    if (parser->at != which && parse_bets(parser, SELECTING_TO_ASK, &selection) &&
        (!is_number || slots_meet(selection.slots, bets_above(parser)))) {
        allow_word(parser, WORD_BETS);
        occasion.bets = selection.slots;
        occasion.is_unsaid = false;
    } else {
        parser_back(parser, mark);
        occasion.says_hit = allow_word(parser, WORD_EITHER);
        occasion.says_it = !occasion.says_hit && allow_word(parser, WORD_THAT_BET);
    }
    occasion.is_step = is_label;
    if (occasion.last != 0 && (is_label || which->article == ARTICLE_THE) &&
        token_word(parser->at, WORD_WINS) &&
        token_word(token_word(parser->at, WORD_WINS), WORD_TO) && start > parser->line.tokens &&
        (token_word(start - 1, WORD_LEAD_IN) ||
         token_word(start - 1, WORD_AND))) { /* "use the first hit to ..." */
        const struct expression *hit = parse_result(parser, occasion);
        return allow_word(parser, WORD_TO) ? hit : NULL;
    }
    bool is_next = token_word(which, WORD_NEXT) == parser->at;
    if ((occasion.last > 1 || is_next) && !occasion.is_bare_count && occasion.is_unsaid &&
        parser->at == mark.at && sees_clause_end(parser)) {
        occasion.result = parser->last_result; /* "collect the second" */
        return occasion.result != RESULT_NONE && !occasion.is_each &&
                       (occasion.after == 0 || is_next)
                   ? make_occasion(parser, occasion)
                   : NULL;
    }
    return parse_result(parser, occasion);
}

/* Whether a step puts its bets back to the amount that their line gives them. */
static bool restores(const struct program *program, const struct occasion *step)
{
    for (const struct program_statement *action = step->rule->then; action; action = action->next) {
        int64_t amount = action->action == ACTION_CHANGE ? program_plain_amount(action) : 0;
        STATEMENT_FOREACH (line, program) {
            if (line->action == ACTION_BET && slots_meet(line->bets, step->bets) && amount != 0 &&
                program_plain_amount(line) == amount) {
                return true;
            }
        }
        if (action->measure == MEASURE_AS_WRITTEN) {
            return true;
        }
    }
    return false;
}

static bool is_every_one(const struct occasion *step)
{
    return step->first == 1 && step->last == 0;
}

/* Of two rules that set the same bets on the same win, the first would never show. */
static bool overrides(const struct occasion *step, const struct occasion *before)
{
    const struct program_statement *a = before->rule->then;
    const struct program_statement *b = step->rule->then;
    return step->is_unsaid && is_every_one(step) && is_every_one(before) &&
           before->rule->next == step->rule && a && b && !a->next && !b->next &&
           a->action == ACTION_CHANGE && b->action == ACTION_CHANGE && a->object == b->object &&
           a->object != OBJECT_NAMED && a->measure == MEASURE_AMOUNT &&
           b->measure == MEASURE_AMOUNT;
}

/* Gives a step its place after the one before, which so comes to an end. */
static void follow(struct parser *parser, struct occasion *step, struct occasion *before)
{
    if (before && overrides(step, before)) {
        step->after = step->last = 1;
    } else if (before && step->says_then && step->after == 0 && is_every_one(step)) {
        step->after = 1;
    }
    int end = !before ? 0 : before->last != 0 ? before->last : before->first;
    bool counts_on = before && before->is_bare_count && !before->in_a_row && !step->in_a_row &&
                     step->result == RESULT_WIN;
    bool follows = before && !step->is_each && !before->is_each && step->first > end &&
                   (counts_on || step->is_step || before->is_step ||
                    (before->last != 0 && before->cycle == 0 && step->cycle == 0));
    if (step->after != 0 && !before) {
        parser_fail_at(parser, step->rule->line, step->rule->column,
                       "this carries on from an earlier win or loss of the same bets, and no rule "
                       "above is about one: say which it is, as in \"on the second hit\"");
    } else if (follows && step->says_then && step->is_bare_count) {
        char message[160];
        snprintf(message, sizeof message,
                 "this may count from the start or from the step before: write \"on the %s hit\" "
                 "or \"after %d more hits\"",
                 ordinal_phrase(step->first).text, step->first);
        parser_fail_at(parser, step->rule->line, step->rule->column, message);
    } else if (before && step->says_then && step->is_each && step->cycle > 1 && !before->is_each) {
        /* "Then press every other hit" counts on from there. */
        struct occasion later = *step;
        later.first = end + 1;
        later.last = later.cycle = 0;
        later.is_unsaid = false;
        before->last = end;
        before->cycle = 0;
        step->first = step->last = (end - 1) % step->cycle + 1;
        step->rule->value =
            make_binary(parser, OPERATION_AND, make_occasion(parser, later), step->rule->value);
    } else if (step->after != 0 || follows) {
        /* "Collect two hits, then take it down" waits for no third. */
        const struct program_statement *earlier = before->rule->then;
        bool at_once = step->takes_money_off && before->last != 0 && earlier && !earlier->next &&
                       earlier->says & SAYS_COLLECT &&
                       slots_meet(step->bets, bets_that_hit(parser));
        before->last = end;
        step->before = before;
        step->is_step |= step->after != 0;
        step->first = step->after != 0 ? end + step->after - at_once : step->first;
        step->last = step->after != 0 && step->last != 0 ? step->first : step->last;
        for (struct occasion *each = step; each; each = each->before) {
            each->cycle = each->is_bare_count || step->is_step ? 0 : each->cycle;
        }
    }
}

static bool shares_out(const struct program *program)
{
    bool found = false;
    for (int i = 0; i < program->statement_count; i++) {
        found |= program->statements[i].action == ACTION_BET && program->statements[i].shares != 0;
    }
    return found;
}

/* Decides whether a schedule that ends with this step starts again, and makes its steps count
 * alike. Wins of a bet that comes down count while they are in a row, and the one after the last
 * press is collected. */
static void close_schedule(struct parser *parser, struct occasion *step)
{
    struct program_statement *action = step->rule->then;
    bool stays_up = slots_meet(step->bets, bets_that_hit(parser));
    bool is_run = !stays_up && (step->before || !step->is_bare_count);
    if (is_run && step->before && action && step->result == RESULT_WIN &&
        (action->says & SAYS_COLLECT ||
         (action->action == ACTION_TAKE_DOWN && action->object != OBJECT_NAMED &&
          action->hold == HOLD_NONE))) {
        action->action = ACTION_CHANGE;
        action->measure = MEASURE_AS_WRITTEN;
        action->lasts = true;
    }
    bool alternates = step->times != 0 && step->before && step->before->times != 0;
    bool closes = step->repeats || alternates || (step->before && restores(parser->program, step));
    step->last = closes && step->last == 0 ? step->first : step->last;
    int cycle = closes ? step->last : 0;
    if (!closes && is_run && step->result == RESULT_WIN && step->last != 0 && action &&
        !action->lasts) {
        cycle = step->last + statement_raises(action);
    }
    for (; action; action = action->next) {
        if (action->action == ACTION_CHANGE && action->measure == MEASURE_AMOUNT && action->lasts &&
            !(action->says & SAYS_FROM_NOW_ON) && stays_up && step->result == RESULT_WIN) {
            action->lasts = false; /* "2nd hit: go to $60" is no progression */
            action->puts_back = true;
            action->object = action->object == OBJECT_THE_BET && !shares_out(parser->program)
                                 ? OBJECT_IT
                                 : action->object;
        }
        if (action->action == ACTION_TAKE_DOWN && action->hold == HOLD_NONE && stays_up &&
            !closes && step->result == RESULT_WIN) {
            action->hold = HOLD_SHOOTER; /* nobody means them to go straight back */
        }
    }
    for (struct occasion *each = step; each->before; each = each->before) {
        step->on_each_number |= each->before->on_each_number;
        step->in_a_row |= each->before->in_a_row;
        step->period = step->says_period ? step->period : each->before->period;
        step->says_period |= each->before->says_period;
    }
    for (struct occasion *each = step; each; each = each->before) {
        each->is_step = true;
        each->cycle = cycle > 1 ? cycle : 0;
        each->on_each_number =
            step->on_each_number || (is_run && step->result == RESULT_WIN); /* a run is one bet's */
        each->in_a_row = step->in_a_row || is_run;
        each->period = step->period;
        each->says_period = step->says_period;
    }
}

/* "Quit after 10 wins" counts the whole evening's, and "start over after 3 wins" those in a row. */
static void count_for(struct parser *parser, const struct expression *condition,
                      const struct expression *whole, const struct program_statement *action)
{
    struct occasion *occasion = condition ? occasion_of(parser, condition) : NULL;
    if (occasion && occasion->is_bare_count && !occasion->says_period) {
        bool quits = action->action == ACTION_QUIT;
        occasion->says_period = quits;
        occasion->cycle *= !quits;
        occasion->in_a_row |=
            !quits && !slots_meet(occasion->bets, parser->program->layout.stay_up);
    } else if (occasion && action->lasts && occasion->is_unsaid && occasion->last > 1 &&
               !occasion->says_period && condition != whole &&
               !slots_meet(occasion->bets, bets_that_hit(parser))) {
        occasion->in_a_row = true; /* "after a loss or the fourth win" */
        occasion->cycle = occasion->cycle != 0 ? occasion->cycle : occasion->last;
    } else if (condition) {
        count_for(parser, condition->left, whole, action);
        count_for(parser, condition->right, whole, action);
    }
}

static void join_steps(struct parser *parser, struct program_statement *list,
                       struct occasion *latest[RESULT_LOSS + 1], struct slots added)
{
    for (struct program_statement *rule = list; rule; rule = rule->next) {
        struct occasion *step =
            rule->action == ACTION_RULE ? occasion_of(parser, rule->value) : NULL;
        if (rule->then && (rule->then->action == ACTION_QUIT ||
                           (rule->then->lasts && rule->then->action == ACTION_CHANGE &&
                            rule->then->measure != MEASURE_TIMES_STAKE))) {
            count_for(parser, rule->value, rule->value, rule->then);
        }
        if (step) {
            struct occasion *before = latest[step->result];
            bool carries_on = step->after != 0 || step->says_then;
            if (step->is_unsaid && carries_on && before) {
                step->bets = before->bets;
            } else if (step->is_unsaid && !slots_any(step->bets) && latest[RESULT_NONE]) {
                step->bets = latest[RESULT_NONE]->bets;
            }
            if (step->is_unsaid && !(step->says_it && !carries_on) &&
                (carries_on || !is_every_one(step)) && step->result == RESULT_WIN &&
                slots_meet(step->bets, bets_that_hit(parser))) {
                step->bets = slots_or(step->bets, added);
                if (carries_on && before && before->is_unsaid && is_every_one(before)) {
                    before->bets = step->bets;
                }
            }
            step->rule = rule;
            bool is_same = before && bets_are_same(before->bets, step->bets);
            follow(parser, step, is_same ? before : NULL);
            if (step->times != 0) {
                step->last = step->first + step->times - 1;
            }
            step->is_step |= step->times != 0 || (step->repeats && !is_every_one(step));
            if (step->is_step) {
                close_schedule(parser, step);
            }
            latest[step->result] = latest[RESULT_NONE] = step;
        }
        join_steps(parser, rule->then, latest, added);
        join_steps(parser, rule->otherwise, latest, added);
    }
}

const struct expression *make_count_test(struct parser *parser, struct tally tally, int orderings,
                                         int count)
{
    const struct expression *counted = make_tally(parser, tally);
    return make_comparison(parser, counted, orderings, make_constant(parser, (int64_t)count * ONE));
}

/* The count that completes a cycle is seen as 0. */
static const struct expression *lower(struct parser *parser, const struct occasion *occasion,
                                      struct slots bets)
{
    enum result other = occasion->result == RESULT_WIN ? RESULT_LOSS : RESULT_WIN;
    struct tally tally = {.counts = trigger_of(occasion->result, bets),
                          .resets = trigger_of(other, slots_if(occasion->in_a_row, bets)),
                          /* A lay bet's hit is the seven-out, so the count outlasts that roll. */
                          .resets_after_turn = occasion->period,
                          .cycle = (int64_t)occasion->cycle * ONE};
    bool completes = occasion->cycle != 0 && occasion->last == occasion->cycle;
    const struct expression *test;
    if (occasion->first == occasion->last) {
        test = make_count_test(parser, tally, ORDERING_EQUAL, completes ? 0 : occasion->first);
    } else {
        test = make_count_test(parser, tally, AT_LEAST, occasion->first);
    }
    if (occasion->last > occasion->first) {
        test = make_binary(parser, completes ? OPERATION_OR : OPERATION_AND, test,
                           completes ? make_count_test(parser, tally, ORDERING_EQUAL, 0)
                                     : make_count_test(parser, tally, AT_MOST, occasion->last));
    }
    return make_binary(parser, OPERATION_AND, make_event(parser, tally.counts), test);
}

static void settle(struct parser *parser, struct occasion *occasion, struct expression *node)
{
    const struct bet_layout *layout = &parser->program->layout;
    if (occasion->after != 0 && !occasion->rule) {
        parser_fail_at(parser, occasion->line, occasion->column,
                       "in a longer condition, say which it is, as in \"on the second hit\"");
    }
    if (occasion->is_unsaid && !slots_any(occasion->bets)) {
        parser_fail_unsaid(parser, occasion->line, occasion->column,
                           occasion->result == RESULT_WIN ? "after a win on" : "after a loss on");
    }
    node->trigger = trigger_of(occasion->result, occasion->bets);
    if (is_every_one(occasion) || parser->failed) {
        occasion->result = RESULT_NONE; /* it is a plain event */
        return;
    }
    if (!occasion->says_period && occasion->result == RESULT_WIN && !occasion->in_a_row) {
        occasion->period = PERIOD_SHOOTER;
    }
    struct slots rest = occasion->bets;
    const struct program_statement *action = occasion->rule ? occasion->rule->then : NULL;
    bool are_numbers = slots_count(slots_and(rest, bets_that_hit(parser))) > 1;
    occasion->on_each_number |= parser->counts_apart && are_numbers && action &&
                                action->action != ACTION_QUIT && !bets_are_everything(action->bets);
    occasion->on_each_number &= slots_count(rest) > 1 && !slots_meet(rest, layout->played_out);
    bool is_about_one =
        action && action->object != OBJECT_NAMED && action->object != OBJECT_THEM &&
        !(action->action == ACTION_CHANGE && action->measure == MEASURE_STAKE) &&
        (action->object == OBJECT_IT || (action->lasts && statement_raises(action))) &&
        !(occasion->last == 0 && occasion->first == 2);
    if (is_about_one && are_numbers && !occasion->on_each_number && !parser->counts_together) {
        parser->counts_together = true; /* once is enough */
        parser_advise(parser, action->line, action->column, NOTE_OTHER_READING,
                      "this counts the hits of all the numbers together: for each to have its own "
                      "steps, add the line \"count each number separately\"; if not, \"count the "
                      "hits together\"");
    }
    parser->line.number = occasion->line;
    const struct expression *whole =
        lower(parser, occasion, occasion->on_each_number ? slots_of(slots_take(&rest)) : rest);
    while (occasion->on_each_number && slots_any(rest)) {
        whole = make_binary(parser, OPERATION_OR, whole,
                            lower(parser, occasion, slots_of(slots_take(&rest))));
    }
    *node = whole ? *whole : *node;
}

void schedules_settle(struct parser *parser, struct program_statement *first)
{
    struct occasion *latest[RESULT_LOSS + 1] = {0}; /* of either result, and of each */
    struct slots added = SLOTS_NONE; /* the numbers that steps put up, whose hits count too */
    for (const struct program_statement *rule = first; rule; rule = rule->next) {
        const struct occasion *step =
            rule->action == ACTION_RULE ? occasion_of(parser, rule->value) : NULL;
        for (const struct program_statement *bet = rule->then; step && step->is_unsaid && bet;
             bet = bet->next) {
            added = slots_or(added, slots_if(bet->action == ACTION_BET,
                                             slots_and(bet->bets, bets_that_hit(parser))));
        }
    }
    join_steps(parser, first, latest, added);
    for (int i = 0, count = parser->program->expression_count; i < count; i++) {
        if (parser->occasions[i].result != RESULT_NONE) {
            settle(parser, &parser->occasions[i], &parser->program->expressions[i]);
        }
    }
}
