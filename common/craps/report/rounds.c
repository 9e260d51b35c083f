#include "common/craps/report/rounds.h"

#include "common/base/memory.h"
#include "common/craps/report/engine.h"

#include <stdlib.h>

bool craps_rounds_next(const struct dice_list *dice, struct craps_round *round)
{
    int point = CRAPS_NO_POINT;
    *round = (struct craps_round){round->end, round->end, CRAPS_UNDECIDED};
    while (round->outcome == CRAPS_UNDECIDED && round->end < dice_list_rolls(dice)) {
        round->outcome =
            pass_line_play(&point, dice_pair_total(dice_list_roll(dice, round->end++)));
    }
    return round->outcome != CRAPS_UNDECIDED;
}

struct craps_sums craps_rounds_count(const struct dice_list *dice)
{
    struct craps_sums sums = {0};
    for (struct craps_round round = {0}; craps_rounds_next(dice, &round);) {
        int come_out = dice_pair_total(dice_list_roll(dice, round.first));
        sums.rounds++;
        sums.rounds_by_total[come_out]++;
        sums.wins += round.outcome == CRAPS_WIN;
        sums.wins_by_total[come_out] += round.outcome == CRAPS_WIN;
        sums.rolls = round.end;
    }
    return sums;
}

/* Lanes play at the same time, so their rolls arrive mixed. A first playing measures each round,
 * and a second puts every roll in its place. */
struct round_sorter {
    size_t *places; /* for each round: first its number of faces, then where its next one goes */
    struct dice_list dice;
};

static void measure_roll(void *context, size_t round, struct dice_pair roll)
{
    (void)roll;
    struct round_sorter *sorter = context;
    sorter->places[round] += 2;
}

static void place_roll(void *context, size_t round, struct dice_pair roll)
{
    struct round_sorter *sorter = context;
    sorter->dice.faces[sorter->places[round]++] = roll.first;
    sorter->dice.faces[sorter->places[round]++] = roll.second;
}

struct dice_list craps_rounds_of_seed(uint64_t seed, size_t rounds)
{
    struct round_sorter sorter = {.places = memory_zeroed(rounds, sizeof *sorter.places)};
    craps_engine_play(seed, 0, rounds, (struct craps_observer){measure_roll, &sorter});
    for (size_t round = 0; round < rounds; round++) {
        size_t faces = sorter.places[round];
        sorter.places[round] = sorter.dice.count;
        sorter.dice.count += faces;
    }
    sorter.dice.faces = memory_zeroed(sorter.dice.count, 1);
    craps_engine_play(seed, 0, rounds, (struct craps_observer){place_roll, &sorter});
    free(sorter.places);
    return sorter.dice;
}
