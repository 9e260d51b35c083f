/* What --stats appends to the craps report. */
#pragma once

#include "client/style.h"
#include "common/craps/report/tally.h"

/* The tally must have a breakdown, and at least one round. */
void craps_analysis_print(const struct craps_tally *tally, const struct style *style);
