#include "common/lab/seat/orders.h"

#include "common/base/memory.h"
#include "common/base/money.h"
#include "common/lab/language/compiler.h"
#include "common/lab/play/actions.h"
#include "common/lab/play/bet_lines.h"
#include "common/lab/play/interpreter.h"
#include "common/lab/play/subject.h"

#include <stdlib.h>

/* The interpreter works amounts out with no limits or cash to hold it back, and the table's dealer
 * then has the last word. */
struct order {
    const struct bet_layout *layout;
    struct stakes stakes;
    struct evening evening;
    struct activity activities[PROGRAM_MAX_STATEMENTS];
    struct buffer *remark;
    struct refusal *why;
};

static bool set_stake(const struct bet_layout *layout, struct stakes *stakes, int slot,
                      int64_t cents, struct refusal *why)
{
    struct stake_changes changes = {1, {{slot, stakes_call_on(stakes, slot), cents}}};
    return stakes_change(layout, stakes, &changes, why);
}

static bool make_bets(struct order *order, const struct program_statement *line, bool is_alone)
{
    const struct bet_layout *layout = order->layout;
    const struct felt *felt = &order->stakes.felt;
    struct slots bets = subject_in_scope(&order->evening, line, line->bets);
    struct slots odds = slots_and(bets, layout->open_at[MOMENT_BEHIND_FLAT]);
    bets = slots_less(bets, slots_less(odds, dealer_open_slots(layout, felt)));
    if (!slots_any(bets) && slots_any(odds) && !is_alone) {
        buffer_append_string(order->remark, "Odds wait until their bet has a number.\n");
        return true;
    }
    if (!slots_any(bets)) {
        return REFUSE(order->why, REFUSAL_BAD_BET, "%s",
                      slots_any(odds) ? "Odds go behind a pass, come or don't bet, once the dice "
                                        "have given it a number."
                      : felt->markers.point == 0 ? "That bet needs a point."
                                                 : "That makes no bet with this point.");
    }
    int64_t value = bet_line_value(&order->evening, line);
    while (slots_any(bets)) {
        int slot = slots_take(&bets);
        int64_t before = felt_stake(felt, slot).amount;
        int64_t cents = bet_line_asks(&order->evening, line, value, slot) +
                        (line->says & SAYS_ANOTHER ? before : 0);
        if (cents < before) {
            buffer_printf(order->remark, "%s was %s, so %s came back. To add to a bet, press it.\n",
                          layout->names[slot], money_format_short(before).text,
                          money_format_short(before - cents).text);
        }
        if (!set_stake(layout, &order->stakes, slot, cents, order->why)) {
            return false;
        }
    }
    return true;
}

static bool change_bets(struct order *order, const struct program_statement *line)
{
    const struct bet_layout *layout = order->layout;
    struct evening *evening = &order->evening;
    struct slots up = slots_and(subject_in_scope(evening, line, line->bets), order->stakes.felt.up);
    if (!slots_any(up)) {
        return REFUSE(order->why, REFUSAL_BAD_BET, "You have no such bet up.");
    }
    actions_carry_out(evening, line);
    struct stakes wanted = {evening->state.felt, .calls = evening->calls};
    struct stake_changes changes;
    stakes_find_changes(layout, &order->stakes, &wanted, &changes);
    unsigned notes = order->activities[line->index].notes;
    int first = slots_take(&(struct slots){{up.word[0], up.word[1]}});
    if (changes.count == 0 && (notes & (NOTED(NOTE_CONTRACT) | NOTED(NOTE_WRONG_MOMENT)))) {
        /* The dealer says why, on being asked for the same directly. */
        int64_t stake = order->stakes.felt.stakes[first].amount;
        return set_stake(layout, &order->stakes, first,
                         notes & NOTED(NOTE_CONTRACT) ? 0 : 2 * stake, order->why);
    }
    if (notes & NOTED(NOTE_ODDS_LIMIT)) {
        return REFUSE(order->why, REFUSAL_BAD_BET, "That is over the odds limit. Try odds max.");
    }
    if (changes.count == 0) {
        return REFUSE(order->why, REFUSAL_BAD_BET, "%s",
                      line->action == ACTION_CALL_OFF && !slots_meet(up, layout->may_rest)
                          ? "Only odds and place, buy, lay, big and hard bets can be off."
                      : program_reinvests(line) ? "Say by how much, as in: press the 8 by 12"
                                                : "That would change nothing.");
    }
    if (notes & NOTED(NOTE_CONTRACT)) {
        buffer_append_string(order->remark, "A pass or come bet stays once it has a number.\n");
    }
    return stakes_change(layout, &order->stakes, &changes, order->why);
}

static bool carry_out(struct order *order, const struct program_statement *line, bool is_alone)
{
    order->evening.state.felt = order->stakes.felt;
    order->evening.calls = order->stakes.calls;
    order->evening.purse = order->stakes.purse;
    switch (line->action) {
    case ACTION_BET:
        return make_bets(order, line, is_alone);
    case ACTION_PRESS:
    case ACTION_LOWER:
    case ACTION_CHANGE:
    case ACTION_MOVE:
    case ACTION_TAKE_DOWN:
    case ACTION_CALL_WORKING:
    case ACTION_CALL_OFF:
        return change_bets(order, line);
    case ACTION_QUIT:
        return REFUSE(order->why, REFUSAL_BAD_BET, "To leave the table, type /quit");
    default:
        return REFUSE(order->why, REFUSAL_BAD_BET,
                      "The dealer takes only bets for this roll. A rule belongs in a system, which "
                      "/coach follows.");
    }
}

static struct program *compile(const struct bet_layout *layout, const char *line, struct slots up,
                               struct refusal *why)
{
    struct explanation *understood = program_explain_order(line, &layout->casino, up);
    struct program *program = understood->program;
    if (!program) {
        const char *suggestion = buffer_string(&understood->suggestions[0]);
        refusal_set(why, REFUSAL_BAD_REQUEST, "No bet: %s.%s%s",
                    understood->mistakes[0].why.message, *suggestion ? " Try: " : "", suggestion);
    }
    understood->program = NULL;
    explanation_free(understood);
    return program;
}

bool orders_carry_out(const struct bet_layout *layout, const char *line, struct stakes *stakes,
                      struct buffer *remark, struct refusal *why)
{
    struct program *program = compile(layout, line, stakes->felt.up, why);
    if (!program) { /* "odds max" means something even with no bet to back, and is then refused */
        struct slots pass = slots_of(layout_slot(layout, (struct bet){BET_PASS, 0}));
        program = compile(layout, line, slots_or(stakes->felt.up, pass), &(struct refusal){0});
    }
    if (!program) {
        return false;
    }
    for (int slot = 0; slot < SLOT_LIMIT; slot++) {
        program->layout.slot_rules[slot].minimum = 0;
        program->layout.slot_rules[slot].maximum = BET_LIMIT;
    }
    struct order *order = memory_zeroed(1, sizeof *order);
    order->layout = layout;
    order->stakes = *stakes;
    order->remark = remark;
    order->why = why;
    struct evening_terms terms = {.bankroll = stakes_wealth(stakes), .credit = CREDIT_UNLIMITED};
    evening_begin(&order->evening, program, terms, order->activities);
    /* As they were said, whatever order a strategy would hear them in. */
    bool done = true;
    for (int i = 0; done && i < program->statement_count; i++) {
        done = carry_out(order, &program->statements[i], program->statement_count == 1);
    }
    if (done) {
        *stakes = order->stakes;
    }
    free(order);
    program_free(program);
    return done;
}

bool orders_find_bets(const struct bet_layout *layout, const char *name, struct slots *bets,
                      struct refusal *why)
{
    struct buffer line = {0};
    struct slots pass = slots_of(layout_slot(layout, (struct bet){BET_PASS, 0})); /* for "odds" */
    buffer_printf(&line, "%s $660", name);
    struct program *program = compile(layout, line.bytes, pass, why);
    if (!program) {
        line.length = 0;
        buffer_printf(&line, "$660 on %s", name);
        program = compile(layout, line.bytes, pass, why);
    }
    buffer_free(&line);
    *bets = SLOTS_NONE;
    for (int i = 0; program && i < program->statement_count; i++) {
        *bets = slots_or(*bets, slots_and(program->statements[i].bets, layout->offered));
    }
    if (program) {
        program_free(program);
    }
    return slots_any(*bets) ||
           REFUSE(why, REFUSAL_NOT_FOUND, "There is no bet called \"%.40s\" here.", name);
}

bool orders_repeat(const struct bet_layout *layout, const struct stakes *before,
                   struct stakes *stakes, struct refusal *why)
{
    struct stakes after = *stakes;
    for (struct slots down = slots_less(before->felt.up, stakes->felt.up); slots_any(down);) {
        int slot = slots_take(&down);
        int home = slots_has(layout->flats, slot)
                       ? layout->slot_of[layout->slot_rules[slot].bet.kind][0]
                       : slot;
        if (slots_has(slots_less(dealer_open_slots(layout, &after.felt), after.felt.up), home) &&
            !set_stake(layout, &after, home, before->felt.stakes[slot].amount, why)) {
            return false;
        }
    }
    if (stakes_equal(stakes, &after)) {
        return REFUSE(why, REFUSAL_BAD_BET, "No bet has come down that can be made again now.");
    }
    *stakes = after;
    return true;
}

static bool is_allowed(const struct bet_layout *layout, const struct felt *felt, int slot,
                       int64_t cents)
{
    return dealer_quote(layout, slot, cents, felt_flat_under(layout, felt, slot)).objection ==
           OBJECTION_NONE;
}

static void remark_on_uneven(const struct bet_layout *layout, const struct stakes *before,
                             const struct stakes *after, struct buffer *remark)
{
    for (struct slots bets = after->felt.up; slots_any(bets);) {
        int slot = slots_take(&bets);
        int64_t cents = after->felt.stakes[slot].amount;
        if (cents == felt_stake(&before->felt, slot).amount ||
            cents % dealer_even_cents(layout, slot) == 0) {
            continue;
        }
        int64_t unit = dealer_even_unit(layout, slot);
        int64_t below = cents / unit * unit;
        bool goes_up =
            !is_allowed(layout, &after->felt, slot, below) ||
            (2 * (cents - below) >= unit && is_allowed(layout, &after->felt, slot, below + unit));
        buffer_printf(remark, "%s: a win on %s is rounded down. %s is paid evenly.\n",
                      layout->names[slot], money_format_short(cents).text,
                      money_format_short(goes_up ? below + unit : below).text);
    }
}

void orders_remark(const struct bet_layout *layout, const struct stakes *before,
                   const struct stakes *after, struct buffer *remark)
{
    struct slots made = slots_less(after->felt.up, before->felt.up);
    remark_on_uneven(layout, before, after, remark);
    if (slots_meet(slots_less(made, slots_or(after->calls.working, after->calls.off)),
                   layout->off_by_point[after->felt.markers.point])) {
        buffer_append_string(remark, "That is off, and cannot win or lose, until there is a point. "
                                     "To play it now: bets working\n");
    }
}
