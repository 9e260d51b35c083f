/* The values that a strategy names: how they start, and how they change. A "progression" names one
 * without saying so. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

#include <stdio.h>

static const struct name *name_called(const struct parser *parser, const char *text)
{
    for (int i = 0; i < parser->name_count; i++) {
        if (strcmp(parser->names[i].text, text) == 0) {
            return &parser->names[i];
        }
    }
    return NULL;
}

const struct name *name_of_unit(const struct parser *parser)
{
    const struct name *name = name_called(parser, "unit");
    name = name && name->value ? name : name_called(parser, "units");
    return name && name->value ? name : NULL;
}

const struct name *name_of_counter(const struct parser *parser, int64_t counter)
{
    for (int i = 0; i < parser->name_count; i++) {
        if (parser->names[i].counter == counter) {
            return &parser->names[i];
        }
    }
    return NULL;
}

const struct name *parse_list_name(struct parser *parser)
{
    parser_expected(parser, "a list given above by \"NAME is the list 10, 20, 30\"");
    const struct name *name = sees_name(parser);
    return name && name->value ? NULL : accept_name(parser);
}

/* Sets a name, or with no value does something to a list. */
static struct program_statement *make_setting(struct parser *parser, enum statement_action action,
                                              const struct program_statement *place,
                                              const struct name *name,
                                              const struct expression *value)
{
    if (!name || (!value && action <= ACTION_APPEND)) {
        return NULL;
    }
    struct program_statement *statement = make_beside(parser, action, place);
    statement->counter = name->counter;
    statement->list = name->list;
    statement->value = value;
    return statement;
}

static struct program_statement place_of(const struct parser *parser)
{
    return (struct program_statement){.line = parser->line.number,
                                      .column = parser_column(parser, parser->at)};
}

/* items = amount { ["," | "-"] amount }, which go among the program's steps */
static bool parse_items(struct parser *parser, struct list_start *items)
{
    struct program *program = parser->program;
    const struct token *end = parser->at;
    int64_t amount;
    *items = (struct list_start){.first_step = program->step_count};
    while (accept_amount(parser, true, &amount)) {
        if (program->step_count == PROGRAM_MAX_STEPS) {
            return parser_fail_limit(parser, PROGRAM_MAX_STEPS, "steps and items of lists");
        }
        program->steps[program->step_count++] = amount;
        items->length++;
        end = parser->at;
        accept_sign(parser, ",-/");
        allow_word(parser, WORD_AND);
    }
    parser->at = end;
    return items->length > 0 ||
           parser_expected(parser, "a list of amounts, such as 10, 30, 20, 60");
}

static struct name new_name(struct parser *parser)
{
    struct name name = {.counter = make_counter(parser)};
    name.value =
        make_node(parser, (struct expression){OPERATION_COUNTER, .constant = name.counter});
    return name;
}

static void step_through(struct parser *parser, struct name *name, struct list_start items)
{
    struct expression step = {OPERATION_STEP, .constant = items.first_step, .left = name->value};
    name->step_count = items.length;
    name->start = make_constant(parser, 0);
    name->value = make_node(parser, step);
}

/* The end of "$10 units", if that is a whole sentence. */
static const struct token *unit_after(const struct token *token)
{
    int number;
    token = token_is_sign(token, "$") ? token_number(token + 1, &number) : NULL;
    token = token ? token_word(token, WORD_UNITS) : NULL;
    return token && (token->kind == TOKEN_END || token_is_sign(token, ".")) ? token : NULL;
}

/* A unit that is given late is for the lines above too. */
static void give_unit(struct parser *parser, const struct expression *unit)
{
    for (int i = 0; unit && i < parser->program->statement_count; i++) {
        struct program_statement *line = &parser->program->statements[i];
        if (line->measure == MEASURE_UNITS && unit->operation == OPERATION_CONSTANT) {
            line->measure = MEASURE_AMOUNT;
            line->says &= ~(unsigned)SAYS_UNITS;
            line->value = make_binary(parser, OPERATION_MULTIPLY, line->value, unit);
        }
    }
}

bool sees_declaration(const struct parser *parser)
{
    char text[PROGRAM_NAME_SIZE];
    const struct token *next = token_name(parser->at, text);
    return sees_word(parser, WORD_UNIT_IS) || unit_after(parser->at) ||
           (next && (token_word(next, WORD_STARTS_AT) || token_word(next, WORD_STEPS_THROUGH) ||
                     token_word(next, WORD_IS_LIST) ||
                     (token_is_sign(next, "=") &&
                      (!word_is_known(text) || token_word(parser->at, WORD_THE_BET)))));
}

static const struct expression *parse_start(struct parser *parser, const char *name)
{
    const struct expression *written = parse_value(parser);
    for (struct given_start *given = parser->starts; written && given && given->name; given++) {
        if (strcmp(given->name, name) == 0) {
            given->is_used = true;
            return make_constant(parser, given->value);
        }
    }
    return written;
}

/* declaration = name ("starts at" value | "steps through" items | "is the list" items)
 *             | "a unit is" value */
struct program_statement *parse_declaration(struct parser *parser)
{
    struct program *program = parser->program;
    const struct token *start = parser->at;
    struct program_statement place = place_of(parser);
    struct name name = new_name(parser);
    const struct token *next = token_name(start, name.text);
    bool is_unit = unit_after(start) ||
                   (!(next && token_word(next, WORD_IS_LIST)) && allow_word(parser, WORD_UNIT_IS));
    if (is_unit) {
        snprintf(name.text, sizeof name.text, "%s", "unit");
    } else if (strlen(name.text) == PROGRAM_NAME_SIZE - 1) {
        parser_fail_limit(parser, PROGRAM_NAME_SIZE - 2, "letters in a name");
    }
    if (name_called(parser, name.text)) {
        parser_fail(parser, start,
                    "\"%s\" has its start already: to change it, write \"set %s to ...\"",
                    name.text, name.text);
    }
    if (!parser_move_to(parser, is_unit ? parser->at : next)) {
        return NULL;
    }
    bool is_list = !is_unit && accept_word(parser, WORD_IS_LIST);
    struct list_start items;
    if (is_list && program->list_count == PROGRAM_MAX_LISTS) {
        parser_fail_limit(parser, PROGRAM_MAX_LISTS, "lists");
    } else if (is_list || (!is_unit && accept_word(parser, WORD_STEPS_THROUGH))) {
        start = parser->at;
        if (parse_items(parser, &items) && items.length == 1 &&
            (!is_list || strchr(start->at, ','))) {
            parser_fail(parser, start, "that is only one item: put a space after each comma");
        }
        if (is_list) {
            name.value = NULL;
            name.list = program->list_count++;
            program->lists[name.list] = items;
        } else {
            step_through(parser, &name, items);
        }
        (void)(items.length == 0 && parser_give_up(parser));
    } else if (is_unit || accept_word(parser, WORD_STARTS_AT)) {
        name.start = parse_start(parser, name.text);
        parser_move_to(parser, unit_after(start));
        give_unit(parser, is_unit ? name.start : NULL);
    }
    parser->names[parser->name_count++] = name; /* even if it failed, lest its uses fail too */
    return make_setting(parser, is_list ? ACTION_RESET_LIST : ACTION_SET, &place, &name,
                        name.start);
}

/* A name that steps through a list can only be stepped or reset, and no other can be stepped. */
static const struct name *parse_target(struct parser *parser, bool stepping)
{
    const struct token *at = parser->at;
    const struct name *name = accept_name(parser);
    if (name && (!name->value || (name->step_count > 0) != stepping)) {
        parser_fail(parser, at, "\"%s\" %s", name->text,
                    !name->value ? "is a list: use \"append\", \"drop\" or \"reset\""
                    : stepping   ? "has no steps: use \"set\", \"add\" or \"double\""
                                 : "steps through a list: use \"step\" or \"reset\"");
    }
    return parser->failed ? NULL : name;
}

static const struct expression *make_step(struct parser *parser, const struct name *name, int steps)
{
    struct expression within = {OPERATION_WITHIN, .constant = (int64_t)name->step_count * ONE};
    within.left =
        make_binary(parser, steps < 0 ? OPERATION_SUBTRACT : OPERATION_ADD, name->value->left,
                    make_constant(parser, (int64_t)(steps < 0 ? -steps : steps) * ONE));
    return make_node(parser, within);
}

/* stepping = "step" [name] ("forward" | "back") [number ["steps"]], after the verb.
 * With no name, it is the latest that has steps. */
static const struct expression *parse_stepping(struct parser *parser, const struct name **name)
{
    *name = parse_target(parser, true);
    for (int i = parser->name_count - 1; !*name && i >= 0; i--) {
        *name = parser->names[i].step_count > 0 ? &parser->names[i] : NULL;
    }
    bool back = *name && accept_word(parser, WORD_BACKWARD);
    int steps = 1;
    if (!*name || (!back && !accept_word(parser, WORD_FORWARD))) {
        return NULL;
    }
    steps = accept_number(parser, &steps) ? steps : 1;
    allow_word(parser, WORD_STEPS);
    return make_step(parser, *name, back ? -steps : steps);
}

/* setting = "set" name "to" value | ("raise" | "lower") name ("by" | "to") value
 *         | "add" value "to" name | "subtract" value "from" name
 *         | ("double" | "triple" | "halve") name | stepping. It gives the new value. */
static const struct expression *parse_setting(struct parser *parser, const struct name **name)
{
    static const struct {
        enum word verb, link;
        enum operation operation;
        int64_t by; /* if it takes no value */
    } verbs[] = {
        {WORD_ADD, WORD_TO, .operation = OPERATION_ADD},
        {WORD_SUBTRACT, WORD_FROM, .operation = OPERATION_SUBTRACT},
        {WORD_RAISE, WORD_BY, .operation = OPERATION_ADD},
        {WORD_LOWER, WORD_BY, .operation = OPERATION_SUBTRACT},
        {WORD_SET, WORD_EQUALS, .operation = OPERATION_CONSTANT},
        {WORD_DOUBLE, .operation = OPERATION_MULTIPLY, .by = 2},
        {WORD_TRIPLE, .operation = OPERATION_MULTIPLY, .by = 3},
        {WORD_HALVE, .operation = OPERATION_DIVIDE, .by = 2},
    };
    size_t i = 0;
    while (i < COUNT_OF(verbs) && !accept_word(parser, verbs[i].verb)) {
        i++;
    }
    if (i == COUNT_OF(verbs)) {
        return accept_word(parser, WORD_STEP) || sees_word(parser, WORD_FORWARD) ||
                       sees_word(parser, WORD_BACKWARD)
                   ? parse_stepping(parser, name)
                   : NULL;
    }
    bool value_leads = verbs[i].link == WORD_TO || verbs[i].link == WORD_FROM;
    const struct expression *value = value_leads ? parse_value(parser) : NULL;
    if ((value_leads && (!value || !accept_word(parser, verbs[i].link))) ||
        !(*name = parse_target(parser, false))) {
        return NULL;
    }
    if (verbs[i].by != 0) {
        value = make_constant(parser, verbs[i].by * ONE);
    } else if (!value_leads) {
        bool replaces = accept_word(parser, WORD_TO);
        value = replaces || accept_word(parser, verbs[i].link) ? parse_value(parser) : NULL;
        if (replaces || verbs[i].verb == WORD_SET) {
            return value;
        }
    }
    return make_binary(parser, verbs[i].operation, (*name)->value, value);
}

/* assignment = setting | "reset" name | "append" value "to" name
 *            | "drop" ("first" | "last" | "first and last") "of" name */
bool parse_assignment(struct parser *parser, struct parsed_action *action)
{
    struct program_statement place = place_of(parser);
    enum statement_action what = ACTION_SET;
    const struct expression *value = NULL;
    const struct name *name = NULL;
    if (parser->name_count == 0) {
        return false;
    }
    if (accept_word(parser, WORD_RESET)) {
        name = accept_name(parser);
        value = name ? name->start : NULL;
        what = name && !name->value ? ACTION_RESET_LIST : ACTION_SET;
    } else if (accept_word(parser, WORD_APPEND)) {
        what = ACTION_APPEND;
        value = parse_value(parser);
        name = value && accept_word(parser, WORD_TO) ? parse_list_name(parser) : NULL;
    } else if (accept_word(parser, WORD_CROSS_OFF)) {
        what = accept_word(parser, WORD_FIRST_AND_LAST_OF) ? ACTION_DROP_BOTH
               : accept_word(parser, WORD_FIRST_OF)        ? ACTION_DROP_FIRST
               : accept_word(parser, WORD_LAST_OF)         ? ACTION_DROP_LAST
                                                           : ACTION_SET;
        name = what != ACTION_SET ? parse_list_name(parser) : NULL;
    } else {
        value = parse_setting(parser, &name);
    }
    action->first = make_setting(parser, what, &place, name, value);
    return action->first != NULL;
}

/* The latest line that makes these bets, or any but odds. */
struct program_statement *line_above(struct parser *parser, const struct selection *named)
{
    struct program *program = parser->program;
    for (int i = program->statement_count - 1; i >= 0; i--) {
        struct program_statement *line = &program->statements[i];
        if (line->action == ACTION_BET && !slots_meet(line->bets, bets_odds(parser)) &&
            (!named || bets_are_same(line->bets, named->slots))) {
            return line;
        }
    }
    return NULL;
}

/* "on wins" or "after each loss", if that ends the clause. */
static enum result parse_direction(struct parser *parser)
{
    struct mark mark = parser_mark(parser);
    accept_sign(parser, ",(");
    allow_word(parser, WORD_ADVANCING);
    const struct program_statement *guard = parse_guard(parser);
    const struct occasion *occasion = guard ? occasion_of(parser, guard->value) : NULL;
    bool fits = occasion && occasion->is_unsaid && occasion->first == 1 && occasion->last == 0 &&
                sees_clause_end(parser) &&
                (parser->at->kind == TOKEN_END || mark.at->kind != TOKEN_SIGN ||
                 token_is_sign(parser->at, ").;"));
    const struct token *end = parser->at;
    parser_back(parser, mark);
    parser->at = fits ? end : mark.at;
    return fits ? occasion->result : RESULT_NONE;
}

/* progression = [bets] ["progression"] items ["units"] ["progression"] ["on" bets] [direction]
 * Items that start at a bare 1 are multiples of the bet. */
bool parse_progression(struct parser *parser, struct parsed_action *action)
{
    static const int64_t famous[] = {1 * ONE, 3 * ONE, 2 * ONE}; /* 1-3-2-6 goes on wins */
    struct program *program = parser->program;
    struct program_statement place = place_of(parser);
    struct mark mark = parser_mark(parser);
    struct selection named;
    struct list_start items;
    parser->bare_kind = BET_KIND_COUNT;
    allow_word(parser, WORD_WAGER);
    bool has_bets =
        (parser->at->kind != TOKEN_DIGITS && parse_bets(parser, SELECTING_TO_BET, &named)) ||
        parser_back(parser, mark);
    allow_word(parser, has_bets ? WORD_BETS : WORD_WAGER);
    (void)(accept_sign(parser, ":,") || allow_word(parser, WORD_USING) ||
           allow_word(parser, WORD_FOR) || allow_word(parser, WORD_WITH));
    enum result advances = allow_word(parser, WORD_POSITIVE)   ? RESULT_WIN
                           : allow_word(parser, WORD_NEGATIVE) ? RESULT_LOSS
                                                               : RESULT_NONE;
    bool is_said = advances == RESULT_LOSS && token_word(parser->at - 1, WORD_KNOWN_PROGRESSION);
    is_said |= accept_word(parser, WORD_PROGRESSION);
    if (is_said && !has_bets && allow_word(parser, WORD_ON)) {
        has_bets = parse_bets(parser, SELECTING_TO_BET, &named);
        accept_sign(parser, ":,");
    }
    const struct token *start = parser->at;
    parser->peeking += !is_said;
    bool has_items = parse_items(parser, &items) && items.length >= 3 - is_said;
    parser->peeking -= !is_said;
    if (!has_items || (!is_said && !start[1].is_joined && !token_is_sign(start, "$"))) {
        return false;
    }
    const int64_t *steps = &program->steps[items.first_step];
    bool is_chain = token_is_sign(parser->at - 2 - token_is_sign(parser->at - 2, "$"), "-") &&
                    parser->at[-1].is_joined && !token_word(start, WORD_THREE_FOUR_FIVE);
    bool in_units = allow_word(parser, WORD_UNITS);
    is_said |= allow_word(parser, WORD_PROGRESSION_NOUN);
    if (!has_bets && !sees_guard(parser) && allow_word(parser, WORD_ON)) {
        has_bets = parse_bets(parser, SELECTING_TO_BET, &named);
        allow_word(parser, WORD_BETS);
    }
    struct mark base = parser_mark(parser);
    int64_t unit = 0;
    bool has_bracket = accept_sign(parser, ",(") && token_is_sign(base.at, "(");
    allow_word(parser, WORD_USING);
    if (!accept_amount(parser, false, &unit) || !allow_word(parser, WORD_BASE_BET) ||
        (has_bracket && !accept_sign(parser, ")"))) {
        unit = parser_back(parser, base);
    }
    enum result direction = parse_direction(parser);
    advances = direction != RESULT_NONE ? direction : advances;
    if (!(is_said || is_chain || direction != RESULT_NONE) || !sees_action_end(parser)) {
        return false;
    }
    struct program_statement *line = line_above(parser, has_bets ? &named : NULL);
    struct name name = new_name(parser);
    step_through(parser, &name, items);
    bool has_one = steps[0] == ONE || (is_chain && steps[0] == 2 * ONE && steps[1] == ONE);
    bool multiplies = in_units || (has_one && !token_is_sign(start, "$") && (line || is_chain));
    if (!line && has_bets) {
        line = action->first = make_beside(parser, ACTION_BET, &place);
        statement_select(line, &named);
        line->value = name.value;
        line->shares = named.is_group;
        if (unit > 0) {
            line->value =
                make_binary(parser, OPERATION_MULTIPLY, make_constant(parser, unit), name.value);
        } else if (multiplies) {
            statement_in_units(parser, line, name.value);
        }
        statement_share_out(parser, line);
    } else if (line && line->value && multiplies && unit == 0) {
        line->value = make_binary(parser, OPERATION_MULTIPLY, line->value, name.value);
    } else if (line && unit == 0 && steps[0] != 0 && program_plain_amount(line) == steps[0]) {
        line->value = name.value;
    } else {
        return parser_fail(parser, start,
                           "say which bet starts at this amount, as in \"pass "
                           "progression 10, 20, 30 on wins\"");
    }
    name.line = line;
    name.advances =
        advances == RESULT_NONE && items.length == 4 && !memcmp(steps, famous, sizeof famous)
            ? RESULT_WIN
            : advances;
    if (!parser->failed) {
        parser->names[parser->name_count++] = name;
    }
    return true;
}

/* Whether the text itself steps a name forward, or back. */
static bool is_stepped(const struct program *program, const struct name *name, enum operation way)
{
    bool found = false;
    STATEMENT_FOREACH (step, program) {
        found |= step->action == ACTION_SET && step->counter == name->counter &&
                 step->value->operation == OPERATION_WITHIN && step->value->left->operation == way;
    }
    return found;
}

static struct program_statement *make_progress(struct parser *parser, const struct name *name,
                                               bool on_wins, const struct expression *value)
{
    const struct program_statement *line = name->line;
    struct slots bets = bets_travelled(parser, line->bets);
    struct program_statement *rule = make_beside(parser, ACTION_RULE, line);
    rule->value =
        make_event(parser, (struct trigger){slots_if(on_wins, bets), slots_if(!on_wins, bets), 0});
    rule->then = make_setting(parser, ACTION_SET, line, name, value);
    if (on_wins && slots_meet(bets, parser->program->layout.stay_up) && !parser->failed) {
        struct program_statement *change = rule->then->next =
            make_beside(parser, ACTION_CHANGE, line);
        change->bets = bets;
        change->value = line->value;
        change->measure = line->measure;
        change->shares = line->shares;
    }
    return rule;
}

const struct expression *make_shooters_start(struct parser *parser)
{
    const struct name *known = name_called(parser, "before_this_shooter");
    if (known) {
        return make_node(parser,
                         (struct expression){OPERATION_COUNTER, .constant = known->counter});
    }
    struct name name = new_name(parser);
    snprintf(name.text, sizeof name.text, "%s", "before_this_shooter");
    name.marks_shooter = true;
    if (!parser->failed) {
        parser->names[parser->name_count++] = name;
    }
    return name.value;
}

static void keep_shooters_start(struct parser *parser, struct name *name,
                                struct program_statement **first)
{
    name->start = make_constant(parser, 0);
    struct program_statement *start = make_setting(parser, ACTION_SET, *first, name, name->start);
    struct program_statement *rule = make_beside(parser, ACTION_RULE, *first);
    rule->value =
        make_event(parser, (struct trigger){.happened = HAPPENED_SEVEN_OUT | HAPPENED_START});
    rule->then =
        make_setting(parser, ACTION_SET, *first, name, make_reading(parser, OPERATION_WEALTH));
    if (!parser->failed) {
        start->stage = STAGE_START;
        start->next = rule;
        rule->next = *first;
        *first = start;
    }
}

/* What a system that was only named does after one result, unless some rule says that itself. */
static struct program_statement *
make_system_rule(struct parser *parser, const struct program_statement *line, bool on_wins)
{
    struct slots bets = bets_travelled(parser, line->bets);
    STATEMENT_FOREACH (own, parser->program) {
        if (own->then && own->value->operation == OPERATION_TRIGGERED &&
            (own->then->action == ACTION_SET ||
             (own->then->action >= ACTION_PRESS && own->then->action <= ACTION_CHANGE)) &&
            slots_meet(bets, on_wins ? own->value->trigger.won : own->value->trigger.lost)) {
            return NULL;
        }
    }
    struct program_statement *rule = make_beside(parser, ACTION_RULE, line);
    struct program_statement *change = rule->then = make_beside(parser, ACTION_CHANGE, line);
    rule->value =
        make_event(parser, (struct trigger){slots_if(on_wins, bets), slots_if(!on_wins, bets), 0});
    change->object = OBJECT_THE_BET;
    change->lasts = true;
    change->limit = on_wins ? 0 : line->limit;
    if (line->says & SAYS_MARTINGALE) {
        change->measure = on_wins ? MEASURE_AS_WRITTEN : MEASURE_TIMES_STAKE;
        change->value = on_wins ? NULL : make_constant(parser, 2 * ONE);
    } else if (program_plain_amount(line) != 0 && line->shares == 0) {
        change->action = on_wins ? ACTION_LOWER : ACTION_PRESS;
        change->value = line->value;
        change->limit = on_wins ? line->value->constant : line->limit;
    } else {
        parser_fail_at(parser, line->line, line->column,
                       "give this bet a plain amount, such as $10");
    }
    return rule;
}

/* Gives each progression a name, its start, and the rules that the text has left unsaid. */
void progressions_settle(struct parser *parser, struct program_statement **first)
{
    for (int i = 0; i < parser->program->statement_count && !parser->failed; i++) {
        struct program_statement *line = &parser->program->statements[i];
        if (line->says & SAYS_SYSTEM) {
            statements_append(first, make_system_rule(parser, line, false));
            statements_append(first, make_system_rule(parser, line, true));
            line->limit = 0;
        }
    }
    for (struct name *name = parser->names; name < parser->names + parser->name_count; name++) {
        if (name->marks_shooter) {
            keep_shooters_start(parser, name, first);
        }
        char text[PROGRAM_NAME_SIZE] = "level";
        for (int i = 2; name->line && name_called(parser, text); i++) {
            snprintf(text, sizeof text, "level%d", i);
        }
        if (!name->line || parser->failed) {
            continue;
        }
        snprintf(name->text, sizeof name->text, "%s", text);
        bool goes_forward = is_stepped(parser->program, name, OPERATION_ADD);
        bool goes_back = is_stepped(parser->program, name, OPERATION_SUBTRACT);
        if (name->advances == RESULT_NONE && !goes_forward) {
            parser_fail_at(parser, name->line->line, name->line->column,
                           "this progression may go up after a win or after a loss: after its "
                           "amounts, write \"on wins\" or \"on losses\"");
        }
        for (int i = 0; i < parser->program->statement_count; i++) { /* "start over" is about it */
            struct program_statement *reset = &parser->program->statements[i];
            if (reset->measure == MEASURE_AS_WRITTEN && reset->object != OBJECT_NAMED) {
                *reset = (struct program_statement){ACTION_SET,
                                                    .index = i,
                                                    .value = name->start,
                                                    .next = reset->next,
                                                    .counter = name->counter,
                                                    .mark = NO_COUNTER,
                                                    .hold = HOLD_NONE,
                                                    .stage = STAGE_BET,
                                                    .line = reset->line,
                                                    .column = reset->column};
            }
        }
        struct program_statement *start =
            make_setting(parser, ACTION_SET, name->line, name, name->start);
        struct program_statement *rules = NULL;
        bool on_wins = name->advances == RESULT_WIN;
        if (!goes_forward) {
            rules = make_progress(parser, name, on_wins, make_step(parser, name, 1));
        }
        if (!goes_back && name->advances != RESULT_NONE) {
            statements_append(&rules, make_progress(parser, name, !on_wins, name->start));
        }
        struct program_statement **place = first;
        while (*place && (*place)->line <= name->line->line) {
            place = &(*place)->next;
        }
        if (!parser->failed) {
            statements_append(&rules, *place);
            *place = rules;
            start->stage = STAGE_START;
            start->next = *first;
            *first = start;
        }
    }
}
