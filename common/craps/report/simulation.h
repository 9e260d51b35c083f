/* Answers a `craps` request with a `craps_report`. */
#pragma once

#include "common/base/simulation.h"

extern const struct simulation craps_simulation;

/* Adds to `reply` the fields of the report on a whole `request`, from the replies to its `count`
 * shards, in order. A refusal that is about one of those sets `culprit` to its place. */
bool craps_merge(const cJSON *request, const cJSON *const *replies, size_t count,
                 struct buffer *reply, size_t *culprit, struct refusal *why);
