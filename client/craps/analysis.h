/* What --stats appends to the craps report. */
#pragma once

#include "client/style.h"
#include "common/craps/report/sums.h"

/* The tally must have a breakdown, and at least one round. */
void craps_analysis_print(const struct craps_sums *sums, const struct style *style);
