/* Threads that run simulations, a slice of each in turn. They are not libuv's pool, which the store
 * must never wait for. Every call and callback here is on the event loop. */
#pragma once

#include "common/base/simulation.h"
#include "server/peers/quota.h"

#include <uv.h>

enum {
    JOBS_MAX = 64,
    JOBS_MAX_THREADS = 1024,
    /* All simulations together: their parsed requests, plans, slices, machines and replies. */
    JOBS_MEMORY_MIB = 256,
    JOBS_SPARE_MIB = 96, /* the part of that which may go on speed alone */
    /* Those of one address: enough for the largest exact answer, and together less than all. */
    JOBS_ADDRESS_NEEDED_MIB = 168,
    JOBS_ADDRESS_SPARE_MIB = 32,
};

struct job_order {
    const struct simulation *simulation;
    cJSON *request;
    uint64_t fresh_seed;
    struct buffer reply; /* begun; the job ends it */
    struct quota *quota; /* is charged the job, its memory and its time */
    void *owner;
    void (*progress)(void *owner, uint64_t done, uint64_t total);
    void (*refused)(void *owner, const struct refusal *why);
    void (*finished)(void *owner, const struct buffer *reply);
};

struct jobs;
struct job;

/* NULL if the threads cannot be started. */
struct jobs *jobs_open(uv_loop_t *loop, int threads);

/* Once every job has finished or been cancelled. The loop must run on to free it. */
void jobs_close(struct jobs *jobs);

int jobs_count(const struct jobs *jobs);

/* Takes over the order's request and reply. If memory is short, or the quota's time runs out, the
 * job is refused as busy. */
struct job *jobs_start(struct jobs *jobs, const struct job_order *order);

/* The owner hears no more of it. */
void jobs_cancel(struct jobs *jobs, struct job *job);
