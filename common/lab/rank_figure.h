/* The figures by which answers can be ranked. */
#pragma once

#include "common/base/refusal.h"

enum rank_figure { RANK_NONE, RANK_MEAN, RANK_MEDIAN, RANK_AHEAD, RANK_REACHED, RANK_RUINED };

/* `what` names the value in the refusal. */
bool rank_figure_parse(const char *what, const char *text, enum rank_figure *figure,
                       struct refusal *why);

const char *rank_figure_name(enum rank_figure figure);
