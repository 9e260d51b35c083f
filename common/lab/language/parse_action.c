/* Making bets, calling them on and off, and quitting. */
#include "common/base/memory.h"
#include "common/lab/language/hints.h"
#include "common/lab/language/parser.h"

#include <string.h>

static bool all_are(const struct parser *parser, struct slots bets, bool (*is)(enum bet_kind))
{
    const struct bet_layout *layout = &parser->program->layout;
    while (slots_any(bets)) {
        int slot = slots_take(&bets);
        if (slot >= SLOT_LIMIT || !is(layout->slot_rules[slot].bet.kind)) {
            return false;
        }
    }
    return true;
}

static bool may_rest(enum bet_kind kind)
{
    return bet_is(kind, TRAIT_MAY_REST);
}

bool parse_exception(struct parser *parser, struct program_statement *statement)
{
    const char *at = parser->scanner.at;
    if (!scanner_accept(&parser->scanner, "except point|except for point|except on point")) {
        return true;
    }
    if (statement->scope == SCOPE_POINT_ONLY) {
        return scanner_fail(&parser->scanner, at, "that leaves no number: remove the exception");
    }
    statement->scope = SCOPE_EXCEPT_POINT;
    return true;
}

/* The words "working" and "off" after some bets. `*call` is NULL if there is neither. */
static bool parse_call(struct parser *parser, const char *start, const struct selection *selection,
                       struct program_statement **call)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *at = scanner->at;
    bool working = scanner_accept(scanner, "working");
    *call = NULL;
    if (!working && !scanner_accept(scanner, "off")) {
        return true;
    }
    bool everything = parser_is_everything(selection->slots);
    if (!working && !everything && !all_are(parser, selection->slots, may_rest)) {
        return scanner_fail(scanner, at,
                            "only odds, place, buy, lay, big and hard bets can be off");
    }
    (void)(working && scanner_accept_quietly(scanner, "on come out roll|on come out"));
    *call = parser_statement_about(parser, working ? ACTION_CALL_WORKING : ACTION_CALL_OFF, start,
                                   selection);
    parser->program->makes_calls = true;
    return true;
}

/* "with double odds". They get a statement of their own, which resolve.c finds a place for. */
static bool parse_odds(struct parser *parser, const struct selection *flat,
                       struct program_statement *bet)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    scanner_accept_quietly(scanner, ",");
    if (!scanner_accept(scanner, "with")) {
        scanner->at = start;
        return true;
    }
    enum bet_kind kind = flat->kind == BET_PUT ? BET_COME : flat->kind;
    if (bet_definitions[kind].numbers != NUMBERS_TRAVELS) {
        return scanner_fail(scanner, start, "only a pass, come, don't or put bet takes odds");
    }
    const struct bet_layout *layout = &parser->program->layout;
    struct selection odds = {.kind = bet_odds_behind(kind)};
    for (int number = 0; number < TOTAL_COUNT; number++) {
        int slot = layout_slot(layout, (struct bet){odds.kind, number});
        if (slot != NO_SLOT && (flat->kind != BET_PUT || slots_has(flat->slots, slot - 1))) {
            slots_add(&odds.slots, slot);
        }
    }
    bet->odds = parser_statement_about(parser, ACTION_BET, start, &odds);
    if (scanner_sees(scanner, "odds") || !parse_odds_amount(parser, bet->odds)) {
        return scanner_expected(scanner,
                                "how much, as in \"with double odds\" or \"with max odds\"");
    }
    return scanner_accept(scanner, "odds") && parse_call(parser, start, &odds, &bet->odds->next);
}

/* "take double odds" or "odds 2x", for the line bets above that have none yet. */
static struct program_statement *parse_lone_odds(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const struct program *program = parser->program;
    const char *start = scanner->at;
    bool lays = scanner_accept_quietly(scanner, "lay");
    (void)(lays || scanner_accept_quietly(scanner, "take|with|add|bet"));
    bool leads = scanner_accept_quietly(scanner, "odds of|odds at|odds");
    struct program_statement amount = {.action = ACTION_PRESS};
    if (!strstr(start, "odds") || !parse_odds_amount(parser, &amount) ||
        !(leads || scanner_accept_quietly(scanner, "odds"))) {
        return NULL;
    }
    struct selection named = {SLOTS_ALL, .kind = BET_PASS};
    if (!scanner_accept_quietly(scanner,
                                "on it|behind it|on both|on them|on each|on all|behind line") &&
        !parser_sees_moment(parser) &&
        scanner_accept_quietly(scanner, "on each|on every|on|behind") &&
        !parse_selection(parser, SELECTING_TO_ACT, &named)) {
        return NULL;
    }
    scanner_accept_quietly(scanner, "bets|bet");
    struct slots flats = slots_and(parser_travelled(parser, parser_bets_above(parser)),
                                   slots_and(named.slots, program->layout.flats));
    struct selection odds = {.kind = BET_PASS_ODDS};
    while (slots_any(flats)) {
        int slot = slots_take(&flats);
        bool fits = !lays || bet_is(program->layout.slot_rules[slot].bet.kind, TRAIT_DONT);
        odds.slots = slots_or(odds.slots, slots_if(fits, slots_of(slot + 1)));
    }
    odds.slots = slots_less(odds.slots, parser_bets_above(parser));
    if (!slots_any(odds.slots)) {
        return NULL;
    }
    struct program_statement *bet = parser_statement_about(parser, ACTION_BET, start, &odds);
    bet->measure = amount.measure;
    bet->value = amount.value;
    return parse_call(parser, start, &odds, &bet->next) ? bet : NULL;
}

/* What may follow a bet's amount. */
static bool parse_terms(struct parser *parser, const char *start, const struct selection *selection,
                        struct program_statement *bet)
{
    if (!parse_exception(parser, bet)) {
        return false;
    }
    parser_share_out(parser, selection, bet);
    return parse_call(parser, start, selection, &bet->next) && parse_odds(parser, selection, bet);
}

static struct program_statement *parse_bet(struct parser *parser, const char *start)
{
    struct selection selection;
    if (!parse_selection(parser, SELECTING_TO_BET, &selection)) {
        return NULL;
    }
    (void)(scanner_sees(&parser->scanner, "bets|bet") && parser_accept_word(parser, "bets|bet"));
    scanner_accept_quietly(&parser->scanner, "for|at|:|,");
    (void)(scanner_sees(&parser->scanner, "of|with") && parser_accept_word(parser, "of|with"));
    struct program_statement *bet = parser_statement_about(parser, ACTION_BET, start, &selection);
    bool parsed = parse_exception(parser, bet) && parse_amount(parser, &selection, bet) &&
                  parse_terms(parser, start, &selection, bet);
    if (parsed && bet_definitions[selection.kind].numbers > NUMBERS_TRAVELS &&
        strspn(parser->scanner.at, "$0123456789") > 0) {
        scanner_fail(
            &parser->scanner, parser->scanner.at,
            "that is a second amount: for several numbers, write \"place 6 and 8 for 12\"");
    }
    return parsed ? bet : NULL;
}

bool parser_sees_amount_first(struct parser *parser)
{
    const char *start = parser->scanner.at;
    bool sees = strspn(start, "$0123456789") > 0 ||
                (parse_name(parser) && scanner_sees(&parser->scanner, "on"));
    parser->scanner.at = start;
    return sees;
}

/* "$10 on the pass line", "$44 inside" */
static struct program_statement *parse_amount_first(struct parser *parser, const char *start)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *at = scanner->at;
    const struct expression *value = parse_value(parser);
    bool each = scanner_accept_quietly(scanner, "each");
    bool is_marked = scanner_accept_quietly(scanner, "bet on|on|in");
    if (!is_marked &&
        strspn(scanner->at, "0123456789") > 0) { /* "8 10" could be either way round */
        return NULL;
    }
    struct selection selection;
    if (!value || !parser_check_positive(parser, at, value) ||
        !parse_selection(parser, SELECTING_TO_BET, &selection)) {
        return NULL;
    }
    scanner_accept_quietly(scanner, "bets|bet");
    struct program_statement *bet = parser_statement_about(parser, ACTION_BET, start, &selection);
    bet->value = value;
    bet->shares = each || scanner_accept_quietly(scanner, "each") ? 0 : selection.shares;
    return parse_terms(parser, start, &selection, bet) ? bet : NULL;
}

static struct program_statement *parse_call_or_bet(struct parser *parser, const char *start)
{
    struct selection selection;
    struct program_statement *call = NULL;
    const char *bets = parser->scanner.at;
    scanner_accept_quietly(&parser->scanner, "turn|call");
    if (parse_selection(parser, SELECTING_TO_ACT, &selection)) {
        scanner_accept_quietly(&parser->scanner, "bets|bet");
        scanner_accept_quietly(&parser->scanner, "are|is");
        parse_call(parser, start, &selection, &call);
    }
    if (call) {
        return call;
    }
    parser->scanner.at = bets;
    return parse_bet(parser, start);
}

static struct program_statement *parse_action(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    if (scanner_accept(scanner, "quit") ||
        scanner_accept_quietly(scanner, "stop|leave|walk away|walk")) {
        parser->program->remembers = true;
        return parser_statement(parser, ACTION_QUIT, start);
    }
    static struct program_statement *(*const readings[])(struct parser *) = {
        parse_assignment, parse_dealers_call, parse_progression, parse_list_action};
    struct program_statement *action = NULL;
    for (size_t i = 0; !action && i < COUNT_OF(readings); i++) {
        scanner->at = start;
        action = readings[i](parser);
    }
    if (!action) {
        scanner->at = start;
        action = parse_lone_odds(parser);
    }
    if (!action) {
        scanner->at = start;
        scanner_accept_quietly(scanner, "bet");
        action = parser_sees_amount_first(parser) ? parse_amount_first(parser, start)
                                                  : parse_call_or_bet(parser, start);
    }
    if (!action && strstr(start, " for $")) { /* "6 and 8 for $12 each" */
        scanner->at = start;
        scanner_accept_quietly(scanner, "bet");
        action = parse_bet(parser, start);
    }
    if (!action) {
        hint_odds(scanner, start);
        scanner->at = start;
        scanner_expected(scanner, "a bet, a rule or a name");
    }
    return action;
}

static struct program_statement **end_of(struct program_statement **list)
{
    while (*list) {
        list = &(*list)->next;
    }
    return list;
}

/* "two" in "two come bets of $10"; or 0, having taken nothing. */
static int parse_how_many(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    scanner_accept_quietly(scanner, "up to");
    int count = parser_small_number(parser);
    if (count > 0 &&
        scanner_sees(
            scanner,
            "come bets of|come bets for|come bets at|dont come bets of|dont come bets for|dont "
            "come bets at|come bet of|come bet for|dont come bet of|dont come bet for")) {
        return count;
    }
    scanner->at = start;
    return 0;
}

static struct program_statement *limited_by(struct parser *parser, struct program_statement *bet,
                                            const char *at, const struct expression *count,
                                            const struct expression *most)
{
    struct program_statement *rule = parser_statement(parser, ACTION_RULE, at);
    rule->value = parser_compare(parser, count, ORDERING_LESS, most);
    rule->then = bet;
    return rule;
}

/* ", up to 2 come bets" after a bet: the rule that makes it only while there are fewer. */
static struct program_statement *parse_limited(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    int how_many = parse_how_many(parser);
    struct program_statement *action = parse_action(parser);
    const char *start = scanner->at;
    if (action && how_many > 0) {
        struct expression up = {OPERATION_BETS_UP, .bets = parser_travelled(parser, action->bets)};
        return limited_by(parser, action, start, parser_node(parser, up),
                          parser_constant(parser, (int64_t)how_many * ONE));
    }
    scanner_accept_quietly(scanner, ",");
    if (!action || action->action != ACTION_BET ||
        (!scanner_accept(scanner, "up to") &&
         !scanner_accept_quietly(scanner, "max of|max|maximum of|maximum|at most|limit"))) {
        scanner->at = start;
        return action;
    }
    if (slots_count(action->bets) > 1 && action->scope == SCOPE_ALL) {
        scanner_fail(scanner, start, "\"up to\" goes with one bet: give each its own line");
    }
    const struct expression *most = parse_value(parser);
    const struct expression *count = most ? parse_count(parser) : NULL;
    if (!count) {
        scanner_expected(scanner, "what is counted, as in \"up to 2 come bets\"");
        return NULL;
    }
    struct program_statement *rule = limited_by(parser, action, start, count, most);
    struct slots bets = action->bets;
    enum bet_kind kind = slots_any(bets)
                             ? parser->program->layout.slot_rules[slots_take(&bets)].bet.kind
                             : BET_DONT_COME;
    return action->odds || parse_odds(parser, &(struct selection){.kind = kind}, action) ? rule
                                                                                         : NULL;
}

/* Actions joined by "and" or "then" share the condition that follows them. */
static struct program_statement *parse_guarded(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    struct program_statement *first = NULL;
    struct program_statement *rule = NULL;
    do {
        struct program_statement *action = parse_limited(parser);
        *end_of(&first) = action;
        const char *end = scanner->at;
        scanner_accept_quietly(scanner, ",");
        if (!action || !parse_guard(parser, &rule) || scanner->failed) {
            return NULL;
        }
        scanner->at = rule || scanner_sees(scanner, "and|then") ? scanner->at : end;
    } while (!rule && scanner_accept_quietly(scanner, "and then|and|then"));
    if (rule) {
        rule->then = first;
    }
    return rule ? rule : first;
}

struct program_statement *parse_actions(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    struct program_statement *first = NULL;
    do {
        struct program_statement *actions = parse_guarded(parser);
        *end_of(&first) = actions;
        if (!actions) {
            return NULL;
        }
    } while (scanner_accept_quietly(scanner, ";|,") && !scanner_at_end(scanner));
    return first;
}
