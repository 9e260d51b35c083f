#include "common/lab/trip/search.h"

#include "common/base/memory.h"
#include "common/base/money.h"

#include <math.h>
#include <sys/param.h>

/* The work of an attempt grows with the amounts of wealth that it can have. These bound them. */
enum {
    GOAL_AMOUNTS_FEWEST = 2500, /* a larger bankroll gets more, up to the most */
    GOAL_AMOUNTS_MOST = 8000,
    GOAL_AMOUNTS_IN_ALL = 2100, /* which decides how many shapes are tried */
    RESERVE_AMOUNTS = 200,
    POLISH_AMOUNTS = 800,
    USUAL_ROLLS = 400, /* a longer evening gets fewer amounts */
};

enum {
    /* With a bankroll or a gain of fewer least bets than these, careful play is worth a look, or is
     * what the search is mainly about. */
    ROOMY = 30,
    TIGHT = 12,
    CUSHION = 3, /* with no goal, bold play aims so many least bets above the bankroll */
};

enum { DOLLAR = 100 };

static const double most_stops_early = 0.05;

/* What a longer card must add to the chance. */
static const double price_of_care = 0.0005;

/* Bold play's parts and shares, the likeliest to win first, as they are at 3-4-5x odds. There a bet
 * and its odds come to 5 times the bet on one side, and 7 on the other. */
static const struct shape {
    bool is_dont;
    int parts;
    int shares;
} shapes[] = {
    {true, 5, 7},  {false, 6, 4}, {true, 4, 3},  {true, 1, 1}, {true, 4, 5},  {true, 6, 1},
    {false, 7, 5}, {true, 3, 3},  {false, 4, 5}, {true, 5, 1}, {false, 1, 4}, {true, 5, 5},
    {false, 1, 5}, {true, 1, 5},  {false, 4, 1}, {true, 3, 5}, {false, 1, 1}, {true, 2, 3},
};

static const int64_t round_amounts[] = {1, 2, 5, 10, 25, 100}; /* of chips */

static bool lasts(const struct attempt *attempt)
{
    return attempt->stops_early <= most_stops_early;
}

static int64_t rounded_up(int64_t amount, int64_t step)
{
    return (amount + step - 1) / step * step;
}

/* With no goal, the target is so many least bets above the bankroll. */
static int64_t target_of(const struct trip_question *question, int64_t least, int64_t cushion)
{
    const struct evening_terms *terms = &question->terms;
    return terms->goal > 0 ? terms->goal : MIN(terms->bankroll + cushion * least, MONEY_MAX);
}

/* Bets are in whole dollars, unless the chips are larger or the table's minimum smaller. */
static struct staking plain_staking(const struct trip_question *question,
                                    enum staking_family family)
{
    const struct casino *casino = &question->casino;
    int64_t minimum = casino->minimum > 0 ? casino->minimum : DOLLAR;
    int64_t least = rounded_up(minimum, casino->chip);
    return (struct staking){family,
                            !casino->crapless,
                            least,
                            rounded_up(MIN(minimum, DOLLAR), casino->chip),
                            target_of(question, least, CUSHION),
                            .stops = question->terms.goal > 0};
}

static struct staking shaped(struct staking staking, struct shape shape,
                             const struct casino *casino)
{
    double narrow = (1.0 + casino->odds_limit[5]) / 5;
    double wide = (1 + 1.5 * casino->odds_limit[5]) / 7;
    staking.is_dont = shape.is_dont;
    staking.parts =
        shape.parts > 1 ? MAX(1, llround(shape.parts * (shape.is_dont ? narrow : wide))) : 1;
    staking.shares =
        shape.shares > 1 ? MAX(1, llround(shape.shares * (shape.is_dont ? wide : narrow))) : 1;
    return staking;
}

/* The finest round step that leaves no more than so many amounts below the target. One that divides
 * the least bet, or is a multiple of it, keeps wealth to those amounts. */
static int64_t step_for(const struct staking *staking, int64_t amounts)
{
    for (size_t i = 0; i < COUNT_OF(round_amounts); i++) {
        int64_t step = round_amounts[i] * staking->chip;
        if (staking->least % step == 0 && step * amounts >= staking->target) {
            return step;
        }
    }
    int64_t step = staking->least;
    for (int i = 0; step * amounts < staking->target; i++) {
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    return step;
}

static struct attempt *add(struct search *search, struct staking staking)
{
    struct attempt *attempt = &search->round[search->count++];
    *attempt = (struct attempt){staking, .terms = search->question->terms};
    return attempt;
}

/* Adds the first few shapes of a system, leaving out those that these odds make alike. */
static void add_shapes(struct search *search, struct staking like, int64_t most)
{
    int first = search->count;
    for (size_t i = 0; i < COUNT_OF(shapes) && search->count - first < most; i++) {
        struct staking staking = shaped(like, shapes[i], &search->question->casino);
        bool is_new = !staking.is_dont || !search->question->casino.crapless;
        for (int j = first; j < search->count; j++) {
            const struct staking *tried = &search->round[j].staking;
            is_new &= tried->is_dont != staking.is_dont || tried->parts != staking.parts ||
                      tried->shares != staking.shares;
        }
        if (is_new) {
            add(search, staking);
        }
    }
}

/* At a dear table, careful play is as good in larger chips, and much quicker to work out. */
static int64_t careful_chip(const struct staking *staking, int64_t bankroll)
{
    int64_t chip = staking->chip;
    for (size_t i = 0; i < COUNT_OF(round_amounts); i++) {
        int64_t tried = round_amounts[i] * staking->chip;
        bool divides = staking->least % tried + staking->target % tried + bankroll % tried == 0;
        chip = divides && staking->least / tried >= TIGHT ? tried : chip;
    }
    return chip;
}

static void propose_for_goal(struct search *search)
{
    int64_t bankroll = search->question->terms.bankroll;
    struct staking bold = plain_staking(search->question, STAKING_BOLD);
    struct staking careful = plain_staking(search->question, STAKING_CAREFUL);
    int64_t goal = bold.target;
    int64_t room = MIN(bankroll, goal - bankroll) / bold.least;
    careful.chip = careful_chip(&careful, bankroll);
    int64_t afforded = GOAL_AMOUNTS_IN_ALL * careful.chip / goal;
    bool is_tight = room < TIGHT && goal / bold.least < 2 * ROOMY;

    /* Odds that are paid in change, below the chips that are bet, would multiply the amounts. */
    int64_t table_chip = search->question->casino.chip;
    int64_t amounts =
        MIN(MAX(bankroll / bold.chip * 5 / 2, GOAL_AMOUNTS_FEWEST), GOAL_AMOUNTS_MOST);
    bold.step = goal / bold.chip > amounts || table_chip < bold.chip ? step_for(&bold, amounts) : 0;
    careful.is_strict = table_chip < careful.chip || careful.least < 10 * table_chip;
    add_shapes(search, bold, is_tight ? 1 : MIN(MAX(1, GOAL_AMOUNTS_IN_ALL * bold.chip / goal), 4));
    add_shapes(search, careful,
               is_tight       ? MAX(3, 2 * afforded)
               : room < ROOMY ? MIN(afforded / 4, 4)
                              : 0);
}

static struct attempt *add_with_reserve(struct search *search, int64_t least_bets, int64_t amounts)
{
    const struct trip_question *question = search->question;
    struct staking staking = shaped(plain_staking(question, STAKING_BOLD),
                                    shapes[question->casino.crapless], &question->casino);
    staking.reserve = least_bets * staking.least;
    staking.step =
        step_for(&staking, 1 + amounts * USUAL_ROLLS / MAX(question->terms.length, USUAL_ROLLS));
    return add(search, staking);
}

/* Least bets that outlast the evening for certain enough: its mean loss, and four deviations. */
static int64_t ample(const struct trip_question *question)
{
    double rolls = (double)question->terms.length;
    return (int64_t)(2 * sqrt(rolls) + rolls / 50) + 2;
}

/* Two attempts cut what is left in three, and keep two threads busy. */
static void propose_between(struct search *search)
{
    for (int64_t third = 1, last = search->low; third <= 2; third++) {
        int64_t at = search->low + ((search->high - search->low) * third + 1) / 3;
        if (at > last && at < search->high && search->stage == SEARCH_RESERVE) {
            add_with_reserve(search, at, RESERVE_AMOUNTS);
        } else if (at > last && at < search->high) {
            struct staking flat = plain_staking(search->question, STAKING_FLAT);
            flat.stops = false;
            struct evening_terms *terms = &add(search, flat)->terms;
            terms->bankroll = at * flat.least;
            terms->goal = 0;
        }
        last = at;
    }
}

static void propose_polish(struct search *search)
{
    if (search->question->terms.goal > 0) {
        add_with_reserve(search, search->high, POLISH_AMOUNTS);
        int64_t middle = (search->low + search->high) / 2;
        add_with_reserve(search, middle > search->low ? middle : search->high + 1, POLISH_AMOUNTS);
        return;
    }
    for (int64_t cushion = CUSHION - 1; cushion <= 2 * CUSHION; cushion += 2) {
        struct staking *staking = &add_with_reserve(search, search->high, RESERVE_AMOUNTS)->staking;
        staking->target = target_of(search->question, staking->least, cushion);
    }
}

static enum search_stage next_stage(struct search *search)
{
    const struct trip_question *question = search->question;
    const struct attempt *pick = &search->picks[PICK_TIME];
    int64_t doubt = search->high - search->low;
    switch (search->stage) {
    case SEARCH_BEGUN:
        return question->terms.goal > 0 ? SEARCH_GOAL : SEARCH_EXTREMES;
    case SEARCH_GOAL:
        return lasts(&search->picks[PICK_GOAL]) ? SEARCH_OVER : SEARCH_EXTREMES;
    case SEARCH_EXTREMES:
        if (!lasts(pick)) {
            search->low = question->terms.bankroll / pick->staking.least;
            search->high = MAX(ample(question), search->low + 1);
            return SEARCH_BANKROLL;
        }
        if (pick->staking.family != STAKING_FLAT) { /* it needs no reserve */
            return SEARCH_POLISH;
        }
        search->high = MIN(ample(question), pick->staking.target / pick->staking.least);
        return SEARCH_RESERVE;
    case SEARCH_RESERVE: /* there is no use in knowing it more finely than the step of the bets */
        return doubt <= MAX(1, pick->staking.target / pick->staking.least / RESERVE_AMOUNTS)
                   ? SEARCH_POLISH
                   : SEARCH_RESERVE;
    case SEARCH_BANKROLL:
        search->bankroll_to_last = search->high * pick->staking.least;
        return doubt <= 1 ? SEARCH_OVER : SEARCH_BANKROLL;
    default:
        return SEARCH_OVER;
    }
}

bool search_propose(struct search *search)
{
    for (search->count = 0; search->count == 0 && search->stage != SEARCH_OVER;) {
        search->stage = next_stage(search);
        if (search->stage == SEARCH_GOAL) {
            propose_for_goal(search);
        } else if (search->stage == SEARCH_EXTREMES) {
            add(search, plain_staking(search->question, STAKING_FLAT));
            if (search->question->terms.goal == 0) {
                add_with_reserve(search, 0, RESERVE_AMOUNTS);
            }
        } else if (search->stage == SEARCH_POLISH) {
            propose_polish(search);
        } else if (search->stage != SEARCH_OVER) {
            propose_between(search);
        }
    }
    return search->count > 0;
}

static double merit_of(const struct attempt *attempt)
{
    return attempt->chance - (attempt->staking.family == STAKING_CAREFUL ? price_of_care : 0);
}

/* If nothing lasts, the pick for time is the flat bet, which stays in action the longest. */
static bool is_better(const struct search *search, const struct attempt *attempt,
                      enum search_pick pick)
{
    const struct attempt *best = &search->picks[pick];
    if (pick == PICK_GOAL) {
        return search->stage == SEARCH_GOAL &&
               (!search->has_pick[pick] || merit_of(attempt) > merit_of(best));
    }
    if (search->stage == SEARCH_BANKROLL) {
        return false;
    }
    if (!search->has_pick[pick] || !lasts(best)) {
        return lasts(attempt) || attempt->staking.family == STAKING_FLAT;
    }
    return lasts(attempt) && merit_of(attempt) > merit_of(best);
}

void search_judge(struct search *search, int newly_picked[PICK_COUNT])
{
    for (enum search_pick pick = 0; pick < PICK_COUNT; pick++) {
        newly_picked[pick] = -1;
        for (int i = 0; i < search->count; i++) {
            if (is_better(search, &search->round[i], pick)) {
                search->picks[pick] = search->round[i];
                search->has_pick[pick] = true;
                newly_picked[pick] = i;
            }
        }
    }
    bool narrows = search->stage == SEARCH_RESERVE || search->stage == SEARCH_BANKROLL;
    for (int i = 0; narrows && i < search->count; i++) {
        const struct attempt *attempt = &search->round[i];
        int64_t amount =
            search->stage == SEARCH_RESERVE ? attempt->staking.reserve : attempt->terms.bankroll;
        narrows = !lasts(attempt);
        *(narrows ? &search->low : &search->high) = amount / attempt->staking.least;
    }
}
