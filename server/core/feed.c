#include "server/core/feed.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "server/core/attendance.h"
#include "server/core/handlers.h"

void feed_send_page(struct session *session, const struct lookup *page)
{
    struct follower *follower = &session->follower;
    buffer_append_string(session_writer(session), buffer_string(&page->events));
    follower->seq = page->last_seq;
    follower->behind = page->more || (!follower->table && !page->ended);
    if (!follower->behind && follower->table) {
        /* The page reaches to the end of its batch, and the rest is in the open one. */
        attendance_start_events(follower->table, follower);
    }
}

static void on_page(void *owner, const struct lookup *page)
{
    struct session *session = owner;
    struct follower *follower = &session->follower;
    struct table *table = follower->table;
    session_take_answer(session, page);
    if (!follower->behind || follower->game != page->record.number ||
        follower->seq != page->after) {
        return; /* it has been shown another game meanwhile */
    }
    if (page->outcome == LOOKUP_FOUND) {
        feed_send_page(session, page);
    } else if (table && table->sign.lasting && !table_is_playing(table)) {
        /* Its last game has expired or is damaged, which must keep nobody from the table. */
        table->game->is_abandoned = true;
        table->is_scored = false;
        lobby_settle(table);
    } else {
        session_end(session); /* its events are gone, and it must not wait for them */
    }
}

void feed_catch_up(struct session *session)
{
    const struct follower *follower = &session->follower;
    struct lookup *lookup = session_look_up(
        session, follower->seat == NOBODY ? QUEUE_READERS : QUEUE_PLAYERS, NULL, on_page);
    lookup->record.number = follower->game;
    lookup->after = follower->seq;
}

static void on_history(void *owner, const struct lookup *page)
{
    struct session *session = owner;
    struct refusal why;
    session_take_answer(session, page);
    if (page->outcome != LOOKUP_FOUND) {
        session_refuse_lookup(session, page, "game");
        return;
    }
    if (!lobby_check_rules(page->record.table, page->record.rules, session->held.rules, &why)) {
        session_refuse(session, &why, session->held.id);
        return;
    }
    struct buffer *out = session_writer(session);
    reply_begin(out, "history", session->held.id);
    json_begin_array(out, "events");
    const char *line = buffer_string(&page->events);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        json_write_raw(out, NULL, line, (size_t)(end - line));
    }
    json_end_array(out);
    json_write_boolean(out, "more", page->more);
    json_end_message(out);
}

bool handle_history(struct session *session, const struct request *request, struct refusal *why)
{
    if (strlen(request->game) != GAME_KEY_DIGITS) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "There is no such game");
    }
    struct lookup *lookup = session_look_up(session, QUEUE_READERS, request, on_history);
    text_copy(lookup->record.key, sizeof lookup->record.key, request->game);
    lookup->after = request->after;
    return true;
}
