#include "tests/simulation/ledger.h"
#include "server/store/rebuild.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/duel/wire/events.h"
#include "tests/simulation/require.h"

#include <inttypes.h>
#include <stdlib.h>

static struct told_game *add_game(struct ledger *ledger, const char *key)
{
    struct told_game *game = memory_zeroed(1, sizeof *game);
    text_copy(game->key, sizeof game->key, key);
    LIST_INSERT_HEAD(&ledger->games, game, link);
    return game;
}

struct told_game *ledger_game(struct ledger *ledger, const char *key)
{
    struct told_game *game = LIST_FIRST(&ledger->games);
    while (game && strcmp(game->key, key) != 0) {
        game = LIST_NEXT(game, link);
    }
    return game ? game : add_game(ledger, key);
}

struct told_game *ledger_game_starting(struct ledger *ledger, const char *first_line)
{
    struct told_game *game = LIST_FIRST(&ledger->games);
    while (game && !(game->events && strcmp(game->events[0].line, first_line) == 0)) {
        game = LIST_NEXT(game, link);
    }
    return game ? game : add_game(ledger, "");
}

void ledger_add_seat(struct ledger *ledger, struct told_game *game, int seat, const char *token)
{
    REQUIRE(!fair_present(&game->seats[seat].token), "one seat was given out twice");
    text_copy(game->seats[seat].token.hex, FAIR_DIGITS + 1, token);
    ledger->full_games += seat == 1;
}

bool ledger_is_full(const struct told_game *game)
{
    return game->audit.game.seats[1].taken || fair_present(&game->seats[1].token);
}

const struct duel_game *ledger_view(const struct told_game *game, int64_t seq)
{
    static const struct duel_game empty_table;
    return game && seq > 0 ? &game->events[seq - 1].after : &empty_table;
}

const char *ledger_line(const struct told_game *game, int64_t seq)
{
    return game && seq <= game->audit.game.seq ? game->events[seq - 1].line : NULL;
}

int64_t ledger_opening_number(int64_t round, int64_t roll)
{
    return (round - 1) * (ROLLS + 1) + (roll ? roll : ROLLS + 1);
}

/* Worked out here, apart from the rules that the server and the audit share. */
static void check_money(struct told_game *game, const struct duel_event *event)
{
    if (event->type == EVENT_BROUGHT) {
        game->brought += event->cents;
    } else if (event->type == EVENT_ROUND_STARTED || event->type == EVENT_SETTLED ||
               event->type == EVENT_GAME_OVER) {
        REQUIRE(event->balances[0] >= 0 && event->balances[1] >= 0 &&
                    event->balances[0] + event->balances[1] == game->brought,
                "money was made or lost in event %" PRId64, event->seq);
    }
}

static void note_fold(struct told_game *game, const struct duel_event *settled)
{
    const struct duel_game *state = ledger_view(game, settled->seq - 1);
    /* In bluff only a key does: a seat that leaves after sending a share folds all the same. */
    bool opening_protects = state->rules == RULES_CLASSIC || state->asking == ASK_SHOW;
    game->had_fold |= settled->forfeit;
    for (int seat = 0; seat < SEATS; seat++) {
        if (settled->forfeit && settled->winner != seat && opening_protects) {
            game->folded_at[seat] = ledger_opening_number(state->round, state->roll);
        }
    }
}

void ledger_tell(struct told_game *game, int64_t seq, struct line line)
{
    const char *told = ledger_line(game, seq);
    if (told) {
        REQUIRE(strcmp(told, line.text) == 0, "event %" PRId64 " was %s, and is now %s", seq, told,
                line.text);
        return;
    }
    struct duel_event event;
    struct refusal why;
    cJSON *message = json_parse(line.text, line.length, &why);
    /* The audit also holds each roll's secret to its commitment, whatever restarts lay between. */
    REQUIRE(message && duel_event_read(message, &event, &why) &&
                duel_audit_event(&game->audit, &event, &why),
            "%s: %s", why.message, line.text);
    REQUIRE(event.seq == seq, "event %" PRId64 " was skipped: %s", seq, line.text);
    cJSON_Delete(message);
    check_money(game, &event);
    note_fold(game, &event);
    if ((seq & (seq - 1)) == 0) {
        game->events = memory_resize(game->events, 2 * (size_t)seq, sizeof *game->events);
    }
    game->events[seq - 1] = (struct told_event){memory_copy_string(line.text), game->audit.game};
}

void ledger_tell_event(struct told_game *game, const struct duel_event *event)
{
    struct lines lines = {0};
    struct line line;
    duel_event_write(event, &lines.bytes);
    lines_take(&lines, &line);
    ledger_tell(game, event->seq, line);
    lines_free(&lines);
}

/* Returns how many events the store has. */
static int64_t read_store(struct told_game *game, struct store *store)
{
    int64_t seq = 0;
    for (bool more = true; more;) {
        struct lookup page = {.after = seq};
        memcpy(page.record.key, game->key, sizeof game->key);
        store_look_up(store, &page);
        REQUIRE(page.outcome != LOOKUP_FAILED, "%s", page.fault.message);
        struct lines lines = {.bytes = page.events};
        for (struct line line; lines_take(&lines, &line);) {
            ledger_tell(game, ++seq, line);
        }
        lines_free(&lines);
        more = page.more;
    }
    return seq;
}

bool ledger_check_store(struct told_game *game, struct store *store)
{
    int64_t stored = game->key[0] ? read_store(game, store) : 0;
    if (stored == 0) {
        REQUIRE(!game->key[0] || !ledger_is_full(game), "a game of two players is lost");
        game->closed = true;
        return false;
    }
    const struct duel_game *state = &game->audit.game;
    REQUIRE(stored == state->seq, "%" PRId64 " events were told, but %" PRId64 " are stored",
            state->seq, stored);
    for (int seat = 0; seat < SEATS; seat++) {
        const struct told_seat *told = &game->seats[seat];
        REQUIRE(state->seats[seat].taken || !fair_present(&told->token), "a seat is lost");
        REQUIRE(told->revealed_at == 0 || told->revealed_at != game->folded_at[seat],
                "a player whose share was acknowledged was made to fold");
    }
    game->closed = state->phase == DUEL_OVER;
    return true;
}

void ledger_free(struct ledger *ledger)
{
    for (struct told_game *game = LIST_FIRST(&ledger->games), *next; game; game = next) {
        next = LIST_NEXT(game, link);
        for (int64_t i = 0; i < game->audit.game.seq; i++) {
            free(game->events[i].line);
        }
        free(game->events);
        free(game);
    }
    *ledger = (struct ledger){0};
}
