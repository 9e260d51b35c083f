/* Any bytes as a strategy: either a mistake with its place, or a program that plays by the rules,
 * alike whether the engine takes its short cuts or not, and whose read-back is the same program. */
#include "common/base/text.h"
#include "common/lab/language/compiler.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"
#include "tests/unit/strategy_sameness.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

static void check_table(const struct evening *evening)
{
    const struct bet_layout *layout = &evening->program->layout;
    const struct felt *felt = &evening->state.felt;
    require(evening->purse.cash >= 0 && !slots_any(slots_less(felt->up, layout->offered)));
    for (struct slots up = felt->up; slots_any(up);) {
        int slot = slots_take(&up);
        const struct slot_rules *rules = &layout->slot_rules[slot];
        int64_t amount = felt->stakes[slot].amount;
        require(amount > 0 && amount >= rules->minimum && amount <= rules->maximum);
        require(!rules->is_odds ||
                amount * ONE <= (int64_t)felt_stake(felt, slot - 1).amount * rules->odds_limit);
    }
}

static void play(const struct program *program, uint64_t seed)
{
    struct evening_terms terms = {.bankroll = 50000, .length = 60, .unit = HAPPENED_ROLL};
    struct craps_generator dice = craps_generator_open(seed, 0);
    struct activity *activities = activities_new(program);
    struct activity *seen = activities_new(program);
    struct evening fast;
    struct evening slow;
    evening_begin(&fast, program, terms, activities);
    evening_play(&fast, dice);

    evening_begin(&slow, program, terms, activities);
    for (bool rolling = true; rolling;) {
        int64_t wealth = evening_wealth(&slow);
        activities_move(program, seen, activities); /* so that no run is ever trusted */
        rolling = evening_prepare(&slow);
        require(evening_wealth(&slow) == wealth);
        check_table(&slow);
        if (rolling) {
            evening_roll(&slow, evening_draw(&dice));
        }
    }
    require(fast.purse.cash == slow.purse.cash && fast.purse.wagered == slow.purse.wagered &&
            fast.ending == slow.ending && fast.lowest_cash == slow.lowest_cash);
    free(seen);
    free(activities);
}

/* A read-back is wordier than its text, and so may be over a limit. */
static void read_again(const struct explanation *found, const struct casino *casino)
{
    struct mistake mistake;
    struct program *again = program_compile(buffer_string(&found->read_back), casino, &mistake);
    require(again ? programs_are_same(found->program, again)
                  : mistake.why.code == REFUSAL_TOO_LARGE);
    program_free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct casino casino = casino_default();
    casino.crapless = size % 4 == 1;
    casino.commission_on_wins = size % 3 == 1;
    casino.maximum = size % 5 == 1 ? 2500 : 0;

    struct buffer text = {0};
    buffer_append(&text, data, size);
    if (text_normalize(&text)) {
        struct explanation *found = program_explain(buffer_string(&text), &casino);
        struct completions completions;
        program_complete(buffer_string(&text), &casino, &completions);
        require(!found->program == (found->mistake_count > 0));
        for (const struct mistake *mistake = found->mistakes;
             mistake < found->mistakes + found->mistake_count; mistake++) {
            require(mistake->line > 0 && mistake->column > 0 && mistake->why.message[0] != '\0');
        }
        if (found->program) {
            play(found->program, size);
            read_again(found, &casino);
        }
        explanation_free(found);
    }
    buffer_free(&text);
    return 0;
}
