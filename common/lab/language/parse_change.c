/* What is done to bets that are already made: a dealer's calls, and progressions. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

/* When a verb changes the amount on a bet's line as well as the bet. */
enum lasting { LASTS_NEVER, LASTS_OF_THE_BET, LASTS_ALWAYS };

static const struct verb {
    enum word word;
    enum statement_action by; /* what it does by an amount; ACTION_CHANGE if it takes none */
    enum lasting lasting;
    enum measure bare; /* what it does with no amount; MEASURE_AMOUNT if it needs one */
    int64_t factor;
    bool puts_back; /* a bet that is named, too */
} verbs[] = {
    {WORD_FULL_PRESS, ACTION_PRESS, LASTS_NEVER, MEASURE_PAYOUT_IN_UNITS, .puts_back = true},
    {WORD_PARLAY, ACTION_PRESS, LASTS_NEVER, MEASURE_PAYOUT, .puts_back = true},
    {WORD_LET, ACTION_PRESS, LASTS_NEVER, MEASURE_PAYOUT, .puts_back = true},
    {WORD_PRESS, ACTION_PRESS, LASTS_NEVER, .bare = MEASURE_STAKE},
    {WORD_GO_BACK_TO, ACTION_CHANGE, .lasting = LASTS_ALWAYS},
    {WORD_GO_UP, ACTION_PRESS, LASTS_OF_THE_BET, .puts_back = true},
    {WORD_GO_DOWN, ACTION_LOWER, LASTS_OF_THE_BET, .puts_back = true},
    {WORD_RAISE, ACTION_PRESS, LASTS_OF_THE_BET, .puts_back = true},
    {WORD_LOWER, ACTION_LOWER, LASTS_OF_THE_BET, .puts_back = true},
    {WORD_CHANGE, ACTION_CHANGE, .lasting = LASTS_OF_THE_BET},
    {WORD_REGRESS, ACTION_LOWER, .lasting = LASTS_NEVER},
    {WORD_DOUBLE, ACTION_CHANGE, LASTS_ALWAYS, MEASURE_TIMES_STAKE, .factor = 2 * ONE},
    {WORD_TRIPLE, ACTION_CHANGE, LASTS_ALWAYS, MEASURE_TIMES_STAKE, .factor = 3 * ONE},
    {WORD_HALVE, ACTION_CHANGE, LASTS_ALWAYS, MEASURE_TIMES_STAKE, .factor = ONE / 2},
    {WORD_START_OVER, ACTION_CHANGE, LASTS_ALWAYS, .bare = MEASURE_AS_WRITTEN},
    {WORD_RESET, ACTION_CHANGE, LASTS_ALWAYS, .bare = MEASURE_AS_WRITTEN},
    {WORD_SET, ACTION_CHANGE, .lasting = LASTS_ALWAYS},
};

bool statement_raises(const struct program_statement *statement)
{
    return statement->action == ACTION_PRESS ||
           (statement->measure == MEASURE_TIMES_STAKE && statement->value->constant > ONE);
}

/* In "press 6" and "press two units", is the number a bet? */
static bool sees_number_of_bet(const struct parser *parser)
{
    int number;
    const struct token *next = token_number(parser->at, &number);
    if (!next || number >= TOTAL_COUNT || token_word(next, WORD_UNITS) ||
        token_word(next, WORD_TIMES) || token_word(next, WORD_DOLLARS)) {
        return false;
    }
    return parser->at->article != ARTICLE_NONE || (parser->at->kind == TOKEN_WORD && number > 1) ||
           token_word(next, WORD_AND) || token_is_sign(next, "/") ||
           slots_meet(parser->program->layout.on_total[number], bets_above(parser));
}

/* object = bets ["except the point"] | "it" | "them" | "the bet" ["on" bets] | nothing
 * Returns whether it is a group, whose bets share an amount. */
static bool parse_object(struct parser *parser, struct program_statement *statement,
                         enum object unsaid)
{
    static const enum word pronouns[] = {
        [OBJECT_IT] = WORD_IT, [OBJECT_THE_BET] = WORD_THE_BET, [OBJECT_THEM] = WORD_THEM};
    struct mark mark = parser_mark(parser);
    struct selection selection = {0};
    bool is_all = sees_word(parser, WORD_ALL) &&
                  (parser_column(parser, parser->at) > statement->column ||
                   !slots_meet(bets_of_kind(parser, BET_ALL), bets_above(parser))) &&
                  !token_word(parser->at + 1, WORD_BET);
    bool is_named = (!sees_amount(parser) || sees_number_of_bet(parser)) && !sees_moment(parser) &&
                    parse_bets(parser, SELECTING_TO_ACT, &selection);
    const struct token *end = is_named ? parser->at : mark.at;
    statement->object = is_named ? OBJECT_NAMED : unsaid;
    for (enum object object = OBJECT_IT; object <= OBJECT_THEM; object++) {
        parser->at = mark.at;
        if (accept_word(parser, pronouns[object]) && parser->at > end) {
            end = parser->at;
            statement->object = object;
        }
    }
    parser->at = end;
    if (end == mark.at && sees_word(parser, WORD_EACH_NUMBER) &&
        !sees_word(parser, WORD_EVERY_TIME) && !sees_moment(parser)) {
        allow_word(parser, WORD_EACH_NUMBER);
        statement->object = OBJECT_THEM;
        statement->says |= SAYS_EACH;
    } else if (statement->object == OBJECT_THE_BET && end > mark.at && !sees_guard(parser) &&
               allow_word(parser, WORD_ON) && parse_bets(parser, SELECTING_TO_ACT, &selection)) {
        statement->says |= SAYS_THE_BET;
        statement->object = OBJECT_NAMED;
    } else if (is_all && end == mark.at + 1 && slots_meet(selection.slots, bets_above(parser))) {
        parser_fail(parser, mark.at, "write \"everything\", or \"the all bet\" for that one");
    } else if (end == mark.at ? allow_word(parser, WORD_BETS) : is_all && end == mark.at + 1) {
        selection = (struct selection){.slots = SLOTS_ALL};
        statement->object = OBJECT_NAMED;
    }
    statement->says |= statement->object == OBJECT_THEM && end > mark.at ? SAYS_SEVERAL : 0;
    statement->says |=
        end > mark.at && (token_word(mark.at, WORD_ALL) || token_word(end - 1, WORD_ALL)) ? SAYS_ALL
                                                                                          : 0;
    if (statement->object == OBJECT_NAMED) {
        statement_select(statement, &selection);
        allow_word(parser, WORD_BETS);
    }
    parse_exception(parser, statement);
    return statement->object == OBJECT_NAMED && selection.is_group;
}

/* An amount that may name the bets after it: "regress to $22 inside", "to $12 on the 6 and 8". */
static bool parse_new_amount(struct parser *parser, struct program_statement *change, bool is_group)
{
    const struct token *start = parser->at;
    int64_t percent;
    if (change->action != ACTION_CHANGE && accept_amount(parser, false, &percent) &&
        allow_word(parser, WORD_PERCENT) && !sees_word(parser, WORD_OF)) {
        const struct expression *part = make_constant(parser, percent);
        change->value = make_percent(parser, part, make_reading(parser, OPERATION_AMOUNT_ON_IT));
        return true;
    }
    parser->at = start;
    if (!parse_amount(parser, change, is_group)) {
        return false;
    }
    struct mark mark = parser_mark(parser);
    struct selection named;
    bool is_open = change->object != OBJECT_NAMED || bets_are_everything(change->bets);
    if (is_open && !sees_guard(parser) && (allow_word(parser, WORD_ON) || !sees_amount(parser)) &&
        parse_bets(parser, SELECTING_TO_ACT, &named)) {
        change->object = OBJECT_NAMED;
        statement_select(change, &named);
        change->shares |=
            named.is_group && change->measure == MEASURE_AMOUNT && !(change->says & SAYS_SPREAD);
        allow_word(parser, WORD_BETS);
    } else {
        parser_back(parser, mark);
    }
    parse_exception(parser, change);
    if (change->object == OBJECT_NAMED) {
        statement_share_out(parser, change);
    }
    return true;
}

/* how-often = "once" | "twice" | number "times" | "for" number "wins" */
void parse_how_often(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *change = action->first;
    struct mark mark = parser_mark(parser);
    int count = 0;
    if (accept_word(parser, WORD_ONCE) &&
        (sees_action_end(parser) || sees_word(parser, WORD_RIDE) ||
         sees_word(parser, WORD_EVEN_IF_DOWN) || sees_word(parser, WORD_FROM_NOW_ON))) {
        change->once = change->action == ACTION_PRESS && change->measure >= MEASURE_STAKE;
        action->times = !change->once;
        return;
    }
    parser_back(parser, mark);
    bool is_span = allow_word(parser, WORD_FOR_OR_UNTIL);
    if (!is_span && accept_word(parser, WORD_TWICE)) {
        action->times = 2;
    } else if (accept_number(parser, &count) && count > 0 &&
               (allow_word(parser, WORD_TIMES) ||
                ((is_span || change->says & SAYS_COLLECT) && allow_word(parser, WORD_WIN_COUNT)) ||
                (!is_span && (change->says & SAYS_COLLECT || count == 1) &&
                 (sees_action_end(parser) || sees_word(parser, WORD_ON_EACH_NUMBER))))) {
        /* To ride for three wins is to collect the third. */
        bool rides = is_span && program_reinvests(change) && count > 1 &&
                     !token_word(parser->at - 1, WORD_TIMES);
        action->times = count - rides;
        allow_word(parser, WORD_IN_A_ROW);
    } else {
        parser_back(parser, mark);
    }
}

/* The end of "collect one, press one on each number". */
static void parse_whose_count(struct parser *parser, const struct parsed_action *action)
{
    if (action->times != 0 && !sees_guard(parser) && allow_word(parser, WORD_ON_EACH_NUMBER)) {
        action->first->says |= SAYS_EACH;
    }
}

static bool sees_how_often(struct parser *parser, const struct parsed_action *action)
{
    struct program_statement change = *action->first;
    const struct token *start = parser->at;
    parse_how_often(parser, &(struct parsed_action){.first = &change});
    bool sees = parser->at != start;
    parser->at = start;
    return sees;
}

/* size = ["to"] "its first amount" | "to" amount | ["by"] amount | nothing */
static bool parse_size(struct parser *parser, const struct verb *verb, struct parsed_action *action,
                       bool is_group)
{
    struct program_statement *change = action->first;
    bool takes_amount = verb->bare == MEASURE_AMOUNT || verb->bare == MEASURE_STAKE ||
                        verb->bare == MEASURE_AS_WRITTEN;
    if ((takes_amount || verb->word == WORD_FULL_PRESS) &&
        (verb->word == WORD_GO_BACK_TO || accept_word(parser, WORD_DOWN_TO))) {
        change->action = ACTION_CHANGE;
        if (!accept_keyword(parser, WORD_FIRST_AMOUNT)) {
            return parse_new_amount(parser, change, is_group);
        }
        change->measure = MEASURE_AS_WRITTEN;
        change->lasts = true;
        (void)(!sees_guard(parser) && allow_word(parser, WORD_EACH));
        return true;
    }
    (void)(takes_amount &&
           allow_word(parser, verb->by == ACTION_PRESS ? WORD_UP : WORD_TAKEN_DOWN));
    if (takes_amount && verb->by != ACTION_CHANGE &&
        (accept_word(parser, WORD_BY) ||
         (sees_amount(parser) && !sees_how_often(parser, action) && !sees_guard(parser)))) {
        return parse_new_amount(parser, change, is_group);
    }
    bool with_winnings = verb->word == WORD_PRESS && allow_word(parser, WORD_WITH_WINNINGS);
    change->measure = with_winnings ? MEASURE_PAYOUT : verb->bare;
    change->value = verb->factor != 0 ? make_constant(parser, verb->factor) : NULL;
    return verb->bare != MEASURE_AMOUNT;
}

/* resizing = verb object size [how-often] ["from now on"] ["even if it came down"] */
static bool parse_resizing(struct parser *parser, const struct verb *verb,
                           struct parsed_action *action)
{
    struct program_statement *change = action->first;
    change->action = verb->by;
    change->object = OBJECT_THE_BET;
    bool is_group =
        verb->word != WORD_GO_BACK_TO &&
        parse_object(parser, change,
                     verb->by == ACTION_PRESS && verb->lasting == LASTS_NEVER ? OBJECT_IT
                                                                              : OBJECT_THE_BET);
    bool of_the_bet = change->object == OBJECT_THE_BET || change->says & SAYS_THE_BET;
    change->puts_back = verb->puts_back || change->object != OBJECT_NAMED;
    change->lasts =
        verb->lasting == LASTS_ALWAYS || (verb->lasting == LASTS_OF_THE_BET && of_the_bet);
    /* To let a line bet ride, when another bet is being dealt with, is to leave it alone. */
    if (verb->word == WORD_LET && change->object == OBJECT_NAMED &&
        slots_meet(change->bets, parser->program->layout.flats) &&
        bet_is(bets_first(parser, change->bets).kind, TRAIT_DONT) &&
        parser->last_result == RESULT_WIN &&
        slots_meet(bets_above(parser), parser->program->layout.stay_up)) {
        return false;
    }
    if (verb->word == WORD_LET) {
        change->measure = verb->bare;
        parse_how_often(parser, action);
    }
    if (verb->word == WORD_LET ? !accept_word(parser, WORD_RIDE)
                               : !parse_size(parser, verb, action, is_group)) {
        return false;
    }
    parse_how_often(parser, action);
    parse_whose_count(parser, action);
    change->says |= allow_word(parser, WORD_FROM_NOW_ON) ? SAYS_FROM_NOW_ON : 0;
    change->lasts |= (change->says & SAYS_FROM_NOW_ON) != 0;
    (void)(!change->lasts && allow_word(parser, WORD_FOR_THE_HAND));
    change->puts_back |= allow_word(parser, WORD_EVEN_IF_DOWN);
    return true;
}

/* adding = "add" amount ["to" object] | "subtract" amount ["from" object] | ("up" | "down") amount
 */
static bool parse_adding(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *change = action->first;
    bool adds = sees_word(parser, WORD_ADD) || sees_word(parser, WORD_UP);
    action->needs_result = allow_word(parser, adds ? WORD_UP : WORD_DOWN);
    change->action = adds ? ACTION_PRESS : ACTION_LOWER;
    change->object = OBJECT_THE_BET;
    change->lasts = true;
    if (!(action->needs_result || accept_word(parser, adds ? WORD_ADD : WORD_SUBTRACT)) ||
        (parser->at->article == ARTICLE_THE && sees_amount(parser)) || /* "add the 4" bets on it */
        !parse_amount(parser, change, false)) {
        return false;
    }
    if (accept_word(parser, adds ? WORD_TO : WORD_FROM)) {
        parse_object(parser, change, OBJECT_THE_BET);
    }
    allow_word(parser, WORD_FROM_NOW_ON);
    return change->shares == 0;
}

/* hold = "until the next point" | "until the next shooter" | "for good" */
static bool parse_hold(struct parser *parser, struct program_statement *take_down)
{
    const struct token *start = parser->at;
    accept_sign(parser, ",");
    bool stays = allow_word(parser, WORD_STAY_DOWN);
    for (enum hold hold = 0; hold < HOLD_NONE; hold++) {
        if (accept_word(parser, WORD_UNTIL_POINT + hold)) {
            take_down->hold = hold;
            return true;
        }
    }
    take_down->hold = stays ? HOLD_SHOOTER : take_down->hold;
    parser->at = stays ? parser->at : start;
    return stays;
}

/* To be off until the next shooter is, for what it wins and loses, to be down until then. */
static void hold_down(const struct parser *parser, struct program_statement *call)
{
    if (call->action == ACTION_CALL_OFF) {
        call->action = ACTION_TAKE_DOWN;
        call->bets = slots_and(call->bets, parser->program->layout.may_rest);
    }
}

/* late-hold = ["leave them off"] hold, for the last thing said, if that took bets down or off */
bool parse_late_hold(struct parser *parser)
{
    struct program_statement *last = parser->program->statements + parser->program->statement_count;
    while (last > parser->program->statements && (--last)->action == ACTION_RULE) {
    }
    struct program_statement said = {0};
    if (parser->program->statement_count == 0 ||
        (last->action != ACTION_TAKE_DOWN && last->action != ACTION_CALL_OFF) ||
        !parse_hold(parser, &said) || !sees_clause_end(parser)) {
        return false;
    }
    last->hold = said.hold;
    hold_down(parser, last);
    return true;
}

/* taking-down = ("take down" object | "take" object "down") ["but" bets] [hold] */
static bool parse_taking_down(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *take_down = action->first;
    bool has_down = accept_word(parser, WORD_TAKE_DOWN);
    if (!has_down && !allow_word(parser, WORD_TAKE)) {
        return false;
    }
    take_down->action = ACTION_TAKE_DOWN;
    parse_object(parser, take_down, OBJECT_THEM);
    if (allow_word(parser, WORD_TAKEN_DOWN_TO) ||
        allow_word(parser, WORD_TO)) { /* "take it down to $10" */
        take_down->action = ACTION_CHANGE;
        take_down->puts_back = take_down->object != OBJECT_NAMED;
        take_down->object = take_down->object == OBJECT_THEM && !(take_down->says & SAYS_SEVERAL)
                                ? OBJECT_THE_BET
                                : take_down->object;
        return parse_new_amount(parser, take_down,
                                bets_numbers(parser, take_down->bets) == INSIDE_NUMBERS ||
                                    bets_numbers(parser, take_down->bets) == BOX_NUMBERS);
    }
    if (!accept_word(parser, WORD_TAKEN_DOWN) && !has_down) {
        return false;
    }
    struct selection spared;
    if (take_down->object == OBJECT_NAMED && !parse_exception(parser, take_down) &&
        !sees_word(parser, WORD_UNLESS) && allow_word(parser, WORD_BUT)) {
        if (!parse_bets(parser, SELECTING_TO_ACT, &spared) || spared.scope != SCOPE_ALL) {
            return false;
        }
        take_down->bets = slots_less(take_down->bets, spared.slots);
    }
    parse_hold(parser, take_down);
    return true;
}

/* sitting-out = "stop betting" [bets] hold | "wait for the next shooter" */
static bool parse_sitting_out(struct parser *parser, struct parsed_action *action)
{
    action->first->action = ACTION_TAKE_DOWN;
    action->first->bets = SLOTS_ALL;
    action->needs_result = true;
    if (!sees_word(parser, WORD_WAIT) && !allow_word(parser, WORD_SIT_OUT)) {
        return false;
    }
    struct mark mark = parser_mark(parser);
    struct selection named;
    allow_word(parser, WORD_ON);
    if (parse_bets(parser, SELECTING_TO_ACT, &named) || parser_back(parser, mark)) {
        statement_select(action->first, &named);
    }
    return parse_hold(parser, action->first);
}

/* replacing = "replace" object | "put" object "back up" */
static bool parse_replacing(struct parser *parser, struct program_statement *about)
{
    const struct token *start = parser->at;
    struct program_statement said = *about;
    bool replaces = allow_word(parser, WORD_REPLACE);
    if (replaces || allow_word(parser, WORD_PUT)) {
        parse_object(parser, &said, OBJECT_IT);
        replaces |= allow_word(parser, WORD_PUT_BACK);
    }
    parser->at = replaces ? parser->at : start;
    *about = replaces ? said : *about;
    return replaces;
}

/* usual = replacing | "leave" bets "up" | "no pressing": what a bet's line does anyway */
bool parse_usual(struct parser *parser, struct parsed_action *action)
{
    struct program_statement about = {0};
    bool is_usual = allow_word(parser, WORD_AS_USUAL) || parse_replacing(parser, &about);
    if (!is_usual && allow_word(parser, WORD_LEAVE)) {
        bool lets = token_word(parser->at - 1, WORD_LET) != NULL;
        parse_object(parser, &about, OBJECT_IT);
        is_usual = (!lets || about.object == OBJECT_NAMED) && !sees_word(parser, WORD_WORKING) &&
                   (allow_word(parser, WORD_LEFT_ALONE) || sees_word(parser, WORD_FOR_THE_HAND));
        (void)(is_usual && allow_word(parser, WORD_FOR_THE_HAND));
    }
    if (!is_usual || (about.object == OBJECT_NAMED && slots_any(about.bets) &&
                      !slots_meet(about.bets, bets_above(parser)))) {
        return false;
    }
    action->first = make_statement(parser, ACTION_RULE, parser->at);
    action->first->says = SAYS_NOTHING;
    action->first->bets = about.bets;
    return action->is_usual = true;
}

/* rebetting = "bet" amount | replacing "for" amount, of the bet that the rule is about */
static bool parse_rebetting(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *change = action->first;
    change->object = OBJECT_THE_BET;
    change->lasts = action->needs_result = true;
    if (parse_replacing(parser, change)) {
        change->lasts = false;
        change->puts_back = true;
        return (allow_word(parser, WORD_FOR) || allow_word(parser, WORD_WITH)) &&
               parse_amount(parser, change, false);
    }
    bool parsed = (sees_word(parser, WORD_LAY)
                       ? allow_word(parser, WORD_LAY) && token_is_sign(parser->at, "$")
                       : allow_word(parser, WORD_BET_AMOUNT)) &&
                  sees_amount(parser) && parse_amount(parser, change, false);
    allow_word(parser, WORD_AGAIN);
    return parsed && !sees_word(parser, WORD_AND);
}

/* moving = "move" object "to" (number | "the point") */
static bool parse_moving(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *move = action->first;
    move->action = ACTION_MOVE;
    move->puts_back = true;
    if (!accept_word(parser, WORD_MOVE)) {
        return false;
    }
    parse_object(parser, move, OBJECT_IT);
    if (!accept_word(parser, WORD_TO)) {
        return false;
    }
    bool is_number = token_number(parser->at, &move->number) && move->number >= 2 &&
                     move->number <= 12 && move->number != 7;
    return (is_number ? accept_number(parser, &move->number) : accept_word(parser, WORD_POINT)) ||
           parser_expected(parser, "a number such as 8, or \"the point\"");
}

/* keeping = ("same bet" ["on" object] | "collect") [how-often] | "half press" object */
static bool parse_keeping(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *same = action->first;
    same->object = OBJECT_IT;
    same->puts_back = true;
    if (allow_word(parser, WORD_HALF_PRESS)) {
        const struct expression *payout = make_reading(parser, OPERATION_PAYOUT);
        same->action = ACTION_PRESS;
        same->value =
            make_binary(parser, OPERATION_MULTIPLY, payout, make_constant(parser, ONE / 2));
        parse_object(parser, same, OBJECT_IT);
        return true;
    }
    same->measure = MEASURE_STAKE;
    int nth;
    bool takes_hit = sees_word(parser, WORD_POCKET) && token_ordinal(parser->at + 1, &nth);
    same->says = (takes_hit ? allow_word(parser, WORD_POCKET) : accept_word(parser, WORD_COLLECT))
                     ? SAYS_COLLECT
                     : 0;
    if (same->says == 0 && !accept_word(parser, WORD_SAME_BET)) {
        return false;
    }
    if (!sees_guard(parser) && allow_word(parser, WORD_ON)) {
        parse_object(parser, same, OBJECT_IT);
    }
    parse_how_often(parser, action);
    parse_whose_count(parser, action);
    allow_word(parser, WORD_FOR_THE_HAND);
    return true;
}

/* calling = ["turn"] object ["is"] call | "turn" ("off" | "on") object */
static bool parse_calling(struct parser *parser, struct parsed_action *action)
{
    const struct token *start = parser->at;
    struct program_statement *about = action->first;
    bool turns = allow_word(parser, WORD_TURN);
    const struct token *call = parser->at;
    bool leads = turns && (allow_word(parser, WORD_OFF) || allow_word(parser, WORD_BACK_ON));
    const struct token *object = parser->at;
    parse_object(parser, about, OBJECT_THEM);
    if (!turns && (parser->at == object
                       ? (start == parser->sentence
                              ? !parser->up
                              : start > parser->line.tokens && (token_word(start - 1, WORD_AND) ||
                                                                token_is_sign(start - 1, ","))) &&
                             allow_word(parser, WORD_DOWN) &&
                             (start != parser->sentence || sees_guard(parser))
                       : allow_word(parser, WORD_COMES_DOWN))) {
        about->action = ACTION_TAKE_DOWN;
        about->says |= SAYS_SEVERAL;
        parse_hold(parser, about);
        return true;
    }
    bool is_bare = start == parser->sentence && parser->at == start && !parser->up &&
                   (sees_word(parser, WORD_WORKING) || sees_word(parser, WORD_OFF));
    if (parser->at == object && !leads && !is_bare) {
        return false;
    }
    allow_word(parser, WORD_STAYS);
    const struct token *end = parser->at;
    parser->at = leads ? call : end;
    struct program_statement *made = parse_working(parser, start, about);
    if (!made && !(sees_guard(parser) && !leads) && allow_word(parser, WORD_BACK_ON)) {
        about->action = ACTION_CALL_WORKING;
    } else if (made) {
        about->action = made->action;
        parser->program->statement_count -= !parser->failed;
    } else {
        return false;
    }
    parser->at = leads ? end : parser->at;
    if (about->action == ACTION_CALL_OFF && parse_hold(parser, about)) {
        hold_down(parser, about);
    }
    return true;
}

/* change = resizing | sitting-out | taking-down | rebetting | moving | keeping | adding | calling
 */
bool parse_change(struct parser *parser, struct parsed_action *action)
{
    static bool (*const readings[])(struct parser *, struct parsed_action *) = {
        parse_sitting_out, parse_taking_down, parse_rebetting, parse_moving,
        parse_keeping,     parse_adding,      parse_calling};
    struct mark mark = parser_mark(parser);
    for (size_t i = 0; i < COUNT_OF(verbs) + COUNT_OF(readings); i++) {
        parser_back(parser, mark);
        if (i < COUNT_OF(verbs) && !accept_word(parser, verbs[i].word)) {
            continue;
        }
        *action = (struct parsed_action){.first = make_statement(parser, ACTION_CHANGE, mark.at)};
        if ((i < COUNT_OF(verbs) ? parse_resizing(parser, &verbs[i], action)
                                 : readings[i - COUNT_OF(verbs)](parser, action)) &&
            sees_action_end(parser)) {
            for (const struct token *word = mark.at; word < parser->at; word++) {
                action->of_winner |= token_word(word, WORD_WINNER) != NULL;
            }
            return true;
        }
    }
    return false;
}

/* Whether a statement can take a limit, as one that raises a bet or a name, or one that lowers it.
 */
static bool takes_limit(const struct program_statement *statement, bool is_cap)
{
    const struct expression *value = statement->value;
    if (statement->action != ACTION_SET) {
        bool is_system = statement->says & SAYS_SYSTEM;
        return statement->limit == 0 &&
               (statement->action == ACTION_PRESS || statement->action == ACTION_LOWER ||
                statement->measure == MEASURE_TIMES_STAKE || is_system) &&
               (is_system || statement_raises(statement)) == is_cap;
    }
    return value->operation >= OPERATION_ADD && value->operation <= OPERATION_DIVIDE &&
           (value->operation == OPERATION_ADD || value->operation == OPERATION_MULTIPLY) ==
               is_cap &&
           value->left->operation == OPERATION_COUNTER &&
           value->left->constant == statement->counter;
}

bool sees_bound(const struct parser *parser)
{
    const struct token *amount = token_word(parser->at, WORD_CAP);
    amount = amount ? amount : token_word(parser->at, WORD_FLOOR);
    return amount &&
           (token_is_sign(amount, "$") || amount->kind == TOKEN_DIGITS ||
            token_word(amount, WORD_FIRST_AMOUNT) || token_word(amount, WORD_TABLE_MAXIMUM));
}

/* bound = ("cap at" | "never below") amount, for what changes a bet on this line, or else above */
bool parse_bound(struct parser *parser)
{
    struct program *program = parser->program;
    const struct token *start = parser->at;
    const struct program_statement *line = line_above(parser, NULL);
    bool is_cap = accept_word(parser, WORD_CAP);
    int64_t limit = 0;
    if (is_cap && allow_word(parser, WORD_TABLE_MAXIMUM)) {
        return true; /* the table sees to that */
    }
    if (!is_cap && accept_word(parser, WORD_FLOOR) && allow_word(parser, WORD_FIRST_AMOUNT)) {
        limit = line ? program_plain_amount(line) : 0;
    } else {
        accept_amount(parser, false, &limit);
    }
    allow_word(parser, WORD_MAX);
    bool each = allow_word(parser, WORD_EACH);
    if (limit <= 0 || !sees_action_end(parser)) {
        return false;
    }
    int latest = 0; /* line */
    for (int i = program->statement_count - 1; i >= 0; i--) {
        struct program_statement *statement = &program->statements[i];
        if (statement->action == ACTION_BET && statement->shares != 0 && !each &&
            !(is_cap && limit < program_plain_amount(statement))) {
            return parser_fail(parser, start,
                               "this may be for each number or for their sum: give the amount for "
                               "one number, and \"each\" after it");
        }
        if (!takes_limit(statement, is_cap) ||
            (latest == parser->line.number && statement->line != latest)) {
            continue;
        }
        latest = latest != 0 ? latest : statement->line;
        if (statement->action == ACTION_SET) {
            statement->value = make_binary(parser, is_cap ? OPERATION_SMALLER : OPERATION_LARGER,
                                           statement->value, make_constant(parser, limit));
        } else {
            statement->limit = limit;
        }
    }
    return latest != 0 || parser->explanation->mistake_count > 0 ||
           parser_fail(parser, start, "nothing before this %s a bet: put it after what does",
                       is_cap ? "raises" : "lowers");
}
