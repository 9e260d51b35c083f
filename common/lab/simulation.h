/* The strategy laboratory's requests. protocol/strategy.md describes their messages. */
#pragma once

#include "common/base/parameters.h"
#include "common/base/simulation.h"

extern const struct simulation strategy_simulation;
extern const struct simulation trip_simulation;
extern const struct simulation odds_simulation;
extern const struct parameter odds_parameters[];

/* Adds to `reply` the fields of the report on a whole `request`, from the replies to its `count`
 * shards, in order. A refusal that is about one of those sets `culprit` to its place. */
bool strategy_merge(const cJSON *request, const cJSON *const *replies, size_t count,
                    struct buffer *reply, size_t *culprit, struct refusal *why);
