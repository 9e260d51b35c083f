/* A roll of two dice, and how it moves the puck and the dealer's other markers. */
#pragma once

#include "common/strategy/table/house.h"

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

struct puck_move {
    uint64_t happened;
    uint16_t point;
    uint16_t total;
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

static inline struct puck_move puck_move(const struct house *house, int point, int roll)
{
    int total = roll_total(roll);
    struct puck_move move = {UINT64_C(1) << roll, (uint16_t)point, (uint16_t)total};
    if (point == 0 && house_has_point(house, total)) {
        move.happened |= HAPPENED_POINT_SET;
        move.point = move.total;
    } else if (point != 0 && (total == point || total == 7)) {
        move.happened |= total == 7 ? HAPPENED_SEVEN_OUT : HAPPENED_POINT_MADE;
        move.point = 0;
    }
    return move;
}

/* Multiplies where it could branch, since no processor can predict the dice. */
static inline struct markers markers_after(struct markers markers, const struct puck_move *move)
{
    unsigned total = 1U << move->total;
    unsigned made = markers.points_made | total * ((move->happened & HAPPENED_POINT_MADE) != 0);
    bool same_shooter = (move->happened & HAPPENED_SEVEN_OUT) == 0;
    return (struct markers){
        .point = move->point,
        .points_made = (uint16_t)(made * same_shooter),
        .rolled = (uint16_t)((markers.rolled | total) * (move->total != 7)),
        .shooter_began = same_shooter,
    };
}
