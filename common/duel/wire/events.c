#include "common/duel/wire/events.h"

#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/base/wire/fields.h"

static const char *const reasons[] = {
    [REASON_LEFT] = "left", [REASON_TIMEOUT] = "timeout", [REASON_BROKE] = "broke"};

_Static_assert(sizeof(enum ask) == sizeof(unsigned), "FIELD_CHOICE takes an enum for unsigned");

static bool asks_to_act(const void *event)
{
    return ((const struct duel_event *)event)->ask == ASK_ACT;
}

/* clang-format off */
#define AT(member) .offset = offsetof(struct duel_event, member)
#define SEAT       {"seat", FIELD_SEAT, AT(seat), .min = 1, .max = SEATS}
#define ROUND      {"round", FIELD_INTEGER, AT(round), .min = 1, .max = INT64_MAX}
#define ROLL       {"roll", FIELD_INTEGER, AT(roll), .min = 1, .max = ROLLS}
#define CENTS      {"cents", FIELD_INTEGER, AT(cents), .max = SEATS * MONEY_MAX}
#define BALANCES   {"balances", FIELD_PAIR, AT(balances), .max = SEATS * MONEY_MAX}
#define COMMIT     {"commit", FIELD_FAIR, AT(commit), .optional = true}
#define ACTIONS    .choices = action_names, .max = ACTION_COUNT - 1

static const struct message_shape shapes[EVENT_TYPE_COUNT] = {
    [EVENT_SEATED] = {"seated", {
        SEAT,
        {"name", FIELD_NAME, AT(name), .optional = true},
        {"rules", FIELD_CHOICE, AT(rules), .optional = true,
            .choices = rules_names, .max = RULES_BLUFF},
        {"ante", FIELD_INTEGER, AT(ante), .optional = true, .min = 1, .max = ANTE_MAX}}},
    [EVENT_BROUGHT] = {"brought", {SEAT, CENTS}},
    [EVENT_WAGERED] = {"wagered", {SEAT, ROUND, ROLL, CENTS, COMMIT}},
    [EVENT_VOTED] = {"voted", {SEAT, ROUND, {"continue", FIELD_BOOLEAN, AT(go_on)}}},
    [EVENT_ANTED] = {"anted", {SEAT, ROUND, CENTS, {"commit", FIELD_FAIR, AT(commit)}}},
    [EVENT_ACTED] = {"acted", {
        SEAT,
        ROUND,
        ROLL,
        {"step", FIELD_INTEGER, AT(step), .min = 1, .max = INT64_MAX},
        {"action", FIELD_CHOICE, AT(action), ACTIONS},
        CENTS}},
    [EVENT_LEFT] = {"left", {
        SEAT,
        {"reason", FIELD_CHOICE, AT(reason), .choices = reasons, .max = REASON_TIMEOUT}}},
    [EVENT_ROUND_STARTED] = {"round_started", {ROUND, BALANCES}},
    [EVENT_PROMPT] = {"prompt", {
        {"ask", FIELD_CHOICE, AT(ask), .choices = ask_names, .min = ASK_VOTE, .max = ASK_COUNT - 1},
        ROUND,
        {"roll", FIELD_INTEGER, AT(roll), .optional = true, .min = 1, .max = ROLLS},
        COMMIT,
        {"seat", FIELD_SEAT, AT(seat), .min = 1, .max = SEATS, .applies = asks_to_act},
        {"step", FIELD_INTEGER, AT(step), .min = 1, .max = INT64_MAX, .applies = asks_to_act},
        {"to_call", FIELD_INTEGER, AT(cents), .max = INT64_MAX, .applies = asks_to_act},
        {"actions", FIELD_SET, AT(actions), ACTIONS, .applies = asks_to_act}}},
    [EVENT_ROLLED] = {"rolled", {
        ROUND,
        ROLL,
        {"dice", FIELD_PAIR, AT(dice), .min = 1, .max = 6},
        {"secret", FIELD_FAIR, AT(secret)},
        {"shares", FIELD_FAIR_LIST, AT(shares), .max = SEATS},
        {"scripted", FIELD_BOOLEAN, AT(scripted), .optional = true}}},
    [EVENT_DEALT] = {"dealt", {
        ROUND,
        ROLL,
        {"shares", FIELD_FAIR_LIST, AT(shares), .max = SEATS}}},
    [EVENT_SHOWN] = {"shown", {
        ROUND,
        {"keys", FIELD_FAIR_LIST, AT(shares), .max = SEATS},
        {"dice", FIELD_HANDS, AT(hands), .min = 1, .max = 6}}},
    [EVENT_SETTLED] = {"settled", {
        ROUND,
        {"totals", FIELD_PAIR, AT(totals), .optional = true, .max = 6 * ROLLS},
        {"winner", FIELD_SEAT, AT(winner), .max = SEATS},
        CENTS,
        BALANCES,
        {"forfeit", FIELD_BOOLEAN, AT(forfeit), .optional = true}}},
    [EVENT_GAME_OVER] = {"game_over", {
        {"reason", FIELD_CHOICE, AT(reason), .choices = reasons, .max = REASON_BROKE},
        SEAT,
        BALANCES}},
};

/* The rules judge an amount, and say what is wrong with it. */
#define ANY_CENTS {"cents", FIELD_INTEGER, AT(cents), .min = INT64_MIN, .max = INT64_MAX}

/* The requests by which a player makes an event. */
static const struct message_shape moves[EVENT_TYPE_COUNT] = {
    [EVENT_BROUGHT] = {"bring", {ANY_CENTS}},
    [EVENT_WAGERED] = {"wager", {ROUND, ROLL, ANY_CENTS, COMMIT}},
    [EVENT_VOTED] = {"vote", {ROUND, {"continue", FIELD_BOOLEAN, AT(go_on)}}},
    [EVENT_ANTED] = {"ante", {ROUND, {"commit", FIELD_FAIR, AT(commit)}}},
    [EVENT_ACTED] = {"act", {
        ROUND,
        ROLL,
        {"step", FIELD_INTEGER, AT(step), .min = 1, .max = INT64_MAX},
        {"action", FIELD_CHOICE, AT(action), ACTIONS}}},
    [EVENT_SHARE_SENT] = {"reveal", {ROUND, ROLL, {"share", FIELD_FAIR, AT(secret)}}},
    [EVENT_KEY_SENT] = {"show", {ROUND, {"key", FIELD_FAIR, AT(secret)}}},
};
/* clang-format on */

static int find_type(const cJSON *message)
{
    return shape_of(shapes, EVENT_TYPE_COUNT, message);
}

bool duel_event_recognized(const cJSON *message)
{
    return find_type(message) >= 0;
}

bool duel_event_read(const cJSON *message, struct duel_event *event, struct refusal *why)
{
    int type = find_type(message);
    if (type < 0) {
        return REFUSE(why, REFUSAL_UNKNOWN_TYPE, "it is not an event");
    }
    *event = (struct duel_event){.type = (enum duel_event_type)type};
    return json_read_integer(message, "seq", 1, INT64_MAX, &event->seq, why) &&
           fields_read(shapes[type].fields, message, event, why);
}

void duel_event_write(const struct duel_event *event, struct buffer *out)
{
    json_begin_message(out, duel_event_name(event));
    json_write_integer(out, "seq", event->seq);
    fields_write(shapes[event->type].fields, event, out);
    json_end_message(out);
}

const char *duel_event_name(const struct duel_event *event)
{
    return shapes[event->type].type;
}

bool duel_event_equals(const struct duel_event *a, const struct duel_event *b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    duel_event_write(a, &first);
    duel_event_write(b, &second);
    bool equal = strcmp(first.bytes, second.bytes) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return equal;
}

bool move_read(const cJSON *message, struct duel_event *move, struct refusal *why)
{
    int type = request_find_move(moves, EVENT_TYPE_COUNT, message, why);
    if (type < 0) {
        return false;
    }
    *move = (struct duel_event){.type = (enum duel_event_type)type};
    return fields_read(moves[type].fields, message, move, why);
}

struct request_id move_tag(enum duel_event_type move)
{
    return (struct request_id){true, REQUEST_TYPE_COUNT + 1 + (int64_t)move};
}

void move_write(const struct duel_event *move, struct request_id id, const char *game,
                struct buffer *out)
{
    reply_begin(out, moves[move->type].type, id);
    fields_write(moves[move->type].fields, move, out);
    if (game) {
        json_write_string(out, "game", game);
    }
    json_end_message(out);
}

bool message_answers_move(const cJSON *message, enum duel_event_type move)
{
    return cJSON_GetNumberValue(json_field(message, "id")) == (double)move_tag(move).value;
}
