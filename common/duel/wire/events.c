#include "common/duel/wire/events.h"

#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/duel/wire/fields.h"

static const char *const reasons[] = {
    [REASON_LEFT] = "left", [REASON_TIMEOUT] = "timeout", [REASON_BROKE] = "broke"};

_Static_assert(sizeof(enum ask) == sizeof(unsigned), "FIELD_CHOICE takes an enum for unsigned");

static bool asks_to_act(const void *event)
{
    return ((const struct event *)event)->ask == ASK_ACT;
}

/* clang-format off */
#define AT(member) .offset = offsetof(struct event, member)
#define SEAT       {"seat", FIELD_SEAT, AT(seat), .min = 1}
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
            .choices = rules_names, .max = RULES_COUNT - 1},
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
        {"seat", FIELD_SEAT, AT(seat), .min = 1, .applies = asks_to_act},
        {"step", FIELD_INTEGER, AT(step), .min = 1, .max = INT64_MAX, .applies = asks_to_act},
        {"to_call", FIELD_INTEGER, AT(cents), .max = INT64_MAX, .applies = asks_to_act},
        {"actions", FIELD_SET, AT(actions), ACTIONS, .applies = asks_to_act}}},
    [EVENT_ROLLED] = {"rolled", {
        ROUND,
        ROLL,
        {"dice", FIELD_PAIR, AT(dice), .min = 1, .max = 6},
        {"secret", FIELD_FAIR, AT(secret)},
        {"shares", FIELD_FAIR_PAIR, AT(shares)},
        {"scripted", FIELD_BOOLEAN, AT(scripted), .optional = true}}},
    [EVENT_DEALT] = {"dealt", {ROUND, ROLL, {"shares", FIELD_FAIR_PAIR, AT(shares)}}},
    [EVENT_SHOWN] = {"shown", {
        ROUND,
        {"keys", FIELD_FAIR_PAIR, AT(shares)},
        {"dice", FIELD_HANDS, AT(hands), .min = 1, .max = 6}}},
    [EVENT_SETTLED] = {"settled", {
        ROUND,
        {"totals", FIELD_PAIR, AT(totals), .optional = true, .max = 6 * ROLLS},
        {"winner", FIELD_SEAT, AT(winner)},
        CENTS,
        BALANCES,
        {"forfeit", FIELD_BOOLEAN, AT(forfeit), .optional = true}}},
    [EVENT_GAME_OVER] = {"game_over", {
        {"reason", FIELD_CHOICE, AT(reason), .choices = reasons, .max = REASON_BROKE},
        SEAT,
        BALANCES}},
};
/* clang-format on */

static int find_type(const cJSON *message)
{
    const char *type = cJSON_GetStringValue(json_field(message, "type"));
    return type ? shape_find(shapes, EVENT_TYPE_COUNT, type) : -1;
}

bool event_recognized(const cJSON *message)
{
    return find_type(message) >= 0;
}

bool event_read(const cJSON *message, struct event *event, struct refusal *why)
{
    int type = find_type(message);
    if (type < 0) {
        return REFUSE(why, REFUSAL_UNKNOWN_TYPE, "it is not an event");
    }
    *event = (struct event){.type = (enum event_type)type};
    return json_read_integer(message, "seq", 1, INT64_MAX, &event->seq, why) &&
           fields_read(shapes[type].fields, message, event, why);
}

void event_write(const struct event *event, struct buffer *out)
{
    json_begin_message(out, event_name(event));
    json_write_integer(out, "seq", event->seq);
    fields_write(shapes[event->type].fields, event, out);
    json_end_message(out);
}

const char *event_name(const struct event *event)
{
    return shapes[event->type].type;
}

bool event_equals(const struct event *a, const struct event *b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    event_write(a, &first);
    event_write(b, &second);
    bool equal = strcmp(first.bytes, second.bytes) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return equal;
}
