#include "common/craps/report/engine.h"

#include "common/craps/report/generator.h"

struct craps_lane {
    int point;
    size_t round;
};

bool craps_engine_roll(unsigned bits, struct dice_pair *roll)
{
    bool spare = (bits & 1) != 0;
    uint8_t first = (uint8_t)(((bits >> 1) & 7) + 1);
    uint8_t second = (uint8_t)(((bits >> 4) & 7) + 1);
    if (second <= CRAPS_FACES) {
        /* Each roll twice, by the spare bit; and once more if its first die is 1 to 4. */
        if (first > CRAPS_FACES) {
            first = (uint8_t)(first - (spare ? 6 : 4));
        }
        *roll = (struct dice_pair){first, second};
        return true;
    }
    /* Once more each roll whose first die is 5 or 6. */
    *roll = (struct dice_pair){(uint8_t)(second - 2), first};
    return first <= CRAPS_FACES && !spare;
}

static unsigned bits_of_lane(const uint64_t draws[CRAPS_STEP_DRAWS], int lane)
{
    unsigned bits = 0;
    for (int draw = 0; draw < CRAPS_STEP_DRAWS; draw++) {
        bits |= (unsigned)((draws[draw] >> lane) & 1) << draw;
    }
    return bits;
}

void craps_engine_play(uint64_t seed, uint64_t chunk, size_t rounds, struct craps_observer observer)
{
    struct craps_generator generator = craps_generator_open(seed, chunk);
    struct craps_lane lanes[CRAPS_LANES] = {0};
    size_t begun = 0;
    size_t finished = 0;
    while (finished < rounds) {
        uint64_t draws[CRAPS_STEP_DRAWS];
        for (int draw = 0; draw < CRAPS_STEP_DRAWS; draw++) {
            draws[draw] = craps_generator_next(&generator);
        }
        for (int index = 0; index < CRAPS_LANES; index++) {
            struct craps_lane *lane = &lanes[index];
            struct dice_pair roll;
            bool coming_out = lane->point == CRAPS_NO_POINT;
            if (!craps_engine_roll(bits_of_lane(draws, index), &roll) ||
                (coming_out && begun == rounds)) {
                continue;
            }
            if (coming_out) {
                lane->round = begun++;
            }
            observer.on_roll(observer.context, lane->round, roll);
            finished += pass_line_play(&lane->point, dice_pair_total(roll)) != CRAPS_UNDECIDED;
        }
    }
}
