/* The requests that bring a connection to a table. */
#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "server/core/attendance.h"
#include "server/core/feed.h"
#include "server/core/handlers.h"
#include "server/core/seating.h"
#include "server/games.h"
#include "server/server_log.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

/* About what the store needs for a lasting table. */
enum { TABLE_BYTES = 1024 };

static struct fair_value hash_of_guest(const struct request *request)
{
    return fair_present(&request->guest) ? fair_hash(request->guest.hex) : request->guest;
}

/* Takes the session from wherever it is to this table, in place of the person's older connection.
 */
static void attach(struct session *session, struct table *table, struct person *person,
                   const struct request *request)
{
    if (session->follower.table == table) {
        attendance_detach(&session->follower);
    } else {
        session_leave_table(session);
    }
    if (person && person->follower) {
        /* Detached first, so that neither its close nor its unread requests reach the table. */
        struct session *older = CONTAINER_OF(person->follower, struct session, follower);
        attendance_detach(&older->follower);
        notice_write((struct notice){.type = NOTICE_REPLACED}, session_writer(older));
        session_end(older);
    }
    attendance_attach(table, &session->follower, person, request);
}

/* The reply, and all else that a newcomer is told. */
static void receive(struct session *session, struct table *table, const struct request *request)
{
    struct follower *follower = &session->follower;
    bool is_guest = follower_is_guest(follower);
    bool joins = request->type == REQUEST_JOIN;
    bool has_seen_game =
        is_guest && request->game && table->game && strcmp(request->game, table->game->key) == 0;
    struct buffer *out = session_writer(session);
    reply_begin(out, joins ? "joined" : "ok", request->id);
    attendance_show_game(table, follower, has_seen_game ? request->after : 0,
                         joins || is_guest ? out : NULL);
    json_end_message(out);
    session->heartbeat |= request->heartbeat && (joins || is_guest);
    attendance_greet(table, follower);
    follower->behind = table->game != NULL; /* so that it hears of the table before its events */
    table->regroups |= !follower->stays && !table_is_playing(table);
    lobby_settle(table);
    if (follower->table) {
        attendance_tell_table(table, follower);
        chat_repeat(&table->chat, &table->company, follower);
        attendance_start_events(table, follower);
    }
}

static struct person *admit(struct table *table, const struct request *request, enum claim claim)
{
    struct person *person = company_admit(&table->company, table, claim);
    if (person) {
        person->guest_hash = hash_of_guest(request);
    }
    return person;
}

static void take_name(struct person *person, const struct request *request)
{
    if (person && request->name[0]) {
        memcpy(person->name, request->name, NAME_SIZE);
    }
}

static bool watch_at(struct session *session, struct table *table, const struct request *request,
                     struct refusal *why)
{
    const struct fair_value guest_hash = hash_of_guest(request);
    if (!table || (!table->game && !fair_present(&guest_hash))) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "There is no table called %s", request->table);
    }
    if (!lobby_check_rules(table->sign.name, table->sign.terms.rules, request->rules, why)) {
        return false;
    }
    struct person *person = company_guest(&table->company, &guest_hash);
    if (!person && fair_present(&guest_hash) && table->sign.lasting) {
        person = admit(table, request, request->name[0] ? CLAIM_WATCHER : CLAIM_NAMELESS_WATCHER);
    }
    take_name(person, request);
    attach(session, table, person, request);
    receive(session, table, request);
    return true;
}

static bool has_bot(const struct table *table)
{
    const struct person *second = company_in_seat(&table->company, 1);
    return second && person_is_bot(second);
}

static bool check_exact_terms(const struct table *table, const struct request *join,
                              struct refusal *why)
{
    const struct terms *terms = &table->sign.terms;
    struct terms seen;
    bool valid = terms_read(join->rules.first, *join->message, &seen, why);
    bool equal = terms_equal(&seen, terms);
    free(seen.text);
    return valid && (equal || REFUSE(why, REFUSAL_WRONG_RULES,
                                     "Table %s plays %s, and not on the terms that you gave",
                                     table->sign.name, rules_names[terms->rules]));
}

static bool refuse_full(const struct table *table, struct refusal *why)
{
    return REFUSE(why, REFUSAL_TABLE_FULL, "%s",
                  game_types[table->sign.terms.rules]->seats == 2
                      ? "That table already has two players"
                      : "That table has no free seat");
}

/* For someone who has no seat at it. `person` is NULL for a newcomer. */
static bool find_place(struct session *session, struct table *table, struct person *person,
                       const struct request *join, struct refusal *why)
{
    /* A player who is no guest may ask anew for the seat that the last game left them in. */
    struct person *former = session->follower.table == table ? session->follower.person : NULL;
    former = former && !person_is_guest(former) && !former->is_playing ? former : NULL;
    bool sits = former || seating_has_vacancy(table, person);
    bool waits = table->sign.lasting && fair_present(&join->guest) &&
                 (join->wait || (person && person->queued_at));
    if ((join->exact && !check_exact_terms(table, join, why)) ||
        !session_may_begin_game(session, why)) {
        return false;
    }
    if (!sits && !waits) {
        return refuse_full(table, why);
    }
    if (former) {
        seating_stand(table, former, false);
    }
    if (!person && !(person = admit(table, join, CLAIM_PLAYER))) {
        return REFUSE(why, REFUSAL_TABLE_FULL, "That table already has %d people", COMPANY_SIZE);
    }
    take_name(person, join);
    attach(session, table, person, join);
    (sits ? seating_sit : seating_queue)(table, person);
    receive(session, table, join);
    return true;
}

static bool join_at(struct session *session, struct table *table, const struct request *join,
                    struct refusal *why)
{
    const struct fair_value guest_hash = hash_of_guest(join);
    struct person *person = company_guest(&table->company, &guest_hash);
    bool is_seated = person && person->seat != NOBODY;
    if (join->bot && !is_seated && !(has_bot(table) && seating_has_vacancy(table, person))) {
        return REFUSE(why, REFUSAL_TABLE_FULL, "That table is in use, and a bot needs a new one");
    }
    if (!lobby_check_rules(table->sign.name, table->sign.terms.rules, join->rules, why)) {
        return false;
    }
    if (!is_seated) {
        return find_place(session, table, person, join, why);
    }
    take_name(person, join);
    attach(session, table, person, join);
    receive(session, table, join);
    return true;
}

/* Enough to tell addresses apart, and not the address itself. */
static void name_opener(struct table *table, const struct quota *quota)
{
    char digits[2 * sizeof quota->address + 1];
    if (quota) {
        sodium_bin2hex(digits, sizeof digits, quota->address.s6_addr, sizeof quota->address);
        text_copy(table->opener, sizeof table->opener, fair_hash(digits).hex);
    }
}

static bool open_table(struct session *session, const char *name, const struct request *join,
                       struct refusal *why)
{
    struct lobby *lobby = &session->core->lobby;
    const struct game_type *type = game_types[join->rules.first];
    struct table_sign sign = {.is_public = !join->table && !join->bot,
                              .lasting = fair_present(&join->guest) || type->fewest_players == 1};
    text_copy(sign.name, sizeof sign.name, name);
    bool opens = terms_read(join->rules.first, *join->message, &sign.terms, why) &&
                 session_may_begin_game(session, why) && lobby_has_room(lobby, why);
    struct table *table = opens ? table_new(&lobby->context, &sign) : NULL;
    free(sign.terms.text);
    if (!table) {
        return false;
    }
    lobby_add(lobby, table);
    if (sign.lasting) {
        name_opener(table, session_quota(session));
        quota_spend(session_quota(session), SPENT_BYTES_A_DAY, TABLE_BYTES);
    }
    struct person *person = admit(table, join, CLAIM_PLAYER);
    take_name(person, join);
    if (join->bot) {
        seating_add_bot(table, join->bot);
    }
    attach(session, table, person, join);
    seating_sit(table, person);
    receive(session, table, join);
    return true;
}

/* NULL if none in memory will do. */
static struct table *find_table(const struct lobby *lobby, const struct request *request)
{
    if (request->table) {
        return lobby_find(lobby, request->table);
    }
    const struct fair_value guest_hash = hash_of_guest(request);
    const struct table_game *own = table_game_of_guest(&lobby->context.games, &guest_hash);
    return own ? table_of_game(own) : request->bot ? NULL : lobby_match(lobby, request);
}

static void on_table(void *owner, const struct lookup *lookup);

/* `free_name` is one that the store has just been found not to have, or NULL. A name is looked for
 * there before it is given to a new table, since it may be an idle table's. */
static bool arrive(struct session *session, const struct request *request, const char *free_name,
                   struct refusal *why)
{
    struct lobby *lobby = &session->core->lobby;
    struct table *table = find_table(lobby, request);
    if (request->type == REQUEST_WATCH && (table || free_name)) {
        return watch_at(session, table, request, why);
    }
    if (table) {
        return join_at(session, table, request, why);
    }
    if (free_name && !lobby_find(lobby, free_name)) {
        return open_table(session, free_name, request, why);
    }
    struct table_sign sign = {.is_public = !request->bot};
    if (request->table) {
        text_copy(sign.name, sizeof sign.name, request->table);
    } else {
        lobby_make_up_name(lobby, &sign);
    }
    memcpy(session_look_up(session, QUEUE_PLAYERS, request, on_table)->table.name, sign.name,
           sizeof sign.name);
    return true;
}

static void on_table(void *owner, const struct lookup *lookup)
{
    struct session *session = owner;
    struct lobby *lobby = &session->core->lobby;
    const struct request *request = &session->held;
    struct refusal why;
    session_take_answer(session, lookup);
    if (lookup->outcome == LOOKUP_FAILED && lookup->fault.code != REFUSAL_DAMAGED) {
        session_refuse_lookup(session, lookup, "table");
        return;
    }
    /* A damaged table counts as none, so that its link goes on working. */
    bool is_stored = lookup->outcome == LOOKUP_FOUND;
    if (is_stored && request->table && !lobby_find(lobby, request->table)) {
        if (!lobby_has_room(lobby, &why)) {
            session_refuse(session, &why, request->id);
            return;
        }
        is_stored = lobby_load(lobby, lookup, &why) != NULL;
        if (!is_stored) {
            server_log("a stored table is set aside: %s", why.message);
        }
    }
    if (session_is_playing(session)) {
        refusal_set(&why, REFUSAL_ALREADY_SEATED, "You already have a seat: leave it first");
    } else if (arrive(session, request, is_stored ? NULL : lookup->table.name, &why)) {
        return;
    }
    session_refuse(session, &why, request->id);
}

bool handle_join(struct session *session, const struct request *request, struct refusal *why)
{
    return (!request->bot || game_types[request->rules.first]->check_bot(request->bot, why)) &&
           arrive(session, request, NULL, why);
}

bool handle_watch(struct session *session, const struct request *request, struct refusal *why)
{
    return arrive(session, request, NULL, why);
}

/* By token */

static int find_seat(const struct lookup *lookup, const char *token)
{
    const struct fair_value hash = fair_hash(token);
    for (int seat = 0; lookup->outcome == LOOKUP_FOUND && seat < MAX_SEATS; seat++) {
        if (sodium_memcmp(hash.hex, lookup->record.seats[seat].token_hash.hex, FAIR_DIGITS) == 0) {
            return seat;
        }
    }
    return NOBODY;
}

/* The store may have yet to hear that the seat has changed hands, or that its game was abandoned.
 */
static bool is_still_held(const struct lobby *lobby, const struct game_record *record, int seat)
{
    const struct table *table = lobby_find_game(lobby, record);
    if (!table) {
        int fewest = game_types[record->rules]->fewest_players;
        return fewest == 1 || record->seats[fewest - 1].taken;
    }
    return strcmp(table->game->seats[seat].record.token_hash.hex,
                  record->seats[seat].token_hash.hex) == 0;
}

static void reply_resumed(struct session *session, const struct lookup *lookup, int seat)
{
    const struct game_record *record = &lookup->record;
    struct buffer *out = session_writer(session);
    reply_begin(out, "joined", session->held.id);
    fields_write(placing_fields,
                 &(struct placing){record->table, record->key, seat, session->held.token}, out);
    terms_write(record->rules, record->terms, out);
    if (lookup->page_after > lookup->after) {
        json_write_integer(out, "after", lookup->page_after);
    }
    attendance_write_losses(lookup->lost_moves, lookup->after, lookup->game_last_seq, out);
    json_end_message(out);
    if (lookup->after > lookup->game_last_seq) {
        server_log("game %" PRId64 ": player %d claims to have seen %" PRId64
                   " events, but %" PRId64 " are stored",
                   record->number, seat + 1, lookup->after, lookup->game_last_seq);
    }
}

/* False if the token now gives only the game's events, and no place at its table. */
static bool return_to_seat(struct session *session, struct table *table, int seat)
{
    struct request *request = &session->held;
    struct person *person = company_in_game_seat(&table->company, seat);
    const struct fair_value guest_hash = hash_of_guest(request);
    if (company_guest(&table->company, &guest_hash) != person) {
        request->guest = (struct fair_value){0};
    }
    bool stays = request->stay || fair_present(&request->guest);
    if (!person || !(table_is_playing(table) || (stays && person->seat == seat))) {
        return false;
    }
    attach(session, table, person, request);
    attendance_take_seat(table, &session->follower, seat);
    attendance_greet(table, &session->follower);
    server_log("game %" PRId64 ": player %d resumed", table->game->number, seat + 1);
    return true;
}

static void on_token(void *owner, const struct lookup *lookup)
{
    struct session *session = owner;
    const struct lobby *lobby = &session->core->lobby;
    const struct game_record *record = &lookup->record;
    struct refusal why;
    session_take_answer(session, lookup);
    int seat = find_seat(lookup, session->held.token);
    if (seat == NOBODY || !is_still_held(lobby, record, seat)) {
        session_refuse_lookup(session, lookup, "token");
        return;
    }
    if (!lobby_check_rules(record->table, record->rules, session->held.rules, &why)) {
        session_refuse(session, &why, session->held.id);
        return;
    }
    session_leave_table(session);
    reply_resumed(session, lookup, seat);
    session->heartbeat |= session->held.heartbeat;
    struct table *table = lobby_find_game(lobby, record);
    bool is_back = table && return_to_seat(session, table, seat);
    session->follower.game = record->number;
    feed_send_page(session, lookup);
    if (is_back) {
        lobby_settle(table);
    }
    if (session->follower.table && follower_is_guest(&session->follower)) {
        attendance_tell_table(session->follower.table, &session->follower);
        chat_repeat(&session->follower.table->chat, &session->follower.table->company,
                    &session->follower);
    }
}

bool handle_resume(struct session *session, const struct request *request, struct refusal *why)
{
    if (strlen(request->token) != FAIR_DIGITS) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "There is no such token");
    }
    struct lookup *lookup = session_look_up(session, QUEUE_PLAYERS, request, on_token);
    text_copy(lookup->record.key, sizeof lookup->record.key, request->token);
    lookup->after = request->after;
    lookup->may_skip = true;
    return true;
}
