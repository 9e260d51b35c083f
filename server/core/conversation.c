#include "server/core/conversation.h"

#include "common/base/memory.h"
#include "server/core/attendance.h"
#include "server/core/feed.h"
#include "server/core/handlers.h"
#include "server/jobs/bulk_parser.h"
#include "server/peers/registry.h"

#include <stdlib.h>
#include <strings.h>

enum {
    /* After this many, a peer waits for the batch to go round, so that all others get a turn. */
    REQUESTS_PER_BATCH = 64,
    /* Lines past REQUEST_SHORT_BYTES that may be arriving at once, over all peers. */
    MAX_LONG_LINES = 32,
};

static bool is_occupied(const void *peer)
{
    const struct session *session = peer;
    const struct table *table = session->follower.table;
    const struct follower *follower = &session->follower;
    bool has_a_place =
        table && (table_is_playing(table) ||
                  (table->sign.lasting && follower->person && follower_is_guest(follower)));
    return has_a_place || session->follower.behind || session->job || session->bulk_line;
}

static void note_sign_of_life(struct session *session)
{
    struct core *core = session->core;
    enum silence kind = session->heartbeat ? SILENCE_HEARTBEAT : SILENCE_IDLE;
    deadline_set(&session->silence, &core->silences[kind], core->settings.now());
    session->was_occupied = is_occupied(session);
}

static void refuse_and_end(struct session *session, enum refusal_code code, const char *message)
{
    struct refusal why;
    refusal_set(&why, code, "%s", message);
    peer_log_drop(session->outbox.transport->peer, message);
    session_refuse(session, &why, (struct request_id){0});
    session_end(session);
}

static void refuse_length(struct session *session)
{
    refuse_and_end(session, REFUSAL_TOO_LARGE, "A request is at most 64 KiB, a simulation 1 MiB");
}

static bool is_too_long(const char *text, size_t length)
{
    return length > REQUEST_SHORT_BYTES && length > request_size_limit(text, length);
}

/* Does not wait for the end of a line that is already too long. */
static void check_unfinished_line(struct session *session)
{
    struct line line = lines_rest(&session->inbox);
    size_t length = line.length - (line.length > 0 && line.text[line.length - 1] == '\r');
    if (length <= (session->long_line ? REQUEST_LONG_BYTES : REQUEST_SHORT_BYTES)) {
        return;
    }
    if (is_too_long(line.text, length)) {
        refuse_length(session);
    } else if (session->core->long_lines >= MAX_LONG_LINES ||
               !quota_may_take(session_quota(session), HELD_LONG_LINES, &(struct refusal){0})) {
        refuse_and_end(session, REFUSAL_BUSY, "Too many long requests are arriving at once");
    } else {
        session_set_long_line(session, true);
    }
}

/* A guest may always ask again for the place that it has. */
static bool is_repeated(const struct session *session, const struct request *request)
{
    const struct follower *follower = &session->follower;
    return request->type != REQUEST_RESUME && follower_is_guest(follower) &&
           strcmp(follower->guest.hex, request->guest.hex) == 0 &&
           (request->table ? strcasecmp(request->table, follower->table->sign.name) == 0
                           : follower->table->game->seats[follower->seat].is_indexed);
}

static bool dispatch(struct session *session, const struct request *request, struct refusal *why)
{
    enum sender { ANYONE, PRESENT, UNSEATED };
    static const struct {
        enum sender sender;
        request_handler *handle;
    } rows[REQUEST_TYPE_COUNT] = {
#define ROW(type, name, size, sender, handler, ...) {sender, handler},
#include "common/base/wire/request_table.h"
        [REQUEST_MOVE] = {ANYONE, handle_move},
    };
    if (rows[request->type].sender == PRESENT && !session->follower.table) {
        return REFUSE(why, REFUSAL_NOT_SEATED, "You are not at a table");
    }
    if (rows[request->type].sender == UNSEATED && session_is_playing(session) &&
        !is_repeated(session, request)) {
        return REFUSE(why, REFUSAL_ALREADY_SEATED, "You already have a seat: leave it first");
    }
    return rows[request->type].handle(session, request, why);
}

/* Any web page can have a browser POST to this port, and the body would pass for requests. */
static bool begins_http(struct line line)
{
    const char *last_word = strrchr(line.text, ' ');
    return last_word && strncmp(last_word, " HTTP/", strlen(" HTTP/")) == 0 &&
           !strchr(last_word, '}');
}

/* `why` is set if there is no message. */
static void serve_message(struct session *session, cJSON **message, struct refusal *why)
{
    struct request request = {0};
    if (!*message || !request_read(message, &request, why) || !dispatch(session, &request, why)) {
        session_refuse(session, why, request.id);
    }
    session->requests_this_batch++;
    session_writer(session); /* reply or not, the next delivery must come by to renew the turn */
}

static void on_bulk_parsed(void *owner, cJSON **message, struct refusal *why)
{
    struct session *session = owner;
    session->bulk_line = NULL;
    session_set_long_line(session, false);
    serve_message(session, message, why);
}

static void serve_line(struct session *session, struct line line)
{
    if (is_too_long(line.text, line.length)) {
        refuse_length(session);
        return;
    }
    if (!session->has_spoken && begins_http(line)) {
        refuse_and_end(session, REFUSAL_BAD_REQUEST,
                       "This port takes lines of JSON, not HTTP: the page is on the --web port");
        return;
    }
    session->has_spoken = true;
    struct bulk_parser *bulk_parser = session->core->settings.bulk_parser;
    if (bulk_parser && line_is_bulk(line)) {
        session->bulk_line = bulk_parser_add(bulk_parser, line, on_bulk_parsed, session);
        return;
    }
    struct refusal why;
    cJSON *message = json_parse(line.text, line.length, &why);
    serve_message(session, &message, &why);
    cJSON_Delete(message);
}

static bool may_take_request(const struct session *session)
{
    return !session->closing && !session->lookup && !session->bulk_line &&
           !session->follower.behind && session->requests_this_batch < REQUESTS_PER_BATCH &&
           !outbox_is_full(&session->outbox);
}

static bool may_work_on_inbox(struct session *session)
{
    struct line rest = lines_rest(&session->inbox);
    return rest.length == 0 || request_is_quick(rest.text, rest.length) ||
           peer_may_work(session->outbox.transport->peer, CHORE_OF_SESSION);
}

/* Returns whether every whole line has been served. */
static bool serve_inbox(struct session *session)
{
    struct line line;
    while (may_take_request(session) && may_work_on_inbox(session)) {
        if (!lines_take(&session->inbox, &line)) {
            check_unfinished_line(session);
            return true;
        }
        if (!line_is_blank(line)) {
            peer_heard(session->outbox.transport->peer);
            serve_line(session, line);
            note_sign_of_life(session);
        }
        session_set_long_line(session, session->long_line && session->bulk_line);
    }
    return false;
}

/* Does whatever has become possible. */
static void advance(struct session *session)
{
    struct transport *transport = session->outbox.transport;
    if (session->closing) {
        if (session->outbox.held.length == 0) {
            transport->calls->close(transport, false);
        }
        return;
    }
    if (session->follower.is_owed_table && session->follower.table) {
        attendance_tell_table(session->follower.table, &session->follower);
    }
    if (!session->lookup) {
        cJSON_Delete(session->held_message);
        session->held_message = NULL;
    }
    bool served_all = serve_inbox(session);
    if (session->follower.behind && !session->lookup && !outbox_is_full(&session->outbox)) {
        feed_catch_up(session);
    }
    bool paused = !served_all && !session->closing && lines_rest(&session->inbox).length > 0;
    if (paused != session->paused) {
        session->paused = paused;
        transport->calls->pause(transport, paused);
    }
    if (served_all && session->input_ended) {
        session_leave_table(session);
        if (!session->job) {
            session_end(session);
        }
    }
}

void conversation_on_delivered(struct outbox *outbox)
{
    struct session *session = CONTAINER_OF(outbox, struct session, outbox);
    session->requests_this_batch = 0;
    advance(session);
}

void conversation_on_silence(struct deadline *deadline)
{
    struct session *session = CONTAINER_OF(deadline, struct session, silence);
    bool excused = !session->heartbeat && (is_occupied(session) || session->was_occupied);
    /* A paused peer is not being listened to. If it is dead, its transport will find out. */
    if (session->paused || excused) {
        note_sign_of_life(session);
    } else {
        session_let_go(session);
        peer_drop(session->outbox.transport->peer, "It had gone silent");
    }
}

static void *on_open(void *context, struct transport *transport)
{
    struct session *session = memory_zeroed(1, sizeof *session);
    session->core = context;
    session->outbox = (struct outbox){.outboxes = &session->core->outboxes, .transport = transport};
    session->follower = (struct follower){.outbox = &session->outbox, .seat = NOBODY};
    const struct settings *settings = &session->core->settings;
    struct greeting greeting = {
        .scripted_dice = settings->chance.script_length > 0,
        .on_demand = settings->on_demand,
        .guests = true,
        .rules = rules_list_all(RULES_CLASSIC),
        .clocks = {(int64_t)settings->turn_ms, (int64_t)settings->reconnect_ms}};
    greeting_write(&greeting, session_writer(session));
    note_sign_of_life(session);
    return session;
}

static void on_received(void *peer, const char *bytes, size_t length)
{
    struct session *session = peer;
    if (!session->closing) {
        lines_feed(&session->inbox, bytes, length);
        advance(session);
    }
}

static void on_input_ended(void *peer)
{
    struct session *session = peer;
    session->input_ended = true;
    lines_finish(&session->inbox);
    advance(session);
}

static void on_drained(void *peer)
{
    advance(peer);
}

static void on_closed(void *peer)
{
    struct session *session = peer;
    session_let_go(session);
    deadline_clear(&session->silence);
    outbox_discard(&session->outbox);
    lines_free(&session->inbox);
    cJSON_Delete(session->held_message);
    free(session);
}

static void write_refusal(struct buffer *out, const char *reason)
{
    struct refusal why;
    refusal_set(&why, REFUSAL_BUSY, "%s", reason);
    reply_refusal(out, &why, (struct request_id){0});
}

const struct service session_service = {
    .open = on_open,
    .received = on_received,
    .input_ended = on_input_ended,
    .drained = on_drained,
    .closed = on_closed,
    .is_occupied = is_occupied,
    .write_refusal = write_refusal,
};
