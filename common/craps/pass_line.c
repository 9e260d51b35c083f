#include "common/craps/pass_line.h"

static enum craps_outcome come_out(int *point, int total)
{
    if (total == 7 || total == 11) {
        return CRAPS_WIN;
    }
    if (total == 2 || total == 3 || total == 12) {
        return CRAPS_LOSS;
    }
    *point = total;
    return CRAPS_UNDECIDED;
}

enum craps_outcome pass_line_play(int *point, int total)
{
    if (*point == CRAPS_NO_POINT) {
        return come_out(point, total);
    }
    if (total != *point && total != 7) {
        return CRAPS_UNDECIDED;
    }
    *point = CRAPS_NO_POINT;
    return total == 7 ? CRAPS_LOSS : CRAPS_WIN;
}
