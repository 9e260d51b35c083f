#include "tests/simulation/gambler.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/base/wire/server_messages.h"
#include "tests/simulation/chance.h"
#include "tests/simulation/require.h"

#include <inttypes.h>

enum { LEAVE_ID = 1, ENTER_ID = 2 };

struct gambling_totals gambling_totals;
void (*gambler_on_joined)(const char *game);

static void hear(struct cable *cable, struct line line)
{
    buffer_printf(&CONTAINER_OF(cable, struct gambler, cable)->inbox.bytes, "%s\n", line.text);
}

void gambler_lose_connection(struct gambler *gambler)
{
    cable_unplug(&gambler->cable);
    lines_free(&gambler->inbox);
    gambler->inbox = (struct lines){0};
    gambler->is_live = false;
}

static void forget_seat(struct gambler *gambler)
{
    gambler_lose_connection(gambler);
    *gambler = (struct gambler){0};
}

void gambler_kill(struct gambler *gambler)
{
    gambler_lose_connection(gambler);
    gambler->witness = (struct craps_witness){.seat = gambler->witness.seat,
                                              .leaving = gambler->witness.leaving,
                                              .testimony = gambler->saved};
}

void gambler_leave(struct gambler *gambler)
{
    if (gambler->is_live && !gambler->witness.leaving) {
        gambler->witness.leaving = true;
        buffer_printf(&gambler->cable.unsent, "{\"type\":\"leave\",\"id\":%d}\n", LEAVE_ID);
    }
}

static void enter(struct gambler *gambler, struct host *host, const char *terms)
{
    struct buffer *out = &gambler->cable.unsent;
    cable_plug(&gambler->cable, host, hear);
    buffer_printf(out, "{\"id\":%d,\"rules\":[\"craps\"],\"shares\":true,", ENTER_ID);
    if (gambler->token[0]) {
        buffer_printf(out, "\"type\":\"resume\",\"token\":\"%s\",\"after\":%" PRId64 "}\n",
                      gambler->token, craps_witness_reconnect(&gambler->witness));
    } else {
        gambler->keeps_shares_back = chance_one_in(12);
        buffer_printf(out, "%s\"type\":\"join\",\"table\":\"t\"}\n", terms);
    }
}

static void take_entry(struct gambler *gambler, const cJSON *reply)
{
    REQUIRE(!json_field(reply, "last_seq") && !json_field(reply, "lost_moves"), "moves were lost");
    gambling_totals.seatings += !gambler->token[0];
    text_copy(gambler->token, sizeof gambler->token, json_field(reply, "token")->valuestring);
    gambler->witness.seat = json_field(reply, "seat")->valueint - 1;
    gambler_on_joined(json_field(reply, "game")->valuestring);
    buffer_append_string(&gambler->cable.unsent, "{\"type\":\"ping\"}\n");
}

static void take_event(struct gambler *gambler, const cJSON *message, const char *line)
{
    struct craps_witness *witness = &gambler->witness;
    struct craps_event event;
    struct refusal why;
    enum craps_verdict verdict =
        craps_witness_event(witness, message, gambler->is_live, &event, &why);
    REQUIRE(verdict != CRAPS_EVENT_WRONG, "%s: %s", why.message, line);
    if (verdict == CRAPS_EVENT_AGAIN) {
        return;
    }
    bool has_skipped = event.type == CRAPS_SNAPSHOT && witness->doubt;
    bool is_own = event.type != CRAPS_SNAPSHOT && event.seat == witness->seat;
    if (verdict == CRAPS_EVENT_NEW && (has_skipped || (is_own && event.type == CRAPS_STAKED))) {
        gambler->acknowledged = (struct fair_value){0};
    }
    REQUIRE(verdict != CRAPS_EVENT_NEW || event.type != CRAPS_ROLLED ||
                !fair_present(&gambler->acknowledged),
            "a bet that was acknowledged is lost");
    if (event.type == CRAPS_GAME_OVER || (verdict == CRAPS_EVENT_NEW && is_own &&
                                          event.type == CRAPS_LEFT && gambler->saved.seq > 0)) {
        forget_seat(gambler);
    }
}

static void take_line(struct gambler *gambler, struct line line)
{
    struct craps_witness *witness = &gambler->witness;
    struct refusal why;
    cJSON *message = json_parse(line.text, line.length, &why);
    bool is_refusal = message_is_refusal(message, &why);
    int id = json_field(message, "id") ? json_field(message, "id")->valueint : 0;
    if (json_field(message, "seq")) {
        take_event(gambler, message, line.text);
    } else if (id == LEAVE_ID || (id == ENTER_ID && is_refusal)) {
        REQUIRE(!is_refusal || why.code == REFUSAL_TABLE_FULL || why.code == REFUSAL_NOT_FOUND ||
                    why.code == REFUSAL_NOT_SEATED,
                "%s", line.text);
        forget_seat(gambler);
    } else if (id == ENTER_ID) {
        take_entry(gambler, message);
    } else if (json_field_is(message, "type", "pong")) {
        /* The events that it missed may come in several pages. */
        gambler->is_live =
            witness->audit.game.snapshot != 0 && !craps_witness_is_owed_events(witness);
        buffer_append_string(&gambler->cable.unsent,
                             gambler->is_live ? "" : "{\"type\":\"ping\"}\n");
    } else if (craps_witness_reply(witness, message, is_refusal ? &why : NULL) == CRAPS_MOVE_BET &&
               witness->bet_taken) {
        gambler->acknowledged = witness->testimony.bets;
        gambling_totals.bets_acknowledged++;
    }
    cJSON_Delete(message);
}

static void draw_bets(const struct craps_game *game, const struct stakes *stakes,
                      struct stake_changes *changes)
{
    struct slots choices =
        slots_or(dealer_open_slots(&game->layout, &stakes->felt), stakes->felt.up);
    for (int64_t count = 1 + chance_below(3); changes->count < count;) {
        int slot = (int)chance_below(chance_one_in(3) ? SLOT_LIMIT : WORD_SLOTS);
        if (slots_has(choices, slot)) {
            changes->items[changes->count++] = (struct stake_change){
                slot, chance_one_in(6) ? (enum call)chance_below(3) : CALL_NONE,
                chance_one_in(5) ? 0 : 100 + chance_below(1500)};
        }
    }
}

static void seat_or_dismiss_rival(struct gambler *gambler)
{
    static const char *const systems[] = {
        "pass 10\\nodds pass max\\ncome 10\\nodds come 2x working",
        "stake starts at 5\\nfield stake\\nwhen the field loses: double the stake",
        "place inside 44\\nwhen any bet wins: press it",
    };
    int64_t choice = chance_below(COUNT_OF(systems));
    if (chance_one_in(2)) {
        buffer_printf(&gambler->cable.unsent,
                      "{\"type\":\"rival\",\"name\":\"%" PRId64 "\",\"text\":\"%s\"}\n", choice,
                      systems[choice]);
    } else {
        buffer_printf(&gambler->cable.unsent, "{\"type\":\"dismiss\",\"seat\":%" PRId64 "}\n",
                      1 + chance_below(MAX_SEATS));
    }
}

static void decide(struct gambler *gambler)
{
    struct craps_witness *witness = &gambler->witness;
    const struct craps_game *game = &witness->audit.game;
    const struct craps_seat *seat = &game->state.seats[witness->seat];
    struct craps_move move = {CRAPS_MOVE_READY, .roll = game->state.roll};
    if (chance_one_in(60)) {
        seat_or_dismiss_rival(gambler);
    } else if (game->state.phase == CRAPS_NOT_BEGUN && game->state.terms.shooters > 0) {
        move.type = chance_one_in(10) ? CRAPS_MOVE_START : move.type;
    } else if (seat->stakes.purse.cash < 2000 && game->state.terms.shooters == 0) {
        move = (struct craps_move){CRAPS_MOVE_BRING, .cents = seat->brought + 20000};
    } else if (chance_one_in(seat->ready ? 20 : 2)) {
        move.type = CRAPS_MOVE_BET;
        draw_bets(game, &seat->stakes, &move.changes);
    }
    craps_witness_move(witness, &move, &(struct refusal){0});
}

static void think(struct gambler *gambler)
{
    struct craps_witness *witness = &gambler->witness;
    decide(gambler);
    if (!(gambler->keeps_shares_back && witness->audit.game.state.phase == CRAPS_REVEALING) &&
        craps_witness_send(witness, chance_fill, &gambler->cable.unsent)) {
        gambler->saved = witness->testimony;
    }
}

void gambler_step(struct gambler *gambler, struct host *host, const char *terms)
{
    struct line line;
    if (host->peers.now() < gambler->sleeps_until) {
        return;
    }
    if (!gambler->cable.plugged) {
        if (gambler->witness.leaving) { /* whether or not the server heard */
            forget_seat(gambler);
        }
        if (chance_one_in(gambler->token[0] ? 3 : 30)) {
            enter(gambler, host, terms);
        }
        return;
    }
    cable_drain(&gambler->cable);
    while (!chance_one_in(200) && lines_take(&gambler->inbox, &line)) {
        take_line(gambler, line);
    }
    if (gambler->cable.closed_by_server) {
        gambler_lose_connection(gambler);
    } else if (gambler->is_live && !gambler->witness.leaving &&
               lines_rest(&gambler->inbox).length == 0) {
        think(gambler);
    }
    cable_carry(&gambler->cable, chance_one_in(8) ? (size_t)chance_below(100) : SIZE_MAX);
}
