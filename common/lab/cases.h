/* A request's cases: each of its strategies with each combination of the values that it varies. */
#pragma once

#include "common/lab/request.h"

/* For a request just read: refuses now what would stop a sweep half-way, and gives it a figure. */
bool strategy_cases_check(struct strategy_request *request, struct refusal *why);

/* A case as a request of its own. They are numbered from 0, strategy by strategy. Free it even if
 * it is refused. */
bool strategy_case_of(const struct strategy_request *request, size_t number,
                      struct strategy_request *single, struct refusal *why);
