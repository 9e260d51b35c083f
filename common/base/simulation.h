/* A long computation that a client asks for, cut into slices so that the server's workers can share
 * their time between jobs and stop at short notice. No slice depends on another, or on the order.
 */
#pragma once

#include "common/base/budget.h"
#include "common/base/buffer.h"
#include "common/base/refusal.h"

#include <cJSON.h>
#include <stdint.h>

enum {
    SIMULATION_OPEN_BYTES = 32 * 1024 * 1024, /* the most that opening a plan may allocate */
    SIMULATION_BASE_BYTES = 256 * 1024,
};

struct simulation_size {
    uint64_t slices; /* may be 0; each takes a few milliseconds */
    uint64_t total;  /* rounds or trials, for progress */
    bool is_serial;  /* it goes on in stages, which `advance` begins */

    /* The most that the plan and its reply hold, and that a slice and its result do. Without saying
     * so, a simulation may hold SIMULATION_BASE_BYTES and as much as its parsed request. */
    size_t bytes;
    size_t slice_bytes;
};

/* Where a plan may get more memory than its size said. What it still holds when it is closed is
 * returned for it. */
struct simulation_room {
    struct allowance *needed; /* without which it cannot finish */
    struct allowance *spare;  /* which only makes it faster */
    int threads;              /* the most slices that run at once */
};

/* A stage's slices are numbered from 0, and take the progress from `done` to `done_after`. */
struct simulation_stage {
    uint64_t slices; /* may be 0 */
    uint64_t done;
    uint64_t done_after;
};

enum simulation_outcome { SIMULATION_GOES_ON, SIMULATION_DONE, SIMULATION_REFUSED };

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

    /* Adds its fields to the reply, once all the work is done. Runs on a worker thread. */
    void (*report)(void *plan, int threads, struct buffer *reply);

    /* Frees the plan, finished or not. */
    void (*close)(void *plan);

    /* May be NULL. Called once, before any work. */
    void (*equip)(void *plan, struct simulation_room room);

    /* Only for a serial plan: called whenever every slice so far is merged, until it is done or
     * refused. It may work for a few milliseconds itself, and then says what comes next. */
    enum simulation_outcome (*advance)(void *plan, struct simulation_stage *next,
                                       struct refusal *why);
};
