#include "common/craps/table/bet.h"

#include <stdio.h>

/* All that a definition may look at. */
struct bet_case {
    const struct casino *casino;
    const struct bet_definition *definition;
    struct bet bet;
    struct markers markers;
    int roll;
    int total;
};

static const struct decision stays = {DECISION_STAYS, 0, 1};
static const struct decision travels = {DECISION_TRAVELS, 0, 1};
static const struct decision loses = {DECISION_LOSES, -1, 1};
static const struct decision pushes = {DECISION_PUSHES, 0, 1};

static struct decision wins(int32_t gain, int32_t per)
{
    return (struct decision){DECISION_WINS, gain, per};
}

static struct decision wins_or_loses(int32_t pays)
{
    return pays > 0 ? wins(pays, 1) : loses;
}

/* The bet's number races the 7. */
static struct decision race(const struct bet_case *now, struct decision on_number,
                            struct decision on_seven)
{
    if (now->total == now->bet.number) {
        return on_number;
    }
    return now->total == 7 ? on_seven : stays;
}

struct decision bet_true_odds(int point)
{
    return wins(roll_ways(7), roll_ways(point));
}

static struct decision even_money(const struct bet_case *now)
{
    return race(now, wins(1, 1), loses);
}

static struct decision do_side(const struct bet_case *now)
{
    if (now->bet.number != 0) {
        return even_money(now);
    }
    if (casino_has_point(now->casino, now->total)) {
        return travels;
    }
    return wins_or_loses(now->total == 7 || now->total == 11);
}

static struct decision dont_side(const struct bet_case *now)
{
    struct decision opposite = do_side(now);
    if (now->bet.number == 0 && now->total == 12) {
        return pushes;
    }
    if (opposite.result == DECISION_LOSES) {
        return wins(1, 1);
    }
    return opposite.result == DECISION_WINS ? loses : opposite;
}

static struct decision odds_taken(const struct bet_case *now)
{
    return race(now, bet_true_odds(now->bet.number), loses);
}

static struct decision odds_laid(const struct bet_case *now)
{
    struct decision odds = bet_true_odds(now->bet.number);
    return race(now, loses, wins(odds.per, odds.gain));
}

static struct decision place(const struct bet_case *now)
{
    static const int32_t by_ways[][2] = {{0, 1}, {11, 2}, {11, 4}, {9, 5}, {7, 5}, {7, 6}};
    const int32_t *pays = by_ways[roll_ways(now->bet.number)];
    return race(now, wins(pays[0], pays[1]), loses);
}

static struct decision place_to_lose(const struct bet_case *now)
{
    static const int32_t by_ways[][2] = {[3] = {5, 11}, [4] = {5, 8}, [5] = {4, 5}};
    const int32_t *pays = by_ways[roll_ways(now->bet.number)];
    return race(now, loses, wins(pays[0], pays[1]));
}

static bool is_pair(int roll)
{
    return roll_first(roll) == roll_second(roll);
}

static struct decision hard(const struct bet_case *now)
{
    int32_t pays = now->bet.number == 6 || now->bet.number == 8 ? 9 : 7;
    return race(now, is_pair(now->roll) ? wins(pays, 1) : loses, loses);
}

static struct decision field(const struct bet_case *now)
{
    return wins_or_loses(now->casino->field_pays[now->total]);
}

static struct decision one_roll(const struct bet_case *now)
{
    return now->definition->totals >> now->total & 1 ? wins(now->definition->pays, 1) : loses;
}

static struct decision equal_parts(const struct bet_case *now)
{
    struct decision sum = wins(0, 0);
    for (enum bet_kind kind = 0; kind < BET_KIND_COUNT; kind++) {
        if (now->definition->parts >> kind & 1) {
            int32_t parts = 1 + (int32_t)(bet_definitions[kind].totals >> now->bet.number & 1);
            sum.gain +=
                parts *
                bet_decide(now->casino, (struct bet){kind, 0}, now->markers, now->roll).gain;
            sum.per += parts;
        }
    }
    if (sum.gain < 0) {
        return loses;
    }
    return sum.gain == 0 ? pushes : sum;
}

static struct decision hop(const struct bet_case *now)
{
    int swapped = roll_of(roll_second(now->roll), roll_first(now->roll));
    bool hit = now->bet.number == now->roll || now->bet.number == swapped;
    return hit ? wins(now->casino->hop_pays[is_pair(now->roll)], 1) : loses;
}

/* A third on each way, two of which lose even when it hits. */
static struct decision hop_sevens(const struct bet_case *now)
{
    int32_t gain = now->casino->hop_pays[0] - 2;
    if (now->total != 7) {
        return loses;
    }
    return gain == 0 ? pushes
                     : (struct decision){gain > 0 ? DECISION_WINS : DECISION_LOSES, gain, 3};
}

static struct decision fire(const struct bet_case *now)
{
    if (now->markers.point == 0) {
        return stays;
    }
    unsigned made = now->total == now->markers.point ? 1U << now->total : 0;
    int points = __builtin_popcount(now->markers.points_made | made);
    if (now->total == 7 || points == FIRE_POINTS) {
        return wins_or_loses(now->casino->fire_pays[points]);
    }
    return stays;
}

static struct decision bonus(const struct bet_case *now)
{
    if (now->total == 7) {
        return loses;
    }
    unsigned missing = now->definition->totals & ~(now->markers.rolled | 1U << now->total);
    return missing == 0 ? wins(now->casino->bonus_pays[now->bet.kind - BET_SMALL], 1) : stays;
}

enum {
    DO = TRAIT_MINIMUM | TRAIT_PLAYED_OUT | TRAIT_CONTRACT,
    DONT = TRAIT_MINIMUM | TRAIT_PLAYED_OUT | TRAIT_DONT,
    ODDS = TRAIT_PLAYED_OUT | TRAIT_MAY_REST,
    BOX = TRAIT_MINIMUM | TRAIT_MAY_REST,
    BONUS = TRAIT_PLAYED_OUT | TRAIT_READS_ROLLED,
    HORN = 1 << BET_TWO | 1 << BET_THREE | 1 << BET_ELEVEN | 1 << BET_TWELVE,
};

/* clang-format off */
const struct bet_definition bet_definitions[BET_KIND_COUNT] = {
    [BET_PASS] = {"pass", do_side, NUMBERS_TRAVELS, MOMENT_POINT_OFF, .traits = DO},
    [BET_DONT_PASS] = {"dont-pass", dont_side, NUMBERS_TRAVELS, MOMENT_POINT_OFF, .traits = DONT},
    [BET_COME] = {"come", do_side, NUMBERS_TRAVELS, MOMENT_POINT_ON, .traits = DO},
    [BET_DONT_COME] = {"dont-come", dont_side, NUMBERS_TRAVELS, MOMENT_POINT_ON, .traits = DONT},
    [BET_PASS_ODDS] = {"odds pass", odds_taken, NUMBERS_POINTS, MOMENT_BEHIND_FLAT, .traits = ODDS},
    [BET_DONT_PASS_ODDS] = {"odds dont-pass", odds_laid, NUMBERS_POINTS, MOMENT_BEHIND_FLAT,
                            .traits = ODDS | TRAIT_DONT},
    [BET_COME_ODDS] = {"odds come", odds_taken, NUMBERS_POINTS, MOMENT_BEHIND_FLAT, .traits = ODDS},
    [BET_DONT_COME_ODDS] = {"odds dont-come", odds_laid, NUMBERS_POINTS, MOMENT_BEHIND_FLAT,
                            .traits = ODDS | TRAIT_DONT},
    [BET_PUT] = {"put", do_side, NUMBERS_POINTS, MOMENT_POINT_ON, .traits = DO},
    [BET_PLACE] = {"place", place, NUMBERS_POINTS, .traits = BOX | TRAIT_STAYS_UP},
    [BET_BUY] = {"buy", odds_taken, NUMBERS_POINTS, .traits = BOX | TRAIT_COMMISSION},
    [BET_LAY] = {"lay", odds_laid, NUMBERS_POINTS, .traits = BOX | TRAIT_COMMISSION},
    [BET_BIG] = {"big", even_money, NUMBERS_BIG, .traits = BOX},
    [BET_HARD] = {"hard", hard, NUMBERS_HARD, .traits = TRAIT_MAY_REST},
    [BET_FIELD] = {"field", field, .traits = TRAIT_MINIMUM},
    [BET_ANY_SEVEN] = {"any-seven", one_roll, .totals = 1 << 7, .pays = 4},
    [BET_ANY_CRAPS] = {"any-craps", one_roll, .totals = 1 << 2 | 1 << 3 | 1 << 12, .pays = 7},
    [BET_TWO] = {"two", one_roll, .totals = 1 << 2, .pays = 30},
    [BET_THREE] = {"three", one_roll, .totals = 1 << 3, .pays = 15},
    [BET_ELEVEN] = {"eleven", one_roll, .totals = 1 << 11, .pays = 15},
    [BET_TWELVE] = {"twelve", one_roll, .totals = 1 << 12, .pays = 30},
    [BET_HORN] = {"horn", equal_parts, .parts = HORN},
    [BET_WORLD] = {"world", equal_parts, .parts = HORN | 1 << BET_ANY_SEVEN},
    [BET_C_AND_E] = {"c-and-e", equal_parts, .parts = 1 << BET_ANY_CRAPS | 1 << BET_ELEVEN},
    [BET_HOP] = {"hop", hop, .numbers = NUMBERS_HOP},
    [BET_FIRE] = {"fire", fire, .moment = MOMENT_NEW_SHOOTER,
                  .traits = TRAIT_PLAYED_OUT | TRAIT_READS_POINTS},
    [BET_SMALL] = {"small", bonus, .moment = MOMENT_AFTER_SEVEN, BONUS, SMALL_TOTALS},
    [BET_TALL] = {"tall", bonus, .moment = MOMENT_AFTER_SEVEN, BONUS, TALL_TOTALS},
    [BET_ALL] = {"all", bonus, .moment = MOMENT_AFTER_SEVEN, BONUS, SMALL_TOTALS | TALL_TOTALS},
    [BET_PLACE_TO_LOSE] = {"place-to-lose", place_to_lose, NUMBERS_POINTS,
                           .traits = BOX | TRAIT_DONT},
    [BET_HORN_HIGH] = {"horn high", equal_parts, NUMBERS_HORN, .parts = HORN},
    [BET_HI_LO] = {"hi-lo", equal_parts, .parts = 1 << BET_TWO | 1 << BET_TWELVE},
    [BET_HOP_SEVENS] = {"hop the 7s", hop_sevens, .traits = 0},
};
/* clang-format on */

bool bet_exists(const struct casino *casino, struct bet bet)
{
    if (casino->crapless && bet_is(bet.kind, TRAIT_DONT)) {
        return false;
    }
    switch (bet_definitions[bet.kind].numbers) {
    case NUMBERS_NONE:
        return bet.number == 0;
    case NUMBERS_TRAVELS:
        return bet.number == 0 || casino_has_point(casino, bet.number);
    case NUMBERS_POINTS:
        return casino_has_point(casino, bet.number);
    case NUMBERS_BIG:
        return bet.number == 6 || bet.number == 8;
    case NUMBERS_HARD:
        return bet.number >= 4 && bet.number <= 10 && bet.number % 2 == 0;
    case NUMBERS_HORN:
        return bet.number == 2 || bet.number == 3 || bet.number == 11 || bet.number == 12;
    case NUMBERS_HOP:
        return roll_first(bet.number) <= roll_second(bet.number);
    }
    return false;
}

struct decision bet_decide(const struct casino *casino, struct bet bet, struct markers markers,
                           int roll)
{
    const struct bet_definition *definition = &bet_definitions[bet.kind];
    struct bet_case now = {casino, definition, bet, markers, roll, roll_total(roll)};
    return definition->decide(&now);
}

struct decision bet_commission_base(struct bet bet)
{
    if (!bet_is(bet.kind, TRAIT_COMMISSION)) {
        return stays;
    }
    struct decision odds = bet_true_odds(bet.number);
    return bet.kind == BET_LAY ? wins(odds.per, odds.gain) : wins(1, 1);
}

void bet_name(struct bet bet, char name[BET_NAME_SIZE])
{
    const struct bet_definition *definition = &bet_definitions[bet.kind];
    if (definition->numbers == NUMBERS_HOP) {
        (void)snprintf(name, BET_NAME_SIZE, "%s %d %d", definition->name, roll_first(bet.number),
                       roll_second(bet.number));
    } else if (bet.kind == BET_PLACE_TO_LOSE) {
        (void)snprintf(name, BET_NAME_SIZE, "place %d to lose", bet.number);
    } else if (bet.number == 0) {
        (void)snprintf(name, BET_NAME_SIZE, "%s", definition->name);
    } else {
        bool travelled = definition->numbers == NUMBERS_TRAVELS || bet_is_odds(bet.kind);
        (void)snprintf(name, BET_NAME_SIZE, "%s %s%d", definition->name, travelled ? "on " : "",
                       bet.number);
    }
}
