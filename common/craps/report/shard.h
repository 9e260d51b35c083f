/* One of several parts of a seeded simulation, which different machines may play. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"

#include <cJSON.h>
#include <stdint.h>

enum { SHARD_MAX_PARTS = 10000 };

/* clang-format off */
#define SHARD_FLAG {"--shard", "K/N", "play part K of N of a seed's run, and print it for \"dice merge\""}
/* clang-format on */

/* A zeroed one is the whole. */
struct shard {
    uint64_t part; /* from 1 */
    uint64_t parts;
};

/* Reads "K/N". `what` names the value in the refusal. */
bool shard_parse(const char *what, const char *text, struct shard *shard, struct refusal *why);

/* A request's `shard` field, which is absent for the whole, and needs a `seed`. */
bool shard_read(const cJSON *request, struct shard *shard, struct refusal *why);
void shard_write(struct buffer *request, struct shard shard);

/* Its share of `total` pieces of work, numbered from 0. The end is not included. */
uint64_t shard_first(struct shard shard, uint64_t total);
uint64_t shard_end(struct shard shard, uint64_t total);
