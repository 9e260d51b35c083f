#include "server/core/handlers.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/duel/wire/events.h"
#include "server/core/attendance.h"
#include "server/core/notices.h"

bool handle_watch(struct session *session, const struct request *request, struct refusal *why)
{
    struct table *table = lobby_find(&session->core->lobby, request->table);
    if (!table) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "There is no table called %s", request->table);
    }
    if (!lobby_check_rules(&table->record, request->rules, why)) {
        return false;
    }
    session_reply(session, "ok", request);
    attendance_detach(&session->follower);
    session->follower.name = request->name[0] ? memory_copy_string(request->name) : NULL;
    attendance_attach(table, &session->follower, NOBODY, request->stay);
    return true;
}

bool handle_move(struct session *session, const struct request *request, struct refusal *why)
{
    struct table *table = session->follower.table;
    struct event move;
    if (!move_read(*request->message, &move, why)) {
        return false;
    }
    if (!session_is_playing(session)) {
        return REFUSE(why, REFUSAL_NOT_SEATED, "You have no seat: join a table first");
    }
    move.seat = session->follower.seat;
    if (!game_allows(&table->referee.game, &move, why)) {
        return false;
    }
    /* Only between rounds, where stopping costs nobody any money. */
    if (move.type == EVENT_VOTED && move.go_on &&
        !quota_may_spend(table->seats[move.seat].quota, SPENT_BYTES_A_DAY, why)) {
        return false;
    }
    session_reply(session, "ok", request);
    session->core->counters.moves++;
    table_move(table, &move);
    return true;
}

bool handle_leave(struct session *session, const struct request *request, struct refusal *why)
{
    (void)why;
    struct table *table = session->follower.table;
    int seat = session_is_playing(session) ? session->follower.seat : NOBODY;
    session_reply(session, "ok", request);
    attendance_detach(&session->follower);
    if (seat != NOBODY) {
        table_leave(table, seat, REASON_LEFT);
    }
    return true;
}

bool handle_chat(struct session *session, const struct request *request, struct refusal *why)
{
    const struct follower *speaker = &session->follower;
    struct table *table = speaker->table;
    /* Watchers share one allowance, or a crowd could drown the table. */
    uint64_t *allowance = speaker->seat == NOBODY ? &table->watchers_chat_paid_until
                                                  : &table->seats[speaker->seat].chat_paid_until;
    uint64_t now = session->core->settings.now();
    uint64_t paid_until = *allowance > now ? *allowance : now;
    if (paid_until - now > (CHAT_BURST - 1) * (uint64_t)CHAT_INTERVAL_MS) {
        return REFUSE(why, REFUSAL_BUSY, "Chat is limited to %d at once, then one a second",
                      CHAT_BURST);
    }
    *allowance = paid_until + CHAT_INTERVAL_MS;
    session_reply(session, "ok", request);
    struct buffer notice = {0};
    notice_write_chat(&notice, speaker->seat, speaker->name, request->text);
    audience_send_notice(&table->audience, &notice, NOBODY);
    return true;
}

bool handle_tables(struct session *session, const struct request *request, struct refusal *why)
{
    (void)why;
    struct buffer *out = session_writer(session);
    reply_begin(out, "tables", request->id);
    lobby_write_tables(&session->core->lobby, request, out);
    json_end_message(out);
    return true;
}

bool handle_ping(struct session *session, const struct request *request, struct refusal *why)
{
    (void)why;
    session_reply(session, "pong", request);
    return true;
}
