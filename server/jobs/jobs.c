#include "server/jobs/jobs.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "server/heap.h"
#include "server/server_log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <sys/resource.h>
#include <time.h>

enum {
    PROGRESS_INTERVAL_MS = 200,
    WORKER_NICENESS = 10,
    MIB = 1024 * 1024,
    WORKER_STACK_BYTES = MIB,
};

struct job {
    struct job_order order;
    TAILQ_ENTRY(job) link; /* in `all` */
    struct allowance needed;
    struct allowance spare;

    /* Under the lock */
    TAILQ_ENTRY(job) turn;
    void *plan; /* NULL until the request has been read, and if it is refused */
    struct simulation_size size;
    struct refusal why;
    struct simulation_stage stage;
    uint64_t started; /* slices */
    uint64_t merged;
    double uncharged_ms; /* of its workers' CPU time */
    int workers;
    int slices_paid_for; /* to run at once */
    bool queued;
    bool cancelled;
    bool answered; /* with a report or a refusal */
    bool refused;
    bool is_over; /* its plan is closed, and no worker will touch it again */
};

struct jobs {
    uv_async_t wake;
    uv_timer_t progress;
    TAILQ_HEAD(, job) all;
    int count; /* those not cancelled */
    int thread_count;
    uv_thread_t *threads;
    struct allowance memory;
    struct allowance spare;
    uv_mutex_t opening; /* one plan at a time, in memory that is set aside for it */

    uv_mutex_t lock;
    uv_cond_t work_arrived;
    TAILQ_HEAD(, job) turns; /* those with a step that can start */
    uint64_t turns_given;
    uint64_t last_local_turn; /* of the jobs that have no quota */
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

static bool take_memory(struct job *job, size_t bytes)
{
    if (allowance_take(&job->needed, bytes)) {
        return true;
    }
    bool is_own = job->order.quota && atomic_exchange(&job->needed.whole->met_limit, false);
    return REFUSE(&job->why, REFUSAL_BUSY,
                  "%s %d MiB of memory for simulations is in use: try again later",
                  is_own ? "Your address's" : "The server's",
                  is_own ? JOBS_ADDRESS_NEEDED_MIB : JOBS_MEMORY_MIB);
}

static bool has_step_to_start(struct job *job)
{
    if (job->is_over || job->workers == 0) {
        return !job->is_over;
    }
    if (job->cancelled || job->answered || job->started >= job->stage.slices) {
        return false;
    }
    if (job->workers == job->slices_paid_for &&
        allowance_take(&job->spare, job->size.slice_bytes)) {
        job->slices_paid_for++;
    }
    return job->workers < job->slices_paid_for;
}

/* Puts the job at the back of the queue, or out of it. */
static void requeue(struct jobs *jobs, struct job *job)
{
    enqueue(jobs, job, has_step_to_start(job));
    if (job->queued) {
        uv_cond_signal(&jobs->work_arrived);
    }
}

/* A job's steps. Each is called with the lock held, and lets go of it while it computes. */

static void open_plan(struct jobs *jobs, struct job *job)
{
    struct job_order *order = &job->order;
    const struct simulation *simulation = order->simulation;
    struct simulation_size size = {0};
    uv_mutex_unlock(&jobs->lock);
    uv_mutex_lock(&jobs->opening);
    void *plan = simulation->open(order->request, order->fresh_seed, &size, &job->why);
    if (plan && !take_memory(job, size.bytes + size.slice_bytes)) {
        simulation->close(plan);
        plan = NULL;
        heap_note_freed(size.bytes);
    }
    uv_mutex_unlock(&jobs->opening);
    cJSON_Delete(order->request);
    order->request = NULL;
    if (plan && simulation->equip) {
        simulation->equip(plan,
                          (struct simulation_room){&job->needed, &job->spare, jobs->thread_count});
    }
    uv_mutex_lock(&jobs->lock);
    job->plan = plan;
    job->size = size;
    job->stage = (struct simulation_stage){size.slices, 0, size.total};
    job->answered = job->refused = !plan;
}

static void run_slice(struct jobs *jobs, struct job *job, uint64_t slice)
{
    uv_mutex_unlock(&jobs->lock);
    void *result = job->order.simulation->run(job->plan, slice);
    uv_mutex_lock(&jobs->lock);
    job->order.simulation->merge(job->plan, result);
    job->merged++;
}

static void advance(struct jobs *jobs, struct job *job)
{
    struct simulation_stage next = {0};
    uv_mutex_unlock(&jobs->lock);
    enum simulation_outcome outcome = job->order.simulation->advance(job->plan, &next, &job->why);
    uv_mutex_lock(&jobs->lock);
    job->stage = next;
    job->started = job->merged = 0;
    job->size.is_serial = outcome == SIMULATION_GOES_ON;
    job->answered = job->refused = outcome == SIMULATION_REFUSED;
}

static void write_report(struct jobs *jobs, struct job *job)
{
    uv_mutex_unlock(&jobs->lock);
    job->order.simulation->report(job->plan, jobs->thread_count, &job->order.reply);
    json_end_message(&job->order.reply);
    uv_mutex_lock(&jobs->lock);
    job->answered = true;
}

static void close_plan(struct jobs *jobs, struct job *job)
{
    uv_mutex_unlock(&jobs->lock);
    if (job->plan) {
        job->order.simulation->close(job->plan);
    }
    cJSON_Delete(job->order.request);
    allowance_close(&job->spare);
    heap_note_freed(job->needed.ever_taken + job->spare.ever_taken);
    uv_mutex_lock(&jobs->lock);
    job->is_over = true;
    uv_async_send(&jobs->wake);
}

static double thread_cpu_ms(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void run_step(struct jobs *jobs, struct job *job)
{
    bool is_ending = job->answered || job->cancelled;
    double began = thread_cpu_ms();
    uint64_t slice = job->started;
    job->started += !is_ending && slice < job->stage.slices;
    job->workers++;
    requeue(jobs, job);
    if (is_ending) {
        close_plan(jobs, job);
    } else if (!job->plan) {
        open_plan(jobs, job);
    } else if (slice < job->stage.slices) {
        run_slice(jobs, job, slice);
    } else if (job->size.is_serial) {
        advance(jobs, job);
    } else {
        write_report(jobs, job);
    }
    job->uncharged_ms += thread_cpu_ms() - began;
    job->workers--;
    if (!job->queued) {
        requeue(jobs, job);
    }
}

static uint64_t *last_turn_of(struct jobs *jobs, const struct job *job)
{
    return job->order.quota ? &job->order.quota->last_turn : &jobs->last_local_turn;
}

/* Addresses take turns, and so do the jobs of each, so that many jobs win no more time than one. */
static struct job *give_turn(struct jobs *jobs)
{
    struct job *chosen = TAILQ_FIRST(&jobs->turns);
    for (struct job *job = chosen; (job = TAILQ_NEXT(job, turn));) {
        if (*last_turn_of(jobs, job) < *last_turn_of(jobs, chosen)) {
            chosen = job;
        }
    }
    *last_turn_of(jobs, chosen) = ++jobs->turns_given;
    return chosen;
}

static void work(void *argument)
{
    struct jobs *jobs = argument;
#ifdef __linux__
    /* Here niceness belongs to a thread, so moves and commits go ahead of simulations. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS);
#endif
    uv_mutex_lock(&jobs->lock);
    while (!jobs->closing || !TAILQ_EMPTY(&jobs->turns)) {
        if (TAILQ_EMPTY(&jobs->turns)) {
            uv_cond_wait(&jobs->work_arrived, &jobs->lock);
        } else {
            run_step(jobs, give_turn(jobs));
        }
    }
    uv_mutex_unlock(&jobs->lock);
}

static void retire(struct jobs *jobs, struct job *job)
{
    struct job_order *order = &job->order;
    if (job->plan) {
        server_log("%s simulation of %" PRIu64 " %s", order->simulation->request_type,
                   job->size.total,
                   job->cancelled ? "cancelled"
                   : job->refused ? "given up"
                                  : "finished");
    }
    quota_spend(order->quota, SPENT_CPU_MS_AN_HOUR, job->uncharged_ms);
    if (!job->cancelled) {
        jobs->count--;
        if (!job->refused) {
            order->finished(order->owner, &order->reply);
        } else {
            order->refused(order->owner, &job->why);
        }
    }
    buffer_free(&order->reply);
    allowance_close(&job->needed);
    quota_give_back(order->quota, HELD_SIMULATIONS);
    TAILQ_REMOVE(&jobs->all, job, link);
    free(job);
}

static void on_wake(uv_async_t *wake)
{
    struct jobs *jobs = CONTAINER_OF(wake, struct jobs, wake);
    for (struct job *job = TAILQ_FIRST(&jobs->all), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        uv_mutex_lock(&jobs->lock);
        bool over = job->is_over;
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
    struct job *job;
    TAILQ_FOREACH (job, &jobs->all, link) {
        uv_mutex_lock(&jobs->lock);
        struct simulation_size size = job->size;
        struct simulation_stage stage = job->stage;
        double share = stage.slices > 0 ? (double)job->merged / (double)stage.slices : 0;
        bool is_running = !job->cancelled && !job->answered;
        quota_spend(job->order.quota, SPENT_CPU_MS_AN_HOUR, job->uncharged_ms);
        job->uncharged_ms = 0;
        uv_mutex_unlock(&jobs->lock);
        struct refusal why;
        if (is_running && !quota_may_spend(job->order.quota, SPENT_CPU_MS_AN_HOUR, &why)) {
            jobs_cancel(jobs, job);
            job->order.refused(job->order.owner, &why);
        } else if (is_running && (stage.slices > 0 || size.is_serial)) {
            uint64_t done =
                stage.done + (uint64_t)(share * (double)(stage.done_after - stage.done));
            job->order.progress(job->order.owner, done, size.total);
        }
    }
}

struct jobs *jobs_open(uv_loop_t *loop, int threads)
{
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, WORKER_STACK_BYTES};
    heap_prepare();
    struct jobs *jobs = memory_zeroed(1, sizeof *jobs);
    jobs->memory.limit = JOBS_MEMORY_MIB * MIB - SIMULATION_OPEN_BYTES;
    jobs->spare.limit = JOBS_SPARE_MIB * MIB;
    jobs->spare.whole = &jobs->memory;
    TAILQ_INIT(&jobs->all);
    TAILQ_INIT(&jobs->turns);
    if (uv_mutex_init(&jobs->lock) || uv_mutex_init(&jobs->opening) ||
        uv_cond_init(&jobs->work_arrived) || uv_async_init(loop, &jobs->wake, on_wake)) {
        free(jobs);
        return NULL;
    }
    uv_timer_init(loop, &jobs->progress);
    jobs->threads = memory_zeroed((size_t)threads, sizeof *jobs->threads);
    for (; jobs->thread_count < threads; jobs->thread_count++) {
        if (uv_thread_create_ex(&jobs->threads[jobs->thread_count], &options, work, jobs)) {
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

/* Puts the address's allowances between the job's and the server's. */
static void charge_to_address(struct jobs *jobs, struct job *job, struct quota *quota)
{
    if (!quota->needed_memory.whole) { /* once, since workers read these */
        quota->needed_memory.whole = &jobs->memory;
        quota->needed_memory.limit = JOBS_ADDRESS_NEEDED_MIB * MIB;
        quota->spare_memory.whole = &jobs->spare;
        quota->spare_memory.limit = JOBS_ADDRESS_SPARE_MIB * MIB;
    }
    job->needed.whole = &quota->needed_memory;
    job->spare.whole = &quota->spare_memory;
    quota_take(quota, HELD_SIMULATIONS);
}

struct job *jobs_start(struct jobs *jobs, const struct job_order *order)
{
    struct job *job = memory_zeroed(1, sizeof *job);
    job->order = *order;
    job->needed.whole = &jobs->memory;
    job->spare.whole = &jobs->spare;
    job->needed.limit = job->spare.limit = SIZE_MAX;
    if (order->quota) {
        charge_to_address(jobs, job, order->quota);
    }
    job->slices_paid_for = 1;
    size_t request_bytes = heap_bytes_of_json(order->request);
    if (!take_memory(job, SIMULATION_BASE_BYTES + request_bytes)) {
        cJSON_Delete(job->order.request);
        job->order.request = NULL;
        job->answered = job->refused = true;
    }
    if (TAILQ_EMPTY(&jobs->all)) {
        uv_timer_start(&jobs->progress, on_progress, PROGRESS_INTERVAL_MS, PROGRESS_INTERVAL_MS);
    }
    TAILQ_INSERT_TAIL(&jobs->all, job, link);
    jobs->count++;
    uv_mutex_lock(&jobs->lock);
    requeue(jobs, job);
    uv_mutex_unlock(&jobs->lock);
    return job;
}

void jobs_cancel(struct jobs *jobs, struct job *job)
{
    jobs->count--;
    uv_mutex_lock(&jobs->lock);
    job->cancelled = true;
    requeue(jobs, job);
    uv_mutex_unlock(&jobs->lock);
}
