#include "common/craps/table/hand.h"

#include "common/craps/table/roll.h"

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
