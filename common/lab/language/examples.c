#include "common/lab/language/examples.h"

#include "common/base/memory.h"
#include "common/lab/language/tokens.h"

#include <stdlib.h>

#define PASS "pass $10\n"
#define FIELD "field $5\n"
#define SIXES "place 6 and 8 for $18 each\n"
#define INSIDE "$44 inside\n"
#define HIT "hit/hits"
#define LOSS "loss/losses/lose/loses/losing/lost"
#define WIN "win/wins/winning/won"
#define QUIT "quit/stop/leave/walk/done/home/color/finish/session"

/* clang-format off */
const struct example strategy_examples[] = {
    {"Several bets, each with its amount", PASS "place 6 and 8 for $12 each\nfield $5",
     "flat/amount"},
    {"One sum shared among numbers; \"outside\" and \"across\" work too", "place inside $44",
     "inside/outside/across/spread/split/even"},
    {"Leave out the number that is the point", "place 6 and 8 for $12 each except the point",
     "except/skip/skipping/unless/other/already/cover/covered/point"},
    {"Different bets for different points",
     "if the point is 6: place 8 for $12\notherwise if the point is 8: place 6 for $12\n"
     "otherwise if the point is on: place 6 and 8 for $6 each\n"
     "when the point is made: take down the place bets",
     "sister/opposite/instead/other/partner/depending/otherwise/else/point|point is"},
    {"Place the point, and take it down when it is made",
     "place the point for $30\nwhen the point is made: take down the place bets",
     "hedge/point|place point"},
    {"Move a bet to another number after a hit",
     "place 6 for $30 unless place 8 is up\nwhen place 6 wins: move it to 8",
     "move/moves/moving/shift/slide"},
    {"Bet only on the come-out", PASS "on the come-out: any-craps $2 and yo $1",
     "come out|craps/yo/horn/hedge/eleven/world/ce"},
    {"A rule about a 7 or 11 on the come-out",
     "dont-pass $10\nwhen dont-pass loses and not the point is made: go to $20\n"
     "after a win: start over", "natural/yo/11/craps|come out"},
    {"Bet only while a point is on", "while the point is on: field $5",
     "come out|no/not/never/skip/established/during/while/field/survives"},
    {"The Iron Cross",
     "place 5 for $10\nplace 6 and 8 for $12 each\nwhile the point is on: field $5", "iron/cross"},
    {"The hardway of the point", PASS "while the point is on: $2 on the hardway of the point",
     "hard/hardway/hardways/matching/corresponding"},
    {"Lay or buy a number; \"to win\" names the prize", "lay 4 to win $20\nbuy 10 for $25",
     "lay/buy/against/vig/commission"},
    {"Bets for one roll", "horn high yo $5\nc-and-e $2\nhop 2 3 for $1\nany-seven $1",
     "horn/hop/hopping/prop/props/red/aces/boxcars/midnight/whirl/yo"},
    {"Side bets, once for each shooter", "for each new shooter: $1 each on small, tall and all",
     "fire/small/tall/ats/bonus|side bet/bets|each/every/new shooter"},

    {"Odds: single, double, 5x, 3-4-5x, max or an amount",
     "pass $10 with 3-4-5x odds\ndont-come $10 with $30 odds",
     "odds/single/max/full/behind/back/x"},
    {"Odds that depend on the point; the bet's own line must name none",
     PASS "if the point is 6 or 8: take 5x odds\notherwise: take 2x odds",
     "odds/x/other/rest/depending/otherwise|point is"},
    {"Lay odds by what they win", "dont-pass $10\nodds dont-pass to win $20",
     "odds/lay/enough|to win"},
    {"More odds after each point made, up to 5x; 1x again for a new shooter",
     "extra starts at 1\npass $10 with extra x odds\n"
     "when the point is made: add 1 to extra, cap at 5\nwhen the shooter sevens out: reset extra",
     "odds/increase/raise/x/made/makes"},
    {"Keep two come bets up; dont-come works alike",
     PASS "come $10 with 2x odds, up to 2 come bets",
     "come/comes/dc/molly/dolly/travels/numbers/replace/keep|at time"},
    {"Only one don't come bet for each shooter, never replaced",
     "dont-pass $10\ndont-come $10 if no dont-come bets made this shooter",
     "come/dc/replace/replaced/once/per/knocked"},
    {"No action: take a don't come bet down if it lands on 6 or 8",
     "dont-come $10\nwhen a 6 or 8 is rolled: take down dont-come on 6 and 8",
     "action/wave/lands/dc"},
    {"Bets and odds that work on the come-out too",
     "place inside $44 working\ncome $10 with 2x odds working", "working/work/works/live/active"},

    {"Press whichever number hits: by a unit ($6 on 6 or 8, else $5), up to a limit",
     SIXES "on each hit: press it one unit, cap at $60 each",
     "press/pressing/pressed/unit/max/reaches/" HIT},
    {"Press both numbers when either hits", SIXES "on each hit: press both by $6",
     "press/both/pair/together/either/all"},
    {"When one number hits, press the other",
     SIXES "when place 6 wins: press place 8 by $6\nwhen place 8 wins: press place 6 by $6",
     "vice/versa/opposite/sister/other/press"},
    {"Press with the winnings: \"full press\", \"half press\" or \"parlay\"",
     SIXES "on each hit: full press it", "press/full/half/power/winnings/payout/profit"},
    {"Collect one hit and press the next, over and over, on each number by itself",
     SIXES "on every second hit on each number: press it one unit",
     "collect/collecting/alternate/alternating/other/same/repeat/press/rack/pocket"},
    {"A plan for each number's own hits",
     SIXES "1st hit on each number: collect\n2nd hit: press it to $30\n3rd hit: take it down",
     "first/second/third/st/nd/rd/then/again/next/separately/own/collect/press/" HIT},
    {"Regress after the first hit of any number, then press each later hit",
     INSIDE "1st hit: regress to $22 inside\nfrom the 2nd hit: press it one unit\n"
     "count the hits together",
     "regress/regression/reduce/drop/lower/down/" HIT},
    {"Take the bets down after two hits in all, until the seven-out",
     INSIDE "2nd hit: take down the place bets until the next shooter",
     "down/off/pull/remove/until/till/rest/seven/shooter/" HIT},
    {"Spread to more numbers as hits come",
     SIXES "1st hit: place 5 and 9 for $10 each\n2nd hit: place 4 and 10 for $10 each",
     "spread/expand/add/use/winnings/outward/cover/" HIT},
    {"Parlay a winner twice, then start again", "hard 8 for $1\nwhen hard 8 wins: parlay it twice",
     "parlay/ride/stack/hard/hardway/hardways"},
    {"Down after so many rolls of a shooter, until the seven-out",
     INSIDE "after 5 rolls this shooter: take down the place bets until the next shooter",
     "rolls/throws/tosses/down/off/pull/until/till"},
    {"Down five rolls after the bets went up, counting come-out rolls",
     "age starts at 0\nafter each roll: if place 6 is up: add 1 to age\n"
     "when the point is made: place 6 and 8 for $30 each\n"
     "if age is 5: take down the place bets until the next shooter\n"
     "when the shooter sevens out: reset age", "rolls/since/placing/placed/later/count/down"},
    {"Off after three rolls of a point, and on again with the next point",
     INSIDE "after 3 rolls this point: place bets off", "off/rolls/turn|back on"},
    {"Off for the one roll after a certain total", INSIDE "when an 11 is rolled: place bets off",
     "off/rolled/horn|next roll"},

    {"Martingale: double after a loss, up to a limit, and start again after a win",
     FIELD "after a loss: double the bet, cap at $160\nafter a win: reset the bet",
     "martingale/double/doubling/triple/cap/limit/max/" LOSS},
    {"Give up a progression after four losses in a row, and start again",
     FIELD "after a loss: double the bet\nafter a win: reset the bet\n"
     "on every 4th loss in a row: reset the bet",
     "martingale/reset/restart/over/row/times/give/" LOSS},
    {"A set amount for each loss in a row",
     PASS "1st loss: go to $25\n2nd loss: go to $60\n3rd loss: start over\nafter a win: start over",
     "again/then/go/" LOSS},
    {"Grand martingale: double and add $5 after a loss",
     "stake starts at 5\nfield stake\nafter a loss: set stake to stake * 2 + 5\n"
     "after a win: reset stake", "grand/plus/double"},
    {"D'Alembert: up $5 after a loss, down $5 after a win",
     PASS "after a loss: add $5\nafter a win: subtract $5, never below $10",
     "dalembert/up/increase/decrease/raise/add/subtract/unit/minimum/" LOSS},
    {"Paroli: double after a win; start again after a loss or three wins in a row",
     PASS "after a win: double the bet\nafter a loss or 3 wins in a row: reset the bet",
     "paroli/reverse/anti/positive/streak/double/reset/" WIN},
    {"A ladder, one step with each win (or \"on losses\"); the other result starts it again",
     "pass progression 10, 30, 20, 60 on wins",
     "progression/sequence/ladder/step/level/units/series|1 3 2"},
    {"Fibonacci: a step up after a loss, two back after a win",
     "pass progression 10, 10, 20, 30, 50, 80, 130 on losses\nafter a win: go back two steps",
     "fibonacci/fib/steps/sequence"},
    {"Labouchere: bet the sum of the ends of a list",
     "row is the list 10, 20, 30\npass first of row + last of row\n"
     "after a win: drop first and last of row\nafter a loss: append the bet to row\n"
     "if row is empty: reset row", "labouchere/cancellation/cancel/list|cross off/out"},
    {"Oscar's grind: a unit more after a win, until the series is a unit ahead",
     "stake starts at 10\ntarget starts at 10\npass the smaller of stake and target - profit\n"
     "after a win: add 10 to stake\n"
     "when pass wins and profit is at least target: reset stake and set target to profit + 10",
     "oscar/oscars/grind/series/cycle"},
    {"A rule for one bet among several",
     "dont-pass $10\n" FIELD "when dont-pass loses: add $5 to dont-pass\n"
     "when dont-pass wins: reset dont-pass", LOSS "/" WIN "/knocked"},
    {"Give the unit its size", "1 unit = $10\npass 1 unit\nplace 5 for 2 units", "unit/units/base"},
    {"Bet a share of what you have", "pass 5% of wealth, rounded down to $5",
     "percent/%/bankroll/fraction/tenth/kelly"},
    {"Bet more while ahead", "if up $100: pass $25\notherwise: pass $10",
     "ahead/behind/profit/up|house money"},

    {"Switch sides after two losses in a row, and back in the same way",
     "side starts at 1\nif side is 1: pass $10\notherwise: dont-pass $10\n"
     "on every 2nd loss in a row on pass: set side to 2\n"
     "on every 2nd loss in a row on dont-pass: set side to 1",
     "switch/switching/flip/swap/side/sides/change/dark/instead|go/move over? to dont/pass"},
    {"Bet on the side that won last",
     "side starts at 1\nif side is 1: pass $10\notherwise: dont-pass $10\n"
     "when pass loses: set side to 2\nwhen dont-pass loses: set side to 1",
     "follow/trend/last/side/sides/switch/flip/alternate/decision/whichever"},
    {"Don't pass, but pass once a shooter has made a point",
     "if at least 1 points made this shooter: pass $10\notherwise: dont-pass $10",
     "switch/hot/makes/made/points/shooter"},
    {"Wait until each shooter has rolled five times", "after 5 rolls this shooter: $44 inside",
     "wait/watch/count/rolls/qualify/qualifies/shooter/before"},
    {"Wait for a run of three non-field rolls, then bet until it ends",
     "after 3 rolls without a field number: field $5",
     "wait/watch/row/run/streak/consecutive/straight/without/non/field"},
    {"Bet once after a run of three, then wait for a fresh run",
     "run starts at 0\nwhen a 5, 6, 7 or 8 is rolled: add 1 to run\n"
     "when a field number is rolled: reset run\nif run is 3: field $5 and reset run",
     "wait/watch/row/run/streak/consecutive/fresh/new/again/another/once/over"},
    {"After a run of three, a ladder of three bets; then back to waiting",
     "run starts at 0\nwhen a 5, 6, 7 or 8 is rolled: add 1 to run\n"
     "when a field number is rolled or run is 6: reset run\n"
     "if run is 3: field $10\nif run is 4: field $20\nif run is 5: field $40",
     "wait/waiting/watching|back to waiting/watching"},
    {"Wait for two shooters in a row who make no point; one who does starts the wait again",
     "cold starts at 0\nwhen the shooter sevens out: add 1 to cold\n"
     "when the point is made: set cold to -1\nif cold is at least 2: dont-pass $10",
     "wait/watch/row/cold/shooters/pso/consecutive|seven/7 outs/out"},
    {"Bet right after a certain roll",
     "when a 2, 3, 11 or 12 is rolled: horn $4\nwhen a 5 or 9 is rolled: place the number that hit "
     "for 2 units", "rolled/rolls/thrown/shows/repeat/repeats/repeater/see/follow/chase"},
    {"Sit out the rest of a shooter after two losses",
     "dont-pass $10\non the 2nd loss this shooter: stop betting until the next shooter",
     "sit/skip/pause/against/beats/shooter/until/till/stop/wait/" LOSS},
    {"Bet until something happens, and then no more",
     "playing starts at 1\n" PASS "if playing is 1: field $5\nwhen field wins: set playing to 0",
     "until/till/once/only/first/stop"},
    {"Take the bets down once a shooter has won you enough",
     INSIDE "when up $50 this shooter: take down everything until the next shooter",
     "up/ahead/profit/paid/pays/covered/recouped/shooter/hand"},
    {"Stop betting on a shooter who has cost you $50",
     "mark starts at 0\n" PASS FIELD "for each new shooter: set mark to wealth\n"
     "if mark - wealth is at least $50: stop betting until the next shooter",
     "budget/gets/gone/cost/limit/per/shooter/down"},

    {"Quit when ahead or behind", PASS "quit when up $200 or down $100",
     QUIT "/ahead/goal/target/limit/night/up"},
    {"Quit at a total, or after giving back some of the best total",
     PASS "quit when wealth reaches $1500 or down $100 from the peak",
     QUIT "/at/bankroll/peak/high/trailing/lock/give/reaches"},
    {"Quit after so many shooters or rolls", PASS "quit after 10 shooters or 200 rolls",
     QUIT "/shooters/hour/hours/minutes/time/play"},
    {"Quit after a streak", PASS "quit after 3 losses in a row", QUIT "/row/straight/streak"},
    {"Quit on losing the top of a ladder",
     "pass progression 10, 20, 40, 80 on losses\nquit if I lose the $80 bet",
     QUIT "/top/last/level/ladder"},
    {"A remark goes after #", "pass $10 # my usual bet", "(|because/since/so/note/hope/idea"},
    {0},
};
/* clang-format on */

enum { EXAMPLE_COUNT = COUNT_OF(strategy_examples) - 1 };

/* A word tells the more, the fewer examples have it and the nearer it is to the mistake; and less
 * for each one found that has it, so that the other words get their turn. */
static void score_word(const struct token *word, const struct token *mistake,
                       const struct example *const *found, int *scores)
{
    enum { WHOLE = 7200, NEAR = 3 };
    bool has_it[EXAMPLE_COUNT];
    int count = 0;
    for (int i = 0; i < EXAMPLE_COUNT; i++) {
        has_it[i] = token_phrase(word, strategy_examples[i].keys) != NULL;
        count += has_it[i];
    }
    int weight = WHOLE * (word == mistake ? 3 : labs(word - mistake) < NEAR ? 2 : 1) / (count + 1);
    for (; *found; found++) {
        weight /= has_it[*found - strategy_examples] ? 2 : 1;
    }
    for (int i = 0; i < EXAMPLE_COUNT; i++) {
        scores[i] += has_it[i] ? weight : 0;
    }
}

static bool ends_sentence(const struct token *token)
{
    return token->kind == TOKEN_END || (token_is_sign(token, ".!") && !token[1].is_joined);
}

void examples_find(const struct token *line, const struct token *mistake,
                   const struct example *found[MOST_EXAMPLES + 1])
{
    enum { WEAKEST = 8 }; /* times weaker than the first */
    const struct token *start = mistake;
    while (start > line && !ends_sentence(start - 1)) {
        start--;
    }
    found[0] = NULL;
    for (int count = 0, least = 1; count < MOST_EXAMPLES; count++) {
        int scores[EXAMPLE_COUNT] = {1}; /* the first will do if no word tells */
        for (const struct token *word = start; !ends_sentence(word); word++) {
            score_word(word, mistake, found, scores);
        }
        for (int i = 0; i < count; i++) {
            scores[found[i] - strategy_examples] = 0;
        }
        int best = 0;
        for (int i = 0; i < EXAMPLE_COUNT; i++) {
            best = scores[i] > scores[best] ? i : best;
        }
        if (scores[best] < least) {
            return;
        }
        least = count == 0 ? 1 + scores[best] / WEAKEST : least;
        found[count] = &strategy_examples[best];
        found[count + 1] = NULL;
    }
}
