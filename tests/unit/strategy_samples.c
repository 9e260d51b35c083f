#include "tests/unit/strategy_samples.h"

#include "common/base/memory.h"
#include "common/lab/language/compiler.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

static const char *const bets[] = {
    "pass 10",
    "pass n",
    "pass cash",
    "pass 10% of wealth",
    "dont-pass 15",
    "come 10",
    "dont-come 5",
    "pass 5\nodds pass max",
    "come 5\nodds come 2x working",
    "dont-pass 10\nodds dont-pass 2x",
    "place inside 22",
    "place 6 and 8 for 12 each except the point",
    "put 6 10",
    "buy 4 20",
    "lay 10 40",
    "hard 8 5",
    "hop 2 3 1",
    "field 5",
    "field steps",
    "horn 4",
    "any-seven the larger of winnings and 1",
    "fire 1",
    "small 1",
    "tall 2",
    "all 1",
    "come 5 with double odds, up to 2 come bets",
    "pass 5 with max odds",
    "place across 27",
    "lay 4 to win 10",
    "place 5 to lose for 8",
    "horn high yo 5",
    "hop the 7s for 3",
    "field first of row + last of row",
    "field 7% of wealth rounded down to 5",
    "two the payout",
    "pass the smaller of 15 and (20 - profit)",
    "field the larger of profit and 5",
};

static const char *const conditions[] = {
    "the point is on",
    "the point is 6 or 8",
    "3 rolls this shooter",
    "fewer than 2 come bets",
    "2 losses in a row on pass",
    "no wins on place bets this point",
    "exactly 1 win on field this shooter",
    "rolls this point is over n / 5",
    "the cash is over 60",
    "the cash is not 40",
    "wealth - cash is under 20",
    "cash + profit is at most 90",
    "$30 up or $45 down",
    "pass wins",
    "the field loses",
    "a 4 or 11 is rolled",
    "the shooter sevens out",
    "the last roll is over 8",
    "the winnings are under 0",
    "fewer than 2 come bets made this shooter",
    "on the first hit of any bet",
    "on every other hit of place bets",
    "on the second loss in a row on pass",
    "down 20 from the peak",
    "down 30%",
    "row is empty",
    "the smaller of profit and 10 is over 0",
    "the larger of 5 and (0 - profit) is under 20",
};

static const char *const actions[] = {
    "double n",
    "reset n",
    "add 5 to n",
    "set n to 20 - profit",
    "step steps forward",
    "press place 6",
    "change place 8 to 6",
    "take down the place bets until the next shooter",
    "take down everything",
    "lay 10 off",
    "place 6 working",
    "quit",
    "press it one unit when any bet wins",
    "parlay it when hard or pass or fire wins",
    "full press it when place or buy wins",
    "move it to 9 when place or lay wins",
    "take it down until the next point when field or come loses",
    "double it when pass or dont-come or field loses",
    "go back to 5 when pass or field wins",
    "lower the bet by 1 when place 6 wins",
    "append n to row",
    "drop first and last of row",
    "reset row",
};

static size_t below(struct craps_generator *random, size_t limit)
{
    return (size_t)(craps_generator_next(random) % limit);
}

#define ANY(random, choices) (choices)[below(random, COUNT_OF(choices))]

static void write_text(struct craps_generator *random, char *text, size_t size)
{
    size_t lines = 1 + below(random, 7);
    snprintf(text, size, "n starts at 5\nsteps steps through 5, 10, 25\nrow is the list 1, 2, 3\n");
    for (size_t line = 0; line < lines; line++) {
        size_t used = strlen(text);
        size_t kind = below(random, line == 0 ? 2 : 3);
        const char *deed = kind < 2 ? ANY(random, bets) : ANY(random, actions);
        if (kind == 0) {
            snprintf(text + used, size - used, "%s\n", deed);
        } else {
            snprintf(text + used, size - used, "if %s: %s\n", ANY(random, conditions), deed);
        }
    }
}

struct sample sample_strategy(uint64_t seed)
{
    return sample_strategy_with(seed, "");
}

struct sample sample_strategy_with(uint64_t seed, const char *lines)
{
    static const int64_t bankrolls[] = {2000, 5000, 10050, 100000, 100000000000};
    struct craps_generator random = craps_generator_open(seed, 0);
    struct sample sample = {0};
    struct casino casino = casino_default();
    struct mistake mistake;
    casino.crapless = below(&random, 8) == 0;
    casino.commission_on_wins = below(&random, 4) == 0;
    casino.chip = below(&random, 4) == 0 ? 100 : 1;
    casino.minimum = below(&random, 8) == 0 ? 1000 : 0;
    casino.maximum = below(&random, 4) == 0 ? 2500 : 0;
    snprintf(sample.text, sizeof sample.text, "%s", lines);
    write_text(&random, sample.text + strlen(lines), sizeof sample.text - strlen(lines));
    sample.program = program_compile(sample.text, &casino, &mistake);
    ck_assert_msg(sample.program, "line %d: %s\n%s", mistake.line, mistake.why.message,
                  sample.text);

    struct evening_terms *terms = &sample.terms;
    terms->bankroll = ANY(&random, bankrolls);
    terms->unit = below(&random, 3) == 0 ? HAPPENED_SEVEN_OUT : HAPPENED_ROLL;
    terms->length = 1 + (int64_t)below(&random, terms->unit == HAPPENED_ROLL ? 150 : 8);
    terms->goal = below(&random, 3) == 0 ? terms->bankroll + 4000 : 0;
    terms->is_open_ended = terms->goal > 0 && terms->unit == HAPPENED_ROLL && below(&random, 2);
    return sample;
}
