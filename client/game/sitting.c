#include "client/game/sitting.h"

#include "client/complain.h"
#include "client/game/announcer.h"
#include "client/game/slash_commands.h"
#include "client/loop.h"
#include "client/terminal/console.h"
#include "common/base/text.h"

#include <inttypes.h>

enum {
    LEAVE_TIMEOUT_MS = 3000,
    /* A reveal takes no thought, so one that takes this long is worth a word. */
    STALLED_REVEAL_MS = 3000,
};

static void on_event(void *context, const struct event *event)
{
    struct sitting *sitting = context;
    /* Two players get every event, and whichever has it first tells it. */
    if (event->seq == sitting->narrator.duel.seq + 1) {
        struct buffer text = {0};
        narrator_tell(&sitting->narrator, event, &text);
        console_print(buffer_string(&text));
        if (event->type == EVENT_LEFT) {
            console_interrupt();
        }
        buffer_free(&text);
    }
}

static void on_notice(void *context, const struct player *player, const cJSON *message)
{
    const struct sitting *sitting = context;
    if (player == sitting->players) {
        announce_notice(&sitting->narrator, player, message);
    }
}

static void on_note(void *context, const struct player *player, const char *text)
{
    const struct sitting *sitting = context;
    if (player == sitting->players) {
        console_note("%s", text);
    }
}

static void set_voice(struct sitting *sitting, const struct player *player)
{
    if (!player->watches && !sitting->bots[player - sitting->players]) {
        sitting->narrator.voices[player->ticket.seat] = VOICE_ANSWERS;
    }
}

static void on_seated(void *context, struct player *player)
{
    struct sitting *sitting = context;
    if (sitting->player_count == 1) {
        narrator_clear(&sitting->narrator);
        set_voice(sitting, player);
        sitting->narrator.typed[player->ticket.seat] = player->witness.testimony.move_pending;
        announce_seat(&player->ticket, sitting->server.named);
    }
}

static bool any_failed(const struct sitting *sitting)
{
    return sitting->players[0].state >= PLAYER_FAILED || sitting->players[1].state >= PLAYER_FAILED;
}

static bool must_stop(const struct sitting *sitting)
{
    return any_failed(sitting) || sitting->hung_up || ferror(stdout) ||
           (loop_stop_signal() && loop_stop_signal() != SIGINT) ||
           (sitting->leave_by && loop_now() >= sitting->leave_by);
}

bool sitting_is_over(const struct sitting *sitting)
{
    return must_stop(sitting) || (player_is_done(&sitting->players[0]) &&
                                  player_is_done(&sitting->players[sitting->player_count - 1]));
}

/* One after the other, so that the first is Player 1. */
static enum exit_status enter(struct sitting *sitting, struct player *player)
{
    struct link link;
    enum exit_status status = link_start(&link, &sitting->server);
    if (status != STATUS_DONE) {
        return status;
    }
    if (player == sitting->players) {
        if (link.greeting.scripted_dice) {
            remark("warning: this server's dice are scripted, not fair, and cannot be verified");
        }
        console_print(NARRATOR_WELCOME);
    }
    player->listener = &sitting->listener;
    player->ticket.server = sitting->server.address;
    player_enter(player, &link);
    while (player->state == PLAYER_ENTERING && !loop_stop_signal()) {
        loop_wait(LOOP_FOREVER);
        player_update(player);
    }
    return STATUS_DONE;
}

enum exit_status sitting_open(struct sitting *sitting)
{
    sitting->listener = (struct player_listener){sitting, on_seated, on_event, on_notice, on_note};
    for (int i = 0; i < sitting->player_count; i++) {
        set_voice(sitting, &sitting->players[i]);
    }
    enum exit_status status = STATUS_DONE;
    for (int i = 0; i < sitting->player_count && status == STATUS_DONE && !any_failed(sitting);
         i++) {
        status = enter(sitting, &sitting->players[i]);
    }
    if (status == STATUS_DONE && !sitting->bots[0] && !sitting->players[0].watches) {
        console_open_input();
    }
    return status;
}

static void begin_leaving(struct sitting *sitting)
{
    if (!sitting->leave_by) {
        sitting->leave_by = loop_now() + LEAVE_TIMEOUT_MS;
        player_leave(sitting->asking ? sitting->asking : sitting->players);
    }
}

/* Once one of two seats has left, the other first opens its share, if it owes one. */
static void leave_when_free(struct sitting *sitting, struct player *player)
{
    const struct player *other = &sitting->players[player == sitting->players];
    if (player_is_done(other) && other->witness.audit.duel.seq <= player->witness.audit.duel.seq &&
        player_asked(player) != ASK_NOTHING) {
        player_leave(player);
    }
}

void sitting_update(struct sitting *sitting)
{
    if (loop_stop_signal() == SIGINT) {
        begin_leaving(sitting);
    }
    for (int i = 0; i < sitting->player_count; i++) {
        player_update(&sitting->players[i]);
    }
    for (int i = 0; i < sitting->player_count; i++) {
        struct player *player = &sitting->players[i];
        int64_t answer;
        if (!sitting->bots[i] && sitting->leave_by) {
            leave_when_free(sitting, player);
        } else if (sitting->bots[i] && player->state == PLAYER_LIVE &&
                   player_asked(player) != ASK_NOTHING &&
                   bot_answer(sitting->bots[i], &player->witness.audit.duel, player->ticket.seat,
                              &answer)) {
            player_answer(player, answer);
        }
    }
}

static void wait_for_news(struct sitting *sitting, uint64_t deadline)
{
    for (int i = 0; i < sitting->player_count; i++) {
        uint64_t next = player_next_deadline(&sitting->players[i]);
        deadline = next < deadline ? next : deadline;
    }
    console_wait(sitting->leave_by && sitting->leave_by < deadline ? sitting->leave_by : deadline);
}

/* Deals with anything but an answer, which it leaves in `line` and reports as INPUT_LINE. A line
 * that it has dealt with is reported as INPUT_STALE. */
static enum input take_input(struct sitting *sitting, struct buffer *line)
{
    enum input input = sitting->leave_by ? INPUT_NONE : console_read(line);
    sitting->hung_up |= input == INPUT_HUNG_UP;
    if (input == INPUT_ENDED) {
        begin_leaving(sitting);
    }
    if (input != INPUT_LINE && input != INPUT_STALE) {
        return input;
    }
    char *text = text_trim(line->bytes);
    if (text[0] == '/') {
        if (slash_command_run(text, &sitting->narrator,
                              sitting->asking ? sitting->asking : sitting->players) == SLASH_QUIT) {
            begin_leaving(sitting);
        }
    } else if (input == INPUT_LINE && sitting->asking) {
        return INPUT_LINE;
    } else if (text[0]) {
        console_note("That was typed with no question open, so it does not count. To chat: /say");
    }
    buffer_free(line);
    return INPUT_STALE;
}

static void drop_typed_ahead(struct sitting *sitting)
{
    struct buffer line = {0};
    while (take_input(sitting, &line) == INPUT_STALE) {
    }
    buffer_free(&line);
}

void sitting_idle(struct sitting *sitting)
{
    const struct player *player = sitting->players;
    const struct duel *duel = &player->witness.audit.duel;
    bool waits_for_others = sitting->player_count == 1 && !player->watches && !sitting->leave_by;
    console_await(waits_for_others ? announce_waiting(player).text : "");
    drop_typed_ahead(sitting);
    uint64_t deadline = LOOP_FOREVER;
    if (player->state == PLAYER_LIVE && player->witness.testimony.share_sent &&
        sitting->stall_told_at_seq != duel->seq) {
        deadline = player->answered_at + STALLED_REVEAL_MS;
    }
    if (deadline <= loop_now()) {
        console_note("You have sent your share, but the roll has not come. The server or the other "
                     "player is holding it up, and together they may know it.");
        sitting->stall_told_at_seq = duel->seq;
    }
    if (!sitting->hung_up) {
        wait_for_news(sitting, deadline);
    }
}

static bool is_still_asked(const struct sitting *sitting, enum ask ask, int seat)
{
    return !sitting_is_over(sitting) && !sitting->leave_by &&
           player_asked(sitting->asking) == ask && sitting->asking->ticket.seat == seat;
}

bool sitting_ask(struct sitting *sitting, struct player *player, struct buffer *answer)
{
    enum ask ask = player_asked(player);
    int seat = player->ticket.seat;
    struct question_text question = narrator_question(seat, ask, player->witness.audit.duel.roll);
    drop_typed_ahead(sitting);
    sitting->asking = player;
    enum input input = INPUT_STALE;
    while (input != INPUT_LINE && ask != ASK_NOTHING && is_still_asked(sitting, ask, seat)) {
        if (input == INPUT_STALE) {
            console_ask(question.text);
        }
        input = take_input(sitting, answer);
        if (input == INPUT_NONE) {
            wait_for_news(sitting, LOOP_FOREVER);
            sitting_update(sitting);
        }
    }
    sitting->asking = NULL;
    console_await("");
    return input == INPUT_LINE;
}

enum exit_status sitting_close(struct sitting *sitting, enum exit_status status)
{
    struct player *first = sitting->players;
    console_await("");
    const struct duel *told = &sitting->narrator.duel;
    if (first->state == PLAYER_LEFT && !first->watches && told->round > 0 &&
        told->phase != PHASE_OVER) {
        console_note("The round is played out without you. To see how it ends: dice history %s",
                     first->ticket.game);
    }
    console_close();
    for (int i = 0; i < sitting->player_count; i++) {
        const struct player *player = &sitting->players[i];
        if (player->state >= PLAYER_FAILED && status == STATUS_DONE) {
            status = complain(STATUS_FAILED, "%s%s", player->why.message,
                              player->state == PLAYER_STRANDED && player->file.path
                                  ? "; \"dice resume\" returns to your seat"
                                  : "");
        }
    }
    if (first->ticket.game[0] && first->witness.audit.duel.seats[1].taken) {
        int64_t verified = first->witness.audit.rolls_verified;
        int64_t by_second = sitting->players[1].witness.audit.rolls_verified;
        verified = by_second > verified ? by_second : verified;
        remark("game %s: %" PRId64 " roll%s verified", first->ticket.game, verified,
               verified == 1 ? "" : "s");
    }
    for (int i = 0; i < sitting->player_count; i++) {
        player_close(&sitting->players[i]);
    }
    narrator_clear(&sitting->narrator);
    return loop_stop_signal() ? STATUS_INTERRUPTED : sitting->hung_up ? STATUS_FAILED : status;
}
