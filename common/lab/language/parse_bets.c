/* The words that name bets, and the words that name rolls. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

_Static_assert(WORD_HOP_SEVENS - WORD_PASS + 1 == BET_KIND_COUNT, "a word for each kind of bet");

static void select_numbers(const struct parser *parser, struct selection *selection,
                           uint64_t numbers)
{
    for (int number = 0; number < ROLL_COUNT; number++) {
        struct bet bet = {selection->kind, number};
        int slot = numbers >> number & 1 ? layout_slot(&parser->program->layout, bet) : NO_SLOT;
        if (slot != NO_SLOT) { /* a bet that the house lacks is reported after play, as idle */
            slots_add(&selection->slots, slot);
        }
    }
}

struct slots bets_of_kind(const struct parser *parser, enum bet_kind kind)
{
    struct selection selection = {.kind = kind};
    select_numbers(parser, &selection, HAPPENED_ROLL);
    return selection.slots;
}

struct slots bets_above(const struct parser *parser)
{
    struct slots bets = parser->up ? *parser->up : SLOTS_NONE;
    STATEMENT_FOREACH (line, parser->program) {
        bets = slots_or(bets, slots_if(line->action == ACTION_BET, line->bets));
    }
    return bets;
}

struct slots bets_travelled(const struct parser *parser, struct slots bets)
{
    const struct bet_layout *layout = &parser->program->layout;
    for (struct slots flats = layout->flats; slots_any(flats);) {
        int slot = slots_take(&flats);
        int box = layout->slot_of[layout->slot_rules[slot].bet.kind][0];
        bets = slots_or(bets, slots_if(slots_has(bets, box), slots_of(slot)));
    }
    return bets;
}

struct bet bets_first(const struct parser *parser, struct slots bets)
{
    bets = slots_and(bets, parser->program->layout.offered);
    return slots_any(bets) ? parser->program->layout.slot_rules[slots_take(&bets)].bet
                           : (struct bet){BET_PLACE, 0};
}

unsigned bets_numbers(const struct parser *parser, struct slots bets)
{
    unsigned numbers = 0;
    for (int total = 0; total < TOTAL_COUNT; total++) {
        numbers |= (unsigned)slots_meet(bets, parser->program->layout.on_total[total]) << total;
    }
    return numbers;
}

/* kind = "pass" | "place" | ...: the longest that fits */
bool parse_kind(struct parser *parser, enum bet_kind *kind)
{
    const struct token *start = parser->at;
    const struct token *longest = NULL;
    for (enum bet_kind each = 0; each < BET_KIND_COUNT; each++) {
        const struct token *end = accept_word(parser, WORD_PASS + each) ? parser->at : NULL;
        parser->at = start + (end != NULL);
        if (end && (!longest || end > longest) && !(each == BET_HORN_HIGH && sees_name(parser))) {
            longest = end;
            *kind = each;
        }
        parser->at = start;
    }
    return parser_move_to(parser, longest);
}

static bool accept_separator(struct parser *parser)
{
    bool sign = accept_sign(parser, ",/");
    return allow_word(parser, WORD_AND) || allow_word(parser, WORD_OR) || sign;
}

/* Whether a number here is one of a list, and not the start of something else, as the 5 is in
 * "2 wins on place 6 and 5 rolls" and in "$12 on the 6 and 5 on the field". */
static bool sees_listed_number(struct parser *parser, enum selecting purpose)
{
    static const enum word in_any[] = {WORD_UNITS, WORD_X, WORD_DOLLARS, WORD_PERCENT};
    static const enum word in_counts[] = {WORD_ROLLS,       WORD_WIN_COUNT, WORD_LOSS_COUNT,
                                          WORD_POINTS_MADE, WORD_SHOOTERS,  WORD_COME,
                                          WORD_PLACE,       WORD_DONT_COME, WORD_DONT_PASS,
                                          WORD_AHEAD,       WORD_BEHIND_BY, WORD_IS_ROLLED};
    int number;
    const struct token *next = token_number(parser->at, &number);
    bool listed = next && sees_amount(parser) && !sees_name(parser) &&
                  (parser->at->kind == TOKEN_DIGITS || (number > 3 && number < 11));
    for (size_t i = 0; listed && i < COUNT_OF(in_any); i++) {
        listed = !token_word(next, in_any[i]);
    }
    for (size_t i = 0; listed && purpose == SELECTING_TO_COUNT && i < COUNT_OF(in_counts); i++) {
        listed = !token_word(next, in_counts[i]);
    }
    return listed;
}

static bool accept_another_number(struct parser *parser, enum selecting purpose)
{
    const struct token *start = parser->at;
    bool continues = accept_separator(parser) && sees_listed_number(parser, purpose);
    if (continues && purpose == SELECTING_TO_BET && parser->at->article == ARTICLE_NONE &&
        token_word(parser->at + 1, WORD_ON)) {
        const struct token *number = parser->at++;
        continues = sees_guard(parser);
        parser->at = number;
    }
    parser->at = continues ? parser->at : start;
    return continues;
}

/* The "and hard" of "hard 6 and hard 8 for $1 each". */
static bool accept_same_kind(struct parser *parser, enum selecting purpose, enum bet_kind kind)
{
    const struct token *start = parser->at;
    bool repeats = purpose == SELECTING_TO_BET && accept_separator(parser) &&
                   allow_word(parser, WORD_PASS + kind) && sees_listed_number(parser, purpose);
    parser->at = repeats ? parser->at : start;
    return repeats;
}

/* numbers = number { ("," | "and" | "or" | "/") number } */
static bool parse_numbers(struct parser *parser, enum selecting purpose,
                          struct selection *selection)
{
    const char *wanted = selection->kind == BET_BIG    ? "a number: 6 or 8"
                         : selection->kind == BET_HARD ? "a number: 4, 6, 8 or 10"
                                                       : "a number: 4, 5, 6, 8, 9 or 10";
    do {
        struct bet bet = {.kind = selection->kind};
        const struct token *next = token_number(parser->at, &bet.number);
        if (!next || bet.number == 0 || bet.number >= TOTAL_COUNT ||
            (!bet_exists(&(struct casino){.crapless = false}, bet) &&
             !bet_exists(&(struct casino){.crapless = true}, bet)) ||
            !accept_number(parser, &bet.number)) {
            return parser_expected(parser, wanted);
        }
        select_numbers(parser, selection, 1U << bet.number);
        selection->lacks_some |= !casino_has_point(&parser->program->layout.casino, bet.number);
        selection->numbers[selection->count] = bet.number;
        selection->count += selection->count + 1 < TOTAL_COUNT;
    } while (accept_another_number(parser, purpose) ||
             accept_same_kind(parser, purpose, selection->kind));
    return true;
}

/* hop = face face | total "s" */
static bool parse_hop(struct parser *parser, struct selection *selection)
{
    const struct token *start = parser->at;
    int faces[2] = {0};
    bool has_one = accept_number(parser, &faces[0]);
    int total = faces[0];
    if (has_one && total >= 2 && total <= 12 && parser->at->is_joined &&
        allow_word(parser, WORD_PLURAL)) {
        for (int first = total > 7 ? total - 6 : 1; first <= total / 2; first++) {
            select_numbers(parser, selection, UINT64_C(1) << roll_of(first, total - first));
        }
        return selection->is_group = true;
    }
    if (total > 10) {
        faces[0] = total / 10;
        faces[1] = total % 10;
    } else if (has_one && total >= 1 && total <= 6) {
        (void)(accept_sign(parser, "-,/") || allow_word(parser, WORD_AND));
        start = parser->at;
        const struct token *next = token_number(start, &faces[1]);
        parser_move_to(parser, faces[1] >= 1 && faces[1] <= 6 ? next : NULL);
    }
    if (faces[0] < 1 || faces[0] > 6 || faces[1] < 1 || faces[1] > 6) {
        parser->at = start;
        return parser_expected(parser, "two faces from 1 to 6, as in \"hop 2 3\"");
    }
    bool ascending = faces[0] <= faces[1];
    select_numbers(parser, selection, UINT64_C(1) << roll_of(faces[!ascending], faces[ascending]));
    return true;
}

/* high = "aces" | "ace-deuce" | "yo" | "twelve" */
static bool parse_high(struct parser *parser, bool to_bet, struct selection *selection)
{
    static const int totals[] = {2, 3, 11, 12};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        if (accept_word(parser, (enum word)(WORD_ACES + i))) {
            select_numbers(parser, selection, 1U << totals[i]);
            return true;
        }
    }
    select_numbers(parser, selection, HAPPENED_ROLL);
    return !to_bet;
}

/* group = "inside" | "outside" | "across" | "every number" */
static bool parse_group(struct parser *parser, struct selection *selection)
{
    static const unsigned groups[] = {INSIDE_NUMBERS, OUTSIDE_NUMBERS, BOX_NUMBERS, ~0U};
    const struct token *start = parser->at;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (accept_word(parser, (enum word)(WORD_INSIDE + i))) {
            select_numbers(parser, selection, groups[i]);
            selection->is_group = !token_word(start, WORD_EVERY) || token_word(start, WORD_ALL);
            if (groups[i] == BOX_NUMBERS && parser->program->layout.casino.crapless) {
                parser_advise(parser, parser->line.number, parser_column(parser, start),
                              NOTE_OTHER_READING,
                              "this is the six numbers from 4 to 10: for all ten of crapless "
                              "craps, write \"all ten numbers\"");
            }
            return true;
        }
    }
    return false;
}

/* where = numbers | group | "the point" | "the number that hit" | "on" numbers | hop | high */
static bool parse_where(struct parser *parser, enum selecting purpose, struct selection *selection)
{
    enum bet_numbers numbers = bet_definitions[selection->kind].numbers;
    bool to_bet = purpose == SELECTING_TO_BET;
    const struct token *start = parser->at;
    if (numbers == NUMBERS_NONE || (numbers == NUMBERS_TRAVELS && to_bet)) {
        select_numbers(parser, selection, 1);
        return true;
    }
    if (numbers == NUMBERS_HORN) {
        return parse_high(parser, to_bet, selection);
    }
    if (numbers == NUMBERS_HOP && (to_bet || start->kind == TOKEN_DIGITS)) {
        return parse_hop(parser, selection);
    }
    bool is_on_line = numbers == NUMBERS_TRAVELS || bet_is_odds(selection->kind);
    const struct token *on = token_word(start, WORD_BETS);
    parser_move_to(parser, to_bet && !is_on_line ? on : NULL);
    on = token_word(on ? on : start, WORD_ON);
    parser_move_to(parser, on                           ? on
                           : selection->kind == BET_LAY ? token_word(parser->at, WORD_AGAINST)
                                                        : NULL);
    (void)(to_bet && token_word(parser->at, WORD_ANY) &&
           token_word(parser->at, WORD_ANY)->kind == TOKEN_DIGITS && allow_word(parser, WORD_ANY));
    if (numbers != NUMBERS_HOP && (on || !is_on_line) &&
        sees_listed_number(parser, SELECTING_TO_ASK) && !(on && parser->at->article == ARTICLE_A)) {
        return parse_numbers(parser, purpose, selection);
    }
    if (!is_on_line && numbers == NUMBERS_POINTS && parse_group(parser, selection)) {
        return true;
    }
    if (!is_on_line && numbers != NUMBERS_HOP && purpose <= SELECTING_TO_ACT) {
        selection->scope = accept_word(parser, WORD_THE_POINT)      ? SCOPE_POINT_ONLY
                           : allow_word(parser, WORD_NUMBER_ROLLED) ? SCOPE_NUMBER_ROLLED
                                                                    : SCOPE_ALL;
    }
    if (selection->scope == SCOPE_ALL && to_bet && !is_on_line) {
        return parse_numbers(parser, purpose, selection);
    }
    parser->at = selection->scope == SCOPE_ALL ? start : parser->at;
    select_numbers(parser, selection, HAPPENED_ROLL);
    return true;
}

/* A number with no kind is about the bets that the lines above make on it, the likeliest first. */
static bool parse_bare_numbers(struct parser *parser, struct selection *selection)
{
    static const enum bet_kind kinds[] = {BET_PLACE,         BET_BUY, BET_LAY,
                                          BET_PLACE_TO_LOSE, BET_BIG, BET_HARD};
    struct selection listed = {.kind = BET_PLACE};
    if (!parse_numbers(parser, SELECTING_TO_ASK, &listed)) {
        return false;
    }
    struct slots above = bets_above(parser);
    for (int i = 0; i < listed.count; i++) {
        struct slots on_it = parser->program->layout.on_total[listed.numbers[i]];
        struct slots found = SLOTS_NONE;
        for (size_t k = 0; k < COUNT_OF(kinds) && !slots_any(found); k++) {
            found = slots_and(slots_and(on_it, above), bets_of_kind(parser, kinds[k]));
        }
        found = slots_any(found) ? found : slots_and(on_it, listed.slots);
        selection->slots = slots_or(selection->slots, found);
    }
    return true;
}

/* To bet "on the 12" is the one-roll bet, where 12 is no point. */
static bool parse_one_roll_number(struct parser *parser, struct selection *selection)
{
    static const enum bet_kind kinds[TOTAL_COUNT] = {
        [2] = BET_TWO, [3] = BET_THREE, [7] = BET_ANY_SEVEN, [11] = BET_ELEVEN, [12] = BET_TWELVE};
    int total;
    if (parser->bare_kind != BET_PLACE || parser->is_box_number ||
        !token_number(parser->at, &total) || total >= TOTAL_COUNT || kinds[total] == BET_PASS ||
        casino_has_point(&parser->program->layout.casino, total)) {
        return false;
    }
    selection->kind = kinds[total];
    select_numbers(parser, selection, 1);
    return accept_number(parser, &total);
}

/* bet = kind where ["to lose"] | "the hardways" | "no" numbers | where */
static bool parse_bet(struct parser *parser, enum selecting purpose, struct selection *selection)
{
    bool to_bet = purpose == SELECTING_TO_BET;
    const struct token *after = token_word(parser->at, WORD_A_HARDWAY);
    bool is_the_one = to_bet && parser->at->article == ARTICLE_THE && after &&
                      (after->kind == TOKEN_END || token_is_sign(after, ".,;"));
    if (is_the_one ? parser_move_to(parser, after)
                   : purpose <= SELECTING_TO_ACT && allow_word(parser, WORD_POINTS_HARDWAY)) {
        selection->kind = BET_HARD;
        selection->scope = SCOPE_POINT_ONLY;
        select_numbers(parser, selection, HAPPENED_ROLL);
        return true;
    }
    bool has_each = allow_word(parser, WORD_EACH_HARDWAY);
    if (has_each || allow_word(parser, WORD_HARDWAYS)) {
        selection->kind = BET_HARD;
        selection->is_hardways = !has_each && !sees_listed_number(parser, purpose);
        if (has_each || sees_word(parser, WORD_FOR) || selection->is_hardways) {
            select_numbers(parser, selection, HAPPENED_ROLL);
            return true;
        }
        return parse_numbers(parser, purpose, selection);
    }
    const struct token *start = parser->at;
    selection->kind = to_bet && parser->bare_kind != BET_KIND_COUNT ? parser->bare_kind : BET_PLACE;
    if (parse_group(parser, selection) || allow_word(parser, WORD_NOT_OFFERED)) {
        return true;
    }
    if (!to_bet &&
        (token_word(start, WORD_ANY) > token_word(start, WORD_ALL) ||
         (sees_word(parser, WORD_ALL) && !token_word(start + 1, WORD_BETS))) &&
        !sees_word(parser, WORD_ANY_CRAPS) && !sees_word(parser, WORD_ANY_SEVEN) &&
        !sees_word(parser, WORD_SMALL) && !sees_word(parser, WORD_TALL)) {
        enum bet_kind kind;
        bool has_bets = allow_word(parser, WORD_ANY);
        const struct token *bets = parser->at;
        has_bets &= parse_kind(parser, &kind) || sees_listed_number(parser, SELECTING_TO_ASK);
        parser->at = has_bets ? bets : start;
    }
    if (!to_bet && token_word(parser->at, WORD_ODDS) == parser->at + 1 &&
        !sees_word(parser, WORD_PASS_ODDS) && !sees_word(parser, WORD_COME_ODDS) &&
        !sees_word(parser, WORD_DONT_PASS_ODDS) && !sees_word(parser, WORD_DONT_COME_ODDS)) {
        selection->slots =
            slots_or(selection->slots, slots_and(bets_odds(parser), bets_above(parser)));
        return slots_any(selection->slots) && allow_word(parser, WORD_ODDS);
    }
    if (to_bet && (sees_word(parser, WORD_NO) ||
                   (selection->kind == BET_LAY && sees_word(parser, WORD_AGAINST)))) {
        selection->kind = BET_LAY;
    } else if (!parse_kind(parser, &selection->kind)) {
        bool is_number = sees_listed_number(parser, SELECTING_TO_ASK);
        if (is_number && !to_bet &&
            (purpose == SELECTING_TO_ACT || parser->at->article == ARTICLE_THE)) {
            return parse_bare_numbers(parser, selection);
        }
        if (!to_bet || parser->bare_kind == BET_KIND_COUNT ||
            !(is_number || sees_word(parser, WORD_POINT) ||
              sees_word(parser, WORD_NUMBER_ROLLED))) {
            return false;
        }
        if (parse_one_roll_number(parser, selection)) {
            return true;
        }
    }
    const struct token *where = parser->at;
    struct selection before = *selection;
    if (!parse_where(parser, purpose, selection)) {
        return false;
    }
    if (selection->kind == BET_PLACE && sees_word(parser, WORD_TO_LOSE)) {
        *selection = before;
        selection->kind = BET_PLACE_TO_LOSE;
        parser->at = where;
        return parse_where(parser, purpose, selection) && allow_word(parser, WORD_TO_LOSE);
    }
    return true;
}

/* bets = bet { ("," | "and" | "or") bet } | "everything" ["but" bets] */
bool parse_bets(struct parser *parser, enum selecting purpose, struct selection *selection)
{
    *selection = (struct selection){0};
    if (purpose != SELECTING_TO_BET && accept_word(parser, WORD_EVERYTHING)) {
        bool parsed =
            sees_word(parser, WORD_EXCEPT_POINT) || sees_word(parser, WORD_UNLESS) ||
            !allow_word(parser, WORD_BUT) ||
            (!sees_word(parser, WORD_EVERYTHING) &&
             parse_bets(parser, SELECTING_TO_ACT, selection) && selection->scope == SCOPE_ALL);
        *selection = (struct selection){.slots = slots_less(SLOTS_ALL, selection->slots)};
        return parsed;
    }
    if (!parse_bet(parser, purpose, selection)) {
        return false;
    }
    while (purpose == SELECTING_TO_ACT || purpose == SELECTING_TO_ASK) {
        struct mark mark = parser_mark(parser);
        struct selection other = {0};
        (void)(purpose == SELECTING_TO_ACT && allow_word(parser, WORD_BETS));
        if (!accept_separator(parser) || !parse_bet(parser, purpose, &other) ||
            other.scope != SCOPE_ALL || selection->scope != SCOPE_ALL ||
            (sees_word(parser, WORD_FOR) && token_is_sign(parser->at + 1, "$")) ||
            (sees_word(parser, WORD_FOR) && parser->at[1].kind == TOKEN_DIGITS)) {
            return !parser_back(parser, mark);
        }

        selection->slots = slots_or(selection->slots, other.slots);
        selection->lacks_some |= other.lacks_some;
        selection->is_group = false;
    }
    return true;
}

/* totals = ["hard"] numbers | "craps" | "a natural" | "a field number" */
bool parse_totals(struct parser *parser, enum selecting purpose, uint64_t *rolls)
{
    allow_word(parser, WORD_A);
    bool field = accept_word(parser, WORD_FIELD_NUMBER);
    unsigned totals = accept_word(parser, WORD_CRAPS)    ? bet_definitions[BET_ANY_CRAPS].totals
                      : allow_word(parser, WORD_NATURAL) ? 1 << 7 | 1 << 11
                                                         : 0;
    bool is_list = !field && totals == 0;
    bool hard = is_list && accept_word(parser, WORD_HARD);
    for (bool more = is_list; more; more = accept_another_number(parser, purpose)) {
        int total;
        if (!token_number(parser->at, &total) || total < 2 || total > 12 || (hard && total % 2) ||
            !accept_number(parser, &total)) {
            return false;
        }
        totals |= 1U << total;
    }
    *rolls = 0;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        int total = roll_total(roll);
        bool named = (totals >> total & 1) != 0 ||
                     (field && parser->program->layout.casino.field_pays[total] > 0);
        *rolls |= (uint64_t)(named && (!hard || roll_first(roll) == roll_second(roll))) << roll;
    }
    return true;
}
