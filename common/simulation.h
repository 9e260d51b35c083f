/* A long computation that a client asks for, cut into slices so that the server's workers can share
 * their time between jobs and stop at short notice. No slice depends on another, or on the order.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"

#include <cJSON.h>
#include <stdint.h>

struct simulation_size {
    uint64_t slices; /* may be 0; each takes a few milliseconds */
    uint64_t total;  /* rounds or trials, for progress */
};

struct simulation {
    const char *request_type;
    const char *reply_type;

    /* Checks the request (its "type" and "id" are in it) and returns a plan that keeps no pointer
     * into it, or NULL. `fresh_seed` is for a request without a seed. Runs on a worker thread, so
     * it must not parse JSON. */
    void *(*open)(const cJSON *request, uint64_t fresh_seed, struct simulation_size *size,
                  struct refusal *why);

    /* Runs on any thread, alongside other slices and merges: it reads nothing that merge writes. */
    void *(*run)(const void *plan, uint64_t slice);

    /* Adds what run returned to the plan, and frees it. Called once per run, one at a time. */
    void (*merge)(void *plan, void *result);

    /* Adds its fields to the reply, once every slice is merged. Runs on a worker thread. */
    void (*report)(void *plan, int threads, struct buffer *reply);

    /* Frees the plan, finished or not. */
    void (*close)(void *plan);
};
