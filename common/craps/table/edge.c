#include "common/craps/table/edge.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* An undecided bet, with only those markers that it reads. */
struct bet_position {
    struct bet bet;
    struct markers markers;
};

/* What a search finds the mean of, for a stake of 1, from its making to its decision. */
enum edge_quantity { QUANTITY_GAIN, QUANTITY_GAIN_SQUARED, QUANTITY_WAGERED, QUANTITY_ROLLS };

struct edge_search {
    const struct casino *casino;
    enum edge_quantity quantity;
    bool with_odds;
    struct fraction prepaid, commission_on_win;
    /* By the bet's number or the markers' bits, of which a bet has only one. */
    struct fraction mean[1 << TOTAL_COUNT];
    bool known[1 << TOTAL_COUNT];
};

/* The mean from a position is `mean`, plus `back` times the mean from the come-out before it. */
struct prospect {
    struct fraction mean;
    struct fraction back;
};

static const struct fraction zero = {0, 1, 0};
static const struct fraction one = {1, 1, 1};

static int key_of(struct bet_position position)
{
    return position.bet.number | position.markers.points_made | position.markers.rolled;
}

static struct bet_position position_after(const struct edge_search *search,
                                          struct bet_position position, struct decision decision,
                                          int roll)
{
    struct puck_move move = puck_move(search->casino, position.markers.point, roll);
    struct markers markers = markers_after(position.markers, &move);
    if (decision.result == DECISION_TRAVELS) {
        position.bet.number = move.total;
    } else if (bet_is(position.bet.kind, TRAIT_READS_POINTS)) {
        position.markers.point = markers.point;
        position.markers.points_made = markers.points_made;
    } else if (bet_is(position.bet.kind, TRAIT_READS_ROLLED)) {
        position.markers.rolled =
            markers.rolled & (uint16_t)bet_definitions[position.bet.kind].totals;
    }
    return position;
}

static struct fraction mean_from(struct edge_search *search, struct bet_position position);
static struct prospect prospect_from(struct edge_search *search, struct bet_position position);

/* The most odds that a flat bet of 1 may have. The don't side lays what would win that much. */
static struct fraction full_odds(const struct casino *casino, struct bet flat)
{
    struct decision price = bet_true_odds(flat.number);
    int64_t times = casino->odds_limit[flat.number];
    return bet_is(flat.kind, TRAIT_DONT) ? fraction_of(times * price.gain, price.per)
                                         : fraction_of(times, 1);
}

static struct fraction quantity_when_decided(const struct edge_search *search, struct bet bet,
                                             struct decision decision, int roll)
{
    struct fraction fee = decision.result == DECISION_WINS ? search->commission_on_win : zero;
    struct fraction wagered = fraction_add(one, search->prepaid);
    struct fraction gain = fraction_subtract(fraction_of(decision.gain, decision.per),
                                             fraction_add(fee, search->prepaid));
    if (search->with_odds && bet.number != 0) {
        struct fraction stake = full_odds(search->casino, bet);
        struct bet odds = {bet_odds_behind(bet.kind), bet.number};
        decision = bet_decide(search->casino, odds, (struct markers){0}, roll);
        gain =
            fraction_add(gain, fraction_multiply(stake, fraction_of(decision.gain, decision.per)));
        wagered = fraction_add(wagered, stake);
    }
    switch (search->quantity) {
    case QUANTITY_GAIN:
        return gain;
    case QUANTITY_GAIN_SQUARED:
        return fraction_multiply(gain, gain);
    case QUANTITY_WAGERED:
        return wagered;
    default:
        return zero;
    }
}

/* The prospect after one roll. `again` is the chance that it leads back to this very position. */
static struct prospect prospect_after(struct edge_search *search, struct bet_position position,
                                      int roll, struct fraction *again)
{
    struct decision decision = bet_decide(search->casino, position.bet, position.markers, roll);
    *again = zero;
    if (decision.result >= DECISION_WINS) {
        return (struct prospect){quantity_when_decided(search, position.bet, decision, roll), zero};
    }
    struct bet_position next = position_after(search, position, decision, roll);
    if (key_of(next) != key_of(position)) {
        return (struct prospect){mean_from(search, next), zero};
    }
    if (next.markers.point == position.markers.point) {
        *again = one;
        return (struct prospect){zero, zero};
    }
    if (next.markers.point == 0) {
        return (struct prospect){zero, one};
    }
    struct prospect with_point = prospect_from(search, next);
    *again = with_point.back;
    return (struct prospect){with_point.mean, zero};
}

static struct prospect prospect_from(struct edge_search *search, struct bet_position position)
{
    struct fraction leaving = fraction_of(ROLL_COUNT, 1);
    struct prospect sum = {search->quantity == QUANTITY_ROLLS ? leaving : zero, zero};
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        struct fraction again;
        struct prospect next = prospect_after(search, position, roll, &again);
        sum.mean = fraction_add(sum.mean, next.mean);
        sum.back = fraction_add(sum.back, next.back);
        leaving = fraction_subtract(leaving, again);
    }
    return (struct prospect){fraction_divide(sum.mean, leaving),
                             fraction_divide(sum.back, leaving)};
}

/* From a position with no point that matters. */
static struct fraction mean_from(struct edge_search *search, struct bet_position position)
{
    int key = key_of(position);
    if (!search->known[key]) {
        search->mean[key] = prospect_from(search, position).mean;
        search->known[key] = true;
    }
    return search->mean[key];
}

static struct fraction mean_of(const struct casino *casino, struct bet bet, bool with_odds,
                               enum edge_quantity quantity)
{
    struct decision base = bet_commission_base(bet);
    struct fraction commission = fraction_of(base.gain, (int64_t)base.per * COMMISSION_DIVISOR);
    struct edge_search *search = memory_zeroed(1, sizeof *search);
    search->casino = casino;
    search->quantity = quantity;
    search->with_odds = with_odds;
    search->prepaid = casino->commission_on_wins ? zero : commission;
    search->commission_on_win = casino->commission_on_wins ? commission : zero;
    struct fraction mean = mean_from(search, (struct bet_position){.bet = bet});
    free(search);
    return mean;
}

struct bet_figures edge_figures(const struct casino *casino, struct bet bet, bool with_odds)
{
    struct fraction gain = mean_of(casino, bet, with_odds, QUANTITY_GAIN);
    struct fraction squared = mean_of(casino, bet, with_odds, QUANTITY_GAIN_SQUARED);
    struct fraction wagered = bet_is(bet.kind, TRAIT_COMMISSION) || with_odds
                                  ? mean_of(casino, bet, with_odds, QUANTITY_WAGERED)
                                  : one;
    return (struct bet_figures){
        .edge = fraction_divide(fraction_subtract(zero, gain), wagered),
        .rolls = mean_of(casino, bet, with_odds, QUANTITY_ROLLS).value,
        .deviation = sqrt(fmax(squared.value - gain.value * gain.value, 0)) /
                     (with_odds ? 1 : wagered.value),
    };
}

double hand_chance(const struct casino *casino, int rolls)
{
    double shooting[TOTAL_COUNT] = {1}; /* the chance of still having the dice, by the point */
    for (int rolled = 1; rolled < rolls; rolled++) {
        double next[TOTAL_COUNT] = {0};
        for (int point = 0; point < TOTAL_COUNT; point++) {
            for (int roll = 0; roll < ROLL_COUNT && shooting[point] > 0; roll++) {
                struct puck_move move = puck_move(casino, point, roll);
                next[move.adds.point] += move.happened & HAPPENED_SEVEN_OUT ? 0 : shooting[point];
            }
        }
        for (int point = 0; point < TOTAL_COUNT; point++) {
            shooting[point] = next[point] / ROLL_COUNT;
        }
    }
    double chance = 0;
    for (int point = 0; point < TOTAL_COUNT; point++) {
        chance += shooting[point];
    }
    return rolls <= 2 ? 1 : chance; /* exactly: no hand ends on its first roll */
}
