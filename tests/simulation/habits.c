#include "tests/simulation/habits.h"

#include "common/base/memory.h"
#include "common/base/money.h"
#include "tests/simulation/chance.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#define ANY_OF(...)                                                                                \
    ((const int64_t[]){__VA_ARGS__}[chance_below(COUNT_OF(((const int64_t[]){__VA_ARGS__})))])

enum { RECENT_GAMES = 12 };

static const char *const table_names[] = {"a", "A", "b", "c"};

struct habits habits_draw(bool is_calm)
{
    struct habits habits;
    habits.mischief = is_calm ? 50 : ANY_OF(4, 20, 200);
    habits.quitting = is_calm ? 500 : ANY_OF(2, 4, 8);
    habits.sharing = ANY_OF(0, 1, 2, 2);
    habits.splitting = ANY_OF(0, 3, 30);
    habits.stalling = ANY_OF(0, 20, 200);
    habits.dropping = ANY_OF(0, 30, 100, 1000);
    return habits;
}

static struct told_game *recent_game(struct ledger *ledger)
{
    struct told_game *game = LIST_FIRST(&ledger->games);
    for (int64_t i = chance_below(RECENT_GAMES); game && LIST_NEXT(game, link) && i > 0; i--) {
        game = LIST_NEXT(game, link);
    }
    return game && game->key[0] ? game : NULL;
}

static void send_plain(struct actor *actor, enum request_type type)
{
    struct request request = {.type = type, .text = "hello"};
    actor_send(actor, (struct sent_request){.request = request, .move.type = EVENT_LEFT});
}

static void join(struct actor *actor)
{
    struct request request = {.type = REQUEST_JOIN, .heartbeat = chance_one_in(10)};
    request.table = chance_one_in(3) ? table_names[chance_below(COUNT_OF(table_names))] : NULL;
    request.rules = rules_list_all(chance_one_in(2) ? RULES_BLUFF : RULES_CLASSIC);
    request.ante = ANY_OF(0, 1, 100, 400, ANTE_MAX);
    /* A name of its own lets a watcher tell the game by its first event. */
    snprintf(request.name, NAME_SIZE, "%" PRIx64, chance_below(INT64_MAX));
    actor_send(actor, (struct sent_request){.request = request});
}

/* Whether or not the seat's last connection is still open, or its game still on. */
static void resume(struct actor *actor, struct told_game *game, int seat)
{
    struct fair_value token = game->seats[seat].token;
    if (!fair_present(&token)) {
        return;
    }
    bool is_wrong = chance_one_in(20);
    if (is_wrong) {
        token.hex[FAIR_DIGITS - 1] = token.hex[FAIR_DIGITS - 1] == '0' ? '1' : '0';
    }
    int64_t told = game->audit.game.seq;
    struct request request = {.type = REQUEST_RESUME,
                              .token = token.hex,
                              .rules = rules_list_all(RULES_CLASSIC),
                              .after = chance_one_in(2) ? told : chance_below(told + 1)};
    actor_send(actor, (struct sent_request){.request = request,
                                            .game = game,
                                            .seat = is_wrong ? NOBODY : seat,
                                            .must_be_found = !is_wrong && ledger_is_full(game)});
}

static void look_at(struct actor *actor, struct told_game *game, enum request_type type)
{
    struct request request = {.type = type,
                              .table = game->table,
                              .game = game->key,
                              .rules = rules_list_all(RULES_CLASSIC),
                              .after = chance_below(game->audit.game.seq + 1)};
    actor_send(actor, (struct sent_request){
                          .request = request, .game = game, .must_be_found = ledger_is_full(game)});
}

static bool is_away(const struct core *core, const struct told_game *game, int seat)
{
    const struct table *table = lobby_find(&core->lobby, game->table);
    return table && table_game_misses(table->game, seat);
}

static void find_a_table(const struct habits *habits, struct actor *actor, const struct core *core)
{
    for (int tries = 0; tries < RECENT_GAMES; tries++) {
        struct told_game *game = recent_game(actor->ledger);
        int seat = (int)chance_below(SEATS);
        if (game && game->audit.game.phase != DUEL_OVER && is_away(core, game, seat)) {
            resume(actor, game, seat);
            return;
        }
    }
    struct told_game *game = recent_game(actor->ledger);
    if (game && chance_one_in(habits->dropping / 10)) {
        resume(actor, game, (int)chance_below(SEATS));
    } else if (game && chance_one_in(6)) {
        look_at(actor, game, REQUEST_WATCH);
    } else {
        join(actor);
    }
}

static struct fair_value seed_of_secret;

static void fill_from_seed(void *bytes, size_t size)
{
    sodium_hex2bin(bytes, size, seed_of_secret.hex, FAIR_DIGITS, NULL, NULL, NULL);
}

/* Any of a seat's connections can work its secret for a round out. */
static struct fair_value secret_for(const struct actor *actor, int64_t round)
{
    snprintf(seed_of_secret.hex, sizeof seed_of_secret.hex, "%.48s%016" PRIx64,
             actor->game->seats[actor->seat].token.hex, round);
    return seed_of_secret;
}

static void count_reveal(struct told_seat *told, int64_t roll)
{
    if (roll >= told->reveals_sent_at) {
        told->reveals_sent = roll == told->reveals_sent_at ? told->reveals_sent + 1 : 1;
        told->reveals_sent_at = roll;
    }
}

static int64_t decide(const struct habits *habits, const struct duel_game *state, int seat,
                      bool spoiled)
{
    int64_t left = state->balances[seat] - state->seats[seat].staked;
    bool quits = chance_one_in(habits->quitting);
    switch (duel_asks(state, seat)) {
    case ASK_BRING:
        return spoiled ? ANY_OF(-1, 0, MONEY_MAX + 1) : ANY_OF(1, 1000, 12345, MONEY_MAX);
    case ASK_WAGER:
        return spoiled ? ANY_OF(-1, left + 1) : quits ? left : chance_below(left / 4 + 1);
    case ASK_ACT:
        return spoiled || chance_one_in(2) ? chance_below(ACTION_COUNT) : ACTION_CALL;
    default:
        return !quits;
    }
}

/* Answers the question that was open after event `seq`, if there was one. */
static void answer(const struct habits *habits, struct actor *actor, int64_t seq, bool spoiled)
{
    const struct duel_game *state = ledger_view(actor->game, seq);
    struct told_seat *told = &actor->game->seats[actor->seat];
    enum ask ask = duel_asks(state, actor->seat);
    int64_t opening = ledger_opening_number(state->round, state->roll);
    bool is_repeat = ask_is_opening(ask) && told->revealed_at == opening;
    if (ask == ASK_NOTHING || (is_repeat && !chance_one_in(habits->mischief))) {
        return;
    }
    struct fair_value secret = secret_for(actor, state->round + (spoiled && ask_is_opening(ask)));
    struct duel_event move = duel_answer(
        state, actor->seat, decide(habits, state, actor->seat, spoiled), &secret, fill_from_seed);
    if (ask_is_opening(ask)) {
        count_reveal(told, opening);
    } else if (ask == ASK_WAGER && !chance_one_in(habits->sharing)) {
        move.commit = (struct fair_value){0};
    } else if (ask == ASK_VOTE) {
        move.round += spoiled;
    }
    actor_send(actor, (struct sent_request){.request.type = REQUEST_MOVE, .move = move});
}

static void make_mischief(const struct habits *habits, struct actor *actor)
{
    struct told_game *game = recent_game(actor->ledger);
    int64_t kind = chance_below(40);
    if (kind < 30 && actor->following && actor->seat != NOBODY) {
        int64_t back = kind < 20 ? 0 : chance_below(actor->seq + 1);
        answer(habits, actor, actor->seq - back, kind < 10);
    } else if (kind == 30) {
        send_plain(actor, REQUEST_LEAVE);
    } else if (kind == 31) {
        join(actor);
    } else if (kind == 32 && game) {
        resume(actor, game, (int)chance_below(SEATS));
    } else if (kind == 33 && game) {
        look_at(actor, game, chance_one_in(2) ? REQUEST_HISTORY : REQUEST_WATCH);
    } else if (kind == 34) {
        actor_send(actor, (struct sent_request){.request.type = REQUEST_PING, .garbled = true});
    } else if (kind > 34) {
        send_plain(actor, (enum request_type)ANY_OF(REQUEST_CHAT, REQUEST_TABLES, REQUEST_PING));
    }
}

static void speak(const struct habits *habits, struct actor *actor, const struct core *core)
{
    if (chance_one_in(habits->mischief)) {
        make_mischief(habits, actor);
    } else if (actor->answered < actor->sent) {
        return;
    } else if (actor_is_seated(actor)) {
        answer(habits, actor, actor->seq, false);
    } else if (!actor_is_at_table(actor) || chance_one_in(30)) {
        find_a_table(habits, actor, core);
    }
}

void habits_act(const struct habits *habits, struct actor *actor, struct host *host,
                struct ledger *ledger)
{
    struct cable *cable = &actor->cable;
    if (!cable->plugged) {
        actor_connect(actor, host, ledger);
    } else if (cable->closed_by_server) {
        actor_check_closed(actor);
        cable_unplug(cable);
    } else if (chance_one_in(habits->dropping)) {
        (chance_one_in(3) ? cable_half_close : cable_unplug)(cable);
    } else if (chance_one_in(habits->stalling)) {
        cable->unread += OUTBOX_FULL_BYTES;
    } else {
        if (cable->unread < OUTBOX_FULL_BYTES || chance_one_in(8)) {
            cable_drain(cable);
        }
        speak(habits, actor, &host->core);
        cable_carry(cable, chance_one_in(habits->splitting) ? (size_t)chance_below(60) : SIZE_MAX);
    }
}
