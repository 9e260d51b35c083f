/* Conditions that need no "if": "on the come-out", "for each new shooter", "on the second hit". */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

#define COME_OUT                                                                                   \
    "on come out rolls|on come out roll|on come out|on each come out|on every come out|on a come " \
    "out"
#define NEW_SHOOTER                                                                                \
    "for each new shooter|for every new shooter|for each shooter|for every shooter|on each new "   \
    "shooter|for a new shooter"

/* 0 if there is none. */
static int parse_ordinal(struct word_scanner *scanner)
{
    static const char *const words[] = {"first", "second",  "third",  "fourth", "fifth",
                                        "sixth", "seventh", "eighth", "ninth",  "tenth"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (scanner_accept(scanner, words[i])) {
            return (int)i + 1;
        }
    }
    const char *start = scanner->at;
    int number;
    if (scanner_number(scanner, 3, &number) && scanner_accept_quietly(scanner, "st|nd|rd|th")) {
        return number;
    }
    scanner->at = start;
    return 0;
}

struct slots parser_travelled(const struct parser *parser, struct slots bets)
{
    const struct bet_layout *layout = &parser->program->layout;
    for (struct slots flats = layout->flats; slots_any(flats);) {
        int slot = slots_take(&flats);
        int box = layout->slot_of[layout->slot_rules[slot].bet.kind][0];
        bets = slots_or(bets, slots_if(slots_has(bets, box), slots_of(slot)));
    }
    return bets;
}

struct slots parser_bets_above(const struct parser *parser)
{
    struct slots bets = SLOTS_NONE;
    for (int i = 0; i < parser->program->statement_count; i++) {
        const struct program_statement *line = &parser->program->statements[i];
        bets = slots_or(bets, slots_if(line->action == ACTION_BET, line->bets));
    }
    return bets;
}

/* Bets of one kind count as one, on however many numbers and lines. */
bool parser_only_bet_above(struct parser *parser, const char *at, struct slots *bets)
{
    const struct bet_layout *layout = &parser->program->layout;
    *bets = parser_travelled(
        parser, slots_less(parser_bets_above(parser), layout->open_at[MOMENT_BEHIND_FLAT]));
    uint64_t kinds = 0;
    for (struct slots rest = *bets; slots_any(rest);) {
        kinds |= UINT64_C(1) << layout->slot_rules[slots_take(&rest)].bet.kind;
    }
    return __builtin_popcountll(kinds) == 1 ||
           scanner_fail(
               &parser->scanner, at,
               "say which bet: write it like \"when pass loses: double the bet\", \"on the second "
               "hit of place bets: press it\" or \"quit after 2 losses on lay 4\"");
}

/* "after a loss", "if it wins" */
static const struct expression *parse_bare_result(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    struct trigger trigger = {0};
    bool wins = scanner_accept_quietly(
        scanner, "a win|a hit|i win|it wins|it hits|bet wins|either wins|either hits");
    if ((!wins && !scanner_accept_quietly(scanner, "a loss|i lose|it loses|bet loses")) ||
        !parser_only_bet_above(parser, start, wins ? &trigger.won : &trigger.lost)) {
        return NULL;
    }
    return parser_node(parser, (struct expression){OPERATION_TRIGGERED, .trigger = trigger});
}

/* "the second hit of place 6", "every other win on pass", "the third loss in a row on pass" */
static const struct expression *parse_occasion(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    bool every = scanner_accept(scanner, "every|each");
    int nth = every && scanner_accept(scanner, "other") ? 2 : parse_ordinal(scanner);
    if (!every && nth == 0) { /* "after 3 wins in a row", of a bet that goes unsaid */
        nth = parser_small_number(parser);
        every = true;
        if (nth == 0) {
            return NULL;
        }
    }
    bool in_a_row = scanner_accept_quietly(scanner, "straight|consecutive");
    bool wins = scanner_accept(scanner, "hit|win|hits|wins");
    if (!wins && !scanner_accept(scanner, "loss|losses")) {
        return NULL;
    }
    in_a_row |= scanner_accept(scanner, "in a row");
    struct selection selection;
    if (!parser_sees_moment(parser) && scanner_accept(scanner, "of|on")) {
        (void)(scanner_sees(scanner, "any bet|any craps|any seven|any 7") ||
               scanner_accept_quietly(scanner, "a|any"));
        if (!parse_selection(parser, SELECTING_TO_ASK, &selection)) {
            return NULL;
        }
    } else if (!parser_only_bet_above(parser, scanner->at, &selection.slots)) {
        return NULL;
    }
    scanner_accept_quietly(scanner, "bets|bet");
    in_a_row |= scanner_accept_quietly(scanner, "in a row");

    struct tally tally = {.cycle = every ? (int64_t)nth * ONE : 0};
    *(wins ? &tally.counts.won : &tally.counts.lost) = selection.slots;
    *(wins ? &tally.resets.lost : &tally.resets.won) = slots_if(in_a_row, selection.slots);
    /* A lay bet's hit is the seven-out itself, so the count outlasts that roll by a turn. */
    tally.resets_after_turn = parse_period(parser);
    tally.resets_after_turn |= wins && !in_a_row ? HAPPENED_SEVEN_OUT : 0;
    const struct expression *event =
        parser_node(parser, (struct expression){OPERATION_TRIGGERED, .trigger = tally.counts});
    if (every && nth <= 1) {
        return event;
    }
    return parser_binary(parser, OPERATION_AND, event,
                         parser_compare(parser, parser_tally(parser, tally), ORDERING_EQUAL,
                                        parser_constant(parser, every ? 0 : (int64_t)nth * ONE)));
}

bool parser_sees_moment(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    const char *start = scanner->at;
    bool sees = scanner_sees(scanner, COME_OUT "|" NEW_SHOOTER
                                               "|on every|on each|on a win|on a hit|on a loss") ||
                (scanner_accept_quietly(scanner, "on") && parse_ordinal(scanner) > 0);
    scanner->at = start;
    return sees;
}

const struct expression *parse_moment(struct parser *parser)
{
    struct word_scanner *scanner = &parser->scanner;
    if (scanner_accept(scanner, COME_OUT)) {
        return parser_compare(
            parser, parser_node(parser, (struct expression){.operation = OPERATION_POINT}),
            ORDERING_EQUAL, parser_constant(parser, 0));
    }
    if (scanner_accept(scanner, NEW_SHOOTER)) {
        return parser_node(
            parser, (struct expression){OPERATION_TRIGGERED,
                                        .trigger.happened = HAPPENED_SEVEN_OUT | HAPPENED_START});
    }
    scanner_accept_quietly(scanner, "on");
    const struct expression *result = parse_bare_result(parser);
    return result ? result : parse_occasion(parser);
}
