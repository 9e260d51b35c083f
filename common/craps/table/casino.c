#include "common/craps/table/casino.h"

#include <stdio.h>

struct casino casino_default(void)
{
    return (struct casino){
        .chip = 1,
        .odds_limit = {0, 0, 1, 2, 3, 4, 5, 0, 5, 4, 3, 2, 1},
        .field_pays = {0, 0, 2, 1, 1, 0, 0, 0, 0, 1, 1, 1, 2},
        .fire_pays = {0, 0, 0, 0, 24, 249, 999},
        .hop_pays = {15, 30},
        .bonus_pays = {30, 30, 150},
        .off_on_come_out = 1U << BET_COME_ODDS | 1U << BET_PLACE | 1U << BET_BUY,
    };
}

bool casino_has_point(const struct casino *casino, int total)
{
    int lowest = casino->crapless ? 2 : 4;
    return total >= lowest && total <= 14 - lowest && total != 7;
}

struct odds_text casino_odds_text(const struct casino *casino)
{
    const int32_t *limit = casino->odds_limit;
    struct odds_text odds;
    snprintf(odds.text, sizeof odds.text,
             limit[4] != limit[5] || limit[5] != limit[6] ? "%d-%d-%dx"
             : limit[4] > 0                               ? "%dx"
                                                          : "no",
             limit[4], limit[5], limit[6]);
    return odds;
}
