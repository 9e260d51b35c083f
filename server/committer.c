#include "server/committer.h"

#include "common/base/memory.h"
#include "server/server_log.h"

#include <time.h>

const double commit_bucket_bounds[COMMIT_BUCKETS] = {0.0001, 0.0003, 0.001, 0.003,
                                                     0.01,   0.03,   0.1,   1};

static void commit(uv_work_t *work)
{
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    uint64_t start = uv_hrtime();
    committer->stored = store_commit(committer->store, committer->batch, &committer->fault);
    committer->nanoseconds = uv_hrtime() - start;
}

static void count_commit(struct committer *committer)
{
    double seconds = (double)committer->nanoseconds / 1e9;
    committer->commits++;
    committer->commit_seconds += seconds;
    for (int i = 0; i < COMMIT_BUCKETS; i++) {
        committer->commits_within[i] += seconds <= commit_bucket_bounds[i];
    }
}

static void after_commit(uv_work_t *work, int status)
{
    (void)status;
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    struct batch *batch = committer->batch;
    committer->batch = NULL;
    committer->busy = false;
    if (!committer->stored) {
        committer->failed_batch = batch;
        return;
    }
    if (batch_has_writes(batch)) {
        count_commit(committer);
    }
    core_committed(committer->core, batch);
}

static void expire(uv_work_t *work)
{
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    committer->stored = store_expire(committer->store, &committer->fault);
}

static void after_expiry(uv_work_t *work, int status)
{
    (void)status;
    struct committer *committer = CONTAINER_OF(work, struct committer, work);
    committer->busy = false;
    if (!committer->stored) {
        server_log("%s", committer->fault.message);
    }
}

static void start(struct committer *committer, uv_work_cb work, uv_after_work_cb after)
{
    committer->busy = true;
    committer->just_expired = work == expire;
    if (store_is_on_disk(committer->store) &&
        !(committer->batch && batch_is_empty(committer->batch))) {
        uv_queue_work(committer->loop, &committer->work, work, after);
    } else { /* with no disk to wait for, a thread would only add to the cost */
        work(&committer->work);
        after(&committer->work, 0);
    }
}

static bool is_free(const struct committer *committer)
{
    return !committer->busy && !committer->failed_batch;
}

uint64_t committer_next_deadline(const struct committer *committer, uint64_t now)
{
    if (!is_free(committer)) {
        return DEADLINE_NEVER;
    }
    int64_t due = core_has_work(committer->core) ? 0 : store_expiry_due(committer->store);
    int64_t seconds = due - time(NULL);
    return due == INT64_MAX ? DEADLINE_NEVER : now + (seconds > 0 ? (uint64_t)seconds * 1000 : 0);
}

void committer_run(struct committer *committer)
{
    if (is_free(committer) && store_expiry_due(committer->store) <= time(NULL) &&
        !(committer->just_expired && core_has_work(committer->core))) {
        start(committer, expire, after_expiry);
    }
    if (is_free(committer) && core_has_work(committer->core)) {
        committer->batch = core_seal(committer->core);
        start(committer, commit, after_commit);
    }
}
