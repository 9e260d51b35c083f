#include "client/duel/questions.h"

#include "client/duel/screen.h"
#include "client/duel/side.h"
#include "client/terminal/console.h"
#include "client/visit/keyboard.h"
#include "client/wording.h"
#include "common/base/money.h"
#include "common/base/text.h"
#include "common/duel/rules/classic.h"

#include <sodium.h>

/* Longer than any answer, so that one cut to fit is still refused. */
struct answer {
    char text[256];
};

/* Whatever a player wagers then can only be lost. A transcript is still asked, so that its answers
 * stay in step. */
static bool has_nothing_to_win(const struct client_seat *seat)
{
    const struct player *player = &seat->player;
    return console_is_personal() && seat->setup.opponent != OPPONENT_KEYBOARD &&
           side_game(player)->seats[other_seat(player->details.seat)].gone;
}

static bool must_make_room(const struct visit *visit)
{
    int64_t last = visit->roster.last_round;
    return last > 0 && screen_of(visit)->narrator.game.round >= last;
}

static bool is_open(const struct visit *visit, const struct question *question)
{
    const struct player *player = &question->seat->player;
    return question->kind != ASK_NOTHING && (int)side_asked(player) == question->kind &&
           !(question->kind == ASK_BRING && visit->roster.has_proposal) &&
           !(question->kind == ASK_VOTE && must_make_room(visit)) &&
           !(question->kind == ASK_WAGER && has_nothing_to_win(question->seat));
}

/* `usual` is what Enter alone answers at a terminal, or "" for nothing. */
static bool ask(struct visit *visit, struct client_seat *seat, const char *usual,
                struct answer *answer)
{
    const struct player *player = &seat->player;
    struct buffer question = {0};
    struct buffer line = {0};
    narrator_ask(&screen_of(visit)->narrator, player->details.seat, side_asked(player), &question);
    usual = visit_is_personal(visit) ? usual : "";
    if (*usual) {
        buffer_printf(&question, " [%s]", usual);
    }
    bool answered = keyboard_ask(
        visit, &(struct question){seat, question.bytes, is_open, .kind = (int)side_asked(player)},
        &line);
    const char *typed = answered ? text_trim(line.bytes) : "";
    text_copy(answer->text, sizeof answer->text, *typed ? typed : usual);
    buffer_free(&question);
    buffer_free(&line);
    return answered;
}

static void refuse(const struct visit *visit, const struct client_seat *seat, const char *reason)
{
    struct style style = style_of(stdout);
    struct buffer line = {0};
    buffer_append_string(&line, style_ink(&style, INK_RED));
    if (!visit_is_personal(visit)) {
        buffer_printf(&line, "Player %d: ", seat->player.details.seat + 1);
    }
    buffer_printf(&line, "%s%s\n", reason, style_ink(&style, INK_PLAIN));
    if (visit->roster.seats && visit->seat_count == 1) {
        buffer_printf(&line, "%s(To chat: /say)%s\n", style_ink(&style, INK_DIM),
                      style_ink(&style, INK_PLAIN));
    }
    console_print(line.bytes);
    buffer_free(&line);
}

/* Each question is asked until its answer is valid, by the rules that the server checks it with
 * again. Each returns false if the question lapsed, or the player left instead. */

static bool get_table_amount(struct visit *visit, struct client_seat *seat, int64_t *amount)
{
    struct refusal why;
    struct money_text usual = screen_of(visit)->last_brought
                                  ? money_format(screen_of(visit)->last_brought)
                                  : (struct money_text){""};
    for (struct answer answer; ask(visit, seat, usual.text, &answer);
         refuse(visit, seat, why.message)) {
        if (money_parse(answer.text, MONEY_MAX, amount, &why)) {
            screen_of(visit)->last_brought = *amount;
            return true;
        }
    }
    return false;
}

static bool get_wager(struct visit *visit, struct client_seat *seat, int64_t first_wager,
                      int64_t balance, int64_t *wager)
{
    struct refusal why;
    int own = seat->player.details.seat;
    int64_t last = screen_of(visit)->narrator.last_wagers[own];
    bool repeatable = screen_of(visit)->narrator.has_wagered[own] && last <= balance - first_wager;
    struct money_text usual = repeatable ? money_format(last) : (struct money_text){""};
    if (has_nothing_to_win(seat)) {
        console_note("Your opponent has gone, so there is no more to win. You wager nothing.");
        *wager = 0;
        return true;
    }
    if (first_wager == balance && visit_is_personal(visit)) {
        *wager = 0;
        return true;
    }
    for (struct answer answer; ask(visit, seat, usual.text, &answer);
         refuse(visit, seat, why.message)) {
        *wager = balance - first_wager;
        if (IS_WORD(answer.text, "all", "all in") ||
            (money_parse(answer.text, INT64_MAX, wager, &why) &&
             classic_allows_wager(*wager, first_wager, balance, &why))) {
            return true;
        }
    }
    return false;
}

static bool read_action(const struct answer *answer, enum action *action)
{
    *action = IS_WORD(answer->text, "f", "fold")                ? ACTION_FOLD
              : IS_WORD(answer->text, "r", "raise", "b", "bet") ? ACTION_RAISE
                                                                : ACTION_CALL;
    return *action != ACTION_CALL || IS_WORD(answer->text, "c", "call", "k", "check");
}

static bool get_action(struct visit *visit, struct client_seat *seat, enum action *action)
{
    unsigned allowed = betting_actions(&side_game(&seat->player)->betting);
    bool faces_bet = allowed >> ACTION_FOLD & 1;
    const char *choices = !faces_bet ? "Please answer C (check) or B (bet)"
                          : allowed >> ACTION_RAISE & 1
                              ? "Please answer C (call), R (raise) or F (fold)"
                              : "Please answer C (call) or F (fold)";
    for (struct answer answer; ask(visit, seat, faces_bet ? "" : "C", &answer);
         refuse(visit, seat, choices)) {
        bool checks_a_bet = faces_bet && IS_WORD(answer.text, "k", "check"); /* which would cost */
        if (read_action(&answer, action) && allowed >> *action & 1 && !checks_a_bet) {
            return true;
        }
    }
    return false;
}

static bool get_vote(struct visit *visit, struct client_seat *seat, bool *go_on)
{
    for (struct answer answer; ask(visit, seat, "Y", &answer);
         refuse(visit, seat, "Please answer Y (yes) or N (no)")) {
        *go_on = IS_WORD(answer.text, "y", "yes");
        if (*go_on || IS_WORD(answer.text, "n", "no")) {
            return true;
        }
    }
    return false;
}

static void give(struct client_seat *seat, int64_t decision)
{
    side_answer(&seat->player, decision, client_seat_now());
    client_seat_obey(seat);
}

static void answer(struct visit *visit, struct client_seat *seat, int64_t decision)
{
    screen_of(visit)->narrator.typed[seat->player.details.seat] = true;
    give(seat, decision);
}

/* Two seats at one keyboard take turns, Player 1 first, each once the last move has been seen. */
static bool is_ready_to_ask(const struct visit *visit)
{
    for (int i = 0; i < visit->seat_count; i++) {
        const struct player *player = &visit->seats[i].player;
        if (player->state != PLAYER_LIVE || side_of(player)->witness.testimony.move_pending ||
            side_game(player)->seq < screen_of(visit)->narrator.game.seq) {
            return false;
        }
    }
    return true;
}

static enum ask asked_here(const struct visit *visit, int index)
{
    return visit->seats[index].is_bot ? ASK_NOTHING : side_asked(&visit->seats[index].player);
}

/* Both are asked before either vote is sent, since the first no ends the game. */
static void take_votes(struct visit *visit, int first)
{
    struct ballot *ballots = screen_of(visit)->ballots;
    int64_t round = screen_of(visit)->narrator.game.round;
    for (int i = first; i < visit->seat_count; i++) {
        if (asked_here(visit, i) == ASK_VOTE && ballots[i].round != round) {
            if (!get_vote(visit, &visit->seats[i], &ballots[i].go_on)) {
                return;
            }
            ballots[i].round = round;
        }
    }
    if (asked_here(visit, first) == ASK_VOTE) {
        answer(visit, &visit->seats[first], ballots[first].go_on);
    }
}

static void ask_seat(struct visit *visit, int index)
{
    struct client_seat *seat = &visit->seats[index];
    const struct duel_game *game = &screen_of(visit)->narrator.game;
    int own = seat->player.details.seat;
    enum ask asked = asked_here(visit, index);
    int64_t cents;
    enum action action;
    if (asked == ASK_VOTE && must_make_room(visit)) {
        console_note("That was the last round, since somebody is waiting to play.");
        answer(visit, seat, false);
    } else if (asked == ASK_VOTE) {
        take_votes(visit, index);
    } else if (asked == ASK_ACT) {
        if (get_action(visit, seat, &action)) {
            answer(visit, seat, action);
        }
    } else if (asked == ASK_BRING
                   ? get_table_amount(visit, seat, &cents)
                   : get_wager(visit, seat, game->seats[own].staked, game->balances[own], &cents)) {
        answer(visit, seat, cents);
    }
}

bool questions_ask(struct visit *visit)
{
    for (int i = 0; i < visit->seat_count && is_ready_to_ask(visit); i++) {
        if (asked_here(visit, i) != ASK_NOTHING) {
            ask_seat(visit, i);
            return true;
        }
    }
    return false;
}

static void let_bot_move(struct client_seat *seat)
{
    const struct player *player = &seat->player;
    const struct duel_side *side = side_of(player);
    int64_t decision;
    if (player->state == PLAYER_LIVE && side_asked(player) != ASK_NOTHING &&
        bot_decide(&side->bot, side_game(player), player->details.seat,
                   &side->witness.testimony.share, results_solver_cache(), randombytes_buf,
                   &decision)) {
        give(seat, decision);
    }
}

/* Once one of two seats has left, the other first opens its share, if it owes one. */
static void leave_when_free(struct client_seat *seat, const struct player *other)
{
    const struct player *player = &seat->player;
    bool is_free =
        side_game(player)->seq >= side_game(other)->seq && side_asked(player) != ASK_NOTHING;
    if (player_is_done(other) && (is_free || player->state == PLAYER_OFFLINE)) {
        client_seat_leave(seat);
    }
}

void questions_answer_unattended(struct visit *visit)
{
    for (int i = 0; i < visit->seat_count; i++) {
        if (visit->seats[i].is_bot) {
            let_bot_move(&visit->seats[i]);
        } else if (visit->leave_by && visit->seat_count == VISIT_SEATS) {
            leave_when_free(&visit->seats[i], &visit->seats[1 - i].player);
        }
    }
}
