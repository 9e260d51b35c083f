#include "client/duel/screen.h"

#include "client/complain.h"
#include "client/duel/ante.h"
#include "client/duel/side.h"
#include "client/terminal/console.h"
#include "client/wording.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <time.h>

void screen_open(struct visit *visit, const struct player *player)
{
    visit->screen = visit->screen ? visit->screen : memory_zeroed(1, sizeof(struct duel_screen));
    struct duel_screen *screen = screen_of(visit);
    struct narrator *narrator = &screen->narrator;
    narrator_clear(narrator);
    int64_t ante = ante_of(&player->details.terms);
    bool same_stakes = player->is_guest ? screen->ante == ante : player->is_rematch;
    *screen =
        (struct duel_screen){.narrator = {.names = &visit->names, .is_rematch = player->is_rematch},
                             .ante = ante,
                             .last_brought = same_stakes ? screen->last_brought : 0};
    for (int i = 0; i < visit->seat_count; i++) {
        const struct client_seat *seat = &visit->seats[i];
        if (!seat->player.watches && !seat->is_bot) {
            narrator->voices[seat->player.details.seat] = VOICE_ANSWERS;
        }
    }
    const struct duel_testimony *testimony = &side_of(player)->witness.testimony;
    if (player->state != PLAYER_NEW) {
        narrator->typed[player->details.seat] = testimony->move_pending;
    } else if (player->details.token[0]) {
        round_keys_load(&narrator->saved_keys, player->details.game);
    }
}

void screen_close(struct visit *visit)
{
    narrator_clear(&screen_of(visit)->narrator);
    free(visit->screen);
    visit->screen = NULL;
}

static void keep_for_history(const struct client_seat *seat, const struct narrator *narrator,
                             const struct duel_event *event)
{
    const struct seat_details *details = &seat->player.details;
    int own = details->seat;
    if (seat->is_bot || seat->player.watches || !narrator->game.seats[1].taken) {
        return;
    }
    if (event->type == EVENT_SEATED || event->type == EVENT_GAME_OVER) {
        struct recent_game game = {.time = time(NULL), .server = seat->setup.server, .seat = own};
        memcpy(game.game, details->game, sizeof game.game);
        memcpy(game.table, details->table, sizeof game.table);
        narrator_sum_up(narrator, &game);
        recent_games_add(&game);
    } else if (event->type == EVENT_DEALT && event->roll == 1 &&
               narrator_key(narrator, own) == &narrator->keys[own]) {
        round_keys_save(details->game, &event->shares[own], &narrator->keys[own]);
    }
}

static void narrate(struct visit *visit, const struct duel_event *event)
{
    const struct player *first = &visit->seats[0].player;
    struct narrator *narrator = &screen_of(visit)->narrator;
    struct buffer text = {0};
    narrator->keys[first->details.seat] = side_of(first)->witness.testimony.share;
    narrator->holds_review = first->stays && !first->leaving && !first->watches;
    narrator_tell(narrator, event, &text);
    console_print(buffer_string(&text));
    buffer_free(&text);
    if (event->type == EVENT_LEFT) {
        visit->told_gone[event->seat] = !narrator->voted_to_stop;
        console_interrupt();
    }
    if (duel_event_is_move(event)) {
        visit->turn_ends[event->seat] = 0;
    } else {
        memset(visit->turn_ends, 0, sizeof visit->turn_ends);
    }
    keep_for_history(visit->seats, narrator, event);
}

void screen_tell_end(const struct visit *visit)
{
    const struct player *first = &visit->seats[0].player;
    const struct player *last = &visit->seats[visit->seat_count - 1].player;
    int64_t verified = side_of(first)->witness.audit.rolls_verified;
    int64_t by_last = side_of(last)->witness.audit.rolls_verified;
    if (side_game(first)->seats[1].taken && !screen_of(visit)->told_verified) {
        console_interrupt();
        remark("%s %s: %s verified", first->watches ? "table" : "game",
               first->watches ? first->details.table : first->details.game,
               counted(by_last > verified ? by_last : verified, "roll").text);
    }
}

/* Two players get every event, and whichever has it first tells it. */
void screen_tell_event(struct visit *visit, const struct player *player, const void *reported)
{
    struct duel_screen *screen = screen_of(visit);
    const struct duel_event *event = reported;
    if (event->seq > screen->narrator.game.seq) {
        narrate(visit, event);
    }
    if (event->type == EVENT_GAME_OVER && player == &visit->seats[0].player &&
        !player_is_done(player)) {
        screen_tell_end(visit);
        screen->told_verified = true;
    }
}

void screen_write_waiting(const struct visit *visit, struct buffer *out)
{
    static const char *const deeds[ASK_COUNT] = {
        [ASK_WAGER] = "wager", [ASK_ACT] = "act", [ASK_VOTE] = "vote", [ASK_BRING] = "bring money"};
    const struct player *player = &visit->seats[0].player;
    const struct duel_game *game = side_game(player);
    int own = player->details.seat;
    int other = other_seat(own);
    const char *deed = game->seats[other].taken ? deeds[duel_asks(game, other)] : "join";
    if (deed && game->seats[own].taken && duel_asks(game, own) == ASK_NOTHING) {
        buffer_printf(out, "Waiting for %s to %s...", seat_name_within(&visit->names, other).text,
                      deed);
    }
}

void screen_write_help(const struct visit *visit, struct buffer *out)
{
    const struct duel_game *game = &screen_of(visit)->narrator.game;
    if (game->rules == RULES_BLUFF) {
        bluff_tell_rules(game, out);
        buffer_append_string(out, "Type C to check or call, B to bet, R to raise, F to fold.\n");
    } else {
        buffer_append_string(out, "Each round you wager and roll a die, twice.\n"
                                  "The higher total wins what the other player wagered.\n"
                                  "Wager an amount such as 5 or 2.50, or all.\n");
    }
}

static void show_balances(struct visit *visit, const char *text)
{
    struct buffer out = {0};
    (void)text;
    narrator_tell_balances(&screen_of(visit)->narrator, &out);
    console_print(out.bytes);
    buffer_free(&out);
}

static void show_rounds(struct visit *visit, const char *text)
{
    struct buffer out = {0};
    (void)text;
    results_list_rounds(&screen_of(visit)->narrator.results, &visit->names, &out);
    console_print(out.bytes);
    buffer_free(&out);
}

static void show_review(struct visit *visit, const char *text)
{
    struct buffer out = {0};
    (void)text;
    results_tell_game(&screen_of(visit)->narrator.results, &visit->names, &out);
    console_print(out.length > 0 ? out.bytes : "There is nothing to review yet.\n");
    buffer_free(&out);
}

const struct slash_command screen_commands[] = {
    {"/balance", "show both balances", show_balances},
    {"/history", "show the last rounds", show_rounds},
    {"/review", "sum this game up, and in bluff judge your decisions", show_review},
    {0},
};
