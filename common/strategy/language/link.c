/* From statements as written to statements as played. */
#include "common/base/memory.h"
#include "common/strategy/language/parser.h"

enum { ROLL_WORK = 12, TALLY_WORK = 4 };

static bool asks_about_roll(const struct expression *expression)
{
    return expression && (expression->operation == OPERATION_TRIGGERED ||
                          asks_about_roll(expression->left) || asks_about_roll(expression->right));
}

/* What a statement is, or has anywhere within it. */
enum {
    HAS_EVENT = 1 << 0,
    HAS_QUIT = 1 << 1,
    HAS_STANDING_BET = 1 << 2,
    HAS_CHANGE = 1 << 3, /* to a name, or to a bet that is up */
};

static unsigned contents_of_action(const struct statement *statement)
{
    switch (statement->action) {
    case ACTION_BET:
        return statement->reacts ? 0 : HAS_STANDING_BET;
    case ACTION_QUIT:
        return HAS_QUIT;
    default:
        return HAS_CHANGE;
    }
}

static enum phase phase_of_rule(const struct statement *rule, unsigned contents)
{
    if (contents & HAS_QUIT) {
        return PHASE_QUIT;
    }
    if (!(contents & HAS_EVENT)) {
        return PHASE_BET;
    }
    bool bets_too = (contents & HAS_STANDING_BET) && !asks_about_roll(rule->value);
    return bets_too ? PHASE_REACT_AND_BET : PHASE_REACT;
}

/* Puts a statement after the last one that is not of a later phase. */
static void insert_by_phase(struct statement **list, struct statement *statement)
{
    struct statement **place = list;
    for (struct statement *other = *list; other; other = other->next) {
        place = other->phase <= statement->phase ? &other->next : place;
    }
    statement->next = *place;
    *place = statement;
}

/* Orders a list and the lists within it, marks what reacts to a roll, and returns the contents. */
static unsigned order_by_phase(struct statement **list, bool reacts)
{
    unsigned all_contents = 0;
    struct statement *statement = *list;
    *list = NULL;
    for (struct statement *following; statement; statement = following) {
        following = statement->next;
        statement->reacts = reacts;
        unsigned contents;
        if (statement->action == ACTION_RULE) {
            bool asks = asks_about_roll(statement->value);
            contents = (asks ? HAS_EVENT : 0) | order_by_phase(&statement->then, reacts || asks) |
                       order_by_phase(&statement->otherwise, reacts);
            statement->phase = phase_of_rule(statement, contents);
        } else {
            contents = contents_of_action(statement);
        }
        insert_by_phase(list, statement);
        if (reacts && contents == HAS_CHANGE) {
            statement->phase = PHASE_REACT; /* it is a reaction itself, so nothing overtakes it */
        }
        all_contents |= contents;
    }
    return all_contents;
}

/* The names' starts, which lead an ordered list, run once; the rest run at every turn. */
static void split_off_starts(struct program *program, struct statement *statements)
{
    struct statement **tail = &program->start;
    for (; statements && statements->phase == PHASE_START; statements = statements->next) {
        *tail = statements;
        tail = &statements->next;
    }
    *tail = NULL;
    program->turn = statements;
}

/* The multiple of the flat bet that odds ask for, or 0 if it is not always the same. */
static int64_t times_flat(const struct spot *spot, const struct statement *bet)
{
    if (bet->measure == MEASURE_TIMES_FLAT) {
        return bet->value->operation == OPERATION_CONSTANT ? bet->value->constant : 0;
    }
    return bet->measure == MEASURE_MAX_ODDS     ? spot->odds_limit
           : bet->measure == MEASURE_3_4_5_ODDS ? spot->usual_odds_limit
                                                : 0;
}

/* False if the amount varies, or if there is anything to note about it. */
static bool find_wager(const struct layout *layout, const struct statement *bet, int slot,
                       struct wager *wager)
{
    const struct spot *spot = &layout->spots[slot];
    if (spot->is_odds) {
        int64_t times = times_flat(spot, bet);
        bool plain = times >= ONE && times <= spot->odds_limit;
        *wager =
            (struct wager){.times_flat = plain ? (uint32_t)times : 0, .flat = (uint32_t)slot - 1};
        return plain;
    }
    if (bet->value->operation != OPERATION_CONSTANT) {
        return false;
    }
    struct quote quote =
        dealer_quote(layout, slot, program_portion(bet, spot->bet, bet->value->constant), 0);
    wager->stake = quote.stake;
    return quote.notes == 0;
}

/* Fills in a statement's wagers. False if it has a bet that no wager can stand for. */
static bool find_wagers(const struct layout *layout, const struct statement *bet,
                        struct wager *wagers)
{
    bool found = true;
    for (struct slots bets = bet->bets; slots_any(bets);) {
        int slot = slots_take(&bets);
        found &= find_wager(layout, bet, slot, &wagers[slot]);
    }
    return found;
}

/* Where a run's bets can be made is decided before any is, so nothing follows a put bet. */
static bool can_join(const struct layout *layout, const struct statement *first,
                     const struct statement *bet)
{
    struct run *run = first->run;
    return bet->action == ACTION_BET && bet == first + run->length && !run->is_doubtful &&
           first->scope == SCOPE_ALL && bet->scope == SCOPE_ALL &&
           !slots_meet(run->bets, bet->bets) && !slots_meet(run->bets, layout->flats) &&
           find_wagers(layout, bet, run->wagers);
}

static void form_run(struct program *program, struct statement *first)
{
    struct run *run = first->run = memory_zeroed(1, sizeof *run);
    first->is_plain = first->scope == SCOPE_ALL && !first->reacts && !program->holds_bets;
    run->is_doubtful = !find_wagers(&program->layout, first, run->wagers);
    run->bets = first->bets;
    for (run->length = 1; first->next && can_join(&program->layout, first, first->next);
         run->length++) {
        run->bets = slots_or(run->bets, first->next->bets);
        first->next = first->next->next;
    }
    layout_use(&program->layout, run->bets);
}

/* Makes a list lead on to `after`, and returns where play enters it. */
static struct statement *thread(struct program *program, struct statement *list,
                                struct statement *after)
{
    for (struct statement *statement = list, *following; statement; statement = following) {
        if (statement->action == ACTION_BET) {
            form_run(program, statement);
        }
        following = statement->next;
        struct statement *next = following ? following : after;
        statement->next = next;
        if (statement->action == ACTION_RULE) {
            statement->then = thread(program, statement->then, next);
            statement->otherwise = thread(program, statement->otherwise, next);
        }
    }
    return list ? list : after;
}

/* A bet's stake is fixed if a single line gives it, and knows it in advance. */
static void fix_stakes(struct program *program)
{
    const struct statement *end = program->statements + program->statement_count;
    struct slots given = SLOTS_NONE;
    struct slots varying = SLOTS_NONE;
    for (const struct statement *statement = program->statements; statement < end; statement++) {
        if (statement->action == ACTION_BET) {
            varying = slots_or(varying, slots_and(given, statement->bets));
            given = slots_or(given, statement->bets);
        } else if (statement->action == ACTION_PRESS || statement->action == ACTION_CHANGE) {
            varying = slots_or(varying, statement->bets);
        }
    }
    for (const struct statement *statement = program->statements; statement < end; statement++) {
        const struct run *run = statement->run;
        struct slots fixed = run && !run->is_doubtful ? slots_less(run->bets, varying) : SLOTS_NONE;
        while (slots_any(fixed)) {
            int slot = slots_take(&fixed);
            layout_fix_stake(&program->layout, slot, run->wagers[slot].stake);
        }
    }
}

/* Everything counts as if it happened on every roll. */
static int work_of(const struct statement *statement)
{
    enum { STATEMENT_WORK = 5, RUN_WORK = 10, KNOWN_BET_WORK = 3, WORKED_OUT_BET_WORK = 25 };
    int value = statement->value ? statement->value->work : 0;
    int bets = slots_count(statement->bets);
    switch (statement->action) {
    case ACTION_BET:
        if (!statement->run || (statement->is_plain && !statement->run->is_doubtful)) {
            return (statement->run ? RUN_WORK : STATEMENT_WORK) + bets * KNOWN_BET_WORK;
        }
        return RUN_WORK + value + bets * WORKED_OUT_BET_WORK;
    case ACTION_PRESS:
    case ACTION_CHANGE:
        return STATEMENT_WORK + value + bets * WORKED_OUT_BET_WORK;
    case ACTION_TAKE_DOWN:
        return WORKED_OUT_BET_WORK + bets;
    default:
        return STATEMENT_WORK + value;
    }
}

void program_link(struct program *program, struct statement *statements)
{
    for (int i = 0; i < program->statement_count; i++) {
        struct statement *statement = &program->statements[i];
        if (parser_is_everything(statement->bets)) { /* that is, everything that can be moved */
            statement->bets = slots_less(program->layout.offered, program->layout.contracts);
        }
    }
    order_by_phase(&statements, false);
    split_off_starts(program, statements);
    program->turn = thread(program, program->turn, NULL);
    fix_stakes(program);
    program->work = ROLL_WORK + TALLY_WORK * program->tally_count;
    for (int i = 0; i < program->statement_count; i++) {
        program->work += work_of(&program->statements[i]);
    }
    program->remembers |= program->holds_bets || program->makes_calls || program->reads_winnings ||
                          program->tally_count > 0;
}
