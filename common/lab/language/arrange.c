/* From statements as written to statements as played. */
#include "common/base/memory.h"
#include "common/lab/language/parser.h"

enum { ROLL_WORK = 12, TALLY_WORK = 4 };

/* What a statement is, or has anywhere within it. */
enum {
    HAS_EVENT = 1 << 0,
    HAS_QUIT = 1 << 1,
    HAS_STANDING_BET = 1 << 2,
    HAS_CHANGE = 1 << 3, /* to a name, or to a bet that is up */
};

static unsigned contents_of_action(const struct program_statement *statement)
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

static enum stage stage_of_rule(const struct program_statement *rule, unsigned contents)
{
    if (contents & HAS_QUIT) {
        return STAGE_QUIT;
    }
    if (!(contents & HAS_EVENT)) {
        return STAGE_BET;
    }
    bool bets_too = (contents & HAS_STANDING_BET) && !program_asks_about_roll(rule->value);
    return bets_too ? STAGE_REACT_AND_BET : STAGE_REACT;
}

/* Puts a statement after the last one that is not of a later stage. */
static void insert_by_stage(struct program_statement **list, struct program_statement *statement)
{
    struct program_statement **place = list;
    for (struct program_statement *other = *list; other; other = other->next) {
        place = other->stage <= statement->stage ? &other->next : place;
    }
    statement->next = *place;
    *place = statement;
}

/* Orders a list and the lists within it, marks what reacts to a roll, and returns the contents. */
static unsigned order_by_stage(struct program_statement **list, bool reacts)
{
    unsigned all_contents = 0;
    struct program_statement *statement = *list;
    *list = NULL;
    for (struct program_statement *following; statement; statement = following) {
        following = statement->next;
        statement->reacts = reacts;
        unsigned contents;
        if (statement->action == ACTION_RULE) {
            bool asks = program_asks_about_roll(statement->value);
            contents = (asks ? HAS_EVENT : 0) | order_by_stage(&statement->then, reacts || asks) |
                       order_by_stage(&statement->otherwise, reacts);
            statement->stage = stage_of_rule(statement, contents);
        } else if (!reacts && program_reinvests(statement)) {
            contents = HAS_EVENT | HAS_CHANGE; /* the win is its event: no bet line goes first */
            statement->stage = STAGE_REACT;
        } else {
            contents = contents_of_action(statement);
        }
        insert_by_stage(list, statement);
        if (reacts && contents == HAS_CHANGE) {
            statement->stage = STAGE_REACT; /* it is a reaction itself, so nothing overtakes it */
        }
        all_contents |= contents;
    }
    return all_contents;
}

/* The names' starts, which lead an ordered list, run once; the rest run at every turn. */
static void split_off_starts(struct program *program, struct program_statement *statements)
{
    struct program_statement **tail = &program->start;
    for (; statements && statements->stage == STAGE_START; statements = statements->next) {
        *tail = statements;
        tail = &statements->next;
    }
    *tail = NULL;
    program->turn = statements;
}

/* The multiple of the flat bet that odds ask for, or 0 if it is not always the same. */
static int64_t times_flat(const struct slot_rules *rules, const struct program_statement *bet)
{
    if (bet->measure == MEASURE_TIMES_FLAT) {
        return bet->value->operation == OPERATION_CONSTANT ? bet->value->constant : 0;
    }
    return bet->measure == MEASURE_MAX_ODDS     ? rules->odds_limit
           : bet->measure == MEASURE_3_4_5_ODDS ? rules->usual_odds_limit
                                                : 0;
}

/* False if the amount varies, or if there is anything to note about it. */
static bool find_known_stake(const struct bet_layout *layout, const struct program_statement *bet,
                             int slot, struct known_stake *known)
{
    const struct slot_rules *rules = &layout->slot_rules[slot];
    if (rules->is_odds) {
        int64_t times = times_flat(rules, bet);
        bool plain = times >= ONE && times <= rules->odds_limit;
        *known = (struct known_stake){.times_flat = plain ? (uint32_t)times : 0,
                                      .flat = (uint32_t)slot - 1};
        return plain;
    }
    if (bet->measure != MEASURE_AMOUNT || bet->value->operation != OPERATION_CONSTANT) {
        return false;
    }
    struct quote quote =
        dealer_quote(layout, slot, program_portion(bet, rules->bet, bet->value->constant), 0);
    known->stake = quote.stake;
    return quote.objection == OBJECTION_NONE;
}

/* Fills in a statement's known stakes. False if some stake is not known. */
static bool find_known_stakes(const struct program *program, const struct program_statement *bet,
                              struct known_stake *known_stakes)
{
    const struct bet_layout *layout = &program->layout;
    bool found =
        bet->mark == NO_COUNTER && bet->points == 0 && !slots_meet(bet->bets, program->progressing);
    for (struct slots bets = bet->bets; slots_any(bets);) {
        int slot = slots_take(&bets);
        found &= find_known_stake(layout, bet, slot, &known_stakes[slot]);
    }
    return found;
}

/* Where a run's bets can be made is decided before any is, so nothing follows a put bet. */
static bool can_join(const struct program *program, const struct program_statement *first,
                     const struct program_statement *bet)
{
    struct bet_run *run = first->run;
    return bet->action == ACTION_BET && bet == first + run->length && !run->amounts_vary &&
           first->scope == SCOPE_ALL && bet->scope == SCOPE_ALL &&
           !slots_meet(run->bets, bet->bets) && !slots_meet(run->bets, program->layout.flats) &&
           find_known_stakes(program, bet, run->known_stakes);
}

static void form_run(struct program *program, struct program_statement *first)
{
    struct bet_run *run = first->run = memory_zeroed(1, sizeof *run);
    first->is_plain = first->scope == SCOPE_ALL && !first->reacts && !program->holds_bets;
    run->amounts_vary = !find_known_stakes(program, first, run->known_stakes);
    run->bets = first->bets;
    for (run->length = 1; first->next && can_join(program, first, first->next); run->length++) {
        run->bets = slots_or(run->bets, first->next->bets);
        first->next = first->next->next;
    }
    repertoire_add(&program->repertoire, &program->layout, run->bets);
}

/* Makes a list lead on to `after`, and returns where play enters it. */
static struct program_statement *thread(struct program *program, struct program_statement *list,
                                        struct program_statement *after)
{
    for (struct program_statement *statement = list, *following; statement; statement = following) {
        if (statement->action == ACTION_BET) {
            form_run(program, statement);
        }
        following = statement->next;
        struct program_statement *next = following ? following : after;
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
    struct slots given = SLOTS_NONE;
    struct slots varying = SLOTS_NONE;
    STATEMENT_FOREACH (statement, program) {
        if (statement->action == ACTION_BET) {
            varying = slots_or(varying, slots_and(given, statement->bets));
            given = slots_or(given, statement->bets);
        } else if (statement->action >= ACTION_PRESS && statement->action <= ACTION_MOVE) {
            varying = slots_or(varying, statement->bets);
        }
    }
    STATEMENT_FOREACH (statement, program) {
        const struct bet_run *run = statement->run;
        struct slots fixed =
            run && !run->amounts_vary ? slots_less(run->bets, varying) : SLOTS_NONE;
        while (slots_any(fixed)) {
            int slot = slots_take(&fixed);
            repertoire_fix_stake(&program->repertoire, &program->layout, slot,
                                 run->known_stakes[slot].stake);
        }
    }
}

/* Everything counts as if it happened on every roll. */
static int work_of(const struct program_statement *statement)
{
    enum { STATEMENT_WORK = 5, RUN_WORK = 10, KNOWN_BET_WORK = 3, WORKED_OUT_BET_WORK = 25 };
    int value = statement->value ? statement->value->work : 0;
    int bets = slots_count(statement->bets);
    switch (statement->action) {
    case ACTION_BET:
        if (!statement->run || (statement->is_plain && !statement->run->amounts_vary)) {
            return (statement->run ? RUN_WORK : STATEMENT_WORK) + bets * KNOWN_BET_WORK;
        }
        return RUN_WORK + value + bets * WORKED_OUT_BET_WORK;
    case ACTION_PRESS:
    case ACTION_LOWER:
    case ACTION_CHANGE:
    case ACTION_MOVE:
        return STATEMENT_WORK + value + bets * WORKED_OUT_BET_WORK;
    case ACTION_DROP_FIRST:
    case ACTION_DROP_BOTH:
    case ACTION_RESET_LIST:
        return WORKED_OUT_BET_WORK;
    case ACTION_TAKE_DOWN:
        return WORKED_OUT_BET_WORK + bets;
    default:
        return STATEMENT_WORK + value;
    }
}

void program_arrange(struct program *program, struct program_statement *statements)
{
    STATEMENT_FOREACH (statement, program) {
        if (bets_are_everything(statement->bets)) { /* that is, everything that can be moved */
            statement->bets = slots_and(
                statement->bets, slots_less(program->layout.offered, program->layout.contracts));
        }
        program->holds_bets |= statement->hold != HOLD_NONE;
        program->makes_calls |=
            statement->action == ACTION_CALL_WORKING || statement->action == ACTION_CALL_OFF;
        /* A list that grows may end the evening, as a quit does. */
        program->remembers |= statement->action == ACTION_QUIT ||
                              statement->action == ACTION_APPEND ||
                              statement->action == ACTION_TAKE_DOWN;
    }
    for (int i = 0; i < program->expression_count; i++) {
        program->reads_winnings |= program->expressions[i].operation == OPERATION_WINNINGS;
        program->reads_goal |= program->expressions[i].operation == OPERATION_GOAL;
        program->reads_money |= expression_is_money(&program->expressions[i]);
    }
    for (const struct tally *tally = program->tallies;
         tally < program->tallies + program->tally_count; tally++) {
        program->tallies_turns |= slots_any(tally->made) || tally->resets_after_turn != 0;
    }
    order_by_stage(&statements, false);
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
