/* Many evenings of several strategies on the same dice, played in slices. */
#pragma once

#include "common/strategy/request.h"

struct comparison;
struct comparison_slice;

/* The request must outlive the comparison. */
struct comparison *comparison_new(const struct strategy_request *request);
uint64_t comparison_slices(const struct comparison *comparison);

/* These three keep the contracts of run, merge and report in common/simulation.h. */
struct comparison_slice *comparison_run(const struct comparison *comparison, uint64_t index);
void comparison_merge(struct comparison *comparison, struct comparison_slice *slice);
void comparison_write(const struct comparison *comparison, struct buffer *out);

void comparison_free(struct comparison *comparison);
