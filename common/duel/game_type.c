#include "common/duel/game_type.h"

#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/duel/audit/audit.h"
#include "common/duel/bot/bot.h"
#include "common/duel/rules/referee.h"
#include "common/duel/wire/events.h"

#include <stdio.h>
#include <stdlib.h>

enum { BOT_SEAT = 1 };

struct duel {
    struct duel_referee referee;
    enum rules_id rules;
    int64_t ante;
    int64_t last_prompt; /* its seq */
    char ending[32];
    struct {
        char name[NAME_SIZE];
        int64_t brought;
        bool is_here;
    } seats[SEATS];

    /* It is given what any player has: the public game, and a secret of its own. */
    struct {
        bool seated;
        enum bot_level level;
        struct fair_value secret;
    } bot;
};

static bool read_ante(enum rules_id rules, const cJSON *object, int64_t *ante, struct refusal *why)
{
    int64_t wanted = 0;
    bool valid =
        !json_field(object, "ante") || json_read_integer(object, "ante", 1, ANTE_MAX, &wanted, why);
    *ante = duel_ante(rules, wanted);
    return valid;
}

static bool read_terms(enum rules_id rules, const cJSON *request, struct buffer *terms,
                       struct refusal *why)
{
    int64_t ante;
    if (!read_ante(rules, request, &ante, why)) {
        return false;
    }
    if (ante > 0) {
        json_write_integer(terms, "ante", ante);
    }
    return true;
}

static bool check_bot(const char *bot, struct refusal *why)
{
    return bot_level_parse(bot, &(enum bot_level){0}, why);
}

static bool check_move(const cJSON *request, struct refusal *why)
{
    return move_read(request, &(struct duel_event){0}, why);
}

static void *open_duel(enum rules_id rules, const cJSON *terms)
{
    int64_t ante;
    if (!read_ante(rules, terms, &ante, &(struct refusal){0})) {
        return NULL;
    }
    struct duel *duel = memory_zeroed(1, sizeof *duel);
    duel->rules = rules;
    duel->ante = ante;
    return duel;
}

static bool is_bot(const struct duel *duel, int seat)
{
    return duel->bot.seated && seat == BOT_SEAT;
}

static void describe(const void *state, struct game_view *view)
{
    const struct duel *duel = state;
    const struct duel_game *game = &duel->referee.game;
    view->seq = game->seq;
    view->round = game->round;
    view->question = duel->last_prompt;
    view->over = game->phase == DUEL_OVER;
    view->ending = duel->ending;
    view->vacancy = game->seats[1].taken ? NOBODY : game->seats[0].taken;
    const bool asked[SEATS] = {duel_asks(game, 0) != ASK_NOTHING,
                               duel_asks(game, 1) != ASK_NOTHING};
    for (int seat = 0; seat < SEATS; seat++) {
        int other = other_seat(seat);
        int64_t gain = game->balances[seat] - duel->seats[seat].brought;
        view->seats[seat] = (struct seat_view){
            .name = duel->seats[seat].name,
            .bot = is_bot(duel, seat) ? bot_level_names[duel->bot.level] : NULL,
            .taken = game->seats[seat].taken,
            .is_bot = is_bot(duel, seat),
            .gone = game->seats[seat].gone,
            .asked = asked[seat],
            /* When one outage takes both, the seat that is waited for must be the one to lose. */
            .spared = !duel->seats[other].is_here && asked[other] && !asked[seat] &&
                      duel_rules_of(game)->folds_out_of_turn,
            .won = gain > 0,
            .gain = gain,
        };
    }
}

/* Keeps what the rules do not need, and the server does. */
static void note(struct duel *duel, const struct duel_event *event)
{
    static const char *const endings[] = {[REASON_LEFT] = "left",
                                          [REASON_TIMEOUT] = "ran out of time",
                                          [REASON_BROKE] = "has no money left"};
    if (event->type == EVENT_PROMPT) {
        duel->last_prompt = event->seq;
    } else if (event->type == EVENT_SEATED) {
        memcpy(duel->seats[event->seat].name, event->name, NAME_SIZE);
    } else if (event->type == EVENT_BROUGHT) {
        duel->seats[event->seat].brought = event->cents;
    } else if (event->type == EVENT_GAME_OVER) {
        snprintf(duel->ending, sizeof duel->ending, "player %d %s", event->seat ? 2 : 1,
                 endings[event->reason]);
    }
}

/* False if it has no move to make. */
static bool ask_bot(struct duel *duel, fair_entropy *entropy, struct duel_event *move)
{
    static struct solver_cache solutions; /* the same for every table */
    const struct duel_game *game = &duel->referee.game;
    const struct bot bot = bot_matching(duel->bot.level);
    int64_t decision;
    if (!duel->bot.seated || duel_asks(game, BOT_SEAT) == ASK_NOTHING ||
        !bot_decide(&bot, game, BOT_SEAT, &duel->bot.secret, &solutions, entropy, &decision)) {
        return false;
    }
    *move = duel_answer(game, BOT_SEAT, decision, &duel->bot.secret, entropy);
    return duel_allows(game, move, &(struct refusal){0});
}

/* Plays a move that duel_allows, and all that follows from it. */
static void play(struct duel *duel, struct duel_event *event, const struct game_call *call)
{
    do {
        if (duel_referee_take(&duel->referee, event)) {
            note(duel, event);
            duel_event_write(event, call->events);
        }
        while (duel_referee_next(&duel->referee, call->chance, event)) {
            note(duel, event);
            duel_event_write(event, call->events);
        }
    } while (ask_bot(duel, call->chance->entropy, event));
}

static void play_if_allowed(struct duel *duel, struct duel_event *event,
                            const struct game_call *call)
{
    if (duel_allows(&duel->referee.game, event, &(struct refusal){0})) {
        play(duel, event, call);
    }
}

static void fill_seat(void *state, const char *name, const char *bot, const struct game_call *call)
{
    struct duel *duel = state;
    struct duel_event event = {.type = EVENT_SEATED,
                               .seat = duel->referee.game.seats[0].taken,
                               .rules = duel->rules,
                               .ante = duel->ante};
    duel->bot.seated = bot && bot_level_parse(bot, &duel->bot.level, &(struct refusal){0});
    if (bot && duel->rules == RULES_BLUFF) {
        snprintf(event.name, NAME_SIZE, "Bot (%s)", bot_level_names[duel->bot.level]);
    } else {
        text_copy(event.name, NAME_SIZE, bot ? "Bot" : name);
    }
    play_if_allowed(duel, &event, call);
}

static bool take_move(void *state, int seat, const cJSON *request, const struct game_call *call,
                      struct refusal *why)
{
    struct duel *duel = state;
    struct duel_event move;
    if (!move_read(request, &move, why)) {
        return false;
    }
    move.seat = seat;
    if (!duel_allows(&duel->referee.game, &move, why) ||
        (move.type == EVENT_VOTED && move.go_on && !call->may_store(call, why))) {
        return false;
    }
    play(duel, &move, call);
    return true;
}

static void leave(void *state, int seat, bool timed_out, const struct game_call *call)
{
    struct duel_event event = {
        .type = EVENT_LEFT, .seat = seat, .reason = timed_out ? REASON_TIMEOUT : REASON_LEFT};
    play_if_allowed(state, &event, call);
}

static void set_presence(void *state, int seat, enum presence presence,
                         const struct game_call *call)
{
    (void)call;
    ((struct duel *)state)->seats[seat].is_here = presence != PRESENCE_AWAY;
}

static void write_secrets(const void *state, struct buffer *out)
{
    const struct duel *duel = state;
    char text[REFEREE_PRIVATE_SIZE];
    duel_referee_write_private(&duel->referee, text);
    buffer_append_string(out, text);
    if (duel->bot.seated) {
        buffer_printf(out, ":%s:%s", duel->bot.secret.hex, bot_level_names[duel->bot.level]);
    }
}

static bool replay(void *state, const cJSON *message, struct refusal *why)
{
    struct duel *duel = state;
    struct duel_audit audit = {.game = duel->referee.game, .accepts_scripted_dice = true};
    struct duel_event event;
    if (!duel_event_read(message, &event, why) || !duel_audit_event(&audit, &event, why)) {
        return false;
    }
    duel->referee.game = audit.game;
    note(duel, &event);
    return true;
}

static bool read_secrets(void *state, const char *text, struct refusal *why)
{
    struct duel *duel = state;
    text = duel_referee_read_private(&duel->referee, text);
    if (!text) {
        return REFUSE(why, REFUSAL_DAMAGED, "its last entry does not fit its events");
    }
    if (!*text) {
        return true;
    }
    duel->bot.seated = *text == ':';
    text = fair_read(text + 1, &duel->bot.secret);
    return (duel->bot.seated && *text == ':' && bot_level_parse(text + 1, &duel->bot.level, why)) ||
           REFUSE(why, REFUSAL_DAMAGED, "its bot is damaged");
}

const struct game_type duel_game_type = {
    .seats = SEATS,
    .fewest_players = SEATS,
    .read_terms = read_terms,
    .check_bot = check_bot,
    .check_move = check_move,
    .open = open_duel,
    .close = free,
    .describe = describe,
    .seat = fill_seat,
    .move = take_move,
    .leave = leave,
    .set_presence = set_presence,
    .write_secrets = write_secrets,
    .replay = replay,
    .read_secrets = read_secrets,
};
