#include "server/jobs/jobs.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "server/log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/resource.h>

enum { PROGRESS_INTERVAL_MS = 200, WORKER_NICENESS = 10 };

struct job {
    struct job_order order;
    TAILQ_ENTRY(job) link; /* in `all` */

    /* Under the lock */
    TAILQ_ENTRY(job) turn;
    void *plan; /* NULL until the request has been read, and if it is refused */
    struct simulation_size size;
    struct refusal why;
    uint64_t started; /* slices */
    uint64_t merged;
    int workers;
    bool queued;
    bool cancelled;
    bool answered; /* with a report or a refusal */
};

struct jobs {
    uv_async_t wake;
    uv_timer_t progress;
    TAILQ_HEAD(, job) all;
    int count; /* those not cancelled */
    int thread_count;
    uv_thread_t *threads;

    uv_mutex_t lock;
    uv_cond_t work_arrived;
    TAILQ_HEAD(, job) turns; /* those with a step that can start */
    bool closing;
};

static void enqueue(struct jobs *jobs, struct job *job, bool queued)
{
    if (job->queued) {
        TAILQ_REMOVE(&jobs->turns, job, turn);
    }
    if (queued) {
        TAILQ_INSERT_TAIL(&jobs->turns, job, turn);
    }
    job->queued = queued;
}

/* A job's steps. Each is called with the lock held, and lets go of it while it computes. */

static void read_request(struct jobs *jobs, struct job *job)
{
    struct job_order *order = &job->order;
    struct simulation_size size = {0};
    enqueue(jobs, job, false);
    uv_mutex_unlock(&jobs->lock);
    void *plan = order->simulation->open(order->request, order->fresh_seed, &size, &job->why);
    cJSON_Delete(order->request);
    order->request = NULL;
    uv_mutex_lock(&jobs->lock);
    job->plan = plan;
    job->size = size;
    job->answered = !plan;
    enqueue(jobs, job, plan && !job->cancelled);
    uv_cond_broadcast(&jobs->work_arrived);
}

static void run_slice(struct jobs *jobs, struct job *job)
{
    uint64_t slice = job->started++;
    enqueue(jobs, job, job->started < job->size.slices);
    uv_mutex_unlock(&jobs->lock);
    void *result = job->order.simulation->run(job->plan, slice);
    uv_mutex_lock(&jobs->lock);
    job->order.simulation->merge(job->plan, result);
    if (++job->merged == job->size.slices && !job->cancelled) {
        enqueue(jobs, job, true);
    }
}

static void write_report(struct jobs *jobs, struct job *job)
{
    enqueue(jobs, job, false);
    uv_mutex_unlock(&jobs->lock);
    job->order.simulation->report(job->plan, jobs->thread_count, &job->order.reply);
    json_end_message(&job->order.reply);
    uv_mutex_lock(&jobs->lock);
    job->answered = true;
}

static bool is_over(const struct job *job)
{
    return job->workers == 0 && (job->answered || job->cancelled);
}

static void run_step(struct jobs *jobs, struct job *job)
{
    job->workers++;
    if (!job->plan) {
        read_request(jobs, job);
    } else if (job->started < job->size.slices) {
        run_slice(jobs, job);
    } else {
        write_report(jobs, job);
    }
    job->workers--;
    if (is_over(job)) {
        uv_async_send(&jobs->wake);
    }
}

static void work(void *argument)
{
    struct jobs *jobs = argument;
#ifdef __linux__
    /* Here niceness belongs to a thread, so moves and commits go ahead of simulations. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);
#endif
    uv_mutex_lock(&jobs->lock);
    while (!jobs->closing) {
        if (TAILQ_EMPTY(&jobs->turns)) {
            uv_cond_wait(&jobs->work_arrived, &jobs->lock);
        } else {
            run_step(jobs, TAILQ_FIRST(&jobs->turns));
        }
    }
    uv_mutex_unlock(&jobs->lock);
}

static void retire(struct jobs *jobs, struct job *job)
{
    struct job_order *order = &job->order;
    if (job->plan) {
        log_event("%s simulation of %" PRIu64 " %s", order->simulation->request_type,
                  job->size.total, job->cancelled ? "cancelled" : "finished");
        order->simulation->close(job->plan);
    }
    if (!job->cancelled) {
        jobs->count--;
        if (job->plan) {
            order->finished(order->owner, &order->reply);
        } else {
            order->refused(order->owner, &job->why);
        }
    }
    cJSON_Delete(order->request);
    buffer_free(&order->reply);
    TAILQ_REMOVE(&jobs->all, job, link);
    free(job);
}

static void on_wake(uv_async_t *wake)
{
    struct jobs *jobs = CONTAINER_OF(wake, struct jobs, wake);
    for (struct job *job = TAILQ_FIRST(&jobs->all), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        uv_mutex_lock(&jobs->lock);
        bool over = is_over(job);
        uv_mutex_unlock(&jobs->lock);
        if (over) {
            retire(jobs, job);
        }
    }
    if (TAILQ_EMPTY(&jobs->all)) {
        uv_timer_stop(&jobs->progress);
    }
}

static void on_progress(uv_timer_t *timer)
{
    struct jobs *jobs = CONTAINER_OF(timer, struct jobs, progress);
    const struct job *job;
    TAILQ_FOREACH (job, &jobs->all, link) {
        uv_mutex_lock(&jobs->lock);
        struct simulation_size size = job->size;
        double merged = (double)job->merged;
        uv_mutex_unlock(&jobs->lock);
        if (!job->cancelled && size.slices > 0) {
            uint64_t done = (uint64_t)(merged / (double)size.slices * (double)size.total);
            job->order.progress(job->order.owner, done, size.total);
        }
    }
}

struct jobs *jobs_open(uv_loop_t *loop, int threads)
{
    struct jobs *jobs = memory_zeroed(1, sizeof *jobs);
    TAILQ_INIT(&jobs->all);
    TAILQ_INIT(&jobs->turns);
    if (uv_mutex_init(&jobs->lock) || uv_cond_init(&jobs->work_arrived) ||
        uv_async_init(loop, &jobs->wake, on_wake)) {
        free(jobs);
        return NULL;
    }
    uv_timer_init(loop, &jobs->progress);
    jobs->threads = memory_zeroed((size_t)threads, sizeof *jobs->threads);
    for (; jobs->thread_count < threads; jobs->thread_count++) {
        if (uv_thread_create(&jobs->threads[jobs->thread_count], work, jobs)) {
            jobs_close(jobs);
            return NULL;
        }
    }
    return jobs;
}

static void on_wake_closed(uv_handle_t *wake)
{
    free(CONTAINER_OF(wake, struct jobs, wake));
}

static void on_progress_closed(uv_handle_t *timer)
{
    uv_close((uv_handle_t *)&CONTAINER_OF(timer, struct jobs, progress)->wake, on_wake_closed);
}

void jobs_close(struct jobs *jobs)
{
    uv_mutex_lock(&jobs->lock);
    jobs->closing = true;
    uv_cond_broadcast(&jobs->work_arrived);
    uv_mutex_unlock(&jobs->lock);
    for (int i = 0; i < jobs->thread_count; i++) {
        uv_thread_join(&jobs->threads[i]);
    }
    on_wake(&jobs->wake);
    uv_close((uv_handle_t *)&jobs->progress, on_progress_closed);
    free(jobs->threads);
}

int jobs_count(const struct jobs *jobs)
{
    return jobs->count;
}

struct job *jobs_start(struct jobs *jobs, const struct job_order *order)
{
    struct job *job = memory_zeroed(1, sizeof *job);
    job->order = *order;
    if (TAILQ_EMPTY(&jobs->all)) {
        uv_timer_start(&jobs->progress, on_progress, PROGRESS_INTERVAL_MS, PROGRESS_INTERVAL_MS);
    }
    TAILQ_INSERT_TAIL(&jobs->all, job, link);
    jobs->count++;
    uv_mutex_lock(&jobs->lock);
    enqueue(jobs, job, true);
    uv_cond_signal(&jobs->work_arrived);
    uv_mutex_unlock(&jobs->lock);
    return job;
}

void jobs_cancel(struct jobs *jobs, struct job *job)
{
    jobs->count--;
    uv_mutex_lock(&jobs->lock);
    job->cancelled = true;
    enqueue(jobs, job, false);
    uv_mutex_unlock(&jobs->lock);
    uv_async_send(&jobs->wake);
}
