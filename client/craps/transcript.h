/* The craps report proper: the first rounds roll by roll, then the totals. */
#pragma once

#include "client/style.h"
#include "common/craps/report/report.h"

void craps_transcript_print(const struct craps_report *report, const struct style *style);
