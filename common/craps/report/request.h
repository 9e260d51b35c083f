/* The `craps` request. */
#pragma once

#include "common/craps/log/given_dice.h"
#include "common/craps/report/shard.h"

#define CRAPS_MAX_ROUNDS INT64_C(1000000000000)

enum { CRAPS_DEFAULT_ROUNDS = 100000, CRAPS_DEFAULT_SHOW = 10, CRAPS_MAX_SHOW = 100000 };

/* Either a simulation or, if `dice` is not empty, a replay. */
struct craps_request {
    uint64_t rounds, seed, show;
    bool has_seed;
    bool stats;
    const char *kernel; /* NULL for the fastest */
    struct shard shard;
    struct dice_list dice;
    struct log_reading reading;
};

/* Writes a whole message. */
void craps_request_write(struct buffer *out, const struct craps_request *request);

/* Fills in the defaults. `kernel` points into the message; free `dice` unless it was refused. */
bool craps_request_read(const cJSON *message, struct craps_request *request, struct refusal *why);
