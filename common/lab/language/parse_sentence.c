/* A sentence is actions and guards, in almost any order. It is read as a row of such parts, and
 * then each guard is given the actions that it is about. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

#include <stdio.h>

enum { MOST_PARTS = PROGRAM_MAX_LINE / 4 };

/* What stands before a part. */
enum joint { JOINT_NONE, JOINT_COLON, JOINT_AND, JOINT_THEN, JOINT_PAUSE, JOINT_STOP };

struct part {
    const struct token *start;
    struct program_statement *guard;
    struct parsed_action action; /* if it is no guard, and not "otherwise" */
    enum joint joint;
    bool is_otherwise;
    bool follows_action;
    bool every_roll; /* it says so */
};

/* The hyphen of "2-1-2-3" sets nothing apart. */
static bool sees_chain(const struct parser *parser)
{
    const struct token *sign = parser->at;
    return sign->is_joined && sign[-1].kind == TOKEN_DIGITS && sign[1].is_joined &&
           sign[1].kind == TOKEN_DIGITS && token_is_sign(sign + 2, "-");
}

bool sees_action_end(struct parser *parser)
{
    return sees_clause_end(parser) || (token_is_sign(parser->at, "+-") && !sees_chain(parser)) ||
           sees_word(parser, WORD_PLUS) || sees_word(parser, WORD_OTHERWISE) ||
           sees_word(parser, WORD_EVERY_TIME) || sees_word(parser, WORD_BUT_ALONE) ||
           sees_word(parser, WORD_AS_SOON_AS) || sees_bound(parser) || sees_guard(parser);
}

static bool accept_quit(struct parser *parser)
{
    bool quits = accept_word(parser, WORD_QUIT);
    (void)(quits && (allow_word(parser, WORD_FOR_THE_NIGHT) || allow_word(parser, WORD_FOR_GOOD)));
    return quits;
}

/* stopping = "quit" ["at" condition] | "stop loss" margin | "win goal" margin
 *          | "play until" condition */
static bool parse_stopping(struct parser *parser, struct parsed_action *action)
{
    const struct token *start = parser->at;
    const struct expression *condition = NULL;
    bool is_up = allow_word(parser, WORD_WIN_GOAL);
    if (is_up || allow_word(parser, WORD_STOP_LOSS)) {
        accept_sign(parser, ":=");
        accept_sign(parser, is_up ? "+" : "-");
        condition = parse_standing(parser, is_up);
    } else if (allow_word(parser, WORD_PLAY_UNTIL) ||
               (accept_quit(parser) && allow_word(parser, WORD_FOR))) {
        const struct token *at = parser->at;
        int64_t amount;
        if (accept_amount(parser, false, &amount) && sees_clause_end(parser)) {
            double dollars = (double)amount / ONE;
            return parser_fail(parser, at,
                               "this may be a profit or a total: write \"quit when up $%.12g\" or "
                               "\"quit when wealth reaches $%.12g\"",
                               dollars, dollars);
        }
        parser->at = at;
        condition = parse_condition(parser);
    } else {
        action->first = parser->at != start ? make_statement(parser, ACTION_QUIT, start) : NULL;
        return action->first != NULL;
    }
    action->first = make_statement(parser, ACTION_RULE, start);
    action->first->value = condition;
    action->first->then = make_statement(parser, ACTION_QUIT, start);
    return condition != NULL;
}

/* ("bankroll" | "table minimum") amount, which only the command can give */
static bool parse_terms(struct parser *parser, struct parsed_action *action)
{
    const struct token *start = parser->at;
    int64_t amount;
    (void)action;
    bool is_minimum = allow_word(parser, WORD_TABLE_MINIMUM);
    bool leads = is_minimum || allow_word(parser, WORD_BANKROLL);
    (void)(accept_sign(parser, ":=") || allow_word(parser, WORD_IS) ||
           allow_word(parser, WORD_OF) || allow_word(parser, WORD_FOR) ||
           allow_word(parser, WORD_WITH));
    if (!accept_amount(parser, false, &amount) ||
        !(leads || allow_word(parser, WORD_BANKROLL) ||
          (is_minimum = allow_word(parser, WORD_DOLLAR_TABLE)))) {
        return false;
    }
    parser_advise(parser, parser->line.number, parser_column(parser, start), NOTE_OTHER_READING,
                  "this does not set the %s, which is given for each run: use --%s %.12g",
                  is_minimum ? "table minimum" : "bankroll", is_minimum ? "table-min" : "bankroll",
                  (double)amount / ONE);
    return true;
}

/* counting = "count each number separately" | "count the hits together" */
static bool parse_counting(struct parser *parser, struct parsed_action *action)
{
    (void)action;
    bool apart = allow_word(parser, WORD_COUNT_APART);
    bool together = !apart && allow_word(parser, WORD_COUNT_TOGETHER);
    parser->counts_apart |= apart;
    parser->counts_together |= together;
    return apart || together;
}

/* repeating = "repeat" ["collect and press"] ["on each number"], of steps that were given before */
static bool parse_repeat(struct parser *parser, struct parsed_action *action)
{
    bool collects = false;
    bool presses = false;
    if (!allow_word(parser, WORD_REPEAT)) {
        return false;
    }
    STATEMENT_FOREACH (step, parser->program) {
        collects |= (step->says & SAYS_COLLECT) != 0;
        presses |= step->action == ACTION_PRESS;
    }
    (void)(collects && presses && allow_word(parser, WORD_BOTH_STEPS));
    parser->counts_apart |= presses && allow_word(parser, WORD_ON_EACH_NUMBER);
    return action->repeats = true;
}

/* action = stopping | assignment | lone-odds | change | progression | wager | "repeat" */
static bool parse_action(struct parser *parser, struct parsed_action *action)
{
    static bool (*const readings[])(struct parser *, struct parsed_action *) = {
        parse_stopping,    parse_assignment,  parse_terms,        parse_lone_odds, parse_change,
        parse_progression, parse_wager,       parse_reinvestment, parse_repeat,    parse_usual,
        parse_lone_limit,  parse_withholding, parse_lone_system,  parse_counting};
    struct mark mark = parser_mark(parser);
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        *action = (struct parsed_action){0};
        if (readings[i](parser, action) && (action->goes_on || sees_action_end(parser))) {
            return !parser->failed;
        }
        parser_back(parser, mark);
    }

    return false;
}

/* "then $24", after "press it to $18" */
static bool parse_next_amount(struct parser *parser, const struct part *before, struct part *part)
{
    const struct program_statement *model =
        (before - (before->guard && before->follows_action))->action.first;
    if (!model || model->action != ACTION_CHANGE || model->measure != MEASURE_AMOUNT) {
        return false;
    }
    struct program_statement *change = make_statement(parser, ACTION_CHANGE, parser->at);
    change->bets = model->bets;
    change->object = model->says & SAYS_EACH ? OBJECT_IT : model->object;
    change->puts_back = model->puts_back;
    change->lasts = model->lasts;
    change->says = change->object == OBJECT_IT ? SAYS_EACH : 0; /* a ladder is each number's own */
    allow_word(parser, WORD_TO);
    if (!sees_amount(parser) || !parse_amount(parser, change, model->shares != 0)) {
        return false;
    }
    statement_share_out(parser, change);
    if (!sees_action_end(parser) || part->joint < JOINT_AND || part->joint == JOINT_STOP ||
        (sees_word(parser, WORD_AND) && !token_is_sign(parser->at + 1, "$") &&
         part->joint != JOINT_THEN)) {
        return false;
    }
    part->action = (struct parsed_action){.first = change};
    part->joint = JOINT_THEN;
    return true;
}

/* joint = ";" | "," | "and" | "then" | ":" | nothing. A bracket sets off an aside as a comma does.
 */
static enum joint parse_joint(struct parser *parser)
{
    enum joint joint = JOINT_NONE;
    for (;;) {
        if (accept_sign(parser, ";")) {
            joint = JOINT_STOP;
        } else if (accept_sign(parser, ":") || allow_word(parser, WORD_ARROW)) {
            joint = JOINT_COLON;
        } else if (accept_sign(parser, ",()-") || allow_word(parser, WORD_BUT_ALONE)) {
            joint = joint == JOINT_NONE ? JOINT_PAUSE : joint;
        } else {
            break;
        }
    }
    if (!sees_name(parser) && allow_word(parser, WORD_THEN)) {
        accept_sign(parser, ",:");
        return JOINT_THEN;
    }
    bool joins = allow_word(parser, WORD_AND) || allow_word(parser, WORD_PLUS);
    return joins && joint != JOINT_STOP ? JOINT_AND : joint;
}

/* part = guard | "otherwise" | action, after any words such as "keep" that only lead in */
static bool parse_part(struct parser *parser, struct part *part, const struct part *before)
{
    const struct token *start = parser->at;
    do {
        struct mark mark = parser_mark(parser);
        part->start = parser->at;
        if ((part->guard = parse_guard(parser)) || parser_back(parser, mark) ||
            (part->is_otherwise = before && accept_word(parser, WORD_OTHERWISE)) ||
            (before && (part->joint == JOINT_THEN || token_is_sign(parser->at, "$")) &&
             parse_next_amount(parser, before, part)) ||
            parser_back(parser, mark) || parse_action(parser, &part->action)) {
            for (const struct token *token = start; token <= parser->at; token++) {
                part->every_roll |= token->after_every_roll;
            }
            return true;
        }
        parser_back(parser, mark);
    } while (allow_word(parser, WORD_LEAD_IN) &&
             (accept_sign(parser, ",:") || !sees_clause_end(parser)));
    parser->at = start;
    parser_expected_only(parser,
                         parser->up ? "a bet such as \"pass 10\", or a call such as \"press the 6\""
                         : before && before->guard && part->joint != JOINT_STOP
                             ? "what to do, such as \"press it\", \"field $5\" or \"quit\""
                             : "a bet such as \"pass $10\", or a rule such as \"when pass "
                               "wins: press it\"");
    return false;
}

static bool is_action(const struct part *part)
{
    return !part->guard && !part->is_otherwise;
}

static bool is_change(const struct program_statement *statement)
{
    return statement && statement->action >= ACTION_PRESS && statement->action <= ACTION_TAKE_DOWN;
}

static bool sees_sentence_end(const struct parser *parser)
{
    return parser->at->kind == TOKEN_END || token_is_sign(parser->at, ".!");
}

/* "Double after a loss until you win" starts over then, unless it goes on to say what it does.
 * It fills in the part after this one too. */
static bool parse_until_won(struct parser *parser, struct part *part)
{
    const struct token *start = parser->at;
    if (!allow_word(parser, WORD_UNTIL) || !allow_word(parser, WORD_WINS) ||
        !sees_clause_end(parser)) {
        return false;
    }
    part->guard = make_statement(parser, ACTION_RULE, start);
    part->guard->value = make_occasion(
        parser, (struct occasion){RESULT_WIN, .is_unsaid = true, .says_it = true, .is_wait = true});
    part[1] = (struct part){.start = start};
    const struct token *next = token_word(parser->at + token_is_sign(parser->at, ","), WORD_THEN);
    if (!next || token_word(next, WORD_AS_USUAL)) {
        struct program_statement *reset = part[1].action.first =
            make_statement(parser, ACTION_CHANGE, start);
        reset->object = OBJECT_THE_BET;
        reset->measure = MEASURE_AS_WRITTEN;
        reset->lasts = true;
    }
    return true;
}

/* Returns how many parts there are, or -1. */
static int parse_parts(struct parser *parser, struct part *parts)
{
    for (int count = 0, alternating = 0;;) {
        struct part *part = &parts[count];
        const struct part *before = count > 0 ? part - 1 : NULL;
        bool is_with = before && before->action.goes_on && allow_word(parser, WORD_WITH);
        *part = (struct part){.joint = is_with ? JOINT_PAUSE : parse_joint(parser),
                              .follows_action = before && is_action(before)};
        struct mark mark = parser_mark(parser);
        if (before && allow_word(parser, WORD_EVERY_TIME) && sees_clause_end(parser) &&
            !token_is_sign(parser->at, "(")) {
            parts[count - 1].action.every_time = true;
            continue;
        }
        parser_back(parser, mark);
        if (before && before->guard && before->follows_action &&
            is_change(before[-1].action.first) && sees_word(parser, WORD_FOR_OR_UNTIL)) {
            /* "double after a loss, up to 4 times" */
            parse_how_often(parser, &parts[count - 2].action);
            if (parser->at != mark.at && token_word(parser->at - 1, WORD_TIMES)) {
                continue;
            }
            parser_back(parser, mark);
        }
        if (sees_bound(parser) ? parse_bound(parser) : parse_late_hold(parser)) {
            continue;
        }
        parser_back(parser, mark);
        if (before && before->guard && before->follows_action && count + 3 < MOST_PARTS &&
            parse_until_won(parser, part)) {
            count += 1 + (part[1].action.first != NULL);
            continue;
        }
        parser_back(parser, mark);
        if (sees_sentence_end(parser) && part->joint != JOINT_AND &&
            parser->at != parser->line.tokens) {
            return parser->failed ? -1 : count;
        }
        alternating += allow_word(parser, WORD_ALTERNATE) ? 2 : 0;
        struct slots above = bets_above(parser);
        if (count == MOST_PARTS - 1 || !parse_part(parser, part, before)) {
            return -1;
        }
        if (before && (is_with || token_is_sign(mark.at - 1, "(")) && part->action.first &&
            part->action.first->action == ACTION_BET &&
            slots_meet(part->action.first->bets, above)) {
            parser_fail(parser, mark.at,
                        "this may be a second bet or an exception to the first: say each number's "
                        "amount once, or put # before a remark");
        }
        if (before && is_action(before) && is_action(part) && part->joint <= JOINT_COLON) {
            parser_fail(parser, mark.at,
                        "this may be a condition or a second action: write \"if\" "
                        "before the first part, or \"and\" between the two");
        }
        if (alternating > 0 && is_action(part)) {
            part->action.times = 1;
            alternating--;
        }
        count++;
    }
}

/* The sentence so far. */
struct assembly {
    struct parser *parser;
    struct sentence *sentence;
    struct program_statement *rule;   /* whose guard went before, and that takes what follows */
    struct program_statement **list;  /* where that goes */
    struct program_statement **group; /* the actions joined by "and", which a guard may follow */
    struct program_statement *event;  /* the last such rule that is about an event */
    struct program_statement *latest; /* rule, which an "otherwise" is about */
};

static struct occasion *step_of(struct assembly *assembly, const struct program_statement *rule)
{
    return rule && rule->action == ACTION_RULE ? occasion_of(assembly->parser, rule->value) : NULL;
}

static struct program_statement **end_of(struct program_statement **list)
{
    while (*list) {
        list = &(*list)->next;
    }
    return list;
}

/* Whether a guard is about what comes after it, and not what came before. */
static bool leads(struct assembly *assembly, const struct part *part, const struct part *first,
                  const struct part *end)
{
    const struct part *next = part + 1;
    const struct occasion *step = step_of(assembly, part->guard);
    if (part == first || part->joint == JOINT_STOP || !assembly->group || (step && step->is_wait)) {
        return true;
    }
    if (next == end || next->is_otherwise || next->joint == JOINT_STOP ||
        next->joint == JOINT_AND) {
        return false;
    }
    if (next->guard) {
        return next->joint == JOINT_COLON;
    }
    const struct program_statement *before = part[-1].action.first;
    return next->joint <= JOINT_COLON || part->joint != JOINT_NONE ||
           (step && before && before->action == ACTION_BET && step->says_it &&
            is_change(next->action.first));
}

/* After some actions, a guard starts a rule of its own: within the last rule about an event, unless
 * it is about one itself. */
static void open_rule(struct assembly *assembly, struct program_statement *rule)
{
    bool is_event = program_asks_about_roll(rule->value);
    if (assembly->group) {
        assembly->list =
            is_event || !assembly->event ? &assembly->sentence->first : &assembly->event->then;
    }
    assembly->event = is_event ? rule : assembly->event;
    statements_append(assembly->list, rule);
    assembly->latest = assembly->rule = rule;
    assembly->list = &rule->then;
    assembly->group = NULL;
}

/* Under "after a win", "reset after a loss" can only be a rule of its own. */
static void close_group(struct assembly *assembly, struct program_statement *rule)
{
    const struct occasion *outer = step_of(assembly, assembly->rule);
    const struct occasion *own = step_of(assembly, rule);
    bool is_apart = assembly->event && own && assembly->group != assembly->list &&
                    (own->is_unsaid || (outer && bets_are_same(own->bets, outer->bets)));
    if (assembly->latest && *assembly->group == assembly->latest && !assembly->latest->next) {
        assembly->group = &assembly->latest->then; /* a second guard narrows the first */
    }
    rule->then = *assembly->group;
    *assembly->group = is_apart ? NULL : rule;
    if (is_apart) {
        assembly->event = assembly->rule = NULL;
        assembly->list = &assembly->sentence->first;
        *(assembly->group = end_of(assembly->list)) = rule;
    }
    assembly->latest = rule;
}

/* Whether doing both to one bet at once would make the first pointless. */
static bool clashes(const struct program_statement *first, const struct program_statement *second)
{
    bool collects = first->action == ACTION_CHANGE && first->measure == MEASURE_STAKE;
    return first->action <= ACTION_CHANGE && second->action != ACTION_MOVE &&
           (!second->lasts || second->measure == MEASURE_AS_WRITTEN) &&
           (second->object != OBJECT_NAMED || bets_are_same(first->bets, second->bets)) &&
           (!collects || second->action == ACTION_PRESS);
}

static bool takes_money_off(const struct part *part)
{
    const struct program_statement *action = part->action.first;
    return action && (action->action == ACTION_TAKE_DOWN || action->action == ACTION_QUIT ||
                      (is_change(action) && (token_word(part->start, WORD_REGRESS) ||
                                             token_word(part->start, WORD_LOWER) ||
                                             token_word(part->start, WORD_TAKE))));
}

/* Whether a "then" before an action means "on the next hit". */
static bool starts_next_step(struct assembly *assembly, const struct part *part,
                             const struct part *first)
{
    const struct part *before = part - 1;
    bool is_counted = part != first && (before->action.times != 0 || part->action.times != 0);
    if (is_counted && before->action.times > 1 && before->action.first->says & SAYS_COLLECT &&
        takes_money_off(part)) {
        return true;
    }
    if (!is_change(part->action.first) || (part->joint != JOINT_THEN && !is_counted)) {
        return false;
    }
    if (part == first || (before->guard && assembly->group)) {
        return part->joint == JOINT_THEN && assembly->parser->last_step;
    }
    const struct occasion *outer = step_of(assembly, assembly->rule);
    return is_change(before->action.first) &&
           (is_counted ? part->joint == JOINT_THEN || (before->action.times && part->action.times)
                       : (outer ? outer->result == RESULT_WIN : !assembly->rule) &&
                             (clashes(before->action.first, part->action.first) ||
                              (!outer && before->action.first->says & SAYS_COLLECT)));
}

/* Puts a group of actions under the rule "when it wins", which the text left unsaid. */
static struct occasion *imply_step(struct assembly *assembly, enum result result)
{
    struct parser *parser = assembly->parser;
    while ((*assembly->group)->next && (*assembly->group)->action == ACTION_BET) {
        assembly->group = &(*assembly->group)->next; /* "place the 6 and press it twice" */
    }
    const struct program_statement *action = *assembly->group;
    bool is_named = action->object == OBJECT_NAMED && !bets_are_everything(action->bets);
    struct occasion occasion = {result, action->bets, .is_unsaid = !is_named, .says_hit = true,
                                .says_it = true};
    struct program_statement *rule = make_beside(parser, ACTION_RULE, action);
    rule->value = make_occasion(parser, occasion);
    rule->then = *assembly->group;
    *assembly->group = assembly->latest = rule;
    assembly->group = &rule->then;
    return parser->last_step = occasion_of(parser, rule->value);
}

/* "Press each number" in a step is about whichever hit, by its own count. */
static void heed_each(struct occasion *step, struct program_statement *change)
{
    if (change->says & SAYS_EACH && (step->says_it || change->object == OBJECT_IT)) {
        change->object = OBJECT_IT;
        step->on_each_number = true;
    }
}

/* Later statements may have been made by now, so its place cannot be given back. */
static void discard(struct program_statement *action)
{
    if (action) {
        *action = (struct program_statement){ACTION_RULE,          .index = action->index,
                                             .says = SAYS_NOTHING, .mark = NO_COUNTER,
                                             .hold = HOLD_NONE,    .line = action->line};
    }
}

static bool add_action(struct assembly *assembly, const struct part *part, const struct part *first,
                       const struct part *end)
{
    struct parser *parser = assembly->parser;
    const struct parsed_action *action = &part->action;
    const struct part *next =
        part + 1 < end && part[1].guard && part[1].joint == JOINT_NONE ? part + 1 : NULL;
    struct occasion *own = next ? step_of(assembly, next->guard) : NULL;
    bool carries_on = starts_next_step(assembly, part, first);
    if (carries_on && part != first && is_action(part - 1) && !step_of(assembly, assembly->rule) &&
        !step_of(assembly, assembly->latest)) {
        struct occasion *step = imply_step(assembly, RESULT_WIN);
        step->times = 1;
        part[-1].action.first->once = false;
        heed_each(step, part[-1].action.first);
    }
    struct occasion *last = parser->last_step;
    if (last && carries_on && !own && last->is_each && last->last == 0 && last->after == 0 &&
        last->times == 0 && last->result == RESULT_WIN) {
        /* "Press each hit up to $30, then collect" is what a cap does anyway. */
        bool is_usual = part + 1 == end && action->first->action == ACTION_CHANGE &&
                        action->first->measure == MEASURE_STAKE && last->is_capped;
        discard(action->first);
        return is_usual ||
               parser_fail(
                   parser, part->start,
                   "the step before is for every hit, so nothing comes after it: say which "
                   "hits, as in \"on the first two hits\", or write \"and\" for the same hit");
    }
    if (last && (action->repeats || (carries_on && !own && !last->raises &&
                                     action->first->measure == MEASURE_AS_WRITTEN))) {
        last->repeats = true;
        discard(action->first);
        return !action->first || part + 1 == end;
    }
    if (part == first && part->joint == JOINT_THEN && last && !carries_on && part + 1 == end) {
        return parser_fail(
            parser, part->start,
            "\"then\" may carry on the rule above, or not: put this in that rule with "
            "\"and\", or give it a condition of its own");
    }
    if (action->needs_result && !next && !assembly->rule) {
        return parser_fail(parser, part->start,
                           "say when to do this, as in \"after a loss\", or which bet it is");
    }
    if (!action->first) {
        return true;
    }
    if (action->is_usual) {
        assembly->group = end_of(assembly->list);
        statements_append(assembly->group, action->first);
        parser->last_step = NULL;
        return true;
    }
    if (part != first && part[-1].action.first && part[-1].action.first->once && !carries_on &&
        action->first->action == ACTION_TAKE_DOWN && action->first->object != OBJECT_NAMED) {
        return parser_fail(parser, part->start,
                           "this takes the bet down before it can win again: for the next win, "
                           "write \"then\" before it");
    }
    carries_on &= last != NULL;
    if (carries_on && step_of(assembly, assembly->rule)) {
        assembly->event = assembly->rule = NULL;
        assembly->list = &assembly->sentence->first;
    }
    /* In "place the 6 and take it down after a hit", the guard is not for the bet. */
    bool follows_bet = next && is_change(action->first) && part != first && part[-1].action.first &&
                       part[-1].action.first->action == ACTION_BET &&
                       (own || action->first->action == ACTION_TAKE_DOWN) &&
                       action->first->object != OBJECT_NAMED;
    bool joins = assembly->group && is_action(part - 1) && !carries_on && !follows_bet &&
                 (part->joint == JOINT_AND || part->joint == JOINT_THEN);
    assembly->group = joins ? assembly->group : end_of(assembly->list);
    statements_append(assembly->group, action->first);
    struct occasion *step = own ? own : step_of(assembly, assembly->rule);
    if (!step && (carries_on || action->times != 0 ||
                  (action->every_time && action->first->action == ACTION_PRESS) ||
                  (action->of_winner && action->first->object == OBJECT_IT && !assembly->rule &&
                   !parser->in_block && part + 1 == end))) {
        step = imply_step(assembly, carries_on ? last->result : RESULT_WIN);
        step->is_unsaid |= carries_on;
    }
    if (step) {
        step->says_then |= carries_on;
        step->takes_money_off |= carries_on && !own && takes_money_off(part);
        step->on_each_number |= action->times > 1 && action->first->action == ACTION_PRESS;
        heed_each(step, action->first);
        step->is_capped |= action->first->limit != 0;
        step->times = action->times != 0 ? action->times : step->times;
        step->raises |= is_change(action->first) && action->first->action != ACTION_TAKE_DOWN &&
                        (statement_raises(action->first) || action->first->action == ACTION_CHANGE);
    }
    parser->last_step = step;
    return true;
}

/* "After the point is set, bet the field every roll" is for as long as the point is on. */
static bool heed_every_roll(struct parser *parser, struct program_statement *rule,
                            const struct part *part)
{
    const struct program_statement *bet = part->action.first;
    bool keeps_up = bet && bet->action == ACTION_RULE && bet->then &&
                    bet->then->action == ACTION_BET && bet->value->operation == OPERATION_COMPARE;
    if (!rule || !bet || rule->value->operation != OPERATION_TRIGGERED ||
        rule->value->trigger.happened == HAPPENED_ROLL || !(keeps_up || part->every_roll)) {
        return true;
    }
    if (rule->value->trigger.happened == HAPPENED_POINT_SET) {
        rule->value = make_puck(parser, true);
        return true;
    }
    return !part->every_roll || bet->action != ACTION_BET ||
           parser_fail(parser, part->start,
                       "this rule holds for one roll only: remove \"every roll\", or give a "
                       "condition that lasts, such as \"while the point is on\"");
}

/* Removes what is usual, and the rules that then have nothing to do. Returns whether it did. */
static bool prune(struct parser *parser, struct program_statement **list)
{
    bool pruned = false;
    while (*list) {
        struct program_statement *rule = *list;
        bool is_emptied = prune(parser, &rule->then) && !rule->then && !rule->otherwise;
        struct occasion *occasion = is_emptied ? occasion_of(parser, rule->value) : NULL;
        if (occasion) {
            occasion->result = RESULT_NONE;
        }
        prune(parser, &rule->otherwise);
        rule->says |= is_emptied ? SAYS_NOTHING : 0;
        pruned |= (rule->says & SAYS_NOTHING) != 0;
        if (rule->says & SAYS_NOTHING) {
            *list = rule->next;
        } else {
            list = &rule->next;
        }
    }
    return pruned;
}

/* sentence = part { joint part } */
bool parse_sentence(struct parser *parser, struct sentence *sentence)
{
    struct part parts[MOST_PARTS];
    struct assembly assembly = {parser, sentence, .list = &sentence->first};
    *sentence = (struct sentence){0};
    parser->kind_before = BET_PLACE;
    parser->kind_led = parser->after_odds = false;
    int count = parse_parts(parser, parts);
    const struct part *end = parts + (count > 0 ? count : 0);
    for (const struct part *part = parts; part < end && !parser->failed; part++) {
        if (part->is_otherwise && (!assembly.latest || !assembly.latest->then)) {
            return parser_fail(parser, part->start, "\"otherwise\" needs a rule before it");
        }
        if (part->is_otherwise) {
            assembly = (struct assembly){parser, sentence, .list = &assembly.latest->otherwise};
        } else if (!part->guard) {
            (void)(add_action(&assembly, part, parts, end) &&
                   heed_every_roll(parser, assembly.rule, part));
        } else if (leads(&assembly, part, parts, end)) {
            struct occasion *step = step_of(&assembly, part->guard);
            open_rule(&assembly, part->guard);
            if (step) {
                step->says_then = part->joint == JOINT_THEN;
                parser->last_step = step;
            }
        } else {
            close_group(&assembly, part->guard);
            heed_every_roll(parser, part->guard, part - 1);
            parser->last_step = step_of(&assembly, part->guard);
        }
    }
    if (count > 1) {
        prune(parser, &sentence->first);
    }
    if (count == 1 && parts->action.is_usual) {
        sentence->first = NULL;
    }
    parser->last_step = (count == 1 && parts->guard) ||
                                (parser->last_step && parser->last_step->result == RESULT_NONE)
                            ? NULL
                            : parser->last_step;
    sentence->rule = count > 0 && sentence->first == parts->guard ? parts->guard : NULL;
    sentence->opens = count == 1 ? parts->guard : NULL;
    if (count > 1 && !assembly.group) {
        return parser_expected_only(parser,
                                    "what to do, such as \"press it\", \"field $5\" or \"quit\"");
    }
    return count >= 0 && !parser->failed;
}

static bool is_capital(const struct parser *parser, const struct token *token)
{
    return parser->line.typed[token->at - parser->line.text] != *token->at;
}

/* title = the first words, up to a colon or the end of the line: in capitals, or the name of a
 * system, and with no condition among them. It is tried only where nothing else fits. */
bool parse_title(struct parser *parser)
{
    enum { MOST_WORDS = 12 };
    const struct token *start = parser->at;
    bool is_known = false;
    bool in_capitals = true;
    bool has_dollars = false;
    const struct token *end = start;
    bool is_own = start->article == ARTICLE_MY;
    for (; end->kind != TOKEN_END && !token_is_sign(end, ":!") &&
           !(is_known && token_is_sign(end, ".")) && !(token_is_sign(end, "-") && !end->is_joined);
         end++) {
        if (token_word(end, WORD_IF) || token_word(end, WORD_AFTER) ||
            token_word(end, WORD_UNTIL) || token_word(end, WORD_WAIT) ||
            token_word(end, WORD_UNLESS) || token_ordinal(end, &(int){0})) {
            return false;
        }
        is_known |= token_word(end, WORD_KNOWN_TITLE) || token_word(end, WORD_KNOWN_PROGRESSION);
        has_dollars |= token_is_sign(end, "$");
        is_own |= end->kind == TOKEN_WORD && !word_is_known(end->text);
        in_capitals &= end->kind != TOKEN_WORD || is_capital(parser, end) ||
                       (end > start && (token_word(end, WORD_SMALL_IN_TITLE) || end->is_joined));
    }
    const struct token *last = end - (end > start);
    last -= last > start && token_is_sign(last, ")!.\"?");
    bool is_named = token_word(last, WORD_TITLE) ||
                    (!has_dollars &&
                     (token_word(start, WORD_GREETING) || (is_own && token_is_sign(end, ":")))) ||
                    (is_known && !has_dollars);
    if (end == start || end - start > MOST_WORDS ||
        !(is_named || (in_capitals && last->kind == TOKEN_WORD && !token_word(last, WORD_X) &&
                       !(has_dollars && word_is_known(last->text))))) {
        return false;
    }
    if (token_word(start, WORD_KNOWN_PROGRESSION) && token_word(start + 1, WORD_ON) &&
        token_is_sign(end, ":") && token_word(end + 1, WORD_BET) && token_is_sign(end + 2, "$") &&
        end[3].kind == TOKEN_DIGITS &&
        (end[4].kind == TOKEN_END || token_is_sign(end + 4, ",.;"))) {
        end = start + 1; /* in "Paroli on the field: bet $5," the bet is not part of it */
    }
    const char *typed = parser->line.typed + strspn(parser->line.typed, " ");
    snprintf(parser->title, sizeof parser->title, "%.*s",
             (int)(end[-1].at + end[-1].length - parser->line.text - (typed - parser->line.typed)),
             typed);
    parser->title_line = parser->line.number;
    parser->at = end + (end->kind != TOKEN_END);
    return true;
}

/* A title does nothing, so it may not speak of a bet or a progression that no line has. */
void check_title(struct parser *parser)
{
    const struct program *program = parser->program;
    const char *title = parser->title;
    bool has_rules = false;
    for (int i = 0; i < program->statement_count; i++) {
        has_rules |= program->statements[i].action != ACTION_BET ||
                     program->statements[i].says & SAYS_SYSTEM;
    }
    tokens_read_line(&parser->line, &title);
    parser->line.number = parser->title_line;
    for (const struct token *word = parser->line.tokens;
         parser->title[0] && word->kind != TOKEN_END;) {
        enum bet_kind kind = BET_KIND_COUNT;
        parser->at = word;
        bool is_bet = parse_kind(parser, &kind) && kind <= BET_FIELD && kind != BET_BIG &&
                      kind != BET_PUT && kind != BET_HARD && !token_word(word, WORD_COME_OUT_NOUN);
        bool is_system = token_word(word, WORD_KNOWN_PROGRESSION) ||
                         (word->kind == TOKEN_DIGITS && token_is_sign(word + 1, "-") &&
                          word[2].kind == TOKEN_DIGITS && token_is_sign(word + 3, "-"));
        if (is_bet ? !slots_meet(bets_of_kind(parser, kind), bets_above(parser)) &&
                         slots_any(bets_of_kind(parser, kind))
                   : is_system && !has_rules) {
            parser_fail(parser, word,
                        is_bet
                            ? "no line makes this bet: give it an amount, or put # before a title"
                            : "a system's name is not its rules: say them, as in \"double after a "
                              "loss, reset after a win\"");
        }
        word = parser->at > word ? parser->at : word + 1;
    }
}
