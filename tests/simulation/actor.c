#include "tests/simulation/actor.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/duel/wire/events.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

#include <inttypes.h>

/* Events and replies share one ordered stream, so when a reply arrives this is exactly the game
 * that the server judged the request by. */
static const struct duel_game *view(const struct actor *actor)
{
    return ledger_view(actor->game, actor->seq);
}

bool actor_is_at_table(const struct actor *actor)
{
    return actor->following && view(actor)->phase != DUEL_OVER;
}

bool actor_is_seated(const struct actor *actor)
{
    return actor_is_at_table(actor) && actor->seat != NOBODY;
}

static const char *text_field(const cJSON *message, const char *name)
{
    const char *text = cJSON_GetStringValue(json_field(message, name));
    return text ? text : "";
}

static int64_t number_field(const cJSON *message, const char *name)
{
    int64_t number = -1;
    json_read_integer(message, name, 0, INT64_MAX, &number, &(struct refusal){0});
    return number;
}

static void follow(struct actor *actor, struct told_game *game, int seat, int64_t after)
{
    actor->following = true;
    actor->game = game;
    actor->seat = seat;
    actor->seq = after;
}

/* Each of the judges below gets a reply's error code, or "" for success, takes in what the reply
 * promises, and returns whether it was the right one. */

static bool is_code(const char *code, enum refusal_code expected)
{
    return strcmp(code, refusal_code_name(expected)) == 0;
}

static bool judge_move(struct actor *actor, struct duel_event move, const char *code)
{
    struct refusal why;
    move.seat = actor->seat;
    if (!duel_allows(view(actor), &move, &why)) {
        return move.type == EVENT_LEFT ? !*code : is_code(code, why.code);
    }
    if (!*code) {
        ledger_tell_event(actor->game, &move); /* to acknowledge a move is to tell its event */
    }
    return !*code;
}

static bool judge_reveal(struct actor *actor, const struct sent_request *sent, const char *code)
{
    struct told_seat *told = &actor->game->seats[actor->seat];
    int64_t roll = ledger_opening_number(sent->move.round, sent->move.roll);
    struct duel_game state = *view(actor);
    state.seats[actor->seat].opened = false;
    struct duel_event move = sent->move;
    move.seat = actor->seat;
    struct refusal why;
    bool allowed = duel_allows(&state, &move, &why);
    if (!*code) {
        bool counted_twice = told->revealed_at == roll;
        told->revealed_at = roll > told->revealed_at ? roll : told->revealed_at;
        return allowed && !counted_twice;
    }
    /* No event shows that another reveal got there first. A wrong share may have been sent, and
     * counted, for the game that this connection was in before. */
    bool may_be_copy = !allowed || told->reveals_sent_at != roll || told->reveals_sent > 1;
    return (!allowed && is_code(code, why.code)) ||
           (may_be_copy && is_code(code, REFUSAL_OUT_OF_TURN));
}

static bool judge_leave(struct actor *actor, const struct sent_request *sent, const char *code)
{
    if (!actor_is_at_table(actor)) {
        return is_code(code, REFUSAL_NOT_SEATED);
    }
    actor->following = false;
    return actor->seat == NOBODY ? !*code : judge_move(actor, sent->move, code);
}

static bool judge_join(struct actor *actor, const cJSON *reply, const char *code)
{
    if (*code) {
        return is_code(code, REFUSAL_TABLE_FULL);
    }
    struct told_game *game = ledger_game(actor->ledger, text_field(reply, "game"));
    text_copy(game->table, sizeof game->table, text_field(reply, "table"));
    follow(actor, game, (int)number_field(reply, "seat") - 1, 0);
    ledger_add_seat(actor->ledger, game, actor->seat, text_field(reply, "token"));
    return true;
}

static bool judge_resume(struct actor *actor, const struct sent_request *sent, const cJSON *reply,
                         const char *code)
{
    if (*code) {
        return is_code(code, REFUSAL_NOT_FOUND) && !sent->must_be_found;
    }
    follow(actor, sent->game, sent->seat, sent->request.after);
    return number_field(reply, "seat") == sent->seat + 1 &&
           json_field_is(reply, "game", sent->game->key);
}

static bool judge_history(const struct sent_request *sent, const cJSON *reply, const char *code)
{
    int64_t seq = sent->request.after;
    const cJSON *item;
    cJSON_ArrayForEach (item, json_field(reply, "events")) {
        struct duel_event event;
        if (!duel_event_read(item, &event, &(struct refusal){0}) || event.seq != ++seq) {
            return false;
        }
        ledger_tell_event(sent->game, &event);
    }
    return !*code || (is_code(code, REFUSAL_NOT_FOUND) && !sent->must_be_found);
}

static bool judge(struct actor *actor, const struct sent_request *sent, const cJSON *reply)
{
    const char *code = text_field(reply, "code");
    const struct request *request = &sent->request;
    bool seated = actor_is_seated(actor);
    if (sent->garbled) {
        return is_code(code, REFUSAL_BAD_REQUEST);
    }
    if (number_field(reply, "id") != request->id.value) {
        return false;
    }
    switch (request->type) {
    case REQUEST_JOIN:
        return seated ? is_code(code, REFUSAL_ALREADY_SEATED) : judge_join(actor, reply, code);
    case REQUEST_RESUME:
        return seated ? is_code(code, REFUSAL_ALREADY_SEATED)
                      : judge_resume(actor, sent, reply, code);
    case REQUEST_WATCH:
        if (!*code) {
            follow(actor, NULL, NOBODY, 0);
        }
        return seated ? is_code(code, REFUSAL_ALREADY_SEATED)
                      : !*code || is_code(code, REFUSAL_NOT_FOUND);
    case REQUEST_MOVE:
        return !seated ? is_code(code, REFUSAL_NOT_SEATED)
               : ask_is_opening(duel_event_answers(&sent->move))
                   ? judge_reveal(actor, sent, code)
                   : judge_move(actor, sent->move, code);
    case REQUEST_LEAVE:
        return judge_leave(actor, sent, code);
    case REQUEST_HISTORY:
        return judge_history(sent, reply, code);
    case REQUEST_CHAT:
        return actor_is_at_table(actor) ? !*code || is_code(code, REFUSAL_BUSY)
                                        : is_code(code, REFUSAL_NOT_SEATED);
    default:
        return !*code;
    }
}

static void hear_reply(struct actor *actor, struct line line)
{
    REQUIRE(actor->answered < actor->sent, "nothing was asked, yet: %s", line.text);
    const struct sent_request *sent = &actor->unanswered[actor->answered++ % ACTOR_MAX_UNANSWERED];
    cJSON *reply = json_parse(line.text, line.length, &(struct refusal){0});
    REQUIRE(reply && judge(actor, sent, reply),
            "request %" PRId64 ", of type %d, got the wrong reply after event %" PRId64 ": %s",
            actor->answered, sent->request.type, actor->seq, line.text);
    cJSON_Delete(reply);
}

static bool has_type(struct line line, const char *type)
{
    const char *name = line.text + strlen("{\"type\":\"");
    return strncmp(name, type, strlen(type)) == 0 && name[strlen(type)] == '"';
}

static void hear(struct cable *cable, struct line line)
{
    struct actor *actor = CONTAINER_OF(cable, struct actor, cable);
    REQUIRE(!actor->replaced, "a connection that was replaced heard %s", line.text);
    if (!has_type(line, "history") && strstr(line.text, "\"seq\":")) {
        REQUIRE(actor->following, "a connection that follows no game heard %s", line.text);
        actor->game = actor->game ? actor->game : ledger_game_starting(actor->ledger, line.text);
        ledger_tell(actor->game, ++actor->seq, line);
    } else if (has_type(line, "replaced")) {
        actor->replaced = true;
    } else if (!has_type(line, "welcome") && !has_type(line, "presence") &&
               !has_type(line, "warning") && !has_type(line, "chat") &&
               !has_type(line, "watcher_chat") && !has_type(line, "watchers")) {
        hear_reply(actor, line);
    }
}

void actor_connect(struct actor *actor, struct host *host, struct ledger *ledger)
{
    *actor = (struct actor){.ledger = ledger, .seat = NOBODY};
    cable_plug(&actor->cable, host, hear);
}

void actor_send(struct actor *actor, struct sent_request sent)
{
    if (actor->sent - actor->answered == ACTOR_MAX_UNANSWERED || actor->cable.half_closed) {
        return;
    }
    sent.request.id = (struct request_id){true, actor->sent + 1};
    actor->unanswered[actor->sent++ % ACTOR_MAX_UNANSWERED] = sent;
    buffer_append_string(&actor->cable.unsent, sent.garbled ? "}" : "");
    if (sent.request.type == REQUEST_MOVE) {
        move_write(&sent.move, sent.request.id, NULL, &actor->cable.unsent);
    } else {
        request_write(&sent.request, &actor->cable.unsent);
    }
    buffer_append_string(&actor->cable.unsent, chance_one_in(50) ? "\r\n" : "");
}

void actor_check_served(const struct actor *actor, const struct core *core)
{
    REQUIRE(actor->answered == actor->sent, "request %" PRId64 " got no reply",
            actor->answered + 1);
    REQUIRE(!actor->replaced && !actor->cable.half_closed, "a connection was left open");
    REQUIRE(!actor->following || actor->game, "a watcher got no events");
    if (actor_is_at_table(actor) && actor->game->key[0]) {
        const struct table *table = lobby_find(&core->lobby, actor->game->table);
        REQUIRE(table && strcmp(table->game->key, actor->game->key) == 0 &&
                    table->game->view.seq == actor->seq,
                "the events after %" PRId64 " never came", actor->seq);
    }
}

void actor_check_closed(const struct actor *actor)
{
    /* A table of one leaves no record, so whoever had yet to catch up with it cannot. */
    bool lost_its_table = actor->following && !(actor->game && ledger_is_full(actor->game));
    bool was_done = actor->cable.half_closed && actor->answered == actor->sent;
    REQUIRE(actor->cable.dropped || actor->replaced || was_done || lost_its_table,
            "a connection was closed for no reason");
}
