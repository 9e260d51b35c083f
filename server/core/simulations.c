/* A session's side of a simulation: the request, its progress and its reply. */
#include "common/base/memory.h"
#include "server/core/handlers.h"
#include "server/games.h"
#include "server/jobs/jobs.h"

static void on_progress(void *owner, uint64_t done, uint64_t total)
{
    struct session *session = owner;
    if (!outbox_is_full(&session->outbox)) {
        notice_write(
            (struct notice){NOTICE_PROGRESS, .done = (int64_t)done, .total = (int64_t)total},
            session_writer(session));
    }
}

static void on_finished(void *owner, const struct buffer *reply)
{
    struct session *session = owner;
    session->job = NULL;
    buffer_append(session_writer(session), reply->bytes, reply->length);
}

static void on_refused(void *owner, const struct refusal *why)
{
    struct session *session = owner;
    session->job = NULL;
    session_refuse(session, why, session->job_id);
}

/* If it starts, it takes the message over. A worker may still refuse it. */
bool handle_simulation(struct session *session, const struct request *request, struct refusal *why)
{
    const struct simulation *simulation = simulations[request->type];
    struct core *core = session->core;
    if (session->job || jobs_count(core->jobs) >= JOBS_MAX) {
        return REFUSE(why, REFUSAL_BUSY, "%s",
                      session->job ? "A connection runs one simulation at a time"
                                   : "The server is running all the simulations that it may");
    }
    struct quota *quota = session_quota(session);
    if (!quota_may_spend(quota, SPENT_CPU_MS_AN_HOUR, why) ||
        !quota_may_take(quota, HELD_SIMULATIONS, why)) {
        return false;
    }
    struct job_order order = {.simulation = simulation,
                              .request = *request->message,
                              .quota = quota,
                              .owner = session,
                              .progress = on_progress,
                              .refused = on_refused,
                              .finished = on_finished};
    *request->message = NULL;
    core->settings.chance.entropy(&order.fresh_seed, sizeof order.fresh_seed);
    reply_begin(&order.reply, simulation->reply_type, request->id);
    session->job = jobs_start(core->jobs, &order);
    session->job_id = request->id;
    return true;
}

bool handle_cancel(struct session *session, const struct request *request, struct refusal *why)
{
    session_reply(session, "ok", request);
    if (session->job) {
        session_cancel_job(session);
        refusal_set(why, REFUSAL_CANCELLED, "The simulation was cancelled");
        session_refuse(session, why, session->job_id);
    }
    return true;
}
