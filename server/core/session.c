#include "server/core/session.h"

#include "common/base/json_writer.h"
#include "server/core/attendance.h"
#include "server/jobs/bulk_parser.h"
#include "server/jobs/jobs.h"
#include "server/peers/registry.h"
#include "server/server_log.h"

#include <inttypes.h>

struct buffer *session_writer(struct session *session)
{
    return outbox_writer(&session->outbox);
}

struct quota *session_quota(const struct session *session)
{
    return session->outbox.transport->peer->quota;
}

void session_reply(struct session *session, const char *type, const struct request *request)
{
    struct buffer *out = session_writer(session);
    reply_begin(out, type, request->id);
    json_end_message(out);
}

void session_refuse(struct session *session, const struct refusal *why, struct request_id id)
{
    session->core->counters.refusals[why->code]++;
    reply_refusal(session_writer(session), why, id);
}

struct lookup *session_look_up(struct session *session, enum lookup_queue queue,
                               const struct request *request,
                               void (*done)(void *session, const struct lookup *lookup))
{
    if (request && request != &session->held) {
        cJSON_Delete(session->held_message);
        session->held_message = *request->message;
        *request->message = NULL;
        session->held = *request;
        session->held.message = &session->held_message;
    }
    session->lookup = journal_lookup(&session->core->journal, queue);
    session->lookup->done = done;
    session->lookup->owner = session;
    return session->lookup;
}

void session_take_answer(struct session *session, const struct lookup *lookup)
{
    session->lookup = NULL;
    if (lookup->outcome == LOOKUP_FAILED) {
        server_log("cannot read %s", lookup->fault.message);
    }
    session_writer(session); /* so that the next delivery advances it */
}

void session_refuse_lookup(struct session *session, const struct lookup *lookup, const char *what)
{
    struct refusal why;
    if (lookup->outcome == LOOKUP_FAILED && lookup->fault.code == REFUSAL_DAMAGED) {
        refusal_set(&why, REFUSAL_DAMAGED, "The server's copy of this game is damaged");
    } else if (lookup->outcome == LOOKUP_FAILED) {
        refusal_set(&why, REFUSAL_BUSY, "The server cannot read its database");
    } else {
        refusal_set(&why, REFUSAL_NOT_FOUND, "There is no such %s", what);
    }
    session_refuse(session, &why, session->held.id);
}

bool session_may_begin_game(const struct session *session, struct refusal *why)
{
    const struct quota *quota = session_quota(session);
    return quota_may_spend(quota, SPENT_BYTES_A_DAY, why) && quota_may_take(quota, HELD_SEATS, why);
}

bool session_is_playing(const struct session *session)
{
    const struct follower *follower = &session->follower;
    return follower->table && follower->seat != NOBODY && table_is_playing(follower->table);
}

void session_leave_table(struct session *session)
{
    struct table *table = session->follower.table;
    if (session_is_playing(session)) {
        server_log("game %" PRId64 ": player %d disconnected", table->game->number,
                   session->follower.seat + 1);
    }
    attendance_detach(&session->follower);
    if (table) {
        lobby_settle(table);
    }
}

void session_set_long_line(struct session *session, bool long_line)
{
    if (long_line == session->long_line) {
        return;
    }
    (long_line ? quota_take : quota_give_back)(session_quota(session), HELD_LONG_LINES);
    session->core->long_lines += long_line - session->long_line;
    session->long_line = long_line;
}

void session_cancel_job(struct session *session)
{
    if (session->job) {
        jobs_cancel(session->core->jobs, session->job);
        session->job = NULL;
    }
}

void session_let_go(struct session *session)
{
    if (session->lookup) {
        session->lookup->owner = NULL;
        session->lookup = NULL;
    }
    if (session->bulk_line) {
        bulk_line_cancel(session->bulk_line);
        session->bulk_line = NULL;
    }
    session_cancel_job(session);
    session_leave_table(session);
    session_set_long_line(session, false);
    session->closing = true;
}

void session_end(struct session *session)
{
    session_let_go(session);
    session_writer(session); /* so that the next delivery comes by, and closes it */
}
