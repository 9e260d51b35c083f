/* Writing a program as a strategy, in one plain form that compiles to the same program. What that
 * form cannot say goes in remarks. */
#include "common/base/memory.h"
#include "common/lab/language/arithmetic.h"
#include "common/lab/language/parser.h"

#include <inttypes.h>

/* What is said once, at the end, if some line calls for it. */
enum footnote { FOOTNOTE_COUNTS, FOOTNOTE_CHANGES, FOOTNOTE_ORDER, FOOTNOTE_COUNT };

static const char *const footnotes[FOOTNOTE_COUNT] = {
    [FOOTNOTE_COUNTS] = "Several bets count together, unless it says \"on each number\".",
    [FOOTNOTE_CHANGES] =
        "A change is for the bet that is up, unless it says \"from now on\": once "
        "that bet is down,\n# its line makes it again at the amount written there.",
    [FOOTNOTE_ORDER] =
        "Before each roll, the rules about the last roll are heard first, then those "
        "that can quit,\n# then the rest, each kind from the top down.",
};

struct writer {
    struct parser *parser;
    struct buffer *out;
    struct buffer remark;           /* for this line */
    const struct expression *guard; /* of this line */
    bool has_remarked;
    bool footnotes[FOOTNOTE_COUNT];
};

/* How closely an expression binds. */
enum level { LEVEL_OR, LEVEL_AND, LEVEL_CLAUSE, LEVEL_VALUE, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_TERM };

#define SAY(writer, ...) buffer_printf((writer)->out, __VA_ARGS__)

static struct buffer *remark(struct writer *writer)
{
    buffer_append_string(&writer->remark, writer->remark.length > 0 ? "; " : "");
    return &writer->remark;
}

static void write_number(struct buffer *out, int64_t hundredths, bool is_money)
{
    int64_t size = hundredths < 0 ? -hundredths : hundredths;
    buffer_printf(out, "%s%s%" PRId64, hundredths < 0 ? "-" : "", is_money ? "$" : "", size / ONE);
    if (size % ONE != 0) {
        buffer_printf(out, ".%02d", (int)(size % ONE));
    }
}

static void write_numbers(struct buffer *out, unsigned numbers, const char *joint)
{
    for (bool first = true; numbers != 0; first = false) {
        int number = __builtin_ctz(numbers);
        numbers &= numbers - 1;
        buffer_printf(out, "%s%d", first ? "" : numbers != 0 ? ", " : joint, number);
    }
}

/* "My" sets a word of the language apart from a name of the same spelling. */
static void write_word(struct writer *writer, const char *text)
{
    const char *word = text + (strncmp(text, "the ", 4) == 0 ? 4 : 0);
    size_t length = strcspn(word, " -");
    bool is_name = false;
    for (int i = 0; i < writer->parser->name_count; i++) {
        const char *name = writer->parser->names[i].text;
        is_name |= strlen(name) == length && strncmp(name, word, length) == 0;
    }
    SAY(writer, "%s%s", is_name ? "my " : "", is_name ? word : text);
}

/* Some bets of one kind, from the first on. Returns those that it named. */
static struct slots write_kind(const struct parser *parser, struct slots bets, const char *joint,
                               bool to_bet, struct buffer *out)
{
    const struct bet_layout *layout = &parser->program->layout;
    struct bet bet = bets_first(parser, bets);
    struct slots all = bets_of_kind(parser, bet.kind);
    enum bet_numbers numbers = bet_definitions[bet.kind].numbers;
    bool is_on_line = numbers == NUMBERS_TRAVELS || bet_is_odds(bet.kind);
    bool is_whole = !slots_any(slots_less(all, bets));
    bool is_last = !slots_any(slots_less(bets, all));
    bets = slots_and(bets, all);
    if (numbers == NUMBERS_NONE || bet.number + (numbers == NUMBERS_HOP) == 0 ||
        (is_whole && (!to_bet || is_on_line) && !(to_bet && numbers == NUMBERS_TRAVELS))) {
        buffer_append_string(out, bet.kind == BET_ALL ? "make them all"
                                                      : bet_definitions[bet.kind].name);
        buffer_append_string(
            out, is_whole && is_last && !is_on_line && numbers != NUMBERS_NONE && !to_bet ? " bets"
                                                                                          : "");
    } else if (numbers == NUMBERS_HOP || numbers == NUMBERS_HORN) {
        char name[BET_NAME_SIZE];
        bet_name(bet, name);
        if (to_bet && slots_count(bets) > 1) {
            buffer_printf(out, "hop the %ds", roll_total(bet.number));
            return bets;
        }
        buffer_append_string(out, name);
        return slots_of(layout_slot(layout, bet));
    } else {
        bool is_put = to_bet && numbers == NUMBERS_TRAVELS;
        buffer_printf(out, "%s %s",
                      is_put                          ? "put"
                      : bet.kind == BET_PLACE_TO_LOSE ? "place"
                                                      : bet_definitions[bet.kind].name,
                      is_on_line && !is_put ? "on " : "");
        write_numbers(out, bets_numbers(parser, bets), joint);
        buffer_append_string(out, bet.kind == BET_PLACE_TO_LOSE ? " to lose" : "");
    }
    return bets;
}

void write_bets(const struct parser *parser, struct slots bets, const char *joint,
                struct buffer *out)
{
    struct slots offered = parser->program->layout.offered;
    if (bets_are_everything(bets)) {
        bets = slots_less(offered, bets);
        buffer_append_string(out, slots_any(bets) ? "everything but " : "everything");
        joint = " and ";
    } else if (!slots_any(bets)) {
        buffer_append_string(out, word_phrase(WORD_NOT_OFFERED).text);
    }
    while (slots_any(bets)) {
        bets = slots_less(bets, write_kind(parser, bets, joint, false, out));
        buffer_append_string(out, slots_any(bets) ? joint : "");
    }
}

static void write_some_bets(struct writer *writer, struct slots bets, const char *joint)
{
    struct buffer text = {0};
    write_bets(writer->parser, bets, joint, &text);
    write_word(writer, buffer_string(&text));
    buffer_free(&text);
}

/* Bets as a count: "come bets". */
static void write_counted_bets(struct writer *writer, struct slots bets)
{
    write_some_bets(writer, bets, " or ");
    const char *end = writer->out->bytes + writer->out->length;
    SAY(writer, "%s", writer->out->length > 5 && strcmp(end - 5, " bets") == 0 ? "" : " bets");
}

static void write_rolls(struct writer *writer, uint64_t rolls)
{
    unsigned totals = 0;
    bool is_hard = false;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        totals |= (unsigned)(rolls >> roll & 1) << roll_total(roll);
    }
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        is_hard |= (totals >> roll_total(roll) & 1) > (rolls >> roll & 1);
    }
    int first = __builtin_ctz(totals);
    SAY(writer, "%s", is_hard ? "a hard " : first == 8 || first == 11 ? "an " : "a ");
    write_numbers(writer->out, totals, " or ");
}

static void write_period(struct writer *writer, uint64_t period)
{
    period &= PERIOD_POINT;
    SAY(writer, " this %s", period == 0 ? "evening" : period == PERIOD_POINT ? "point" : "shooter");
}

static void write_tally(struct writer *writer, const struct tally *tally)
{
    struct slots bets = trigger_bets(&tally->counts);
    uint64_t happened = tally->counts.happened;
    if (happened != 0) {
        write_word(writer, happened == HAPPENED_ROLL         ? "rolls"
                           : happened == HAPPENED_POINT_MADE ? "points made"
                                                             : "shooters");
    } else if (slots_any(tally->made)) {
        write_counted_bets(writer, tally->made);
        SAY(writer, " made");
    } else {
        write_word(writer, slots_any(tally->counts.lost) ? "losses" : "wins");
        SAY(writer, "%s on ", slots_any(trigger_bets(&tally->resets)) ? " in a row" : "");
        write_some_bets(writer, bets, " or ");
    }
    if (tally->resets.happened & HAPPENED_ROLL) {
        SAY(writer, " without ");
        write_rolls(writer, tally->resets.happened & HAPPENED_ROLL);
    }
    write_period(writer, tally->resets.happened);
}

static void write_occasion(struct writer *writer, const struct occasion *occasion,
                           bool stands_alone)
{
    bool is_every = occasion->cycle == occasion->first && occasion->cycle == occasion->last;
    bool says_cycle = occasion->cycle != 0 && !is_every;
    bool is_range = occasion->last > occasion->first;
    bool hits = slots_meet(occasion->bets, writer->parser->program->layout.stay_up);
    SAY(writer, "%s %s",
        occasion->last == 0 ? "from the"
        : is_every          ? "on every"
                            : "on the",
        ordinal_phrase(occasion->first).text);
    if (is_range) {
        SAY(writer, " %s %s", occasion->last == occasion->first + 1 ? "and" : "to",
            ordinal_phrase(occasion->last).text);
    }
    if (says_cycle) {
        SAY(writer, " of every %d", occasion->cycle);
    }
    SAY(writer, " %s%s%s %s ",
        occasion->result == RESULT_LOSS ? "loss"
        : hits                          ? "hit"
                                        : "win",
        !says_cycle && !is_range          ? ""
        : occasion->result == RESULT_LOSS ? "es"
                                          : "s",
        occasion->in_a_row ? " in a row" : "", hits ? "of" : "on");
    write_some_bets(writer, occasion->bets, " or ");
    SAY(writer, "%s", occasion->on_each_number ? " on each number" : "");
    if (occasion->period != 0 || !occasion->in_a_row || !stands_alone) {
        write_period(writer, occasion->period);
    }
    writer->footnotes[FOOTNOTE_COUNTS] |=
        slots_count(slots_less(occasion->bets, writer->parser->program->layout.flats)) > 1;
}

static void write_event(struct writer *writer, const struct trigger *event)
{
    if (event->happened == 0) {
        enum bet_kind kind = bets_first(writer->parser, trigger_bets(event)).kind;
        SAY(writer, "%s", kind >= BET_TWO && kind <= BET_TWELVE ? "the " : ""); /* or it counts */
        write_some_bets(writer, trigger_bets(event), " or ");
        bool is_plural = strcmp(writer->out->bytes + writer->out->length - 4, "bets") == 0;
        SAY(writer, " %s%s", slots_any(event->lost) ? "lose" : "win", is_plural ? "" : "s");
    } else if (event->happened & HAPPENED_ROLL) {
        write_rolls(writer, event->happened);
        SAY(writer, " is rolled");
    } else {
        SAY(writer, "%s",
            event->happened & HAPPENED_START        ? "there is a new shooter"
            : event->happened == HAPPENED_SEVEN_OUT ? "the shooter sevens out"
            : event->happened == HAPPENED_POINT_SET ? "the point is set"
                                                    : "the point is made");
    }
}

static void write_value(struct writer *writer, const struct expression *value, enum level least,
                        bool is_money);

static bool is_drop(const struct writer *writer, const struct expression *value)
{
    return value->operation == OPERATION_COUNTER &&
           value->constant == writer->parser->drop_from_peak;
}

static bool is_count(const struct writer *writer, const struct expression *value)
{
    return value->operation == OPERATION_BETS_UP ||
           program_tally_in(writer->parser->program, value);
}

static void write_comparison(struct writer *writer, const struct expression *comparison)
{
    static const char *const words[] = {[ORDERING_LESS] = "under", [ORDERING_EQUAL] = "exactly",
                                        [AT_MOST] = "at most",     [ORDERING_MORE] = "over",
                                        [UNEQUAL] = "not",         [AT_LEAST] = "at least"};
    const struct expression *left = comparison->left;
    const struct expression *right = comparison->right;
    int orderings = (int)comparison->constant;
    bool is_total = left->operation == OPERATION_POINT || left->operation == OPERATION_LAST_ROLL;
    bool is_equality = orderings == ORDERING_EQUAL || orderings == UNEQUAL;
    bool is_constant = right->operation == OPERATION_CONSTANT;
    bool is_loss = left->operation == OPERATION_SUBTRACT &&
                   left->left->operation == OPERATION_BANKROLL &&
                   left->right->operation == OPERATION_WEALTH;
    if (left->operation == OPERATION_POINT && is_equality && is_constant && right->constant == 0) {
        SAY(writer, "the point is %s", orderings == UNEQUAL ? "on" : "off");
    } else if (orderings != UNEQUAL &&
               (is_drop(writer, left) || is_loss || left->operation == OPERATION_PROFIT) &&
               (is_drop(writer, left) || !is_constant || right->constant >= 0)) {
        SAY(writer, "%s %s ", left->operation == OPERATION_PROFIT ? "up" : "down",
            words[orderings]);
        write_value(writer, right, LEVEL_SUM, true);
        SAY(writer, "%s", is_drop(writer, left) ? " from the peak" : "");
    } else if (orderings != UNEQUAL && is_count(writer, left) && is_constant) {
        SAY(writer, "%s ",
            orderings == ORDERING_LESS   ? "fewer than"
            : orderings == ORDERING_MORE ? "more than"
                                         : words[orderings]);
        write_value(writer, right, LEVEL_TERM, false);
        SAY(writer, " ");
        write_value(writer, left, LEVEL_TERM, false);
    } else {
        bool is_plain = is_count(writer, left) || left->operation == OPERATION_COUNTER ||
                        left->operation == OPERATION_LIST_LENGTH || (is_total && !is_equality);
        write_value(writer, left, LEVEL_SUM, true);
        SAY(writer, " is %s ", words[orderings]);
        write_value(writer, right, LEVEL_SUM, !is_plain);
    }
}

static void write_condition(struct writer *writer, const struct expression *condition,
                            enum level least)
{
    const struct occasion *occasion = occasion_of(writer->parser, condition);
    enum operation operation = condition->operation;
    enum level level = operation == OPERATION_OR ? LEVEL_OR : LEVEL_AND;
    if (occasion) {
        write_occasion(writer, occasion, condition == writer->guard);
    } else if (operation == OPERATION_AND || operation == OPERATION_OR) {
        SAY(writer, "%s", level < least ? "(" : "");
        write_condition(writer, condition->left, level);
        SAY(writer, level == LEVEL_OR ? " or " : " and ");
        write_condition(writer, condition->right, level + 1);
        SAY(writer, "%s", level < least ? ")" : "");
    } else if (operation == OPERATION_NOT && is_count(writer, condition->left)) {
        SAY(writer, "no ");
        write_value(writer, condition->left, LEVEL_TERM, false);
    } else if (operation == OPERATION_NOT) {
        SAY(writer, "not ");
        write_condition(writer, condition->left, LEVEL_CLAUSE);
    } else if (operation == OPERATION_TRIGGERED) {
        write_event(writer, &condition->trigger);
    } else if (operation == OPERATION_POINT_AMONG) {
        SAY(writer, "the point is ");
        write_numbers(writer->out, (unsigned)condition->constant, " or ");
    } else if (operation == OPERATION_BETS_UP) {
        write_some_bets(writer, condition->bets, " or ");
        SAY(writer, " is up");
    } else {
        write_comparison(writer, condition);
    }
}

static const struct name *list_named(const struct writer *writer, int64_t list)
{
    const struct name *name = writer->parser->names;
    while (name->value || name->list != list) {
        name++;
    }
    return name;
}

static void write_term(struct writer *writer, const struct expression *value, bool is_money)
{
    static const enum word words[] = {
        [OPERATION_POINT] = WORD_POINT,         [OPERATION_LAST_ROLL] = WORD_LAST_ROLL,
        [OPERATION_WINNINGS] = WORD_WINNINGS,   [OPERATION_PROFIT] = WORD_PROFIT,
        [OPERATION_WEALTH] = WORD_WEALTH,       [OPERATION_CASH] = WORD_CASH,
        [OPERATION_BANKROLL] = WORD_BANKROLL,   [OPERATION_GOAL] = WORD_GOAL,
        [OPERATION_AMOUNT_ON] = WORD_AMOUNT_ON, [OPERATION_AMOUNT_ON_IT] = WORD_AMOUNT_ON_IT,
        [OPERATION_PAYOUT] = WORD_PAYOUT,       [OPERATION_FIRST_ITEM] = WORD_FIRST_OF,
        [OPERATION_LAST_ITEM] = WORD_LAST_OF,   [OPERATION_LIST_LENGTH] = WORD_LENGTH_OF,
    };
    const struct parser *parser = writer->parser;
    enum operation operation = value->operation;
    const struct tally *tally = program_tally_in(parser->program, value);
    if (parser->is_minimum[value - parser->program->expressions]) {
        write_word(writer, word_phrase(WORD_TABLE_MINIMUM).text);
    } else if (operation == OPERATION_CONSTANT) {
        write_number(writer->out, value->constant, is_money);
    } else if (tally) {
        write_tally(writer, tally);
    } else if (operation == OPERATION_COUNTER || operation == OPERATION_STEP) {
        SAY(writer, "%s",
            name_of_counter(parser, (value->left ? value->left : value)->constant)->text);
    } else if (operation == OPERATION_BETS_UP &&
               bets_are_same(value->bets, parser->program->layout.flats)) {
        SAY(writer, "numbers covered");
        buffer_append_string(remark(writer), "by line and come bets that have reached a number");
    } else if (operation == OPERATION_BETS_UP) {
        write_counted_bets(writer, value->bets);
    } else {
        write_word(writer, word_phrase(words[operation]).text);
    }
    if (operation == OPERATION_AMOUNT_ON) {
        SAY(writer, " ");
        write_some_bets(writer, value->bets, " and ");
    } else if (operation >= OPERATION_FIRST_ITEM && operation <= OPERATION_LIST_LENGTH) {
        SAY(writer, " %s", list_named(writer, value->constant)->text);
    }
}

static void write_value(struct writer *writer, const struct expression *value, enum level least,
                        bool is_money)
{
    static const struct {
        const char *before, *between;
        enum level level, left, right;
    } forms[] = {
        [OPERATION_ADD] = {"", " + ", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
        [OPERATION_SUBTRACT] = {"", " - ", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
        [OPERATION_MULTIPLY] = {"", " * ", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_TERM},
        [OPERATION_DIVIDE] = {"", " / ", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_TERM},
        [OPERATION_SMALLER] = {"the smaller of", " and ", LEVEL_VALUE, LEVEL_SUM, LEVEL_SUM},
        [OPERATION_LARGER] = {"the larger of", " and ", LEVEL_VALUE, LEVEL_SUM, LEVEL_SUM},
        [OPERATION_ROUND] = {"", "", LEVEL_VALUE, LEVEL_SUM, LEVEL_TERM},
    };
    static const char *const roundings[] = {" rounded down to ", " rounded up to ",
                                            " to the nearest "};
    enum operation operation = value->operation;
    if (!value->right || operation >= COUNT_OF(forms) || !forms[operation].before) {
        write_term(writer, value, is_money);
    } else if (operation == OPERATION_ADD && is_drop(writer, value->right)) {
        write_word(writer, "the peak");
    } else if (operation == OPERATION_DIVIDE && value->left->operation == OPERATION_MULTIPLY &&
               value->left->left->operation == OPERATION_CONSTANT &&
               value->left->left->constant >= 0 && value->right->operation == OPERATION_CONSTANT &&
               value->right->constant == 100 * ONE) {
        write_number(writer->out, value->left->left->constant, false);
        SAY(writer, "%% of ");
        write_value(writer, value->left->right, LEVEL_TERM, is_money);
    } else {
        bool scales = forms[operation].level == LEVEL_PRODUCT;
        SAY(writer, "%s", forms[operation].level < least ? "(" : "");
        write_word(writer, forms[operation].before);
        SAY(writer, "%s", *forms[operation].before ? " " : "");
        write_value(writer, value->left, forms[operation].left, is_money && !scales);
        SAY(writer, "%s",
            operation == OPERATION_ROUND ? roundings[value->constant] : forms[operation].between);
        write_value(writer, value->right, forms[operation].right, is_money && !scales);
        SAY(writer, "%s", forms[operation].level < least ? ")" : "");
    }
}

/* Says what lies on each number, where the amount alone does not. */
static void remark_on_amounts(struct writer *writer, const struct program_statement *statement)
{
    const struct bet_layout *layout = &writer->parser->program->layout;
    if (statement->measure == MEASURE_UNITS) {
        buffer_append_string(remark(writer),
                             "a unit is $6 on a placed 6 or 8, and $5 on any other bet");
    } else if (statement->points != 0) {
        buffer_append_string(remark(writer), "on the other numbers, and only when the point is ");
        write_numbers(&writer->remark, statement->points, " or ");
    } else if (statement->shares != 0 && statement->value->operation != OPERATION_CONSTANT) {
        buffer_append_string(remark(writer),
                             "shared out, with six parts on a placed 6 or 8 to five on any other");
    } else if (statement->shares != 0) {
        struct slots rest = slots_and(statement->bets, layout->offered);
        struct slots sixes =
            slots_and(slots_or(layout->on_total[6], layout->on_total[8]), layout->stay_up);
        const struct slots parts[] = {slots_less(rest, sixes), slots_and(rest, sixes)};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (slots_any(parts[i])) {
                write_number(remark(writer),
                             program_portion(statement, bets_first(writer->parser, parts[i]),
                                             statement->value->constant),
                             true);
                buffer_append_string(&writer->remark, " each on ");
                write_bets(writer->parser, parts[i], " and ", &writer->remark);
            }
        }
    }
}

static void write_amount(struct writer *writer, const struct program_statement *statement)
{
    enum measure measure = statement->measure;
    if (!statement->value) {
        write_word(writer, measure == MEASURE_MAX_ODDS ? "max" : "3-4-5x");
        return;
    }
    bool is_money = measure == MEASURE_AMOUNT || measure == MEASURE_TO_WIN;
    bool is_one =
        statement->value->operation == OPERATION_CONSTANT && statement->value->constant == ONE;
    bool is_several =
        statement->object == OBJECT_NAMED && statement->scope != SCOPE_POINT_ONLY &&
        statement->scope != SCOPE_NUMBER_ROLLED &&
        slots_count(slots_less(statement->bets, writer->parser->program->layout.played_out)) > 1;
    SAY(writer, "%s", measure == MEASURE_TO_WIN ? "to win " : "");
    write_value(writer, statement->value, is_money ? LEVEL_VALUE : LEVEL_TERM, is_money);
    SAY(writer, "%s%s",
        is_money                                            ? ""
        : measure == MEASURE_UNITS                          ? (is_one ? " unit" : " units")
        : statement->value->operation == OPERATION_CONSTANT ? "x"
                                                            : " x",
        statement->shares != 0 ? " in all"
        : is_several           ? " each"
                               : "");
    remark_on_amounts(writer, statement);
}

static void write_object(struct writer *writer, const struct program_statement *statement)
{
    struct parser *parser = writer->parser;
    struct bet first = bets_first(parser, statement->bets);
    const struct trigger *subject = &statement->subject;
    if (statement->object == OBJECT_IT) {
        write_word(writer, statement->says & SAYS_THE_BET ? "the bet" : "it");
        struct buffer *out = remark(writer);
        bool is_one =
            slots_count(program_homes(
                parser->program, slots_and(statement->bets, parser->program->layout.offered))) == 1;
        buffer_append_string(out, is_one || subject->happened ? "it is " : "it is whichever of ");
        if (subject->happened != 0) {
            buffer_append_string(out, "any bet on the number that was rolled");
        } else {
            write_bets(parser, statement->bets, " and ", out);
            buffer_append_string(out, is_one                      ? ""
                                      : !slots_any(subject->lost) ? " won"
                                      : slots_any(subject->won)   ? " was decided"
                                                                  : " lost");
        }
    } else if ((statement->scope == SCOPE_POINT_ONLY || statement->scope == SCOPE_NUMBER_ROLLED) &&
               slots_any(statement->bets)) {
        write_word(writer, first.kind == BET_COME ? "put" : bet_definitions[first.kind].name);
        SAY(writer, statement->scope == SCOPE_POINT_ONLY ? " the point" : " the number that hit");
    } else if (statement->action == ACTION_BET && slots_any(statement->bets)) {
        write_kind(parser, statement->bets, " and ", true, writer->out);
    } else {
        write_some_bets(writer, statement->bets, " and ");
    }
    if (statement->action != ACTION_BET && statement->scope == SCOPE_EXCEPT_POINT) {
        SAY(writer, " except the point");
    }
    if (statement->lacks_some) {
        buffer_append_string(remark(writer), "this table does not offer all of the numbers");
    }
}

static void remark_on_laying(struct writer *writer, const struct program_statement *odds)
{
    if (odds->measure == MEASURE_TIMES_FLAT &&
        bet_is(bets_first(writer->parser, odds->bets).kind, TRAIT_DONT)) {
        buffer_append_string(remark(writer), "the multiple is what is laid, not what is won");
    }
}

static void write_wager(struct writer *writer, const struct program_statement *bet)
{
    write_object(writer, bet);
    bool has_numbers =
        bet->scope != SCOPE_ALL ||
        !strchr("abcdefghijklmnopqrstuvwxyz", writer->out->bytes[writer->out->length - 1]);
    SAY(writer, "%s",
        bet->measure != MEASURE_TO_WIN &&
                (has_numbers || (bet->value && bet->value->operation != OPERATION_CONSTANT))
            ? " for "
            : " ");
    write_amount(writer, bet);
    remark_on_laying(writer, bet);
    SAY(writer, "%s", bet->scope == SCOPE_EXCEPT_POINT ? " except the point" : "");
    if (bet->odds) {
        struct program_statement odds = *bet->odds;
        odds.scope = SCOPE_ALL;
        SAY(writer, " with ");
        write_amount(writer, &odds);
        SAY(writer, " odds%s",
            !odds.odds                             ? ""
            : odds.odds->action == ACTION_CALL_OFF ? " off"
                                                   : " working");
        remark_on_laying(writer, &odds);
    }
}

static void write_resizing(struct writer *writer, const struct program_statement *change)
{
    enum measure measure = change->measure;
    bool sets = change->action == ACTION_CHANGE;
    const char *verb = measure == MEASURE_PAYOUT            ? "parlay"
                       : measure == MEASURE_PAYOUT_IN_UNITS ? "full press"
                       : measure == MEASURE_AS_WRITTEN      ? "reset"
                       : measure == MEASURE_TIMES_STAKE
                           ? (change->value->constant < ONE        ? "halve"
                              : change->value->constant == 2 * ONE ? "double"
                                                                   : "triple")
                       : change->action == ACTION_PRESS                             ? "press"
                       : measure == MEASURE_STAKE                                   ? "same bet on"
                       : change->says & SAYS_THE_BET && change->object == OBJECT_IT ? "regress"
                       : sets                                                       ? "change"
                       : change->puts_back || change->lasts                         ? "lower"
                                                                                    : "regress";
    SAY(writer, "%s ", verb);
    write_object(writer, change);
    if (change->value ? measure != MEASURE_TIMES_STAKE : measure < MEASURE_STAKE) {
        SAY(writer, sets ? " to " : " by ");
        write_amount(writer, change);
    }
    bool says_put_back = change->puts_back && change->object == OBJECT_NAMED && !change->lasts &&
                         change->action != ACTION_LOWER && !program_reinvests(change) &&
                         !(sets && measure == MEASURE_STAKE);
    SAY(writer, "%s%s%s", change->once ? " once" : "",
        change->lasts && measure != MEASURE_AS_WRITTEN ? " from now on" : "",
        says_put_back ? " even if it came down" : "");
    if (change->limit != 0) {
        SAY(writer, statement_raises(change) ? ", cap at " : ", never below ");
        write_number(writer->out, change->limit, true);
        SAY(writer, "%s",
            slots_count(slots_less(writer->parser->program->made, bets_odds(writer->parser))) > 1
                ? " each"
                : "");
    }
    const char *meaning = measure == MEASURE_PAYOUT ? "this adds all that it won"
                          : measure == MEASURE_PAYOUT_IN_UNITS
                              ? "this adds the whole units that it won"
                          : measure == MEASURE_STAKE && !sets ? "this doubles it"
                                                              : NULL;
    if (meaning) {
        buffer_printf(remark(writer), "%s%s", meaning,
                      change->once ? ", if it is at its first amount" : "");
    }
    writer->footnotes[FOOTNOTE_CHANGES] |= !change->lasts;
}

static void write_items(struct writer *writer, int64_t first, int count)
{
    for (int i = 0; i < count; i++) {
        SAY(writer, "%s", i > 0 ? ", " : "");
        write_number(writer->out, writer->parser->program->steps[first + i], false);
    }
}

static void write_setting(struct writer *writer, const struct program_statement *setting)
{
    const struct name *name = name_of_counter(writer->parser, setting->counter);
    const struct expression *value = setting->value;
    if (setting->stage != STAGE_START && value == name->start) {
        SAY(writer, "reset %s", name->text);
    } else if (!name->value) {
        const struct list_start *list = &writer->parser->program->lists[name->list];
        SAY(writer, "%s is the list ", name->text);
        write_items(writer, list->first_step, list->length);
    } else if (name->step_count == 0) {
        SAY(writer, setting->stage == STAGE_START ? "%s starts at " : "set %s to ", name->text);
        write_value(writer, value, LEVEL_VALUE, false);
    } else if (setting->stage == STAGE_START) {
        SAY(writer, "%s steps through ", name->text);
        write_items(writer, name->value->constant, name->step_count);
        buffer_append_string(remark(writer), "past either end, it is at the first again");
    } else {
        SAY(writer, "step %s %s", name->text,
            value->left->operation == OPERATION_ADD ? "forward" : "back");
        if (value->left->right->constant != ONE) {
            SAY(writer, " %d", (int)(value->left->right->constant / ONE));
        }
    }
}

static void write_action(struct writer *writer, const struct program_statement *statement)
{
    static const char *const ends[] = {"first", "last", "first and last"};
    switch (statement->action) {
    case ACTION_BET:
        write_wager(writer, statement);
        break;
    case ACTION_SET:
    case ACTION_RESET_LIST:
        write_setting(writer, statement);
        break;
    case ACTION_APPEND:
        SAY(writer, "append ");
        write_value(writer, statement->value, LEVEL_SUM, false);
        SAY(writer, " to %s", list_named(writer, statement->list)->text);
        break;
    case ACTION_DROP_FIRST:
    case ACTION_DROP_LAST:
    case ACTION_DROP_BOTH:
        SAY(writer, "drop %s of %s", ends[statement->action - ACTION_DROP_FIRST],
            list_named(writer, statement->list)->text);
        break;
    case ACTION_MOVE:
        SAY(writer, "move ");
        write_object(writer, statement);
        SAY(writer, statement->number != 0 ? " to %d" : " to the point", statement->number);
        break;
    case ACTION_TAKE_DOWN:
        SAY(writer, statement->object == OBJECT_IT ? "take " : "take down ");
        write_object(writer, statement);
        SAY(writer, "%s", statement->object == OBJECT_IT ? " down" : "");
        if (statement->hold != HOLD_NONE) {
            SAY(writer, " %s", word_phrase(WORD_UNTIL_POINT + statement->hold).text);
        } else {
            buffer_append_string(remark(writer), "a line may make it again at once");
        }
        break;
    case ACTION_CALL_WORKING:
    case ACTION_CALL_OFF:
        write_object(writer, statement);
        SAY(writer, statement->action == ACTION_CALL_OFF ? " off" : " working");
        buffer_append_string(remark(writer), statement->reacts ? "for the next roll only" : "");
        break;
    case ACTION_QUIT:
        SAY(writer, "quit");
        break;
    default:
        write_resizing(writer, statement);
    }
}

static void end_line(struct writer *writer)
{
    SAY(writer, "%s%s\n", writer->remark.length > 0 ? "    # " : "",
        buffer_string(&writer->remark));
    writer->has_remarked |= writer->remark.length > 0;
    buffer_free(&writer->remark);
}

static void write_guard(struct writer *writer, const struct expression *condition)
{
    writer->guard = condition;
    bool unless = condition->operation == OPERATION_NOT && !is_count(writer, condition->left);
    SAY(writer, "%s",
        occasion_of(writer->parser, condition) ? ""
        : unless                               ? "unless "
        : program_asks_about_roll(condition)   ? "when "
                                               : "if ");
    write_condition(writer, unless ? condition->left : condition, LEVEL_OR);
    SAY(writer, ":");
}

static void write_list(struct writer *writer, const struct program_statement *list, int indent);

static void write_block(struct writer *writer, const struct program_statement *rule, int indent)
{
    enum { INDENT = 4 };
    end_line(writer);
    write_list(writer, rule->then, indent + INDENT);
    const struct program_statement *other = rule->otherwise;
    SAY(writer, "%*s%s", indent, "", other ? "otherwise" : "end");
    if (other && other->action == ACTION_RULE && !other->next) {
        SAY(writer, " ");
        write_guard(writer, other->value);
        write_block(writer, other, indent);
    } else if (other) {
        SAY(writer, ":\n");
        write_list(writer, other, indent + INDENT);
        SAY(writer, "%*send", indent, "");
    }
}

static void write_list(struct writer *writer, const struct program_statement *list, int indent)
{
    for (const struct program_statement *statement = list; statement; statement = statement->next) {
        const struct program_statement *then = statement->then;
        if (statement->says & SAYS_NOTHING) {
            continue;
        }
        SAY(writer, "%*s", indent, "");
        if (statement->action != ACTION_RULE) {
            write_action(writer, statement);
        } else {
            write_guard(writer, statement->value);
            writer->footnotes[FOOTNOTE_ORDER] |=
                program_asks_about_roll(statement->value) || (then && then->action == ACTION_QUIT);
            if (then && !then->next && then->action != ACTION_RULE && !statement->otherwise) {
                SAY(writer, " ");
                write_action(writer, then);
            } else {
                write_block(writer, statement, indent);
            }
        }
        end_line(writer);
    }
}

bool program_read_back(struct parser *parser, const struct program_statement *first,
                       struct buffer *out)
{
    struct writer writer = {.parser = parser, .out = out};
    if (parser->title[0] != '\0') {
        SAY(&writer, "# %s\n", parser->title);
    }
    write_list(&writer, first, 0);
    for (enum footnote footnote = 0; footnote < FOOTNOTE_COUNT; footnote++) {
        if (writer.footnotes[footnote]) {
            SAY(&writer, "# %s\n", footnotes[footnote]);
        }
    }
    return writer.has_remarked;
}
