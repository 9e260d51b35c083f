/* The words that name bets, and the words that name rolls. */
#include "common/base/memory.h"
#include "common/lab/language/hints.h"
#include "common/lab/language/parser.h"

#include <string.h>

/* What players also call the bets. These are tried first, as some start with a bet's own name. */
static const struct nickname {
    const char *phrases;
    enum bet_kind kind;
} nicknames[] = {
    {"pass odds|pass line odds|odds on pass line|odds on pass|odds pass line", BET_PASS_ODDS},
    {"dont pass odds|odds on dont pass", BET_DONT_PASS_ODDS},
    {"come odds|odds on come", BET_COME_ODDS},
    {"dont come odds|odds on dont come", BET_DONT_COME_ODDS},
    {"pass line", BET_PASS},
    {"any 7|big red", BET_ANY_SEVEN},
    {"aces", BET_TWO},
    {"yo", BET_ELEVEN},
    {"boxcars|midnight", BET_TWELVE},
    {"whirl", BET_WORLD},
    {"c & e", BET_C_AND_E},
    {"hi lo|high low|hi low", BET_HI_LO},
    {"hop 7s|hop sevens|hopping 7s|hopping sevens", BET_HOP_SEVENS},
    {"place to lose|dont place", BET_PLACE_TO_LOSE},
    {"ace deuce", BET_THREE},
};

enum {
    INSIDE = 1 << 5 | 1 << 6 | 1 << 8 | 1 << 9,
    OUTSIDE = 1 << 4 | 1 << 5 | 1 << 9 | 1 << 10,
};

static const struct group {
    const char *name;
    unsigned numbers;
} groups[] = {{"inside", INSIDE}, {"outside", OUTSIDE}, {"across", INSIDE | OUTSIDE}};

static bool parse_kind(struct word_scanner *scanner, enum bet_kind *kind)
{
    for (size_t i = 0; i < COUNT_OF(nicknames); i++) {
        if (scanner_accept_quietly(scanner, nicknames[i].phrases)) {
            *kind = nicknames[i].kind;
            return true;
        }
    }
    for (*kind = 0; *kind < BET_KIND_COUNT; (*kind)++) {
        if (scanner_accept(scanner, bet_definitions[*kind].name)) {
            return true;
        }
    }
    *kind = BET_PLACE;
    return scanner_sees(scanner, "inside|outside|across");
}

/* A bet that this house does not offer is left out, and reported after play like any idle line. */
static void select_numbers(struct parser *parser, struct selection *selection, uint64_t numbers)
{
    for (int number = 0; number < ROLL_COUNT; number++) {
        struct bet bet = {selection->kind, number};
        int slot = numbers >> number & 1 ? layout_slot(&parser->program->layout, bet) : NO_SLOT;
        if (slot != NO_SLOT) {
            slots_add(&selection->slots, slot);
        }
    }
}

static bool accept_separator(struct word_scanner *scanner)
{
    bool comma = scanner_accept_quietly(scanner, ",");
    return scanner_accept_quietly(scanner, "and|or|&") || comma;
}

/* Takes the separator before another number, unless that number starts the next condition, as the
 * 5 does in "2 wins on place 6 and 5 rolls this shooter". */
static bool continues_with_number(struct word_scanner *scanner, enum selecting purpose)
{
    const char *before = scanner->at;
    bool separated = accept_separator(scanner);
    const char *start = scanner->at;
    int number;
    bool continues =
        separated && scanner_number(scanner, 3, &number) &&
        !(purpose == SELECTING_TO_COUNT &&
          scanner_sees(scanner, "rolls|roll|wins|win|hits|hit|losses|loss|points|point|"
                                "shooters|shooter|come|dont|place|up|down|ahead|behind|"
                                "is rolled"));
    scanner->at = continues ? start : before;
    return continues;
}

static bool exists_anywhere(struct bet bet)
{
    const struct casino standard = {.crapless = false};
    const struct casino crapless = {.crapless = true};
    return bet.number > 0 && bet.number < TOTAL_COUNT &&
           (bet_exists(&standard, bet) || bet_exists(&crapless, bet));
}

static const char *numbers_of(enum bet_kind kind)
{
    return kind == BET_BIG    ? "a number: 6 or 8"
           : kind == BET_HARD ? "a number: 4, 6, 8 or 10"
                              : "a number: 4, 5, 6, 8, 9 or 10";
}

/* Takes the "and hard" of "hard 6 and hard 8 for $1 each". */
static bool repeats_kind(struct word_scanner *scanner, enum selecting purpose, enum bet_kind kind)
{
    const char *before = scanner->at;
    enum bet_kind next;
    bool repeats = purpose == SELECTING_TO_BET && accept_separator(scanner) &&
                   parse_kind(scanner, &next) && next == kind;
    scanner->at = repeats ? scanner->at : before;
    return repeats;
}

static bool parse_number_list(struct parser *parser, enum selecting purpose,
                              struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    do {
        const char *at = scanner->at;
        int number;
        if (!scanner_number(scanner, 6, &number)) {
            return scanner_expected(scanner, numbers_of(selection->kind));
        }
        if (!exists_anywhere((struct bet){selection->kind, number})) {
            return scanner_fail(scanner, at, "there is no such bet on %d: expected %s", number,
                                numbers_of(selection->kind));
        }
        select_numbers(parser, selection, 1U << number);
        selection->lacks_some |= !casino_has_point(&parser->program->layout.casino, number);
    } while (continues_with_number(scanner, purpose) ||
             repeats_kind(scanner, purpose, selection->kind));
    return true;
}

/* "hop the 8s" shares its amount among the ways to roll one. */
static bool parse_hop_total(struct parser *parser, struct selection *selection)
{
    const char *start = parser->scanner.at;
    int total;
    bool is_plural = scanner_number(&parser->scanner, 2, &total) && parser->scanner.at[-1] != ' ' &&
                     parser_accept_word(parser, "s|'s");
    if (!is_plural || total < 2 || total > 12) {
        parser->scanner.at = start;
        return false;
    }
    for (int first = total > 7 ? total - 6 : 1; first <= total / 2; first++) {
        select_numbers(parser, selection, UINT64_C(1) << roll_of(first, total - first));
        selection->shares += program_share_of((struct bet){BET_HOP, 0});
    }
    return true;
}

/* After "horn": "high yo", or just "high" where any of the four will do. */
static bool parse_high(struct parser *parser, bool to_bet, struct selection *selection)
{
    static const char *const highs[TOTAL_COUNT] = {[2] = "aces|two|2",
                                                   [3] = "ace deuce|three|3",
                                                   [11] = "yo|eleven|11",
                                                   [12] = "midnight|boxcars|twelve|12"};
    selection->kind = BET_HORN_HIGH;
    for (int total = 0; total < TOTAL_COUNT; total++) {
        if (highs[total] && scanner_accept(&parser->scanner, highs[total])) {
            select_numbers(parser, selection, 1U << total);
            return true;
        }
    }
    select_numbers(parser, selection, HAPPENED_ROLL);
    return !to_bet ||
           scanner_expected(&parser->scanner, "\"aces\", \"ace-deuce\", \"yo\" or \"twelve\"");
}

static bool parse_hop(struct parser *parser, struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    int faces[2];
    if (parse_hop_total(parser, selection)) {
        return true;
    }
    for (int i = 0; i < 2; i++) {
        const char *at = scanner->at;
        if (!scanner_number(scanner, 1, &faces[i]) || faces[i] < 1 || faces[i] > 6) {
            scanner->at = at;
            return scanner_expected(scanner, "two faces from 1 to 6, as in \"hop 2 3\"");
        }
        (void)(i == 0 && scanner_accept_quietly(scanner, "-|,|/"));
    }
    bool ascending = faces[0] <= faces[1];
    select_numbers(parser, selection, UINT64_C(1) << roll_of(faces[!ascending], faces[ascending]));
    return true;
}

static bool parse_group(struct parser *parser, struct selection *selection)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (scanner_accept(&parser->scanner, groups[i].name)) {
            select_numbers(parser, selection, groups[i].numbers);
            selection->group = groups[i].numbers;
            for (int number = 0; number < TOTAL_COUNT; number++) {
                int share = program_share_of((struct bet){selection->kind, number});
                selection->shares += groups[i].numbers >> number & 1 ? share : 0;
            }
            return true;
        }
    }
    return false;
}

static bool parse_numbers(struct parser *parser, enum selecting purpose,
                          struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    enum bet_numbers numbers = bet_definitions[selection->kind].numbers;
    bool to_bet = purpose == SELECTING_TO_BET;
    bool numbered = *scanner->at >= '0' && *scanner->at <= '9';

    if (selection->kind == BET_HORN && parser_accept_word(parser, "high")) {
        return parse_high(parser, to_bet, selection);
    }
    if (numbers == NUMBERS_NONE || (numbers == NUMBERS_TRAVELS && to_bet)) {
        select_numbers(parser, selection, 1);
        return true;
    }
    if (numbers == NUMBERS_TRAVELS || bet_is_odds(selection->kind)) {
        if (!parser_sees_moment(parser) && scanner_accept_quietly(scanner, "on")) {
            return parse_number_list(parser, purpose, selection);
        }
    } else if (numbers == NUMBERS_POINTS && parse_group(parser, selection)) {
        return true;
    } else if (numbers != NUMBERS_HOP && purpose <= SELECTING_TO_ACT &&
               scanner_accept(scanner, "point")) {
        selection->scope = SCOPE_POINT_ONLY;
    } else if (numbers != NUMBERS_HOP && purpose <= SELECTING_TO_ACT &&
               scanner_accept_quietly(scanner,
                                      "number that hit|number that rolled|number rolled")) {
        selection->scope = SCOPE_NUMBER_ROLLED;
    } else if (numbered || to_bet) {
        return numbers == NUMBERS_HOP ? parse_hop(parser, selection)
                                      : parse_number_list(parser, purpose, selection);
    }
    select_numbers(parser, selection, HAPPENED_ROLL);
    return true;
}

/* "To lose" comes after the numbers, so they are read again as the other kind's. */
static bool parse_one_kind(struct parser *parser, enum selecting purpose,
                           struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    struct selection before = *selection;
    const char *numbers = scanner->at;
    if (!parse_numbers(parser, purpose, selection)) {
        return false;
    }
    const char *end = scanner->at;
    if (selection->kind != BET_PLACE || !scanner_accept_quietly(scanner, "to") ||
        !parser_accept_word(parser, "lose")) {
        scanner->at = end;
        return true;
    }
    end = scanner->at;
    *selection = before;
    selection->kind = BET_PLACE_TO_LOSE;
    scanner->at = numbers;
    bool parsed = parse_numbers(parser, purpose, selection);
    scanner->at = end;
    return parsed;
}

/* Takes the separator before another bet, unless that bet starts the next condition. */
static bool continues_with_bet(struct word_scanner *scanner, enum selecting purpose)
{
    const char *before = scanner->at;
    bool joins =
        (purpose == SELECTING_TO_ACT || purpose == SELECTING_TO_ASK) && accept_separator(scanner);
    const char *start = scanner->at;
    enum bet_kind kind;
    joins = joins && parse_kind(scanner, &kind);
    scanner->at = joins ? start : before;
    return joins;
}

/* "$12 on the 6", on a line that names no other kind of bet that the 6 could belong to. */
static bool sees_bare_number(struct word_scanner *scanner)
{
    static const char *const kinds[] = {"hard", "buy", "lay", "big", "put", "lose"};
    bool sees = scanner_sees(scanner, "4|5|6|8|9|10");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        sees &= !strstr(scanner->text, kinds[i]);
    }
    return sees;
}

bool parse_selection(struct parser *parser, enum selecting purpose, struct selection *selection)
{
    struct word_scanner *scanner = &parser->scanner;
    *selection = (struct selection){0};
    scanner_accept_quietly(scanner, "my");
    if (purpose != SELECTING_TO_BET && scanner_accept(scanner, "everything|all bets|any bet")) {
        selection->slots = SLOTS_ALL;
        return true;
    }
    for (bool first = true; first || continues_with_bet(scanner, purpose); first = false) {
        const char *at = scanner->at;
        if (purpose == SELECTING_TO_BET) {
            hint_hardways(scanner);
        }
        bool is_bare_number = purpose == SELECTING_TO_BET && sees_bare_number(scanner);
        if (!parse_kind(scanner, &selection->kind) && !is_bare_number) { /* which is placed */
            return scanner_expected(scanner, "a bet, such as \"pass\" or \"place 6\"");
        }
        if (!parse_one_kind(parser, purpose, selection)) {
            return false;
        }
        if (!first && (selection->shares != 0 || selection->scope != SCOPE_ALL)) {
            return scanner_fail(scanner, at, "these bets cannot be joined: give each its own line");
        }
    }
    return true;
}

static uint64_t rolls_of(const struct casino *casino, unsigned totals, bool field, bool pairs_only)
{
    uint64_t rolls = 0;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        int total = roll_total(roll);
        bool named = (totals >> total & 1) != 0 || (field && casino->field_pays[total] > 0);
        if (named && (!pairs_only || roll_first(roll) == roll_second(roll))) {
            rolls |= UINT64_C(1) << roll;
        }
    }
    return rolls;
}

bool parse_totals(struct parser *parser, enum selecting purpose, uint64_t *rolls)
{
    struct word_scanner *scanner = &parser->scanner;
    const struct casino *casino = &parser->program->layout.casino;
    scanner_accept_quietly(scanner, "a|an");
    if (scanner_accept(scanner, "field-number|field-numbers")) {
        *rolls = rolls_of(casino, 0, true, false);
        return true;
    }
    if (scanner_accept(scanner, "craps")) {
        *rolls = rolls_of(casino, bet_definitions[BET_ANY_CRAPS].totals, false, false);
        return true;
    }
    bool hard = scanner_accept(scanner, "hard");
    unsigned totals = 0;
    do {
        const char *at = scanner->at;
        int total;
        if (!scanner_number(scanner, 6, &total) || total < 2 || total > 12 || (hard && total % 2)) {
            scanner->at = at;
            return scanner_expected(scanner,
                                    "a total from 2 to 12, \"craps\" or \"a field number\"");
        }
        totals |= 1U << total;
    } while (continues_with_number(scanner, purpose));
    *rolls = rolls_of(casino, totals, false, hard);
    return true;
}
