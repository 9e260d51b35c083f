#include "tests/simulation/regular.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/duel/wire/events.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

int64_t number_in(const cJSON *object, const char *name)
{
    const cJSON *item = json_field(object, name);
    return cJSON_IsNumber(item) ? (int64_t)item->valuedouble : 0;
}

static const char *text_in(const cJSON *object, const char *name)
{
    const char *text = cJSON_GetStringValue(json_field(object, name));
    return text ? text : "";
}

static bool is_guest(const struct regular *regular)
{
    return fair_present(&regular->guest);
}

const cJSON *regular_self(const struct regular *regular)
{
    return regular->table ? cJSON_GetArrayItem(json_field(regular->table, "people"),
                                               (int)number_in(regular->table, "you"))
                          : NULL;
}

/* Reading */

static void read_place(struct regular *regular, const cJSON *message)
{
    bool is_same = strcmp(regular->game, text_in(message, "game")) == 0;
    int seat = (int)number_in(message, "seat") - 1;
    REQUIRE(!json_field(message, "last_seq"), "%s saw events that are lost", regular->name);
    if (is_guest(regular)) {
        REQUIRE(!is_same || seat == NOBODY || seat != regular->seat ||
                    json_field_is(message, "token", regular->token.hex),
                "a token changed");
    } else if (json_field_is(message, "type", "rematched")) {
        REQUIRE(seat == regular->seat && !json_field(message, "rules"), "a stranger was moved");
    }
    REQUIRE(!is_same || regular->audit.game.phase != DUEL_OVER ||
                !json_field_is(message, "type", "rematched"),
            "a finished game began again");
    if (!json_field(message, "after")) {
        regular->audit = (struct duel_audit){0};
    }
    text_copy(regular->game, sizeof regular->game, text_in(message, "game"));
    fair_read(text_in(message, "token"), &regular->token);
    regular->seat = seat;
    regular->has_arrived = true;
}

static void read_table(struct regular *regular, cJSON *notice)
{
    unsigned seats = 0;
    unsigned places = 0;
    const cJSON *person;
    cJSON_ArrayForEach (person, json_field(notice, "people")) {
        unsigned seat = 1U << number_in(person, "seat") >> 1;
        unsigned place = 1U << number_in(person, "place") >> 1;
        REQUIRE(!(seats & seat) && !(places & place) && !(seat && place),
                "a seat or a place is shared");
        seats |= seat;
        places |= place;
    }
    REQUIRE((places & (places + 1)) == 0, "the line has a gap");
    cJSON_Delete(regular->table);
    regular->table = notice;
    REQUIRE(json_field_is(regular_self(regular), "name", regular->name), "%s is taken for another",
            regular->name);
    REQUIRE(!json_field(notice, "game") || json_field_is(notice, "game", regular->game),
            "%s was not told of the game", regular->name);
}

static void read_event(struct regular *regular, const cJSON *message, struct line line)
{
    struct duel_event event;
    struct refusal why;
    REQUIRE(duel_event_read(message, &event, &why) &&
                duel_audit_event(&regular->audit, &event, &why),
            "%s got %s: %s", regular->name, line.text, why.message);
    regular->games_played +=
        event.type == EVENT_GAME_OVER && regular->seat != NOBODY && regular->audit.game.round > 0;
}

enum { ID_OF_ARRIVAL = 1, ID_OF_OTHERS };

static void read_line(struct regular *regular, struct line line)
{
    cJSON *message = json_parse(line.text, line.length, &(struct refusal){0});
    REQUIRE(message, "not JSON: %s", line.text);
    bool is_error = json_field_is(message, "type", "error");
    regular->unanswered -= number_in(message, "id") != 0;
    if (number_in(message, "id") == ID_OF_ARRIVAL && is_error) {
        bool is_excused = is_guest(regular)
                              ? json_field_is(message, "code", "not_found") && !regular->game[0]
                              : !json_field_is(message, "code", "bad_request");
        REQUIRE(is_excused, "%s is locked out: %s", regular->name, line.text);
    } else if (number_in(message, "id") == ID_OF_ARRIVAL ||
               json_field_is(message, "type", "rematched")) {
        read_place(regular, message);
    } else if (json_field(message, "seq")) {
        read_event(regular, message, line);
    } else if (json_field_is(message, "type", "table")) {
        REQUIRE(is_guest(regular), "a stranger got %s", line.text);
        read_table(regular, message);
        return;
    }
    cJSON_Delete(message);
}

static void hear(struct cable *cable, struct line line)
{
    buffer_printf(&CONTAINER_OF(cable, struct regular, cable)->inbox.bytes, "%s\n", line.text);
}

bool regular_flush(struct regular *regular)
{
    bool moved = cable_drain(&regular->cable);
    moved |= cable_carry(&regular->cable, SIZE_MAX);
    for (struct line line; lines_take(&regular->inbox, &line); moved = true) {
        read_line(regular, line);
    }
    return moved;
}

void regular_hang_up(struct regular *regular)
{
    cable_unplug(&regular->cable);
    lines_free(&regular->inbox);
    cJSON_Delete(regular->table);
    regular->table = NULL;
    regular->unanswered = 0;
    regular->has_arrived = false;
}

/* Deciding */

static void send_request(struct regular *regular, struct request request)
{
    bool arrives = request.type == REQUEST_JOIN || request.type == REQUEST_WATCH;
    request.id = (struct request_id){true, arrives ? ID_OF_ARRIVAL : ID_OF_OTHERS};
    request_write(&request, &regular->cable.unsent);
    regular->unanswered++;
}

static void arrive(struct regular *regular, enum request_type type)
{
    struct request request = {
        .type = type, .table = "t", .guest = regular->guest, .stay = true, .wait = true};
    text_copy(request.name, sizeof request.name, regular->name);
    if (is_guest(regular)) {
        request.rules = rules_list_all(RULES_CLASSIC);
        request.game = regular->game;
        request.after = regular->has_arrived ? 0 : regular->audit.game.seq;
    }
    send_request(regular, request);
}

static struct fair_value seed_of_secret;

static void fill_from_seed(void *bytes, size_t size)
{
    sodium_hex2bin(bytes, size, seed_of_secret.hex, FAIR_DIGITS, NULL, NULL, NULL);
}

static void make_move(struct regular *regular, bool is_calm)
{
    const struct duel_game *game = &regular->audit.game;
    int seat = regular->seat;
    enum ask ask = duel_asks(game, seat);
    int64_t decision = ask == ASK_BRING ? 1000 + chance_below(1000)
                       : ask == ASK_WAGER
                           ? chance_below((game->balances[seat] - game->seats[seat].staked) / 3 + 1)
                       : ask == ASK_ACT ? ACTION_CALL
                                        : !is_calm && chance_one_in(3);
    /* So that any of its connections can work the secret out. */
    snprintf(seed_of_secret.hex, sizeof seed_of_secret.hex, "%.48s%016" PRIx64, regular->token.hex,
             game->round);
    struct fair_value secret = seed_of_secret;
    struct duel_event move = duel_answer(game, seat, decision, &secret, fill_from_seed);
    move_write(&move, (struct request_id){true, ID_OF_OTHERS}, NULL, &regular->cable.unsent);
    regular->unanswered++;
}

static void say_ready(struct regular *regular, bool is_calm)
{
    struct request request = {.type = REQUEST_REMATCH};
    const cJSON *proposal = json_field(regular->table, "proposal");
    enum rules_id rules = chance_one_in(2) ? RULES_BLUFF : RULES_CLASSIC;
    if (!is_calm && (proposal ? !chance_one_in(4) : chance_one_in(3))) {
        rules_find(text_in(proposal, "rules"), &rules);
        request.rules = (struct rules_list){1U << rules, rules};
        request.ante = proposal ? number_in(proposal, "ante") : 1 + chance_below(50);
    }
    send_request(regular, request);
}

static void act_on_a_whim(struct regular *regular)
{
    static const enum request_type whims[] = {REQUEST_STAND, REQUEST_CHAT,  REQUEST_LEAVE,
                                              REQUEST_JOIN,  REQUEST_WATCH, REQUEST_REMATCH};
    enum request_type type = whims[chance_below(is_guest(regular) ? COUNT_OF(whims) : 3)];
    if (type == REQUEST_JOIN || type == REQUEST_WATCH) {
        arrive(regular, type);
    } else if (type == REQUEST_REMATCH) {
        say_ready(regular, false);
    } else {
        send_request(regular, (struct request){.type = type, .text = "hello"});
    }
    if (type == REQUEST_LEAVE) {
        cable_carry(&regular->cable, SIZE_MAX);
        regular_hang_up(regular);
    }
}

static void decide(struct regular *regular, bool is_calm)
{
    const struct duel_game *game = &regular->audit.game;
    const cJSON *self = regular_self(regular);
    if (!regular->has_arrived) {
        arrive(regular, is_guest(regular) && chance_one_in(2) ? REQUEST_WATCH : REQUEST_JOIN);
    } else if (!is_calm && chance_one_in(60)) {
        act_on_a_whim(regular);
    } else if (self && !number_in(self, "seat")) {
        if (!number_in(self, "place") && chance_one_in(10)) {
            arrive(regular, REQUEST_JOIN);
        }
    } else if (self && !cJSON_IsTrue(json_field(regular->table, "playing"))) {
        if (!json_field(self, "ready")) {
            say_ready(regular, is_calm);
        }
    } else if (!is_guest(regular) && game->phase == DUEL_OVER) {
        chance_one_in(10) ? arrive(regular, REQUEST_JOIN)
                          : send_request(regular, (struct request){.type = REQUEST_REMATCH});
    } else if (self && json_field(regular->table, "proposal") && chance_one_in(2)) {
        say_ready(regular, is_calm);
    } else if (regular->seat != NOBODY && duel_asks(game, regular->seat) != ASK_NOTHING) {
        make_move(regular, is_calm);
    }
}

void regular_step(struct regular *regular, struct host *host, bool is_calm)
{
    struct cable *cable = &regular->cable;
    struct line line;
    if (!cable->plugged) {
        if (chance_one_in(8)) {
            cable_plug(cable, host, hear);
        }
    } else if (cable->closed_by_server || (!is_calm && chance_one_in(150))) {
        REQUIRE(!cable->closed_by_server || cable->dropped || !is_guest(regular), "%s was cut off",
                regular->name);
        regular_hang_up(regular);
    } else if (!is_calm && chance_one_in(300)) {
        cable->unread += OUTBOX_FULL_BYTES;
    } else if (lines_take(&regular->inbox, &line)) {
        do {
            read_line(regular, line);
        } while (!chance_one_in(10) && lines_take(&regular->inbox, &line));
    } else {
        if (regular->unanswered == 0) {
            decide(regular, is_calm);
        }
        if (cable->unread < OUTBOX_FULL_BYTES || chance_one_in(8)) {
            cable_drain(cable);
        }
        cable_carry(cable, SIZE_MAX);
    }
}
