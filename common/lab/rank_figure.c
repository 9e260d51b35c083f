#include "common/lab/rank_figure.h"

#include <strings.h>

static const char *const names[] = {
    [RANK_NONE] = "",       [RANK_MEAN] = "mean",       [RANK_MEDIAN] = "median",
    [RANK_AHEAD] = "ahead", [RANK_REACHED] = "reached", [RANK_RUINED] = "ruined",
};

bool rank_figure_parse(const char *what, const char *text, enum rank_figure *figure,
                       struct refusal *why)
{
    for (enum rank_figure known = RANK_MEAN; known <= RANK_RUINED; known++) {
        if (strcasecmp(text, names[known]) == 0) {
            *figure = known;
            return true;
        }
    }
    return REFUSE(why, REFUSAL_BAD_REQUEST,
                  "%s takes mean, median, ahead, reached or ruined, not \"%.40s\"", what, text);
}

const char *rank_figure_name(enum rank_figure figure)
{
    return names[figure];
}
