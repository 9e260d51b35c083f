/* How wealth spreads out as evenings go on: percentiles at evenly spaced rolls, for a chart. */
#pragma once

#include "common/base/buffer.h"
#include "common/lab/case.h"

/* Writes the `fan` field, from the first evenings of a seed: as many as a few tens of milliseconds
 * allow, up to a thousand. */
void fan_write(struct buffer *out, const struct strategy_case *one, uint64_t seed);
