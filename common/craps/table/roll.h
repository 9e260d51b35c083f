/* A roll of two dice, and how it moves the puck and the dealer's other markers. */
#pragma once

#include "common/craps/table/casino.h"

/* A roll is a number below ROLL_COUNT: six times the first die plus the second, from 0. */
enum { ROLL_COUNT = 36 };

/* What a roll means besides its dice. The bits below ROLL_COUNT stand for the rolls. */
#define HAPPENED_ROLL ((UINT64_C(1) << ROLL_COUNT) - 1)
#define HAPPENED_POINT_SET (UINT64_C(1) << ROLL_COUNT)
#define HAPPENED_POINT_MADE (HAPPENED_POINT_SET << 1)
#define HAPPENED_SEVEN_OUT (HAPPENED_POINT_SET << 2)
#define HAPPENED_START (HAPPENED_POINT_SET << 3) /* no roll yet: the evening begins */

enum { SMALL_TOTALS = 0x007c, TALL_TOTALS = 0x1f00 };

/* What the dealer's markers show. */
struct markers {
    uint16_t point;         /* 0 when off */
    uint16_t points_made;   /* by this shooter, a bit for each total */
    uint16_t rolled;        /* since the last 7, a bit for each total */
    uint16_t shooter_began; /* 1 once the shooter has rolled */
};

/* What a roll does to the markers, given the point. */
struct puck_move {
    uint64_t happened;
    struct markers keeps; /* masks */
    struct markers adds;
    int total;
};

static inline int roll_of(int first, int second)
{
    return (first - 1) * 6 + second - 1;
}

static inline int roll_first(int roll)
{
    return roll / 6 + 1;
}

static inline int roll_second(int roll)
{
    return roll % 6 + 1;
}

static inline int roll_total(int roll)
{
    return roll_first(roll) + roll_second(roll);
}

/* In how many of the 36 rolls a total comes up. */
static inline int roll_ways(int total)
{
    return total <= 7 ? total - 1 : 13 - total;
}

static inline struct puck_move puck_move(const struct casino *casino, int point, int roll)
{
    int total = roll_total(roll);
    uint16_t bit = (uint16_t)(1U << total);
    struct puck_move move = {.happened = UINT64_C(1) << roll, .total = total};
    move.keeps = (struct markers){.points_made = UINT16_MAX, .rolled = total != 7 ? UINT16_MAX : 0};
    move.adds =
        (struct markers){(uint16_t)point, .rolled = total != 7 ? bit : 0, .shooter_began = 1};
    if (point == 0 && casino_has_point(casino, total)) {
        move.happened |= HAPPENED_POINT_SET;
        move.adds.point = (uint16_t)total;
    } else if (total == point) {
        move.happened |= HAPPENED_POINT_MADE;
        move.adds.point = 0;
        move.adds.points_made = bit;
    } else if (point != 0 && total == 7) {
        move.happened |= HAPPENED_SEVEN_OUT;
        move.keeps = move.adds = (struct markers){0};
    }
    return move;
}

static inline struct markers markers_after(struct markers markers, const struct puck_move *move)
{
    return (struct markers){
        move->adds.point,
        (markers.points_made & move->keeps.points_made) | move->adds.points_made,
        (markers.rolled & move->keeps.rolled) | move->adds.rolled,
        move->adds.shooter_began,
    };
}
