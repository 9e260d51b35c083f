#include "server/core/handlers.h"

#include "common/base/json_writer.h"
#include "server/core/attendance.h"
#include "server/core/seating.h"
#include "server/games.h"

#include <stdlib.h>

/* For a request that the sender's game, if there is one, does not know. */
static bool refuse_move(const struct session *session, const cJSON *request, struct refusal *why)
{
    struct refusal fault = {.code = REFUSAL_UNKNOWN_TYPE};
    for (enum rules_id rules = 0; rules < RULES_COUNT; rules++) {
        if (game_types[rules]->check_move(request, why)) {
            return session_is_playing(session)
                       ? REFUSE(why, REFUSAL_OUT_OF_TURN, "That is a move of another game")
                       : REFUSE(why, REFUSAL_NOT_SEATED, "You have no seat: join a table first");
        }
        fault = fault.code == REFUSAL_UNKNOWN_TYPE ? *why : fault;
    }
    *why = fault;
    return false;
}

bool handle_move(struct session *session, const struct request *request, struct refusal *why)
{
    if (!session_is_playing(session)) {
        return refuse_move(session, *request->message, why);
    }
    struct table *table = session->follower.table;
    if (json_field(*request->message, "game") &&
        !json_field_is(*request->message, "game", table->game->key)) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "That move was for another game");
    }
    if (!table_game_try_move(table->game, session->follower.seat, *request->message, why)) {
        return why->code == REFUSAL_UNKNOWN_TYPE && refuse_move(session, *request->message, why);
    }
    session_reply(session, "ok", request);
    session->core->counters.moves++;
    table_game_finish_move(table->game, session->follower.seat);
    if (table->game->is_reshaped) {
        lobby_settle(table);
    }
    return true;
}

bool handle_leave(struct session *session, const struct request *request, struct refusal *why)
{
    (void)why;
    struct table *table = session->follower.table;
    struct person *person = session->follower.person;
    session_reply(session, "ok", request);
    attendance_detach(&session->follower);
    if (person) {
        seating_stand(table, person, false);
    }
    lobby_settle(table);
    return true;
}

static bool is_guest_at_lasting_table(const struct follower *follower)
{
    return follower->table->sign.lasting && follower_is_guest(follower);
}

bool handle_stand(struct session *session, const struct request *request, struct refusal *why)
{
    struct table *table = session->follower.table;
    if (!is_guest_at_lasting_table(&session->follower)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "Only a guest at a guest's table can stand and watch");
    }
    session_reply(session, "ok", request);
    if (session->follower.person) {
        seating_stand(table, session->follower.person, false);
        lobby_settle(table);
    }
    return true;
}

/* A table that gave its name up takes it again, or another if it has gone meanwhile. */
static void begin_plain_rematch(struct lobby *lobby, struct table *table)
{
    if (lobby_find(lobby, table->sign.name)) {
        lobby_make_up_name(lobby, &table->sign);
    }
    lobby_add(lobby, table);
    seating_begin_game(table);
}

static void wish(struct session *session, const struct terms *terms)
{
    struct table *table = session->follower.table;
    struct person *person = session->follower.person;
    enum wish before = person->wish;
    seating_wish(table, person, terms);
    if (person->wish == WISH_SAME_TERMS && before != WISH_SAME_TERMS) {
        audience_send_notice(&table->audience,
                             (struct notice){NOTICE_REMATCH, .seat = person->seat}, NOBODY);
    }
    if (!table->sign.lasting && seating_is_agreed(table)) {
        begin_plain_rematch(&session->core->lobby, table);
    }
    lobby_settle(table);
}

bool handle_rematch(struct session *session, const struct request *request, struct refusal *why)
{
    const struct table *table = session->follower.table;
    const struct person *person = session->follower.person;
    bool may_propose = is_guest_at_lasting_table(&session->follower);
    if (!person || person->seat == NOBODY) {
        return REFUSE(why, REFUSAL_NOT_SEATED, "Only a player can ask for a rematch");
    }
    if (table_is_playing(table) && (!may_propose || table->game->view.round > 0)) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "The game is not over yet");
    }
    bool may_begin = table_is_playing(table)
                         ? quota_may_spend(session_quota(session), SPENT_BYTES_A_DAY, why)
                         : session_may_begin_game(session, why);
    if (!may_begin || (!table->sign.lasting && !lobby_has_room(&session->core->lobby, why))) {
        return false;
    }
    struct terms proposed = {0};
    enum rules_id rules = request->rules.set ? request->rules.first : table->sign.terms.rules;
    bool valid = !may_propose || !(request->rules.set || request->ante) ||
                 (terms_read(rules, *request->message, &proposed, why) &&
                  (rules_list_has(session->follower.rules, rules) ||
                   REFUSE(why, REFUSAL_WRONG_RULES, "You did not list the %s rules when you came",
                          rules_names[rules])));
    if (valid) {
        session_reply(session, "ok", request);
        wish(session, proposed.text ? &proposed : &table->sign.terms);
    }
    free(proposed.text);
    return valid;
}

bool handle_chat(struct session *session, const struct request *request, struct refusal *why)
{
    const struct settings *settings = &session->core->settings;
    struct table *table = session->follower.table;
    if (!chat_may_say(&table->chat, &session->follower, settings->now(), why)) {
        return false;
    }
    session_reply(session, "ok", request);
    chat_say(&table->chat, &table->audience, &session->follower, request->text,
             table->sign.lasting ? settings->chance.entropy : NULL);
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

bool handle_terms(struct session *session, const struct request *request, struct refusal *why)
{
    struct terms terms;
    bool valid = terms_read(request->rules.first, *request->message, &terms, why);
    if (valid) {
        struct buffer *out = session_writer(session);
        reply_begin(out, "terms", request->id);
        terms_write(terms.rules, terms.text, out);
        json_end_message(out);
    }
    free(terms.text);
    return valid;
}

bool handle_ping(struct session *session, const struct request *request, struct refusal *why)
{
    (void)why;
    session_reply(session, "pong", request);
    return true;
}
