#include "common/craps/game/wire.h"

#include "common/base/json_writer.h"
#include "common/base/money.h"
#include "common/craps/table/bet_json.h"

static const char *const ask_names[CRAPS_ASK_COUNT] = {"bet", "commit", "reveal"};
static const char *const reason_names[CRAPS_REASON_COUNT] = {"left", "timeout", "dismissed",
                                                             "finished"};

static bool asks_for_bets(const void *event)
{
    return ((const struct craps_event *)event)->ask == CRAPS_ASK_BET;
}

static bool asks_for_shares(const void *event)
{
    return ((const struct craps_event *)event)->ask == CRAPS_ASK_REVEAL;
}

/* clang-format off */
#define COUNT      FIELD_INTEGER, .max = JSON_MAX_INTEGER
#define AT(member) .offset = offsetof(struct craps_event, member)
#define SEAT       {"seat", FIELD_SEAT, AT(seat), .min = 1, .max = MAX_SEATS}
#define ROLL       {"roll", COUNT, AT(roll), .min = 1}
#define CASH       {"cash", COUNT, AT(stakes.purse.cash)}
#define REASON     "reason", FIELD_CHOICE, AT(reason), .choices = reason_names

/* The lists of seats, bets and results, and the point, are read and written apart. */
static const struct message_shape events[CRAPS_EVENT_TYPE_COUNT] = {
    [CRAPS_SNAPSHOT] = {"snapshot", {{0}}},
    [CRAPS_SEATED] = {"seated", {
        SEAT,
        {"name", FIELD_NAME, AT(name), .optional = true},
        {"rival", FIELD_BOOLEAN, AT(is_rival), .optional = true}}},
    [CRAPS_BROUGHT] = {"brought", {SEAT, {"cents", FIELD_INTEGER, AT(cents), .max = MONEY_MAX}}},
    [CRAPS_STARTED] = {"started", {SEAT}},
    [CRAPS_PROMPT] = {"prompt", {
        {"ask", FIELD_CHOICE, AT(ask), .choices = ask_names, .max = CRAPS_ASK_COUNT - 1},
        ROLL,
        {"shooter", FIELD_SEAT, AT(seat), .max = MAX_SEATS, .applies = asks_for_bets},
        {"commit", FIELD_FAIR, AT(secret), .applies = asks_for_bets},
        {"commits", FIELD_FAIR_LIST, AT(shares), .max = MAX_SEATS, .applies = asks_for_shares}}},
    [CRAPS_STAKED] = {"staked", {ROLL, SEAT, CASH}},
    [CRAPS_READIED] = {"readied", {ROLL, SEAT}},
    [CRAPS_ROLLED] = {"rolled", {
        ROLL,
        {"dice", FIELD_PAIR, AT(dice), .min = 1, .max = 6},
        {"secret", FIELD_FAIR, AT(secret)},
        {"shares", FIELD_FAIR_LIST, AT(shares), .max = MAX_SEATS},
        {"scripted", FIELD_BOOLEAN, AT(scripted), .optional = true}}},
    [CRAPS_PAID] = {"paid", {ROLL, SEAT, CASH}},
    [CRAPS_NO_ROLL] = {"no_roll", {ROLL}},
    [CRAPS_LEFT] = {"left", {SEAT, {REASON, .max = CRAPS_REASON_DISMISSED}}},
    [CRAPS_VACATED] = {"vacated", {SEAT, {"gain", COUNT, AT(gain), .min = -MONEY_MAX}}},
    [CRAPS_GAME_OVER] = {"game_over", {{REASON, .max = CRAPS_REASON_FINISHED}}},
};

#define IN_MOVE(member) .offset = offsetof(struct craps_move, member)
#define FOR_ROLL        {"roll", COUNT, IN_MOVE(roll), .min = 1}

/* The rules judge an amount, and say what is wrong with it. */
static const struct message_shape moves[CRAPS_MOVE_TYPE_COUNT] = {
    [CRAPS_MOVE_BRING] = {"bring", {{"cents", COUNT, IN_MOVE(cents), .min = -JSON_MAX_INTEGER}}},
    [CRAPS_MOVE_BET] = {"bet", {FOR_ROLL}},
    [CRAPS_MOVE_READY] = {"ready", {FOR_ROLL}},
    [CRAPS_MOVE_COMMIT] = {"commit", {FOR_ROLL, {"commit", FIELD_FAIR, IN_MOVE(share)}}},
    [CRAPS_MOVE_REVEAL] = {"reveal", {FOR_ROLL, {"share", FIELD_FAIR, IN_MOVE(share)}}},
    [CRAPS_MOVE_START] = {"start", {{0}}},
    [CRAPS_MOVE_RIVAL] = {"rival", {
        {"name", FIELD_NAME, IN_MOVE(name)},
        {"text", FIELD_STRING, IN_MOVE(text)}}},
    [CRAPS_MOVE_DISMISS] = {"dismiss", {
        {"seat", FIELD_SEAT, IN_MOVE(seat), .min = 1, .max = MAX_SEATS}}},
};

#define IN_STATE(member) .offset = offsetof(struct craps_state, member)

static const struct field state_fields[] = {
    {"roll", COUNT, IN_STATE(roll), .min = 1},
    {"rolls_made", COUNT, IN_STATE(rolls_made)},
    {"seven_outs", COUNT, IN_STATE(seven_outs)},
    {"last_rolls", COUNT, IN_STATE(last_rolls), .optional = true},
    {"newcomers_share_from", COUNT, IN_STATE(newcomers_share_from), .optional = true},
    {"shooter", FIELD_SEAT, IN_STATE(shooter), .max = MAX_SEATS},
    {"commit", FIELD_FAIR, IN_STATE(commit), .optional = true},
    {0},
};

#define IN_SEAT(member) .offset = offsetof(struct craps_seat, member)

static const struct field seat_fields[] = {
    {"name", FIELD_NAME, IN_SEAT(name), .optional = true},
    {"rival", FIELD_BOOLEAN, IN_SEAT(is_rival), .optional = true},
    {"gone", FIELD_BOOLEAN, IN_SEAT(gone), .optional = true},
    {"ready", FIELD_BOOLEAN, IN_SEAT(ready), .optional = true},
    {"missed_commit", FIELD_BOOLEAN, IN_SEAT(missed_commit), .optional = true},
    {"arrived", COUNT, IN_SEAT(arrived)},
    {"brought", FIELD_INTEGER, IN_SEAT(brought), .max = MONEY_MAX},
    {"cash", COUNT, IN_SEAT(stakes.purse.cash)},
    {"moves", COUNT, IN_SEAT(moves), .optional = true},
    {"lateness", COUNT, IN_SEAT(lateness), .optional = true},
    {"kept_back", COUNT, IN_SEAT(kept_back), .optional = true},
    {"shares_from", COUNT, IN_SEAT(shares_from), .optional = true},
    {0},
};
/* clang-format on */

/* A set is a list of numbers from 1 to `most`. Bit 0 stands for the number `first`. */
static bool read_set(const cJSON *message, const char *name, int first, int most, unsigned *set,
                     struct refusal *why)
{
    const cJSON *list;
    if (!json_read_array(message, name, &list, why)) {
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        int64_t number;
        if (!json_item_integer(item, name, 1, most, &number, why)) {
            return false;
        }
        *set |= 1U << (number - first);
    }
    return true;
}

static void write_set(struct buffer *out, const char *name, int first, unsigned set)
{
    json_begin_array(out, name);
    for (; set != 0; set &= set - 1) {
        json_write_integer(out, NULL, first + __builtin_ctz(set));
    }
    json_end_array(out);
}

static bool read_point(const cJSON *message, int64_t *point, struct refusal *why)
{
    return !json_field(message, "point") || json_read_integer(message, "point", 2, 12, point, why);
}

static void write_point(struct buffer *out, int64_t point)
{
    if (point != 0) {
        json_write_integer(out, "point", point);
    } else {
        json_write_null(out, "point");
    }
}

static bool read_change(const struct bet_layout *layout, const cJSON *item, int64_t least,
                        int64_t most, struct stake_change *change, struct refusal *why)
{
    const char *name;
    bool working = false;
    bool is_called = cJSON_IsObject(item) && json_field(item, "working");
    if (!cJSON_IsObject(item)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "Each bet must be an object");
    }
    if (!json_read_string(item, "bet", &name, why) ||
        !json_read_integer(item, "cents", least, most, &change->cents, why) ||
        (is_called && !json_read_boolean(item, "working", &working, why))) {
        return false;
    }
    change->call = !is_called ? CALL_NONE : working ? CALL_WORKING : CALL_OFF;
    change->slot = layout ? layout_find(layout, name) : 0;
    return change->slot != NO_SLOT ||
           REFUSE(why, REFUSAL_BAD_BET,
                  "This table has no bet \"%.40s\". Bets are named like \"pass\", \"place 6\" and "
                  "\"odds pass on 6\".",
                  name);
}

/* For an item of `bets` or `results` in an event. */
static bool read_stake(const struct bet_layout *layout, const cJSON *item,
                       struct stake_change *change, struct stake *stake, struct refusal *why)
{
    int64_t commission = 0;
    if (!read_change(layout, item, 1, BET_LIMIT, change, why) ||
        (json_field(item, "commission") &&
         !json_read_integer(item, "commission", 0, BET_LIMIT, &commission, why))) {
        return false;
    }
    *stake = (struct stake){(int32_t)change->cents, (int32_t)commission};
    return commission == 0 || bet_is(layout->slot_rules[change->slot].bet.kind, TRAIT_COMMISSION) ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "%s has no commission", layout->names[change->slot]);
}

bool craps_bets_read(const struct bet_layout *layout, const cJSON *message, struct stakes *stakes,
                     struct refusal *why)
{
    const cJSON *list;
    if (!json_read_array(message, "bets", &list, why)) {
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        struct stake_change bet;
        struct stake stake;
        if (!read_stake(layout, item, &bet, &stake, why)) {
            return false;
        }
        stakes->felt.stakes[bet.slot] = stake;
        slots_add(&stakes->felt.up, bet.slot);
        if (bet.call != CALL_NONE) {
            dealer_call(layout, &stakes->calls, slots_of(bet.slot), bet.call == CALL_WORKING);
        }
    }
    return true;
}

static bool read_list_of_at_most(const cJSON *message, const char *name, int most,
                                 const cJSON **list, struct refusal *why)
{
    return json_read_array(message, name, list, why) &&
           (cJSON_GetArraySize(*list) <= most ||
            REFUSE(why, REFUSAL_TOO_LARGE, "\"%s\" has at most %d items", name, most));
}

static bool read_results(const struct bet_layout *layout, const cJSON *message,
                         struct settlement *settlement, struct refusal *why)
{
    static const struct field fields[] = {
        {"result", FIELD_CHOICE, offsetof(struct bet_result, fate), .choices = fate_names,
         .max = FATE_COUNT - 1},
        {"gain", COUNT, .offset = offsetof(struct bet_result, gain), .min = -JSON_MAX_INTEGER},
        {0},
    };
    const cJSON *list;
    if (!read_list_of_at_most(message, "results", SLOT_LIMIT, &list, why)) {
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        struct bet_result *result = &settlement->results[settlement->count++];
        struct stake_change bet;
        if (!read_stake(layout, item, &bet, &result->stake, why) ||
            !fields_read(fields, item, result, why)) {
            return false;
        }
        result->slot = bet.slot;
    }
    return true;
}

static bool closes_bets(const struct craps_event *event)
{
    return event->type == CRAPS_PROMPT && event->ask == CRAPS_ASK_COMMIT;
}

/* The name of the event's list of seats, or NULL if it has none. */
static const char *seats_field(const struct craps_event *event)
{
    return event->type == CRAPS_GAME_OVER                       ? "winners"
           : event->type == CRAPS_NO_ROLL || closes_bets(event) ? "seats"
                                                                : NULL;
}

static bool has_bets(const struct craps_event *event)
{
    return event->type == CRAPS_STAKED || event->type == CRAPS_PAID;
}

int craps_event_type_of(const cJSON *message)
{
    return shape_of(events, CRAPS_EVENT_TYPE_COUNT, message);
}

const char *craps_event_name(enum craps_event_type type)
{
    return events[type].type;
}

bool craps_event_read(const struct bet_layout *layout, const cJSON *message,
                      struct craps_event *event, struct refusal *why)
{
    int type = craps_event_type_of(message);
    if (type < 0) {
        return REFUSE(why, REFUSAL_UNKNOWN_TYPE, "it is not an event of a craps table");
    }
    *event = (struct craps_event){.type = (enum craps_event_type)type};
    return json_read_integer(message, "seq", 1, JSON_MAX_INTEGER, &event->seq, why) &&
           fields_read(events[type].fields, message, event, why) &&
           (!seats_field(event) ||
            read_set(message, seats_field(event), 1, MAX_SEATS, &event->seats, why)) &&
           (!closes_bets(event) || read_set(message, "late", 1, MAX_SEATS, &event->late, why)) &&
           (type != CRAPS_ROLLED || read_point(message, &event->point, why)) &&
           (type != CRAPS_PAID || read_results(layout, message, &event->settlement, why)) &&
           (!has_bets(event) || craps_bets_read(layout, message, &event->stakes, why));
}

void craps_event_begin(const struct bet_layout *layout, const struct craps_event *event,
                       struct buffer *out)
{
    json_begin_message(out, events[event->type].type);
    json_write_integer(out, "seq", event->seq);
    fields_write(events[event->type].fields, event, out);
    if (seats_field(event)) {
        write_set(out, seats_field(event), 1, event->seats);
    }
    if (closes_bets(event)) {
        write_set(out, "late", 1, event->late);
    }
    if (event->type == CRAPS_ROLLED) {
        write_point(out, event->point);
    }
    if (event->type == CRAPS_PAID) {
        bet_json_write_results(out, layout, &event->settlement);
    }
    if (has_bets(event)) {
        bet_json_write_bets(out, layout, &event->stakes.felt, &event->stakes.calls);
    }
}

bool craps_events_equal(const struct bet_layout *layout, const struct craps_event *a,
                        const struct craps_event *b)
{
    struct buffer first = {0};
    struct buffer second = {0};
    craps_event_begin(layout, a, &first);
    craps_event_begin(layout, b, &second);
    bool equal = strcmp(first.bytes, second.bytes) == 0;
    buffer_free(&first);
    buffer_free(&second);
    return equal;
}

static bool read_markers(const cJSON *message, struct craps_state *state, struct refusal *why)
{
    int64_t point = 0;
    unsigned points_made = 0;
    unsigned totals = 0;
    bool has_rolled;
    if (!read_point(message, &point, why) ||
        !read_set(message, "points_made", 0, 12, &points_made, why) ||
        !read_set(message, "totals_since_seven", 0, 12, &totals, why) ||
        !json_read_boolean(message, "shooter_has_rolled", &has_rolled, why)) {
        return false;
    }
    state->markers =
        (struct markers){(uint16_t)point, (uint16_t)points_made, (uint16_t)totals, has_rolled};
    return point == 0 || casino_has_point(&state->terms.casino, (int)point) ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "\"point\" is not a point");
}

static bool read_recent(const cJSON *message, struct craps_state *state, struct refusal *why)
{
    const cJSON *list;
    if (!read_list_of_at_most(message, "recent", CRAPS_RECENT_ROLLS, &list, why)) {
        return false;
    }
    for (const cJSON *pair = list->child; pair; pair = pair->next) {
        int64_t first;
        int64_t second;
        if (!json_item_integer(cJSON_GetArrayItem(pair, 0), "recent", 1, 6, &first, why) ||
            !json_item_integer(cJSON_GetArrayItem(pair, 1), "recent", 1, 6, &second, why)) {
            return false;
        }
        state->recent[state->recent_count++] = (uint8_t)roll_of((int)first, (int)second);
    }
    return true;
}

static bool read_seats(const cJSON *message, struct craps_game *game, struct refusal *why)
{
    const cJSON *list;
    if (!read_list_of_at_most(message, "seats", MAX_SEATS, &list, why)) {
        return false;
    }
    struct craps_seat *seat = game->state.seats;
    for (const cJSON *item = list->child; item; item = item->next, seat++) {
        seat->taken = cJSON_IsObject(item);
        seat->stakes.felt.markers = game->state.markers;
        if (seat->taken && (!fields_read(seat_fields, item, seat, why) ||
                            !craps_bets_read(&game->layout, item, &seat->stakes, why))) {
            return false;
        }
    }
    return true;
}

bool craps_snapshot_read(const cJSON *message, struct craps_game *game, struct refusal *why)
{
    struct craps_state state = {0};
    bool begun;
    if (!json_read_integer(message, "seq", 1, JSON_MAX_INTEGER, &state.seq, why) ||
        !craps_terms_read(message, &state.terms, why) ||
        !json_read_boolean(message, "begun", &begun, why) ||
        !fields_read(state_fields, message, &state, why) || !read_markers(message, &state, why) ||
        !read_recent(message, &state, why)) {
        return false;
    }
    state.phase = begun ? CRAPS_BETWEEN_ROLLS : CRAPS_NOT_BEGUN;
    craps_game_load(game, &state);
    return read_seats(message, game, why);
}

void craps_snapshot_write(const struct craps_game *game, struct buffer *out)
{
    const struct craps_state *state = &game->state;
    json_write_string(out, "rules", "craps");
    craps_terms_write(&state->terms, out);
    json_write_boolean(out, "begun", state->phase != CRAPS_NOT_BEGUN);
    fields_write(state_fields, state, out);
    write_point(out, state->markers.point);
    write_set(out, "points_made", 0, state->markers.points_made);
    write_set(out, "totals_since_seven", 0, state->markers.rolled);
    json_write_boolean(out, "shooter_has_rolled", state->markers.shooter_began);
    json_begin_array(out, "recent");
    for (int i = 0; i < state->recent_count; i++) {
        json_begin_array(out, NULL);
        json_write_integer(out, NULL, roll_first(state->recent[i]));
        json_write_integer(out, NULL, roll_second(state->recent[i]));
        json_end_array(out);
    }
    json_end_array(out);
    json_begin_array(out, "seats");
    for (const struct craps_seat *seat = state->seats; seat < state->seats + MAX_SEATS; seat++) {
        if (seat->taken) {
            json_begin_object(out, NULL);
            fields_write(seat_fields, seat, out);
            bet_json_write_bets(out, &game->layout, &seat->stakes.felt, &seat->stakes.calls);
            json_end_object(out);
        } else {
            json_write_null(out, NULL);
        }
    }
    json_end_array(out);
}

static bool read_changes(const struct bet_layout *layout, const cJSON *request,
                         struct stake_changes *changes, struct refusal *why)
{
    const cJSON *list;
    if (!read_list_of_at_most(request, "bets", STAKES_MAX_CHANGES, &list, why)) {
        return false;
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!read_change(layout, item, -JSON_MAX_INTEGER, JSON_MAX_INTEGER,
                         &changes->items[changes->count++], why)) {
            return false;
        }
    }
    return true;
}

bool craps_move_read(const struct bet_layout *layout, const cJSON *request, struct craps_move *move,
                     struct refusal *why)
{
    int type = request_find_move(moves, CRAPS_MOVE_TYPE_COUNT, request, why);
    if (type < 0) {
        return false;
    }
    *move = (struct craps_move){.type = (enum craps_move_type)type};
    return fields_read(moves[type].fields, request, move, why) &&
           (type != CRAPS_MOVE_BET || read_changes(layout, request, &move->changes, why));
}

void craps_move_write(const struct bet_layout *layout, const struct craps_move *move,
                      struct request_id id, struct buffer *out)
{
    reply_begin(out, moves[move->type].type, id);
    fields_write(moves[move->type].fields, move, out);
    if (move->type == CRAPS_MOVE_BET) {
        json_begin_array(out, "bets");
        for (int i = 0; i < move->changes.count; i++) {
            const struct stake_change *change = &move->changes.items[i];
            json_begin_object(out, NULL);
            json_write_string(out, "bet", layout->names[change->slot]);
            json_write_integer(out, "cents", change->cents);
            if (change->call != CALL_NONE) {
                json_write_boolean(out, "working", change->call == CALL_WORKING);
            }
            json_end_object(out);
        }
        json_end_array(out);
    }
    json_end_message(out);
}
