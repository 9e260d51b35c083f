#include "client/lab/ranked_figures.h"

#include "client/lab/reply.h"
#include "common/base/count.h"
#include "common/lab/language/program.h"

#include <math.h>
#include <stdlib.h>

const struct ranked_figure ranked_figures[RANKED_FIGURE_COUNT] = {
    {"mean", "Mean result", "mean result", "mean", true},
    {"reached", "Reached", "chance of reaching the goal", "reached", false},
    {"ahead", "Ahead", "chance of ending ahead", "ahead", false},
    {"ruined", "Ruined", "chance of ruin", "ruined", false},
    {"", "Win limit", "", "win_limit", false},
    {"", "Loss limit", "", "loss_limit", false},
    {"median", "Median", "median result", "percentiles.50", true},
};

const struct ranked_figure *ranked_figure_named(const char *name)
{
    for (int i = 0; i < RANKED_FIGURE_COUNT; i++) {
        if (strcmp(ranked_figures[i].name, name) == 0) {
            return &ranked_figures[i];
        }
    }
    return ranked_figures;
}

struct cell ranked_figure_cell(const struct ranked_figure *figure, const cJSON *answer)
{
    if (!reply_item(answer, figure->path)) {
        return cell_printf("-");
    }
    if (figure->is_money) {
        return cell_gain(reply_whole(answer, figure->path) - reply_whole(answer, "bankroll"));
    }
    double share = reply_number(answer, figure->path);
    return reply_is_true(answer, "exact") ? cell_chance(share) : cell_share(share);
}

struct cell cell_varied(int64_t value)
{
    uint64_t size = (uint64_t)llabs(value);
    struct cell whole = cell_printf("%s%s", value < 0 ? "-" : "", count_format(size / ONE).text);
    return size % ONE == 0 ? whole : cell_printf("%s.%02d", whole.text, (int)(size % ONE));
}

int64_t varied_value(const cJSON *answer, const char *name)
{
    double value = reply_number(answer, cell_printf("varied.%s", name).text);
    return fabs(value) < 1e15 ? llround(value * ONE) : 0;
}

enum tier tier_of(const cJSON *answer, int count)
{
    double share = reply_number(answer, "rank") / count;
    return reply_whole(answer, "rank") == 1                ? TIER_BEST
           : reply_is_true(answer, "within_noise_of_best") ? TIER_NOISE
           : share <= 0.1                                  ? TIER_TENTH
           : share <= 0.25                                 ? TIER_QUARTER
           : share <= 0.5                                  ? TIER_HALF
                                                           : TIER_REST;
}

struct cell tier_mark(enum tier tier)
{
    static const char *const marks[] = {"**", "*", "+", "+", "", ""};
    return cell_printf("%s", marks[tier]);
}

void tier_print_key(bool is_exact)
{
    printf("** the best   * %s it   + in the best quarter\n",
           is_exact ? "equal to" : "within the noise of");
}
