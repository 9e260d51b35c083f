#include "client/duel/questions.h"

#include "client/duel/keyboard.h"
#include "client/loop.h"
#include "client/terminal/console.h"
#include "common/base/money.h"
#include "common/base/text.h"
#include "common/duel/rules/classic.h"

#include <strings.h>

/* Longer than any answer, so that one cut to fit is still refused. */
struct answer {
    char text[256];
};

/* `usual` is what Enter alone answers at a terminal, or "" for nothing. */
static bool ask(struct client_game *client, struct client_seat *seat, const char *usual,
                struct answer *answer)
{
    const struct player *player = &seat->player;
    struct buffer question = {0};
    struct buffer line = {0};
    narrator_ask(&client->narrator, player->details.seat, player_asked(player), &question);
    usual = client_game_is_personal(client) ? usual : "";
    if (*usual) {
        buffer_printf(&question, " [%s]", usual);
    }
    bool answered = keyboard_ask(client, seat, question.bytes, &line);
    const char *typed = answered ? text_trim(line.bytes) : "";
    text_copy(answer->text, sizeof answer->text, *typed ? typed : usual);
    buffer_free(&question);
    buffer_free(&line);
    return answered;
}

static void refuse(const struct client_game *client, const struct client_seat *seat,
                   const char *reason)
{
    struct style style = style_of(stdout);
    struct buffer line = {0};
    buffer_append_string(&line, style_ink(&style, INK_RED));
    if (!client_game_is_personal(client)) {
        buffer_printf(&line, "Player %d: ", seat->player.details.seat + 1);
    }
    buffer_printf(&line, "%s%s\n", reason, style_ink(&style, INK_PLAIN));
    console_print(line.bytes);
    buffer_free(&line);
}

static bool is_one_of(const struct answer *answer, const char *word, const char *other_word)
{
    return strcasecmp(answer->text, word) == 0 || strcasecmp(answer->text, other_word) == 0;
}

bool get_table_amount(struct client_game *client, struct client_seat *seat, int64_t *amount)
{
    struct refusal why;
    struct money_text usual =
        client->last_brought ? money_format(client->last_brought) : (struct money_text){""};
    for (struct answer answer; ask(client, seat, usual.text, &answer);
         refuse(client, seat, why.message)) {
        if (money_parse(answer.text, MONEY_MAX, amount, &why)) {
            client->last_brought = *amount;
            return true;
        }
    }
    return false;
}

bool get_wager(struct client_game *client, struct client_seat *seat, int64_t first_wager,
               int64_t balance, int64_t *wager)
{
    struct refusal why;
    int own = seat->player.details.seat;
    int64_t last = client->narrator.last_wagers[own];
    bool repeatable = client->narrator.has_wagered[own] && last <= balance - first_wager;
    struct money_text usual = repeatable ? money_format(last) : (struct money_text){""};
    if (first_wager == balance && client_game_is_personal(client)) {
        *wager = 0;
        return true;
    }
    for (struct answer answer; ask(client, seat, usual.text, &answer);
         refuse(client, seat, why.message)) {
        *wager = balance - first_wager;
        if (is_one_of(&answer, "all", "all in") ||
            (money_parse(answer.text, INT64_MAX, wager, &why) &&
             classic_allows_wager(*wager, first_wager, balance, &why))) {
            return true;
        }
    }
    return false;
}

static bool read_action(const struct answer *answer, enum action *action)
{
    *action = is_one_of(answer, "f", "fold")                                     ? ACTION_FOLD
              : is_one_of(answer, "r", "raise") || is_one_of(answer, "b", "bet") ? ACTION_RAISE
                                                                                 : ACTION_CALL;
    return *action != ACTION_CALL || is_one_of(answer, "c", "call") ||
           is_one_of(answer, "k", "check");
}

bool get_action(struct client_game *client, struct client_seat *seat, enum action *action)
{
    unsigned allowed = betting_actions(&player_game(&seat->player)->betting);
    bool faces_bet = allowed >> ACTION_FOLD & 1;
    const char *choices = !faces_bet ? "Please answer C (check) or B (bet)"
                          : allowed >> ACTION_RAISE & 1
                              ? "Please answer C (call), R (raise) or F (fold)"
                              : "Please answer C (call) or F (fold)";
    for (struct answer answer; ask(client, seat, faces_bet ? "" : "C", &answer);
         refuse(client, seat, choices)) {
        bool checks_a_bet = faces_bet && is_one_of(&answer, "k", "check"); /* which would cost */
        if (read_action(&answer, action) && allowed >> *action & 1 && !checks_a_bet) {
            return true;
        }
    }
    return false;
}

bool get_vote(struct client_game *client, struct client_seat *seat, bool *go_on)
{
    client->vote_is_open = true;
    for (struct answer answer; ask(client, seat, "Y", &answer);
         refuse(client, seat, "Please answer Y (yes) or N (no)")) {
        *go_on = is_one_of(&answer, "y", "yes");
        if (*go_on || is_one_of(&answer, "n", "no")) {
            client->vote_is_open = false;
            return true;
        }
    }
    return false;
}

enum confirmation get_confirmation(const char *question)
{
    enum confirmation confirmation = CONFIRMATION_NONE;
    enum input input = INPUT_LINE;
    console_open_input(NULL);
    while (confirmation == CONFIRMATION_NONE && input != INPUT_ENDED && input != INPUT_HUNG_UP &&
           !loop_stop_signal()) {
        if (input == INPUT_NONE) {
            console_wait(LOOP_FOREVER);
        } else {
            console_ask(question);
        }
        struct buffer line = {0};
        struct answer answer;
        if ((input = console_read(&line)) == INPUT_LINE) {
            text_copy(answer.text, sizeof answer.text, text_trim(line.bytes));
            confirmation = !answer.text[0] || is_one_of(&answer, "y", "yes") ? CONFIRMATION_YES
                           : is_one_of(&answer, "n", "no")                   ? CONFIRMATION_NO
                                                                             : CONFIRMATION_NONE;
        }
        buffer_free(&line);
    }
    console_close();
    return confirmation;
}
