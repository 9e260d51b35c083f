#include "common/craps/table/bet_text.h"

#include "common/base/money.h"
#include "common/craps/table/fraction.h"

#include <inttypes.h>

static struct fraction price_of(struct decision decision)
{
    return fraction_of(decision.result == DECISION_WINS ? decision.gain : 0, decision.per);
}

static void write_price(struct fraction price, struct buffer *out)
{
    buffer_printf(out, "%" PRId64 " to %" PRId64, price.numerator, price.denominator);
}

/* By the total that wins, or for odds by their point. */
static void find_prices(const struct casino *casino, struct bet bet,
                        struct fraction prices[TOTAL_COUNT])
{
    bool by_point = bet_is_odds(bet.kind) && bet.number == 0;
    for (int roll = 0; roll < ROLL_COUNT; roll++) {
        int total = roll_total(roll);
        struct bet asked = {bet.kind, by_point ? total : bet.number};
        int winner = by_point && bet_is(bet.kind, TRAIT_DONT) ? roll_of(3, 4) : roll;
        if (bet_exists(casino, asked) && prices[total].numerator == 0) {
            prices[total] = price_of(bet_decide(casino, asked, (struct markers){0}, winner));
        }
    }
}

static unsigned totals_at(const struct fraction prices[TOTAL_COUNT], struct fraction price)
{
    unsigned totals = 0;
    for (int total = 0; total < TOTAL_COUNT; total++) {
        totals |= (unsigned)(price.numerator > 0 && prices[total].value == price.value) << total;
    }
    return totals;
}

static void write_prices(const struct fraction prices[TOTAL_COUNT], struct buffer *out)
{
    unsigned left = 0;
    unsigned usual = 0; /* the totals of a price so common that they go without saying */
    for (int total = 0; total < TOTAL_COUNT; total++) {
        unsigned alike = totals_at(prices, prices[total]);
        left |= alike;
        usual = __builtin_popcount(alike) > 2 && !usual ? alike : usual;
    }
    usual = left != 0 && totals_at(prices, prices[__builtin_ctz(left)]) == left ? left : usual;
    for (const char *comma = ""; left != 0; comma = ", ") {
        struct fraction price = prices[__builtin_ctz(left & usual ? usual : left)];
        unsigned totals = totals_at(prices, price);
        left &= ~totals;
        buffer_append_string(out, comma);
        write_price(price, out);
        for (const char *word = totals == usual ? NULL : "on"; word && totals != 0; word = "and") {
            buffer_printf(out, " %s %d", word, __builtin_ctz(totals));
            totals &= totals - 1;
        }
    }
}

void bet_text_pays(const struct casino *casino, struct bet bet, struct buffer *out)
{
    if (bet.kind == BET_FIRE) {
        const char *comma = "";
        for (int points = 1; points <= FIRE_POINTS; points++) {
            if (casino->fire_pays[points] > 0) {
                buffer_printf(out, "%s%" PRId32 " to 1 for %d", comma, casino->fire_pays[points],
                              points);
                comma = ", ";
            }
        }
        buffer_append_string(out, *comma ? " points" : "nothing");
    } else if (bet_is(bet.kind, TRAIT_READS_ROLLED)) {
        write_price(fraction_of(casino->bonus_pays[bet.kind - BET_SMALL], 1), out);
    } else {
        struct fraction prices[TOTAL_COUNT] = {0};
        find_prices(casino, bet, prices);
        write_prices(prices, out);
    }
    if (bet_is(bet.kind, TRAIT_COMMISSION)) {
        buffer_printf(out, ", less %d%%", 100 / COMMISSION_DIVISOR);
    }
}

const char *bet_text_when(struct bet bet)
{
    static const char *const moments[MOMENT_COUNT] = {
        [MOMENT_ALWAYS] = "at any time",
        [MOMENT_POINT_OFF] = "before the point is set",
        [MOMENT_POINT_ON] = "while there is a point",
        [MOMENT_BEHIND_FLAT] = "once its flat bet has a number",
        [MOMENT_NEW_SHOOTER] = "before a shooter's first roll",
        [MOMENT_AFTER_SEVEN] = "just after a 7, or before the first roll",
    };
    return moments[bet_definitions[bet.kind].moment];
}

static void write_win(const struct bet_layout *layout, struct markers markers, int roll,
                      const struct bet_result *result, struct buffer *out)
{
    const struct slot_rules *rules = &layout->slot_rules[result->slot];
    struct fraction price = price_of(bet_decide(&layout->casino, rules->bet, markers, roll));
    int64_t commission = layout_commission(rules, result->stake.amount);
    int64_t paid = result->gain + commission;
    buffer_append_string(out, "at ");
    write_price(price, out);
    buffer_printf(out, " pays %s", money_format_short(paid).text);
    if (paid * price.denominator < result->stake.amount * price.numerator) {
        buffer_append_string(out, ", rounded down");
    }
    if (commission > 0) {
        buffer_printf(out, ", less %s commission", money_format_short(commission).text);
    }
}

void bet_text_result(const struct bet_layout *layout, struct markers markers, int roll,
                     const struct bet_result *result, struct buffer *out)
{
    buffer_printf(out, "%s ", money_format_short(result->stake.amount).text);
    switch (result->fate) {
    case FATE_WON:
        write_win(layout, markers, roll, result, out);
        break;
    case FATE_TRAVELLED:
        buffer_printf(out, "is now on the %d", roll_total(roll));
        break;
    case FATE_LOST:
        buffer_append_string(out, "loses");
        if (result->stake.commission > 0) {
            buffer_printf(out, ", with its %s commission",
                          money_format_short(result->stake.commission).text);
        }
        break;
    default:
        buffer_append_string(out, result->fate == FATE_PUSHED ? "is a push, and comes back"
                                  : result->fate == FATE_OFF  ? "was off, and stays up"
                                                              : "was off, and comes back");
        break;
    }
}
