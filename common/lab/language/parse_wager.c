/* Making bets: which, for how much, and on what terms. */
#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/language/parser.h"

void statement_select(struct program_statement *statement, const struct selection *selection)
{
    statement->bets = selection->slots;
    statement->scope = selection->scope;
    statement->lacks_some = selection->lacks_some;
}

bool check_positive(struct parser *parser, const struct token *at, const struct expression *value)
{
    if (expression_is_constant(value) && value->constant == 0 &&
        token_word(at, WORD_TABLE_MINIMUM)) {
        return parser_fail(
            parser, at, "this table has no minimum: set one in the house rules, or give an amount");
    }
    return !value || value->operation != OPERATION_CONSTANT || value->constant > 0 ||
           parser_fail(parser, at, "the amount is %s: it must be more than 0",
                       value->constant < 0 ? "negative" : "zero");
}

bool parse_exception(struct parser *parser, struct program_statement *statement)
{
    const struct token *at = parser->at;
    if (!accept_word(parser, WORD_EXCEPT_POINT)) {
        return false;
    }
    if (statement->scope == SCOPE_POINT_ONLY) {
        return parser_fail(parser, at, "that leaves no number: remove the exception");
    }
    statement->scope = SCOPE_EXCEPT_POINT;
    return true;
}

/* spread = "each" | "in all". Until it is shared out, `shares` only says whether it will be. */
static bool parse_spread(struct parser *parser, struct program_statement *statement)
{
    const struct token *on_each = token_word(parser->at, WORD_ON_EACH);
    if (sees_word(parser, WORD_EVERY_TIME) || sees_word(parser, WORD_EACH_HARDWAY) ||
        (on_each && token_word(on_each - 1, WORD_EACH_HARDWAY)) ||
        (sees_word(parser, WORD_EACH) && sees_guard(parser))) {
        return false;
    }
    bool each = accept_word(parser, WORD_EACH) ||
                (on_each && on_each->kind != TOKEN_WORD && parser_move_to(parser, on_each));
    if (!each && (statement->measure != MEASURE_AMOUNT || !accept_word(parser, WORD_IN_ALL))) {
        return false;
    }
    statement->shares = !each;
    statement->says |= SAYS_SPREAD;
    return true;
}

/* A strategy that names its own unit means that. */
void statement_in_units(struct parser *parser, struct program_statement *statement,
                        const struct expression *count)
{
    const struct name *unit = name_of_unit(parser);
    statement->measure = unit ? MEASURE_AMOUNT : MEASURE_UNITS;
    statement->value = unit ? make_binary(parser, OPERATION_MULTIPLY, count, unit->value) : count;
    statement->shares = 0;
    statement->says |= SAYS_SPREAD | (unit ? 0 : SAYS_UNITS);
}

static bool accept_3_4_5(struct parser *parser)
{
    const struct token *at = parser->at;
    int number;
    bool has_slashes = token_number(at, &number) && number == 3 && token_is_sign(at + 1, "/") &&
                       token_number(at + 2, &number) && number == 4 && token_is_sign(at + 3, "/") &&
                       token_number(at + 4, &number) && number == 5;
    if (has_slashes && parser_move_to(parser, at + 5)) {
        allow_word(parser, WORD_X);
        return true;
    }
    /* Without its x it needs its hyphens, as 345 is an amount. */
    const struct token *end = token_word(at, WORD_THREE_FOUR_FIVE);
    return end > at + 1 && parser_move_to(parser, end);
}

/* amount = (value ["units" | "x"] | "a unit" | "to win" value | "max" | "3-4-5x") [spread] */
bool parse_amount(struct parser *parser, struct program_statement *statement, bool is_group)
{
    const struct token *start = parser->at;
    bool is_odds = statement->object == OBJECT_NAMED &&
                   !slots_any(slots_less(statement->bets, bets_odds(parser)));
    if (start->article == ARTICLE_A && allow_word(parser, WORD_UNITS)) {
        statement_in_units(parser, statement, make_constant(parser, ONE));
    } else if (is_odds ? accept_keyword(parser, WORD_MAX)
                       : !sees_name(parser) && allow_word(parser, WORD_MAX)) {
        statement->measure = accept_3_4_5(parser) ? MEASURE_3_4_5_ODDS : MEASURE_MAX_ODDS;
    } else if (accept_3_4_5(parser)) {
        statement->measure = MEASURE_3_4_5_ODDS;
    } else {
        bool to_win = statement->action == ACTION_BET && accept_keyword(parser, WORD_TO_WIN);
        parser->in_stake = !is_odds || slots_any(statement->bets);
        statement->value = parse_value(parser);
        parser->in_stake = false;
        if (!statement->value) {
            return is_odds && parser->at == start &&
                   parser_expected(parser, "a multiple such as 2x, or \"max\"");
        }
        statement->measure = to_win                       ? MEASURE_TO_WIN
                             : allow_word(parser, WORD_X) ? MEASURE_TIMES_FLAT
                                                          : MEASURE_AMOUNT;
        statement->shares = is_group && statement->measure == MEASURE_AMOUNT;
        if (token_is_sign(start, "$")) {
            allow_word(parser, WORD_BASE_BET);
        } else if (statement->measure == MEASURE_AMOUNT && allow_word(parser, WORD_UNITS)) {
            statement_in_units(parser, statement, statement->value);
        }
    }
    parse_spread(parser, statement);
    if (statement->measure >= MEASURE_TIMES_FLAT && statement->measure <= MEASURE_3_4_5_ODDS &&
        !is_odds) {
        return sees_clause_end(parser) &&
               parser_fail(parser, start,
                           "only odds can be \"max\" or a multiple: give an amount, such as 10");
    }
    if (statement->measure == MEASURE_TO_WIN &&
        slots_meet(statement->bets, parser->program->layout.side_bets)) {
        return parser_fail(parser, start, "a side bet takes a plain amount, such as 1");
    }
    return check_positive(parser, start, statement->value);
}

static void advise_on_dividing(struct parser *parser, const struct program_statement *statement,
                               const int64_t calls[3])
{
    int64_t amount = statement->value->constant;
    int64_t nearest[2] = {0, INT64_MAX};
    for (int i = 0; i < 3 && calls[i] != 0; i++) {
        int64_t below = amount - amount % calls[i];
        nearest[0] = below > nearest[0] ? below : nearest[0];
        nearest[1] = below + calls[i] < nearest[1] ? below + calls[i] : nearest[1];
    }
    struct buffer text = {0};
    for (int i = nearest[0] == 0; i < 2; i++) {
        buffer_printf(&text, "%s$%d%s", text.length > 0 ? " or " : "", (int)(nearest[i] / ONE),
                      calls[0] != 0 && nearest[i] % calls[0] != 0 ? " (leaving out the point)"
                                                                  : "");
    }
    int64_t part = program_portion(statement, bets_first(parser, statement->bets), amount);
    parser_advise(parser, statement->line, statement->column, NOTE_UNEVEN_AMOUNT,
                  "%s does not divide, and makes bets such as %s: write %s",
                  money_format(amount).text, money_format(part).text, text.bytes);
    buffer_free(&text);
}

/* Sums the shares, finds the standard calls such as "$27 across", and warns of what is none. */
void statement_share_out(struct parser *parser, struct program_statement *statement)
{
    enum { PLAIN_SHARE = 5, SIX_SHARE = 6 };
    const struct bet_layout *layout = &parser->program->layout;
    struct slots bets = slots_and(statement->bets, layout->offered);
    bool is_shared = statement->shares != 0 && slots_count(bets) > 1;
    int count = slots_count(bets);
    statement->shares = 0;
    statement->points = 0;
    while (is_shared && slots_any(bets)) {
        statement->shares += program_share_of(layout->slot_rules[slots_take(&bets)].bet);
    }
    if (!is_shared || statement->value->operation != OPERATION_CONSTANT) {
        return;
    }
    unsigned numbers = bets_numbers(parser, statement->bets);
    bool has_sixes = statement->shares != count * PLAIN_SHARE;
    bool may_skip_point =
        has_sixes && (numbers == BOX_NUMBERS ||
                      (numbers == INSIDE_NUMBERS && statement->scope == SCOPE_EXCEPT_POINT));
    const int64_t calls[3] = {(int64_t)ONE * (has_sixes ? statement->shares : count),
                              may_skip_point ? ONE * (statement->shares - SIX_SHARE) : 0,
                              may_skip_point ? ONE * (statement->shares - PLAIN_SHARE) : 0};
    int64_t amount = statement->value->constant;
    if (calls[0] == 0 || amount % calls[0] == 0) {
        return;
    }
    for (int point = 0; may_skip_point && point < TOTAL_COUNT; point++) {
        int64_t call = calls[point == 6 || point == 8 ? 1 : 2];
        bool fits = call != 0 && amount % call == 0;
        statement->points |= numbers & (unsigned)fits << point;
    }
    if (statement->points != 0) {
        statement->scope = SCOPE_EXCEPT_POINT;
    } else {
        advise_on_dividing(parser, statement, calls);
    }
}

/* how-much = "single" | "double" | "triple" | "the same" | number "times" | amount */
static bool parse_how_much(struct parser *parser, struct program_statement *odds)
{
    static const enum word multiples[] = {WORD_SINGLE, WORD_DOUBLE, WORD_TRIPLE};
    for (size_t i = 0; i < COUNT_OF(multiples); i++) {
        if (accept_word(parser, multiples[i])) {
            odds->measure = MEASURE_TIMES_FLAT;
            odds->value = make_constant(parser, (int64_t)(i + 1) * ONE);
            odds->says |= SAYS_LAY;
            return true;
        }
    }
    for (int i = parser->program->statement_count - 1; i >= 0 && sees_word(parser, WORD_SAME);
         i--) {
        const struct program_statement *above = &parser->program->statements[i];
        if (above->action == ACTION_BET && slots_meet(above->bets, bets_odds(parser))) {
            odds->measure = above->measure;
            odds->value = above->value;
            return allow_word(parser, WORD_SAME);
        }
    }
    bool parsed = parse_amount(parser, odds, false);
    if (parsed && odds->measure == MEASURE_AMOUNT && sees_word(parser, WORD_X_ODDS)) {
        odds->measure = MEASURE_TIMES_FLAT;
        allow_word(parser, WORD_TIMES);
    }
    return parsed;
}

/* "on the 5 and 9", "for the rest" */
static bool sees_points(const struct parser *parser)
{
    const struct token *number = token_word(parser->at, WORD_BEHIND);
    return sees_word(parser, WORD_ON_THE_REST) || (number && token_number(number, &(int){0}));
}

/* odds = ["take" | "lay"] (how-much "odds" | "odds" [how-much]); with no amount, the most */
static bool parse_odds(struct parser *parser, struct program_statement *odds, bool is_likely)
{
    *odds = (struct program_statement){.action = ACTION_BET};
    odds->says = allow_word(parser, WORD_LAYING) ? SAYS_LAY : 0;
    bool has_verb = odds->says != 0 || sees_word(parser, WORD_TAKE);
    (void)(odds->says == 0 && allow_word(parser, WORD_BACK));
    if (!accept_word(parser, WORD_ODDS)) {
        parser->peeking += !is_likely;
        bool parsed = parse_how_much(parser, odds);
        parser->peeking -= !is_likely;
        (void)(parsed && allow_word(parser, WORD_IN_OR_LAY));
        /* Only odds can be a multiple, so the word may go unsaid. */
        bool is_clear = has_verb || is_likely || sees_word(parser, WORD_ON) ||
                        slots_meet(bets_above(parser), bets_odds(parser));
        return parsed &&
               (accept_word(parser, WORD_ODDS) || (parser->after_odds && sees_points(parser)) ||
                (is_clear && token_word(parser->at - 1, WORD_X)));
    }
    struct mark mark = parser_mark(parser);
    (void)(allow_word(parser, WORD_OF) || allow_word(parser, WORD_FOR) || accept_sign(parser, ":"));
    if (!parse_how_much(parser, odds)) {
        parser_back(parser, mark);
        odds->measure = MEASURE_MAX_ODDS;
        odds->value = NULL;
    }
    return !parser->failed;
}

/* The odds that can stand behind some bets, wherever those travel. */
static struct slots odds_behind(const struct parser *parser, struct slots bets)
{
    return slots_following(slots_and(bets_travelled(parser, bets), parser->program->layout.flats));
}

static struct slots odds_lacking(const struct parser *parser)
{
    struct slots above = bets_above(parser);
    return slots_less(odds_behind(parser, above),
                      slots_or(parser->without_odds, slots_if(!parser->up, above)));
}

/* The odds on some line bets, or "on the 6 and 8". */
static struct slots odds_named(const struct parser *parser, struct slots bets)
{
    struct slots odds = odds_behind(parser, bets);
    unsigned numbers = slots_any(odds) ? 0 : bets_numbers(parser, bets);
    for (; numbers != 0; numbers &= numbers - 1) {
        odds = slots_or(odds, slots_and(parser->program->layout.on_total[__builtin_ctz(numbers)],
                                        odds_behind(parser, bets_above(parser))));
    }
    return odds;
}

static struct program_statement *make_odds(struct parser *parser, const struct token *at,
                                           const struct program_statement *said, struct slots bets)
{
    struct program_statement *odds = make_statement(parser, ACTION_BET, at);
    odds->bets = bets;
    odds->measure = said->measure;
    odds->value = said->value;
    odds->says = said->says;
    return odds;
}

/* call = "working" | "off", as a statement; NULL if there is none. */
struct program_statement *parse_working(struct parser *parser, const struct token *start,
                                        const struct program_statement *about)
{
    const struct token *at = parser->at;
    bool working =
        allow_word(parser, WORD_WORKING_ON_COME_OUT) || accept_word(parser, WORD_WORKING);
    if (!working && !accept_word(parser, WORD_OFF)) {
        return NULL;
    }
    if (!working && !bets_are_everything(about->bets) &&
        slots_any(slots_less(about->bets, parser->program->layout.may_rest))) {
        parser_fail(parser, at, "only odds, place, buy, lay, big and hard bets can be off");
    }
    struct program_statement *call =
        make_statement(parser, working ? ACTION_CALL_WORKING : ACTION_CALL_OFF, start);
    call->bets = about->action == ACTION_BET ? bets_travelled(parser, about->bets) : about->bets;
    call->scope = about->scope == SCOPE_EXCEPT_POINT && about->action == ACTION_BET ? SCOPE_ALL
                                                                                    : about->scope;
    call->object = about->object;
    return call;
}

/* lone-odds = odds ["on" bets] [call] | "no odds", for the line bets above that have none yet */
bool parse_lone_odds(struct parser *parser, struct parsed_action *action)
{
    const struct token *start = parser->at;
    struct slots wanted = odds_lacking(parser);
    struct selection named = {.slots = SLOTS_NONE};
    if (allow_word(parser, WORD_NO_ODDS)) {
        if (!sees_guard(parser) && allow_word(parser, WORD_ON) &&
            parse_bets(parser, SELECTING_TO_ACT, &named)) {
            wanted = slots_and(wanted, odds_named(parser, named.slots));
            allow_word(parser, WORD_BETS);
        }
        parser->without_odds = slots_or(parser->without_odds, wanted);
        return slots_any(wanted) ||
               parser_fail(parser, start, "no line bet above is without odds: remove these words");
    }
    struct program_statement said;
    bool lays = sees_word(parser, WORD_LAYING);
    if (!parse_odds(parser, &said, sees_word(parser, WORD_TAKE)) ||
        parser->at[-1].article == ARTICLE_THE) {
        return false;
    }
    struct mark mark = parser_mark(parser);
    const struct token *them = token_word(parser->at, WORD_BEHIND_THEM);
    bool has_points = sees_points(parser);
    if (allow_word(parser, WORD_ON_THE_REST)) {
        /* Where a line above backs some points under a condition, it is heard first. */
        wanted = slots_any(wanted) ? wanted : odds_behind(parser, bets_above(parser));
    } else if (!sees_word(parser, WORD_BEHIND_LINE) && !(them && token_word(them - 1, WORD_THEM)) &&
               allow_word(parser, WORD_BEHIND) && parse_bets(parser, SELECTING_TO_ACT, &named) &&
               !token_word(mark.at, WORD_COME_OUT)) {
        allow_word(parser, WORD_BETS);
        struct slots behind = odds_named(parser, named.slots);
        wanted = slots_meet(wanted, behind) || slots_meet(behind, bets_above(parser))
                     ? slots_and(wanted, behind)
                     : slots_if(!bets_are_everything(named.slots), behind);
    } else {
        parser_back(parser, mark);
        (void)(!sees_guard(parser) && allow_word(parser, WORD_BEHIND_THEM));
        /* Under a condition of its own, it may back a bet that another line backs too. */
        wanted = slots_any(wanted) ? wanted : odds_behind(parser, bets_above(parser));
    }
    said.bets = SLOTS_NONE;
    for (enum bet_kind kind = BET_PASS_ODDS; kind <= BET_DONT_COME_ODDS; kind++) {
        struct slots bets = slots_and(wanted, bets_of_kind(parser, kind));
        if (slots_any(bets) && (!lays || bet_is(kind, TRAIT_DONT))) {
            statements_append(&action->first, make_odds(parser, start, &said, bets));
            said.bets = slots_or(said.bets, bets);
        }
    }
    if (!action->first && !slots_any(named.slots) && sees_action_end(parser) &&
        !slots_meet(bets_above(parser), bets_odds(parser))) {
        return parser_fail(parser, start, "say which bet the odds are on: write %s",
                           lays ? "\"odds dont-pass 30\" or \"dont-come 10 with 2x odds\""
                                : "\"odds pass 2x\" or \"come 10 with max odds\"");
    }
    statements_append(&action->first, action->first ? parse_working(parser, start, &said) : NULL);
    parser->after_odds |= action->first && said.measure == MEASURE_AMOUNT &&
                          (has_points || slots_meet(named.slots, parser->program->layout.stay_up));
    return action->first != NULL;
}

/* The bets that one phrase makes, a statement for each kind or amount. */
struct wager {
    const struct token *start;
    struct program_statement *bets;
    struct program_statement *calls;
    struct program_statement all; /* as if they were one */
    struct selection last;
    bool excepts_all, has_lone_odds;
    const struct expression *count, *most; /* of "up to 2 come bets" */
};

static void add_bet(struct parser *parser, struct wager *wager, const struct selection *selection)
{
    struct program_statement *bet = make_statement(parser, ACTION_BET, wager->start);
    statement_select(bet, selection);
    bet->shares = selection->is_group;
    statements_append(&wager->bets, bet);
    wager->all.bets = slots_or(wager->all.bets, selection->slots);
    wager->all.scope = selection->scope;
    wager->last = *selection;
}

/* backing = ["with"] odds [call]. They get a statement of their own, which resolve.c places.
 * Without "with", they are left to be lone odds if another line could want them. */
static bool parse_backing(struct parser *parser, struct wager *wager)
{
    const struct token *start = parser->at;
    struct slots behind = odds_behind(parser, wager->all.bets);
    bool takes_odds = slots_any(behind) || !slots_any(wager->all.bets);
    bool says_with =
        takes_odds ? accept_word(parser, WORD_BACKED_WITH) : allow_word(parser, WORD_BACKED_WITH);
    struct program_statement said;
    if (!says_with && (!takes_odds || slots_any(slots_less(odds_lacking(parser), behind)))) {
        return false;
    }
    (void)(!says_with && allow_word(parser, WORD_AND));
    if (wager->bets->odds || !parse_odds(parser, &said, says_with)) {
        return false;
    }
    if (says_with && sees_word(parser, WORD_ON) && parser->at[1].kind == TOKEN_DIGITS &&
        !sees_guard(parser)) {
        wager->has_lone_odds = true; /* "with 5x odds on the 6 and 8" */
        return false;
    }
    (void)(!sees_guard(parser) && allow_word(parser, WORD_BEHIND_THEM));
    /* The odds wait for the point anyway, and the line bet cannot. */
    const struct token *end = token_word(parser->at, WORD_ONCE_POINT_IS_ON);
    if (end && (end->kind == TOKEN_END || token_is_sign(end, ".;") || token_word(end, WORD_THEN)) &&
        slots_meet(wager->all.bets, parser->program->layout.open_at[MOMENT_POINT_OFF])) {
        parser_move_to(parser, end);
    }
    if (!says_with && !sees_action_end(parser) && !sees_word(parser, WORD_WORKING)) {
        return false;
    }
    if (!takes_odds) {
        return says_with && !token_word(start, WORD_PLUS) &&
               parser_fail(parser, start, "only a pass, come, don't or put bet takes odds");
    }
    const struct token *call = parser->at;
    for (struct program_statement *bet = wager->bets; bet; bet = bet->next) {
        if (slots_any(bet->bets) && !slots_any(odds_behind(parser, bet->bets))) {
            continue;
        }
        parser->at = call;
        bet->odds = make_odds(parser, start, &said, odds_behind(parser, bet->bets));
        bet->odds->odds = parse_working(parser, start, bet->odds);
    }
    return true;
}

/* limit = "up to" value count */
static bool parse_limit(struct parser *parser, struct wager *wager)
{
    const struct token *start = parser->at;
    const struct expression *most =
        !wager->most && accept_word(parser, WORD_UP_TO) ? parse_value(parser) : NULL;
    const struct expression *count = most ? parse_count(parser) : NULL;
    if (most && !count && slots_any(odds_behind(parser, wager->all.bets)) &&
        !token_is_sign(token_word(start, WORD_UP_TO), "$") &&
        (allow_word(parser, WORD_BETS) || sees_action_end(parser) ||
         sees_word(parser, WORD_AT_A_TIME))) {
        struct expression up = {OPERATION_BETS_UP, .bets = bets_travelled(parser, wager->all.bets)};
        count = make_node(parser, up);
    }
    if (!count) {
        return most && parser_expected(parser, "what is counted, as in \"up to 2 come bets\"");
    }
    allow_word(parser, WORD_AT_A_TIME);
    wager->most = most;
    wager->count = count;
    return slots_count(wager->all.bets) <= 1 || wager->all.scope != SCOPE_ALL ||
           parser_fail(parser, start, "\"up to\" goes with one bet: give each its own line");
}

/* "(5, 6, 8, 9)" after "inside" says the same again. */
static bool parse_restatement(struct parser *parser, struct wager *wager)
{
    struct selection again;
    return token_is_sign(parser->at - 1, "(") && parse_bets(parser, SELECTING_TO_BET, &again) &&
           bets_are_same(again.slots, wager->all.bets) && token_is_sign(parser->at, ")");
}

/* system = "martingale" | "d'Alembert", whose rules are added once the whole text is read */
static bool parse_system(struct parser *parser, struct program_statement *bet)
{
    unsigned says = allow_word(parser, WORD_MARTINGALE)  ? SAYS_MARTINGALE
                    : allow_word(parser, WORD_DALEMBERT) ? SAYS_DALEMBERT
                                                         : 0;
    bet->says |= says;
    return says != 0;
}

/* proviso = system | spread | "except the point" | call | backing | "without odds" | limit */
static bool parse_proviso(struct parser *parser, struct wager *wager)
{
    struct mark mark = parser_mark(parser);
    if (allow_word(parser, WORD_NO_ODDS)) {
        parser->without_odds = slots_or(parser->without_odds, odds_behind(parser, wager->all.bets));
        return true;
    }
    allow_word(parser, WORD_USING);
    if (parse_system(parser, &wager->all) || parser_back(parser, mark) ||
        parse_backing(parser, wager) || parser_back(parser, mark) || parse_limit(parser, wager) ||
        parser_back(parser, mark) || parse_restatement(parser, wager) ||
        parser_back(parser, mark)) {
        return true;
    }
    struct program_statement *call = parse_working(parser, wager->start, &wager->all);
    if (call && call->action == ACTION_CALL_OFF && token_is_sign(mark.at - 1, ",(") &&
        allow_word(parser, WORD_COME_OUT)) { /* which is not when to bet */
        struct program_statement *rule = make_beside(parser, ACTION_RULE, call);
        rule->value = make_puck(parser, false);
        rule->then = call;
        call = rule;
    }
    statements_append(&wager->calls, call);
    wager->excepts_all |=
        token_is_sign(mark.at - 1, ",(") && token_word(mark.at, WORD_EXCEPT_POINT);
    return call || parse_spread(parser, &wager->all) || parse_exception(parser, &wager->all) ||
           allow_word(parser, WORD_WITH_POINT) || allow_word(parser, WORD_AGAIN);
}

/* joint = "," | "and" | "," "and" */
static bool accept_joint(struct parser *parser)
{
    bool has_comma = accept_sign(parser, ",");
    return allow_word(parser, WORD_AND) || has_comma;
}

/* "$10/$12" or "$10 and $12": as many amounts as numbers. "24/2" is still a division. */
static bool parse_amount_for_each(struct parser *parser, struct wager *wager)
{
    struct mark mark = parser_mark(parser);
    struct selection listed = wager->last;
    int64_t amounts[TOTAL_COUNT];
    bool is_list = listed.count > 1 && !wager->bets->next;
    for (int i = 0; is_list && i < listed.count; i++) {
        bool has_slash = i > 0 && accept_sign(parser, "/");
        bool is_joined = i > 0 && (has_slash || accept_joint(parser));
        bool has_dollar = token_is_sign(parser->at, "$");
        is_list =
            accept_amount(parser, true, &amounts[i]) && amounts[i] > 0 &&
            (i == 0 || (is_joined && has_dollar) || (has_slash && amounts[i - 1] < 2 * amounts[i]));
    }
    allow_word(parser, WORD_RESPECTIVELY);
    if (!is_list || !(sees_action_end(parser) || sees_word(parser, WORD_EXCEPT_POINT) ||
                      sees_word(parser, WORD_EACH) || sees_word(parser, WORD_WORKING))) {
        return parser_back(parser, mark);
    }
    struct program_statement *bet = wager->bets;
    for (int i = 0; i < listed.count && !parser->failed; i++) {
        bet = i > 0 ? (bet->next = make_beside(parser, ACTION_BET, bet)) : bet;
        bet->bets = slots_and(listed.slots, parser->program->layout.on_total[listed.numbers[i]]);
        bet->value = make_constant(parser, amounts[i]);
    }
    return true;
}

/* Further kinds for the same amount: "pass and don't pass $10", "$1 on the yo and the hard 8". */
static void parse_more_bets(struct parser *parser, struct wager *wager, bool has_amount)
{
    for (struct selection selection;; add_bet(parser, wager, &selection)) {
        allow_word(parser, WORD_BETS);
        struct mark mark = parser_mark(parser);
        bool is_joined = accept_joint(parser);
        (void)(has_amount && allow_word(parser, WORD_ON));
        bool joins = is_joined && wager->all.scope == SCOPE_ALL &&
                     !(sees_word(parser, WORD_ALL) && sees_word(parser, WORD_BACK) &&
                       parser->at->article == ARTICLE_NONE) && /* "all with full odds" */
                     parse_bets(parser, SELECTING_TO_BET, &selection) &&
                     selection.scope == SCOPE_ALL && !bet_is_odds(selection.kind);
        (void)(joins && allow_word(parser, WORD_BETS));
        if (!joins || (has_amount && (token_is_sign(parser->at, ":") ||
                                      !(sees_action_end(parser) || sees_word(parser, WORD_EACH) ||
                                        sees_word(parser, WORD_WITH))))) {
            parser_back(parser, mark);
            return;
        }
    }
}

/* bets-first = bets ["for"] amount */
static bool parse_bets_first(struct parser *parser, struct wager *wager)
{
    struct selection selection;
    bool is_bare = parser->at->kind == TOKEN_DIGITS;
    bool is_count = !is_bare && sees_amount(parser);
    parser->bare_kind = parser->kind_before;
    if (!parse_bets(parser, SELECTING_TO_BET, &selection)) {
        return false;
    }
    add_bet(parser, wager, &selection);
    if (!sees_name(parser)) {
        parse_more_bets(parser, wager, false);
    }
    parse_exception(parser, &wager->all);
    bool is_dash = token_is_sign(parser->at, "-") && !parser->at[1].is_joined;
    bool is_marked = accept_word(parser, WORD_FOR) || accept_sign(parser, is_dash ? "-" : ":,=");
    (void)(is_marked && token_is_sign(parser->at + sees_word(parser, WORD_BET), "$") &&
           allow_word(parser, WORD_BET));
    parse_system(parser, &wager->all);
    (void)(!sees_name(parser) && (allow_word(parser, WORD_OF) || allow_word(parser, WORD_WITH) ||
                                  allow_word(parser, WORD_STARTING_AT)));
    parse_exception(parser, &wager->all);
    if (is_count && !is_marked && !sees_amount(parser) && !sees_name(parser) &&
        parser->at->kind == TOKEN_WORD && parse_count(parser)) {
        return false; /* "two come bets" is no bet on the 2 */
    }
    if (is_bare && !is_marked && !token_is_sign(parser->at, "$")) {
        return parser_expected(parser, "\"for\" and an amount"); /* "8 10" could be either way */
    }
    parser->peeking++;
    bool has_amounts = parse_amount_for_each(parser, wager);
    parser->peeking--;
    if (has_amounts) {
        return parser_move_to(parser, parser->at);
    }
    if (!parse_amount(parser, &wager->all, false)) {
        return false;
    }
    if (selection.count > 0 && sees_amount(parser) && parser->at->kind != TOKEN_WORD &&
        !sees_guard(parser)) {
        parser_expected(parser,
                        "no second amount: for several numbers, write \"place 6 and 8 for 12\"");
    }
    return true;
}

/* amount-first = [kind] amount ["on"] bets, as in "$5 on the field" and "lay $60 no ten" */
static bool parse_amount_first(struct parser *parser, struct wager *wager)
{
    enum bet_kind kind = BET_PUT;
    int number;
    bool has_kind = !sees_amount(parser) && !sees_name(parser) && parse_kind(parser, &kind);
    allow_word(parser, WORD_BETS);
    (void)(has_kind && accept_sign(parser, ":"));
    const struct token *start = parser->at;
    const struct token *after = token_number(start, &number);
    bool is_clear = after ? after->kind != TOKEN_DIGITS && !token_word(after, WORD_FOR) &&
                                (after->is_joined || !token_is_sign(after, "$"))
                          : sees_amount(parser) || start->kind == TOKEN_DIGITS;
    bool is_named = sees_name(parser) || sees_word(parser, WORD_TABLE_MINIMUM);
    wager->all.bets = bets_of_kind(parser, BET_FIELD);
    if ((has_kind && bet_definitions[kind].numbers <= NUMBERS_TRAVELS) || !(is_clear || is_named) ||
        !parse_amount(parser, &wager->all, false)) {
        return false;
    }
    wager->all.bets = SLOTS_NONE;
    parse_system(parser, &wager->all);
    bool is_word =
        after && after == parser->at && start->kind == TOKEN_WORD; /* "two come" may count */
    bool is_marked =
        accept_word(parser, WORD_ONTO) || (parser->at[-1].kind == TOKEN_WORD && !is_word);
    if (!is_marked && !token_is_sign(start, "$") && (is_word || parser->at->kind == TOKEN_DIGITS)) {
        return false;
    }
    parser->bare_kind = has_kind && kind != BET_PUT                            ? kind
                        : parser->kind_before == BET_PLACE || parser->kind_led ? parser->kind_before
                                                                               : BET_KIND_COUNT;
    struct selection selection;
    if (!parse_bets(parser, SELECTING_TO_BET, &selection) ||
        (has_kind && kind != selection.kind && kind != BET_PLACE && kind != BET_PUT &&
         kind != BET_LAY)) {
        return false;
    }
    add_bet(parser, wager, &selection);
    parse_more_bets(parser, wager, true);
    parser->kind_led |= has_kind;
    return true;
}

/* several = ["up to"] number [amount] ("come" | "dont-come") "bets" ["of" amount]
 * With no amount, it is that of the last line bet above. */
static bool parse_several(struct parser *parser, struct wager *wager)
{
    const struct program *program = parser->program;
    enum { FEWEST_DOLLARS = 5 }; /* "5 come bet" is an amount */
    struct selection selection;
    int count = 0;
    allow_word(parser, WORD_UP_TO);
    wager->all.bets = bets_of_kind(parser, BET_FIELD);
    bool is_another =
        parser->at->article == ARTICLE_A && !sees_amount(parser); /* and with no limit */
    if ((!is_another && (!accept_number(parser, &count) || count == 0)) ||
        (token_is_sign(parser->at, "$") && !parse_amount(parser, &wager->all, false)) ||
        !(sees_word(parser, WORD_COME) || sees_word(parser, WORD_DONT_COME)) ||
        !parse_bets(parser, SELECTING_TO_BET, &selection) || bet_is_odds(selection.kind)) {
        return false;
    }
    if (!accept_word(parser, WORD_BETS) && strcmp(parser->at[-1].text, "comes") != 0 &&
        !(count > 0 && (wager->all.value || allow_word(parser, WORD_PLURAL)))) {
        return false;
    }
    allow_word(parser, WORD_PLURAL);
    allow_word(parser, WORD_AT_A_TIME);
    const struct token *dollars = parser->at + token_is_sign(parser->at, ",(");
    if (!wager->all.value &&
        (allow_word(parser, WORD_OF) || accept_word(parser, WORD_FOR) ||
         (token_is_sign(dollars, "$") && parser_move_to(parser, dollars))) &&
        !parse_amount(parser, &wager->all, false)) {
        return false;
    }
    for (int i = program->statement_count - 1;
         i >= 0 && !wager->all.value && count < FEWEST_DOLLARS; i--) {
        const struct program_statement *line = &program->statements[i];
        if (line->action == ACTION_BET && slots_any(odds_behind(parser, line->bets)) &&
            !slots_meet(line->bets, selection.slots)) {
            wager->all.value = line->value;
            wager->all.measure = line->measure;
        }
    }
    allow_word(parser, WORD_AT_A_TIME);
    wager->all.bets = SLOTS_NONE;
    add_bet(parser, wager, &selection);
    struct expression up = {OPERATION_BETS_UP, .bets = bets_travelled(parser, selection.slots)};
    wager->count = make_node(parser, up);
    wager->most = is_another ? NULL : make_constant(parser, (int64_t)count * ONE);
    return wager->all.value || parser_expected(parser, "\"of\" and an amount");
}

static bool finish(struct parser *parser, struct wager *wager, struct parsed_action *action)
{
    const struct program_statement *all = &wager->all;
    bool says_spread = all->says & SAYS_SPREAD;
    bool adds = token_word(wager->start, WORD_ANOTHER) != NULL;
    if (wager->last.is_hardways && !says_spread && all->measure == MEASURE_AMOUNT &&
        expression_is_constant(all->value) && all->value->constant % (4 * ONE) == 0) {
        return parser_fail(parser, wager->start,
                           "that may be on each hardway or shared among the four: after the "
                           "amount, write \"each\" or \"in all\"");
    }
    if (all->shares != 0 && wager->bets->next) {
        return parser_fail(parser, wager->start, "only bets of one kind can share an amount");
    }
    for (struct program_statement *bet = wager->bets; bet; bet = bet->next) {
        bet->value = bet->value ? bet->value : all->value;
        bet->measure = all->measure;
        bet->says = (all->says & (SAYS_UNITS | SAYS_SYSTEM)) | (adds ? SAYS_ANOTHER : 0);
        bet->scope = all->scope;
        bet->shares = all->measure == MEASURE_AMOUNT && (says_spread ? all->shares : bet->shares);
        statement_share_out(parser, bet);
    }
    /* After a comma, "except the point" is for the numbers before it on the line too. */
    for (int i = 0; wager->excepts_all && i < parser->program->statement_count; i++) {
        struct program_statement *other = &parser->program->statements[i];
        if (other->line == parser->line.number && other->action == ACTION_BET &&
            other->scope == SCOPE_ALL && other->shares == 0 &&
            slots_meet(other->bets, bets_of_kind(parser, wager->last.kind))) {
            other->scope = SCOPE_EXCEPT_POINT;
        }
    }
    action->first = wager->bets;
    statements_append(&action->first, wager->calls);
    if (wager->most) {
        action->first = make_statement(parser, ACTION_RULE, wager->start);
        action->first->value = make_comparison(parser, wager->count, ORDERING_LESS, wager->most);
        action->first->then = wager->bets;
    }
    bool has_numbers = wager->last.count > 0 && wager->last.kind != BET_PUT;
    parser->kind_before = has_numbers ? wager->last.kind : BET_PLACE;
    return true;
}

/* wager = ["bet"] (several | bets-first | amount-first) { proviso } */
bool parse_wager(struct parser *parser, struct parsed_action *action)
{
    static bool (*const readings[])(struct parser *, struct wager *) = {
        parse_several, parse_bets_first, parse_amount_first};
    struct program_statement all = {.action = ACTION_BET};
    (void)(parse_system(parser, &all) && allow_word(parser, WORD_ON));
    struct mark start = parser_mark(parser);
    bool says_place = sees_word(parser, WORD_PLACE);
    bool names_a_bet = says_place && start.at[1].kind == TOKEN_DIGITS;
    for (size_t i = 0; i < 2 * COUNT_OF(readings); i++) {
        struct wager wager = {.start = start.at, .all = all};
        parser_back(parser, start);
        parser->is_box_number =
            says_place || readings[i % COUNT_OF(readings)] != parse_amount_first;
        if ((i >= COUNT_OF(readings) && (names_a_bet || !allow_word(parser, WORD_WAGER))) ||
            !readings[i % COUNT_OF(readings)](parser, &wager) || parser->failed) {
            continue;
        }
        struct mark end;
        do {
            end = parser_mark(parser);
            while (accept_sign(parser, ",()")) {
            }
        } while (parse_proviso(parser, &wager));
        parser_back(parser, end);
        action->goes_on = sees_word(parser, WORD_WITH) &&
                          (wager.has_lone_odds || token_is_sign(parser->at + 1, "$"));
        if (action->goes_on || sees_action_end(parser)) {
            return !parser->failed && finish(parser, &wager, action);
        }
    }
    return false;
}

/* Turns a line that was read earlier into a rule that holds it. */
static void put_under(struct parser *parser, struct program_statement *line,
                      const struct expression *condition)
{
    struct program_statement *bet = make_beside(parser, ACTION_BET, line);
    struct program_statement rule = *bet;
    *bet = *line;
    bet->index = rule.index;
    rule.index = line->index;
    rule.next = line->next;
    bet->next = NULL;
    rule.action = ACTION_RULE;
    rule.value = condition;
    rule.then = bet;
    *line = parser->failed ? *line : rule;
}

/* lone-limit = limit | several, for the come line above: "never more than 3 numbers" */
bool parse_lone_limit(struct parser *parser, struct parsed_action *action)
{
    struct program_statement *line = line_above(parser, NULL);
    (void)action;
    if (!line || bets_first(parser, line->bets).kind < BET_COME ||
        bets_first(parser, line->bets).kind > BET_DONT_COME) {
        return false;
    }
    struct mark mark = parser_mark(parser);
    struct wager wager = {.all = *line};
    if (!parse_limit(parser, &wager)) {
        parser_back(parser, mark);
        wager.most = sees_amount(parser) ? parse_value(parser) : NULL;
        wager.count = wager.most && !token_is_sign(mark.at, "$") ? parse_count(parser) : NULL;
        if (!wager.count || !allow_word(parser, WORD_AT_A_TIME)) {
            return false;
        }
    }
    if (!sees_clause_end(parser)) {
        return false;
    }
    put_under(parser, line, make_comparison(parser, wager.count, ORDERING_LESS, wager.most));
    return true;
}

/* withholding = "no" bets guard, for the lines above that make them: "no field on the come-out" */
bool parse_withholding(struct parser *parser, struct parsed_action *action)
{
    struct program *program = parser->program;
    struct selection named;
    int count = program->statement_count;
    (void)action;
    if (!allow_word(parser, WORD_WITHHOLD) || !parse_bets(parser, SELECTING_TO_ACT, &named) ||
        named.scope != SCOPE_ALL || slots_meet(named.slots, bets_odds(parser))) {
        return false;
    }
    allow_word(parser, WORD_BETS);
    if (sees_clause_end(parser) && !slots_meet(named.slots, bets_above(parser))) {
        return true; /* "no pass line" says what is so */
    }
    struct program_statement *guard = parse_guard(parser);
    if (!guard) {
        return false;
    }
    /* A bet that stays up would outlast any other condition. */
    bool fits = sees_clause_end(parser) && !program_asks_about_roll(guard->value) &&
                slots_meet(named.slots, bets_above(parser)) &&
                (token_word(parser->guard, WORD_COME_OUT) ||
                 !slots_meet(named.slots, program->layout.may_rest));
    for (int i = 0; i < count; i++) {
        const struct program_statement *line = &program->statements[i];
        fits &= line->action != ACTION_BET || !slots_meet(line->bets, named.slots) ||
                !slots_any(slots_less(line->bets, named.slots));
    }
    for (int i = 0; fits && i < count; i++) {
        struct program_statement *line = &program->statements[i];
        if (line->action == ACTION_BET && slots_meet(line->bets, named.slots)) {
            put_under(parser, line, make_not(parser, guard->value));
            guard->says = SAYS_NOTHING;
        }
    }
    return fits;
}

/* lone-system = system ["on"] [bets | "it"], for a line above */
bool parse_lone_system(struct parser *parser, struct parsed_action *action)
{
    struct program_statement said = {0};
    struct selection named;
    (void)action;
    if (!parse_system(parser, &said)) {
        return false;
    }
    allow_word(parser, WORD_ON);
    bool is_named = !allow_word(parser, WORD_IT) && parse_bets(parser, SELECTING_TO_BET, &named);
    allow_word(parser, WORD_BETS);
    struct program_statement *line = line_above(parser, is_named ? &named : NULL);
    if (!line || !sees_clause_end(parser)) {
        return false;
    }
    line->says |= said.says;
    return true;
}

/* reinvestment = ["put"] "the winnings" "on" bet, which adds to any that is there */
bool parse_reinvestment(struct parser *parser, struct parsed_action *action)
{
    const struct token *start = parser->at;
    struct selection selection;
    allow_word(parser, WORD_WAGER);
    if (sees_name(parser) || !allow_word(parser, WORD_THE_WINNINGS) ||
        !allow_word(parser, WORD_ONTO)) {
        return false;
    }
    parser->bare_kind = BET_PLACE;
    if (!parse_bets(parser, SELECTING_TO_BET, &selection) || slots_count(selection.slots) != 1) {
        return false;
    }
    struct program_statement *rule = action->first = make_statement(parser, ACTION_RULE, start);
    rule->otherwise = make_statement(parser, ACTION_BET, start);
    rule->then = make_statement(parser, ACTION_PRESS, start);
    statement_select(rule->otherwise, &selection);
    rule->then->bets = bets_travelled(parser, selection.slots);
    rule->value =
        make_node(parser, (struct expression){OPERATION_BETS_UP, .bets = rule->then->bets});
    rule->then->value = make_reading(parser, OPERATION_PAYOUT);
    rule->otherwise->value = make_reading(parser, OPERATION_PAYOUT);
    return true;
}
