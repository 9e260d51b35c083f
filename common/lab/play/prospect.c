#include "common/lab/play/prospect.h"

#include "common/lab/play/bet_lines.h"
#include "common/lab/play/evaluate.h"

/* The first pass takes in the values that names are set to. A bound that moves after that goes to
 * the limit, so few strategies need them all. */
enum { MOST_PASSES = 5 };

struct range {
    int64_t low;
    int64_t high;
    bool is_as_now; /* it stays what `evaluate` gives now, which may depend on the cash */
};

struct proof {
    const struct evening *evening;
    bool needs_bet; /* nothing less counts as acting */
    int pass;
    int point;
    uint64_t happenings; /* that a roll which leaves this point may bring */
    bool has_widened;
    bool lines_change; /* a progression may change the amounts on bet lines */
    unsigned changing_lists;
    struct range counters[PROGRAM_MAX_COUNTERS];
    bool followed[PROGRAM_MAX_STATEMENTS];
};

static const struct range any_value = {-VALUE_LIMIT, VALUE_LIMIT, false};

static struct range range_between(int64_t a, int64_t b)
{
    return (struct range){a < b ? a : b, a < b ? b : a, false};
}

static struct range range_joined(struct range a, struct range b)
{
    return range_between(a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high);
}

static bool may_be_false(struct range range)
{
    return range.low <= 0 && range.high >= 0;
}

static bool may_be_true(struct range range)
{
    return range.low != 0 || range.high != 0;
}

static struct range range_of_truth(bool can_fail, bool can_hold)
{
    return range_between(!can_fail, can_hold);
}

static struct range range_combined(const struct expression *node, struct range a, struct range b)
{
    bool is_single = b.low == b.high;
    switch (node->operation) {
    case OPERATION_COMPARE: {
        int orderings = (a.low < b.high ? ORDERING_LESS : 0) |
                        (a.low <= b.high && b.low <= a.high ? ORDERING_EQUAL : 0) |
                        (a.high > b.low ? ORDERING_MORE : 0);
        return range_of_truth(orderings & ~node->constant, orderings & node->constant);
    }
    case OPERATION_AND:
        return range_of_truth(may_be_false(a) || may_be_false(b), may_be_true(a) && may_be_true(b));
    case OPERATION_OR:
        return range_of_truth(may_be_false(a) && may_be_false(b), may_be_true(a) || may_be_true(b));
    default: /* the rest have their extremes at the corners */
        if (!is_single && (node->operation == OPERATION_ROUND ||
                           (node->operation == OPERATION_DIVIDE && may_be_false(b)))) {
            return any_value;
        }
        return range_joined(range_between(arithmetic_combine(node, a.low, b.low),
                                          arithmetic_combine(node, a.low, b.high)),
                            range_between(arithmetic_combine(node, a.high, b.low),
                                          arithmetic_combine(node, a.high, b.high)));
    }
}

static struct range range_as_now(const struct proof *proof, const struct expression *node)
{
    int64_t value = evaluate(proof->evening, node);
    return (struct range){value, value, true};
}

/* For an expression with no parts. With no bet up, nothing is won or lost. */
static struct range range_of_reading(const struct proof *proof, const struct expression *node)
{
    int64_t value = 0;
    switch (node->operation) {
    case OPERATION_COUNTER:
        return proof->counters[node->constant];
    case OPERATION_LAST_ROLL:
        return range_between(2 * ONE, 12 * ONE);
    case OPERATION_TRIGGERED:
        return range_of_truth(true, (node->trigger.happened & proof->happenings) != 0);
    case OPERATION_FIRST_ITEM:
    case OPERATION_LAST_ITEM:
    case OPERATION_LIST_LENGTH:
        return proof->changing_lists >> node->constant & 1 ? any_value : range_as_now(proof, node);
    case OPERATION_POINT:
        value = ONE * proof->point;
        break;
    case OPERATION_POINT_AMONG:
        value = node->constant >> proof->point & 1;
        break;
    case OPERATION_WINNINGS:
    case OPERATION_AMOUNT_ON_IT:
    case OPERATION_PAYOUT:
        break;
    case OPERATION_CONSTANT:
    case OPERATION_PROFIT:
    case OPERATION_WEALTH:
    case OPERATION_CASH:
    case OPERATION_BANKROLL:
    case OPERATION_GOAL:
    case OPERATION_BETS_UP:
    case OPERATION_AMOUNT_ON:
        return range_as_now(proof, node);
    default:
        return any_value;
    }
    return range_between(value, value);
}

/* Narrows the leeway to where a range that is about to be relied on stays the same. */
static struct range watched(const struct proof *proof, const struct expression *node,
                            struct range range)
{
    if (range.is_as_now && proof->evening->leeway) {
        leeway_watch(proof->evening, node);
    }
    return range;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the expression */
static struct range range_of(const struct proof *proof, const struct expression *node)
{
    if (!node->left) {
        return range_of_reading(proof, node);
    }
    struct range left = range_of(proof, node->left);
    if (!node->right) {
        return left.is_as_now ? range_as_now(proof, node)
               : node->operation == OPERATION_NOT
                   ? range_of_truth(may_be_true(left), may_be_false(left))
                   : any_value;
    }
    struct range right = range_of(proof, node->right);
    if (left.is_as_now && right.is_as_now) {
        int64_t value = arithmetic_combine(node, left.low, right.low);
        return (struct range){value, value, true};
    }
    return range_combined(node, watched(proof, node->left, left),
                          watched(proof, node->right, right));
}

static struct range range_of_value(const struct proof *proof,
                                   const struct program_statement *statement)
{
    const struct expression *value = statement->value;
    return value ? watched(proof, value, range_of(proof, value)) : range_between(0, 0);
}

static void widen(struct proof *proof, int counter, struct range by)
{
    struct range *range = &proof->counters[counter];
    if (by.low < range->low || by.high > range->high) {
        by.low = by.low < range->low && proof->pass > 0 ? -VALUE_LIMIT : by.low;
        by.high = by.high > range->high && proof->pass > 0 ? VALUE_LIMIT : by.high;
        *range = range_joined(*range, by);
        proof->has_widened = true;
    }
}

static bool may_stake(const struct proof *proof, const struct program_statement *line,
                      struct range value, int slot)
{
    const struct evening *evening = proof->evening;
    const struct bet_layout *layout = &evening->program->layout;
    bool may_change = proof->lines_change && slots_has(evening->program->progressing, slot);
    struct range amount = may_change || line->points != 0
                              ? any_value
                              : range_between(bet_line_amount(evening, line, value.low, slot),
                                              bet_line_amount(evening, line, value.high, slot));
    int64_t least = layout->slot_rules[slot].minimum > 0 ? layout->slot_rules[slot].minimum : 1;
    struct stake stake =
        dealer_quote(layout, slot, amount.low > least ? amount.low : least, 0).stake;
    return amount.high >= least &&
           (!proof->needs_bet ||
            leeway_test(evening, evening->purse.cash + evening->terms.credit - stake_cost(stake)));
}

static bool line_may_bet(const struct proof *proof, const struct program_statement *line)
{
    const struct evening *evening = proof->evening;
    const struct bet_layout *layout = &evening->program->layout;
    struct slots bets = slots_or(layout->open_by_point[proof->point], layout->side_bets);
    bets = slots_less(slots_and(bets, line->bets),
                      slots_or(evening->state.held[HOLD_FOR_GOOD], evening->terms.withheld));
    struct range value = slots_any(bets) ? range_of_value(proof, line) : any_value;
    while (slots_any(bets)) {
        if (may_stake(proof, line, value, slots_take(&bets))) {
            return true;
        }
    }
    return false;
}

/* For any statement but a rule. */
static bool may_act(struct proof *proof, const struct program_statement *statement)
{
    enum statement_action action = statement->action;
    for (int i = 0; action == ACTION_BET && i < statement->run->length; i++) {
        if (line_may_bet(proof, statement + i)) {
            return true;
        }
    }
    if (action == ACTION_SET) {
        widen(proof, statement->counter, range_of_value(proof, statement));
    } else if (action >= ACTION_APPEND && action <= ACTION_RESET_LIST) {
        proof->has_widened |= !(proof->changing_lists >> statement->list & 1);
        proof->changing_lists |= 1U << statement->list;
    } else if (statement->lasts) {
        proof->has_widened |= !proof->lines_change;
        proof->lines_change = true;
    }
    return !proof->needs_bet && (action == ACTION_QUIT || action == ACTION_APPEND);
}

/* NOLINTNEXTLINE(misc-no-recursion): each statement is followed once */
static bool follow(struct proof *proof, const struct program_statement *statement)
{
    while (statement && !proof->followed[statement->index]) {
        proof->followed[statement->index] = true;
        if (statement->action == ACTION_RULE) {
            struct range condition = range_of_value(proof, statement);
            if (may_be_true(condition) && follow(proof, statement->then)) {
                return true;
            }
            statement = may_be_false(condition) ? statement->otherwise : NULL;
        } else if (may_act(proof, statement)) {
            return true;
        } else {
            statement = statement->action == ACTION_QUIT ? NULL : statement->next;
        }
    }
    return false;
}

static bool follow_at_each_point(struct proof *proof)
{
    const struct program *program = proof->evening->program;
    for (int point = 0; point < TOTAL_COUNT; point++) {
        if (point == 0 || casino_has_point(&program->layout.casino, point)) {
            proof->point = point;
            proof->happenings =
                HAPPENED_ROLL |
                (point != 0 ? HAPPENED_POINT_SET : HAPPENED_POINT_MADE | HAPPENED_SEVEN_OUT);
            memset(proof->followed, 0, (size_t)program->statement_count);
            if (follow(proof, program->turn)) {
                return true;
            }
        }
    }
    return false;
}

static void begin_counters(struct proof *proof)
{
    const struct evening *evening = proof->evening;
    const struct program *program = evening->program;
    for (int i = 0; i < program->counter_count; i++) {
        int64_t value = evening->state.counters[i];
        proof->counters[i] = (struct range){value, value, true};
    }
    for (int i = 0; i < program->tally_count; i++) {
        const struct tally *tally = &program->tallies[i];
        if (tally->counts.happened != 0) {
            widen(proof, tally->counter, range_between(VALUE_LIMIT, VALUE_LIMIT));
        }
        if (tally->resets.happened != 0 || tally->resets_after_turn != 0 ||
            (tally->cycle != 0 && tally->counts.happened != 0)) {
            widen(proof, tally->counter, range_between(0, 0));
        }
    }
}

static bool lacks_proof(const struct evening *evening, bool needs_bet)
{
    struct proof proof = {.evening = evening, .needs_bet = needs_bet};
    begin_counters(&proof);
    do {
        proof.has_widened = false;
        if (proof.pass == MOST_PASSES || follow_at_each_point(&proof)) {
            return true;
        }
        proof.pass++;
    } while (proof.has_widened);
    return false;
}

bool prospect_may_bet(const struct evening *evening)
{
    return lacks_proof(evening, true);
}

bool prospect_may_act(const struct evening *evening)
{
    return lacks_proof(evening, false);
}
