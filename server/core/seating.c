#include "server/core/seating.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "server/core/attendance.h"
#include "server/core/notices.h"
#include "server/log.h"

#include <inttypes.h>
#include <stdio.h>

/* A token starts with its game's key, so one lookup finds a game by either. */
static struct fair_value make_token(const struct table *table)
{
    struct fair_value token = fair_draw(table->context->settings->chance.entropy);
    memcpy(token.hex, table->record.key, GAME_KEY_DIGITS);
    return token;
}

/* Its token is thrown away, so that nobody can take its seat. */
static void seat_bot(struct table *table, enum bot_level level)
{
    struct fair_value token = make_token(table);
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "Bot (%s)", bot_level_names[level]);
    table->bot = (struct table_bot){.seated = true, .level = level};
    table_seat(table, table->record.rules == RULES_CLASSIC ? "Bot" : name, &token);
}

static bool may_begin_game(const struct session *session, struct refusal *why)
{
    const struct quota *quota = session_quota(session);
    return quota_may_spend(quota, SPENT_BYTES_A_DAY, why) && quota_may_take(quota, HELD_SEATS, why);
}

bool handle_join(struct session *session, const struct request *request, struct refusal *why)
{
    enum bot_level level = BOT_NORMAL;
    if ((request->bot && !bot_level_parse(request->bot, &level, why)) ||
        !may_begin_game(session, why)) {
        return false;
    }
    struct table *table = lobby_claim_seat(&session->core->lobby, request, why);
    if (!table) {
        return false;
    }
    int seat = table->referee.game.seats[0].taken;
    struct fair_value token = make_token(table);
    log_event("game %" PRId64 ": player %d sat down", table->record.number, seat + 1);
    attendance_detach(&session->follower);
    struct buffer *out = session_writer(session);
    reply_begin(out, "joined", request->id);
    notice_write_place(out, &table->record, seat, &token);
    json_end_message(out);
    attendance_attach(table, &session->follower, seat, request->stay);
    session->heartbeat |= request->heartbeat;
    table_charge_seat(table, seat, session_quota(session));
    table_seat(table, request->name, &token);
    if (request->bot) {
        seat_bot(table, level);
    }
    return true;
}

/* A watcher who is still reading the old game is left to finish that. */
static void move_audience(struct table *old, struct table *table,
                          const struct fair_value tokens[SEATS])
{
    for (struct follower *follower; (follower = LIST_FIRST(&old->audience.all));) {
        int seat = follower->seat;
        audience_remove(&old->audience, follower);
        if (seat != NOBODY) {
            table_charge_seat(table, seat,
                              session_quota(CONTAINER_OF(follower, struct session, follower)));
        }
        if (!follower->behind) {
            struct buffer *out = outbox_writer(follower->outbox);
            json_begin_message(out, "rematched");
            notice_write_place(out, &table->record, seat, seat == NOBODY ? NULL : &tokens[seat]);
            json_end_message(out);
            follower->seq = 0;
            attendance_attach(table, follower, seat, true);
        }
    }
}

static void start_rematch(struct table *old, struct table *table)
{
    const struct fair_value tokens[SEATS] = {make_token(table), make_token(table)};
    log_event("game %" PRId64 ": a rematch of game %" PRId64, table->record.number,
              old->record.number);
    move_audience(old, table, tokens);
    table->bot = (struct table_bot){.seated = old->bot.seated, .level = old->bot.level};
    for (int seat = 0; seat < SEATS; seat++) {
        table_seat(table, old->seats[seat].name, &tokens[seat]);
    }
    lobby_free_finished(old);
}

bool handle_rematch(struct session *session, const struct request *request, struct refusal *why)
{
    struct table *old = session->follower.table;
    int seat = session->follower.seat;
    if (seat == NOBODY) {
        return REFUSE(why, REFUSAL_NOT_SEATED, "Only a player can ask for a rematch");
    }
    if (!table_is_finished(old)) {
        return REFUSE(why, REFUSAL_OUT_OF_TURN, "The game is not over yet");
    }
    if (!may_begin_game(session, why)) {
        return false;
    }
    struct table *table = NULL;
    if ((old->seats[other_seat(seat)].wants_rematch || old->bot.seated) &&
        !(table = lobby_open_like(&session->core->lobby, &old->record, why))) {
        return false;
    }
    session_reply(session, "ok", request);
    if (!old->seats[seat].wants_rematch) {
        old->seats[seat].wants_rematch = true;
        struct buffer notice = {0};
        notice_write_rematch(&notice, seat);
        audience_send_notice(&old->audience, &notice, NOBODY);
    }
    if (table) {
        start_rematch(old, table);
    }
    return true;
}
