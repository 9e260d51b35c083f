/* Finding lines that do something other than what they seem to say. */
#include "common/lab/language/parser.h"

const char *advice_reason(const struct advice *advice)
{
    static const char *const reasons[NOTE_COUNT] = {
        [NOTE_PUT_BACK] = "put_back",           [NOTE_REPEATS] = "repeats",
        [NOTE_ONLY_ONCE] = "only_once",         [NOTE_STAYS_AS_IT_IS] = "stays_as_it_is",
        [NOTE_CAME_DOWN] = "came_down",         [NOTE_AND_MEANS_OR] = "and_means_or",
        [NOTE_CUT_FRACTION] = "cut_fraction",   [NOTE_UNEVEN_AMOUNT] = "uneven_amount",
        [NOTE_OTHER_READING] = "other_reading",
    };
    return reasons[advice->note];
}

/* What the rules around a statement ask. */
struct surroundings {
    const struct program_statement *repeater; /* a rule that holds for many rolls together */
    bool is_in_rule;
    bool asks_point; /* which number it is */
    bool counts_by_shooter;
    bool is_limited; /* by an event, or by a condition that the action may undo */
    struct trigger event;
    struct slots remade;   /* by the lines above it in the same rule */
    struct slots backed;   /* by the lines above it that are heard whenever it is */
    struct slots standing; /* the bets of the lines that wait for no event */
};

static bool reads(const struct expression *value, enum operation operation, int64_t constant)
{
    return value &&
           ((value->operation == operation && value->constant == constant) ||
            reads(value->left, operation, constant) || reads(value->right, operation, constant));
}

/* A tally of anything but rolls that a condition reads, or NULL. */
static const struct tally *slow_tally_in(const struct program *program,
                                         const struct expression *value)
{
    if (!value) {
        return NULL;
    }
    const struct tally *tally = program_tally_in(program, value);
    if (tally) {
        return tally->counts.happened != HAPPENED_ROLL ? tally : NULL;
    }
    tally = slow_tally_in(program, value->left);
    return tally ? tally : slow_tally_in(program, value->right);
}

/* Whether an action could make the condition false: it reads a name, a list, a stake or the cash.
 */
static bool may_limit_itself(const struct program *program, const struct expression *value)
{
    if (!value) {
        return false;
    }
    enum operation operation = value->operation;
    return (operation == OPERATION_COUNTER && !program_tally_in(program, value)) ||
           operation == OPERATION_AMOUNT_ON || operation == OPERATION_CASH ||
           operation == OPERATION_LIST_LENGTH || may_limit_itself(program, value->left) ||
           may_limit_itself(program, value->right);
}

static bool adds_up(const struct program_statement *statement)
{
    if (statement->action == ACTION_SET) {
        enum operation operation = statement->value->operation;
        return operation != OPERATION_LARGER && operation != OPERATION_SMALLER &&
               reads(statement->value, OPERATION_COUNTER, statement->counter);
    }
    bool resizes = statement->action == ACTION_PRESS || statement->action == ACTION_LOWER ||
                   statement->measure == MEASURE_TIMES_STAKE;
    return (resizes && statement->object != OBJECT_IT && !program_reinvests(statement)) ||
           (statement->action >= ACTION_APPEND && statement->action <= ACTION_DROP_BOTH);
}

static void advise_on_repeating(struct parser *parser, const struct program_statement *statement,
                                const struct program_statement *rule)
{
    const struct tally *tally = slow_tally_in(parser->program, rule->value);
    const char *once = "ask about an event too, as in \"when the point is made and ...\"";
    if (tally && slots_any(tally->counts.lost)) {
        once = "write it like \"on the second loss in a row on pass:\"";
    } else if (tally && slots_any(tally->counts.won)) {
        once = "write it like \"on the first hit of place 6:\"";
    }
    parser_advise(parser, statement->line, statement->column, NOTE_REPEATS,
                  "this happens again before every roll for as long as its condition holds: to do "
                  "it once, %s",
                  once);
}

/* "Press it" and "press once", with nothing to say when. */
static void advise_on_pressing_unasked(struct parser *parser, const struct program_statement *press,
                                       const struct surroundings *around)
{
    /* The table itself refuses to press a bet that is on its number. */
    bool is_bounded = press->once || slots_meet(press->bets, parser->program->layout.contracts);
    if (program_reinvests(press) || (press->measure != MEASURE_STAKE && around->is_in_rule) ||
        press->object == OBJECT_IT || around->is_limited || around->repeater ||
        (is_bounded && around->is_in_rule)) {
        return;
    }
    parser_advise(parser, press->line, press->column, NOTE_REPEATS,
                  "this raises the bet %s, without waiting for a win: write it like \"when place "
                  "6 wins: press it%s\"",
                  press->once ? "as soon as it is made" : "before every roll",
                  press->once ? " once" : "");
}

/* "Once" compares a bet with its line, and a bet that was moved may have none. */
static void advise_on_moved_bets(struct parser *parser, const struct program_statement *press)
{
    const struct program *program = parser->program;
    struct slots bets = program_homes(program, slots_and(press->bets, program->layout.offered));
    bets = slots_less(bets, program->made);
    for (int i = 0; press->once && i < program->statement_count; i++) {
        const struct program_statement *move = &program->statements[i];
        if (move->action == ACTION_MOVE &&
            slots_meet(bets, move->number != 0 ? program->layout.on_total[move->number] : bets)) {
            parser_advise(parser, press->line, press->column, NOTE_REPEATS,
                          "\"once\" does not limit a bet that was moved: write it like \"when "
                          "place 8 wins and the amount on it is under $12: press it\"");
            return;
        }
    }
}

static void advise_on_fallen_bets(struct parser *parser, const struct program_statement *statement,
                                  const struct surroundings *around)
{
    const struct program *program = parser->program;
    struct slots fallen =
        slots_or(slots_less(around->event.won, program->layout.stay_up), around->event.lost);
    struct slots named = bets_are_everything(statement->bets) ? SLOTS_NONE : statement->bets;
    struct slots missed =
        slots_and(slots_less(slots_and(named, fallen), around->remade), program->made);
    if (slots_any(missed) && !statement->puts_back && !statement->lasts) {
        parser_advise(
            parser, statement->line, statement->column, NOTE_CAME_DOWN,
            "this skips the bet that was just decided, which has come down: to put that one "
            "back up too, first write \"%s\"",
            statement->action == ACTION_PRESS ? "press it" : "change it to ...");
    }
}

/* The place bets that nothing ever changes or takes down. */
static struct slots untouched_place_bets(const struct program *program)
{
    struct slots bets = program->layout.stay_up;
    for (int i = 0; i < program->statement_count; i++) {
        enum statement_action action = program->statements[i].action;
        bool touches = action >= ACTION_PRESS && action <= ACTION_TAKE_DOWN;
        bets = slots_less(bets, slots_if(touches, program->statements[i].bets));
    }
    return bets;
}

static void advise_on_standing_bets(struct parser *parser, const struct program_statement *setting,
                                    const struct trigger *event)
{
    const struct program *program = parser->program;
    bool after_a_seven =
        !slots_any(event->won) && (event->happened & ~HAPPENED_START) == HAPPENED_SEVEN_OUT;
    for (int i = 0; i < program->statement_count && !after_a_seven; i++) {
        const struct program_statement *line = &program->statements[i];
        if (line->action != ACTION_BET ||
            !reads(line->value, OPERATION_COUNTER, setting->counter)) {
            continue;
        }
        struct slots up = slots_and(line->bets, untouched_place_bets(program));
        bool all_lost = !slots_any(event->won) && event->happened == 0 &&
                        slots_meet(event->lost, program->layout.stay_up);
        if (slots_any(up) && !all_lost) {
            char bet[BET_NAME_SIZE];
            bet_name(program->layout.slot_rules[slots_take(&up)].bet, bet);
            const char *name = name_of_counter(parser, setting->counter)->text;
            parser_advise(parser, setting->line, setting->column, NOTE_STAYS_AS_IT_IS,
                          "changing \"%s\" does not change a place bet that is already up: follow "
                          "it with a line like \"change %s to %s\"",
                          name, bet, name);
            return;
        }
    }
}

/* "Place the point" makes a bet on each new point, and does nothing about the last. */
static void advise_on_old_points(struct parser *parser, const struct program_statement *line,
                                 const struct surroundings *around)
{
    if ((line->scope == SCOPE_POINT_ONLY || around->asks_point) &&
        slots_meet(line->bets, untouched_place_bets(parser->program))) {
        parser_advise(
            parser, line->line, line->column, NOTE_STAYS_AS_IT_IS,
            "this leaves the bet on an earlier point up: for one bet at a time, add the line "
            "\"when the point is made: take down the place bets\"");
    }
}

/* A bet that rests until the seven-out is still up after it. */
static void advise_on_resting(struct parser *parser, const struct program_statement *call,
                              const struct surroundings *around)
{
    const struct program *program = parser->program;
    struct slots changed = SLOTS_NONE;
    STATEMENT_FOREACH (change, program) {
        bool resizes = change->action >= ACTION_PRESS && change->action <= ACTION_CHANGE;
        changed = slots_or(changed, slots_if(resizes && !change->lasts, change->bets));
    }
    if (around->counts_by_shooter &&
        slots_meet(slots_and(call->bets, program->layout.stay_up), changed)) {
        parser_advise(parser, call->line, call->column, NOTE_OTHER_READING,
                      "a bet that is off outlives the seven-out, at its changed amount: to start "
                      "afresh, write \"take down the place bets until the next shooter\"");
    }
}

/* "Lay double odds" stakes twice the flat bet, where a player may mean to win that much. */
static void advise_on_laying(struct parser *parser, const struct program_statement *odds)
{
    const struct program *program = parser->program;
    enum bet_kind kind = bets_first(parser, odds->bets).kind;
    if (!(odds->says & SAYS_LAY) || odds->measure != MEASURE_TIMES_FLAT ||
        !bet_is(kind, TRAIT_DONT)) {
        return;
    }
    STATEMENT_FOREACH (flat, program) {
        if (flat->action == ACTION_BET &&
            bets_first(parser, flat->bets).kind == bet_flat_under(kind) &&
            program_plain_amount(flat) != 0 && odds->value->operation == OPERATION_CONSTANT) {
            double dollars =
                (double)flat->value->constant * (double)odds->value->constant / ONE / ONE;
            parser_advise(
                parser, odds->line, odds->column, NOTE_OTHER_READING,
                "this lays $%.12g: to lay enough to win $%.12g, write \"%s to win $%.12g\"",
                dollars, dollars, bet_definitions[kind].name, dollars);
        }
    }
}

static void advise_on_bankroll(struct parser *parser, const struct program_statement *bet)
{
    if (reads(bet->value, OPERATION_BANKROLL, 0) && !reads(bet->value, OPERATION_WEALTH, 0) &&
        !reads(bet->value, OPERATION_CASH, 0) && !reads(bet->value, OPERATION_PROFIT, 0)) {
        parser_advise(parser, bet->line, bet->column, NOTE_OTHER_READING,
                      "the bankroll is what the evening began with: for what you have at the "
                      "time, write \"wealth\"");
    }
}

/* "Odds start at $10" gives a name, and makes no bet. */
static void advise_on_idle_name(struct parser *parser, const struct program_statement *start)
{
    const struct name *name = name_of_counter(parser, start->counter);
    bool is_read = !name || name == name_of_unit(parser);
    for (int i = 0; i < parser->program->statement_count; i++) {
        is_read |= reads(parser->program->statements[i].value, OPERATION_COUNTER, start->counter);
    }
    if (!is_read && word_is_known(name->text)) {
        parser_advise(parser, start->line, start->column, NOTE_OTHER_READING,
                      "this only gives the name \"%s\" a value, which no line uses: write the "
                      "amount on the bet's own line",
                      name->text);
    }
}

/* Odds are taken once, by the first line that can. */
static void advise_on_second_odds(struct parser *parser, const struct program_statement *odds,
                                  const struct surroundings *around)
{
    if (slots_meet(odds->bets, bets_odds(parser)) && around->is_in_rule && !odds->reacts &&
        !slots_any(slots_less(odds->bets, around->backed))) {
        parser_advise(parser, odds->line, odds->column, NOTE_OTHER_READING,
                      "a line above has taken these odds by then: remove them there, and put them "
                      "after this line, as in \"otherwise: take 2x odds\"");
    }
}

/* What the manual promises of a line about place bets after a hit, and players seldom mean. */
static void advise_after_hit(struct parser *parser, const struct program_statement *statement,
                             const struct surroundings *around)
{
    const struct program *program = parser->program;
    struct slots numbers = slots_or(program->layout.stay_up, bets_of_kind(parser, BET_BUY));
    struct slots bets = slots_and(slots_and(statement->bets, program->made), numbers);
    bool is_reset = false; /* by some other progression */
    for (int i = 0; i < program->statement_count; i++) {
        const struct program_statement *other = &program->statements[i];
        is_reset |= other->lasts && i != statement->index &&
                    (other->measure != MEASURE_AMOUNT || !slots_meet(other->subject.won, numbers));
    }
    struct buffer text = {0};
    if (!slots_meet(around->event.won, numbers) || !slots_any(bets)) {
        return;
    }
    if (statement->action == ACTION_TAKE_DOWN && statement->hold == HOLD_NONE &&
        slots_meet(bets, around->standing)) {
        parser_advise(
            parser, statement->line, statement->column, NOTE_PUT_BACK,
            "a bet line puts this straight back: to keep it down, add \"until the next shooter\"");
    } else if (statement->action == ACTION_CALL_OFF) {
        parser_advise(
            parser, statement->line, statement->column, NOTE_OTHER_READING,
            "this is for the next roll only: to stay off, add \"until the next shooter\"");
    } else if (statement->action == ACTION_CHANGE && statement->lasts && !is_reset &&
               program_plain_amount(statement) != 0) {
        write_bets(parser, bets, " and ", &text);
        parser_advise(
            parser, statement->line, statement->column, NOTE_OTHER_READING,
            "this lasts all evening: for this shooter only, write \"regress %s to $%.12g\"",
            statement->shares != 0 && bets_numbers(parser, bets) == INSIDE_NUMBERS ? "place inside"
            : statement->shares != 0 && bets_numbers(parser, bets) == BOX_NUMBERS  ? "place across"
            : statement->object == OBJECT_IT                                       ? "it"
                                                                                   : text.bytes,
            (double)statement->value->constant / ONE);
    }
    buffer_free(&text);
}

/* A unit is $5 on a line bet or the field, where a player may mean the bet's own amount. */
static void advise_on_units(struct parser *parser, const struct program_statement *change)
{
    const struct program *program = parser->program;
    for (int i = 0;
         change->says & SAYS_UNITS && change->action != ACTION_BET && i < program->statement_count;
         i++) {
        const struct program_statement *line = &program->statements[i];
        struct bet bet = bets_first(parser, line->bets);
        if (line->action == ACTION_BET && slots_meet(line->bets, change->bets) && bet.number == 0 &&
            !(line->says & SAYS_UNITS) && program_plain_amount(line) != 0 &&
            line->value->constant != program_unit_of(bet)) {
            parser_advise(parser, change->line, change->column, NOTE_OTHER_READING,
                          "a unit is $5 here: for the bet's own amount, make \"1 unit = $%.12g\" "
                          "the first line",
                          (double)line->value->constant / ONE);
        }
    }
}

static bool asks_which_point(const struct program_statement *rule)
{
    return rule && rule->action == ACTION_RULE && rule->value->operation == OPERATION_POINT_AMONG;
}

static void gather_events(const struct expression *condition, struct trigger *events)
{
    if (condition && condition->operation == OPERATION_TRIGGERED) {
        events->won = slots_or(events->won, condition->trigger.won);
        events->lost = slots_or(events->lost, condition->trigger.lost);
        events->happened |= condition->trigger.happened;
    } else if (condition && condition->operation != OPERATION_NOT) {
        gather_events(condition->left, events);
        gather_events(condition->right, events);
    }
}

static const struct tally *compared_tally(const struct program *program,
                                          const struct expression *test)
{
    return test->operation == OPERATION_COMPARE ? program_tally_in(program, test->left) : NULL;
}

static bool counts_all_rolls(const struct program *program, const struct expression *condition)
{
    const struct tally *tally = compared_tally(program, condition);
    return condition->operation == OPERATION_OR
               ? counts_all_rolls(program, condition->left) ||
                     counts_all_rolls(program, condition->right)
               : tally && tally->counts.happened == HAPPENED_ROLL && tally->resets.happened == 0;
}

/* "While the point is on" says when a bet is made, and not when it works. */
static void advise_on_outlasting_the_point(struct parser *parser,
                                           const struct program_statement *line)
{
    const struct program *program = parser->program;
    struct slots bets = slots_less(program->layout.may_rest, program->layout.off_by_point[0]);
    bets = slots_and(slots_less(bets, bets_odds(parser)), line->bets);
    STATEMENT_FOREACH (other, program) {
        bool says_when = other->action >= ACTION_TAKE_DOWN && other->action <= ACTION_CALL_OFF;
        bets = slots_less(bets, slots_if(says_when, other->bets));
    }
    if (line->action == ACTION_BET && line->scope != SCOPE_POINT_ONLY && slots_any(bets)) {
        struct buffer text = {0};
        write_bets(parser, bets, " and ", &text);
        parser_advise(parser, line->line, line->column, NOTE_OTHER_READING,
                      "once made, this stays up and works on the come-out too: to rest it, add "
                      "\"on the come-out: %s off\"",
                      text.bytes);
        buffer_free(&text);
    }
}

static void review_list(struct parser *parser, const struct program_statement *list,
                        struct surroundings around);

static void review_rule(struct parser *parser, const struct program_statement *rule,
                        struct surroundings around)
{
    const struct program *program = parser->program;
    const struct expression *condition = rule->value;
    struct surroundings inside = around;
    inside.is_in_rule = true;
    inside.asks_point |= asks_which_point(rule);
    inside.is_limited |= program_asks_about_roll(condition) || may_limit_itself(program, condition);
    gather_events(condition, &inside.event);
    if (slow_tally_in(program, condition) || reads(condition, OPERATION_PROFIT, 0) ||
        reads(condition, OPERATION_WEALTH, 0)) {
        inside.repeater = rule;
    }
    const struct tally *tally = compared_tally(program, condition);
    inside.counts_by_shooter |= tally && tally->resets.happened == HAPPENED_SEVEN_OUT;
    bool rests = rule->then &&
                 (rule->then->action == ACTION_CALL_OFF || rule->then->action == ACTION_TAKE_DOWN);
    if (tally && !rests && rule->says & SAYS_AFTER && rule->then &&
        rule->then->action != ACTION_QUIT &&
        tally->counts.happened & (HAPPENED_ROLL | HAPPENED_POINT_MADE) &&
        tally->resets.happened == 0) {
        parser_advise(parser, rule->line, rule->column, NOTE_OTHER_READING,
                      "this counts through the whole evening, so it waits only once: to wait on "
                      "each shooter, add \"this shooter\" after the count");
    }
    if (rests && counts_all_rolls(program, condition)) {
        parser_advise(parser, rule->line, rule->column, NOTE_REPEATS,
                      "this counts the rolls of the whole evening, and then holds for the rest of "
                      "it: for each shooter, add \"this shooter\" after the count; to count from "
                      "when a bet went up, see the examples");
    }
    if (tally && rule->says & SAYS_AFTER &&
        slots_meet(tally->counts.won, program->layout.stay_up) && !slots_any(tally->resets.lost) &&
        tally->resets.happened == 0 && rule->then && rule->then->action >= ACTION_CHANGE &&
        rule->then->action != ACTION_QUIT) {
        parser_advise(parser, rule->line, rule->column, NOTE_OTHER_READING,
                      "this counts the hits of the whole evening: to count each shooter's, add "
                      "\"this shooter\" after the bets");
    }
    const struct program_statement *first = rule->then;
    bool point_is_on = condition->operation == OPERATION_COMPARE &&
                       condition->left->operation == OPERATION_POINT &&
                       condition->constant == UNEQUAL && condition->right->constant == 0;
    for (const struct program_statement *line = first; line && point_is_on; line = line->next) {
        advise_on_outlasting_the_point(parser, line);
    }
    if (point_is_on && first && first->next && first->line == rule->line &&
        first->action == ACTION_BET &&
        slots_meet(first->bets, program->layout.open_at[MOMENT_POINT_OFF])) {
        parser_advise(parser, first->line, first->column, NOTE_OTHER_READING,
                      "the condition is for the line bet too, which cannot be made while the point "
                      "is on: give that bet a line of its own");
    }
    bool on_setting = condition->operation == OPERATION_TRIGGERED &&
                      condition->trigger.happened == HAPPENED_POINT_SET;
    for (const struct program_statement *line = rule->then;
         line && on_setting && rule->says & SAYS_AFTER; line = line->next) {
        if (line->action == ACTION_BET &&
            slots_meet(line->bets, slots_and(program->layout.rolls[roll_of(1, 1)].decided,
                                             program->layout.open_by_point[4]))) {
            parser_advise(parser, line->line, line->column, NOTE_ONLY_ONCE,
                          "this bets once for each point, just after it is set: to bet before "
                          "every roll, write \"while the point is on\"");
        }
    }
    review_list(parser, rule->then, inside);
    review_list(parser, rule->otherwise, around);
}

static void review_list(struct parser *parser, const struct program_statement *list,
                        struct surroundings around)
{
    for (const struct program_statement *statement = list; statement; statement = statement->next) {
        if (asks_which_point(statement) && !statement->otherwise &&
            asks_which_point(statement->next) && statement->next->otherwise &&
            statement->next->otherwise->action != ACTION_RULE) {
            parser_advise(parser, statement->next->line, statement->next->column,
                          NOTE_OTHER_READING,
                          "the \"otherwise\" is for this rule alone: to make it the rest of the "
                          "rule above too, start this line with \"otherwise if\"");
        }
        if (statement->action == ACTION_RULE) {
            review_rule(parser, statement, around);
            continue;
        }
        if (around.repeater && !around.is_limited && adds_up(statement)) {
            advise_on_repeating(parser, statement, around.repeater);
        }
        if (statement->action == ACTION_BET) {
            advise_on_old_points(parser, statement, &around);
            advise_on_laying(parser, statement);
            advise_on_second_odds(parser, statement, &around);
            advise_on_bankroll(parser, statement);
            around.backed =
                slots_or(around.backed, slots_if(statement->scope == SCOPE_ALL, statement->bets));
        }
        if (statement->action == ACTION_CALL_OFF) {
            advise_on_resting(parser, statement, &around);
        }
        advise_after_hit(parser, statement, &around);
        if (statement->action == ACTION_TAKE_DOWN && statement->hold != HOLD_NONE &&
            !around.is_in_rule) {
            parser_advise(
                parser, statement->line, statement->column, NOTE_OTHER_READING,
                "this has no condition, so the bets never play: say when, as in \"after 2 "
                "hits: take them down until the next shooter\"");
        }
        if (statement->action >= ACTION_PRESS && statement->action <= ACTION_CHANGE &&
            slots_any(statement->bets) &&
            !slots_any(slots_less(statement->bets, bets_odds(parser))) &&
            (around.event.happened & (HAPPENED_POINT_MADE | HAPPENED_SEVEN_OUT)) &&
            slots_meet(statement->bets, slots_or(bets_of_kind(parser, BET_PASS_ODDS),
                                                 bets_of_kind(parser, BET_DONT_PASS_ODDS)))) {
            parser_advise(parser, statement->line, statement->column, NOTE_OTHER_READING,
                          "the odds are down by then, so this does nothing: name their amount, as "
                          "in \"extra starts at 20\", \"pass $10 with extra odds\" and \"when the "
                          "point is made: add 10 to extra\"");
        }
        advise_on_units(parser, statement);
        if (statement_raises(statement)) {
            advise_on_pressing_unasked(parser, statement, &around);
            advise_on_moved_bets(parser, statement);
        }
        if (statement->action == ACTION_PRESS || statement->action == ACTION_CHANGE) {
            advise_on_fallen_bets(parser, statement, &around);
        }
        if (statement->action == ACTION_SET && statement->stage != STAGE_START &&
            !(statement->says & SAYS_NOTHING)) {
            advise_on_standing_bets(parser, statement, &around.event);
        }
        if (statement->action == ACTION_SET && statement->stage == STAGE_START) {
            advise_on_idle_name(parser, statement);
        }
        bool remakes = slots_any(trigger_bets(&around.event)) &&
                       (statement->action == ACTION_BET || statement->puts_back);
        around.remade = slots_or(around.remade, slots_if(remakes, statement->bets));
    }
}

void program_advise(struct parser *parser, const struct program_statement *first)
{
    struct surroundings around = {0};
    STATEMENT_FOREACH (line, parser->program) {
        around.standing = slots_or(
            around.standing, slots_if(line->action == ACTION_BET && !line->reacts, line->bets));
    }
    review_list(parser, first, around);
}
