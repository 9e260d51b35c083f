/* Any bytes as a strategy: either a mistake with its place, or a program that plays by the rules,
 * and alike whether the engine takes its short cuts or not. */
#include "common/base/text.h"
#include "common/lab/language/compiler.h"
#include "common/lab/play/findings.h"
#include "common/lab/play/interpreter.h"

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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct casino casino = casino_default();
    casino.crapless = size % 4 == 1;
    casino.commission_on_wins = size % 3 == 1;
    casino.maximum = size % 5 == 1 ? 2500 : 0;

    struct buffer text = {0};
    buffer_append(&text, data, size);
    if (text_normalize(&text)) {
        struct mistake mistake = {0};
        struct program *program = program_compile(buffer_string(&text), &casino, &mistake);
        if (program) {
            play(program, size);
        } else {
            require(mistake.line > 0 && mistake.column > 0 && mistake.why.message[0] != '\0');
        }
        program_free(program);
    }
    buffer_free(&text);
    return 0;
}
