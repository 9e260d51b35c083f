#include "client/visit/keyboard.h"

#include "client/loop.h"
#include "client/terminal/console.h"
#include "client/visit/between_games.h"
#include "client/visit/game_loop.h"
#include "client/visit/standings.h"
#include "client/wording.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <strings.h>

enum typed { TYPED_NOTHING, TYPED_ANSWER, TYPED_OTHER };

static void say(struct visit *visit, const char *text)
{
    struct client_seat *speaker = visit_speaker(visit);
    struct refusal why;
    if (!field_check_chat(text, &why)) {
        console_note("%s.", why.message);
    } else if (!dialogue_chat(&speaker->player, text)) {
        console_note("That was not sent, since there is no connection.");
    }
    client_seat_obey(speaker);
}

static void quit(struct visit *visit, const char *text)
{
    (void)text;
    between_games_leave(visit);
}

static void mute(struct visit *visit, const char *text)
{
    visit->is_muted = IS_WORD(text, "off") || (!IS_WORD(text, "on") && !visit->is_muted);
    console_note(visit->is_muted ? "You will not be called when it is your turn."
                                 : "You will be called when it is your turn.");
}

static void show_help(struct visit *visit, const char *text);

static const struct slash_command first_commands[] = {
    {"/say", "send a message to the table: /say good luck", say},
    {0},
};

static const struct slash_command last_commands[] = {
    {"/mute", "stop, or start again, the bell that calls you back", mute},
    {"/help", "show this", show_help},
    {"/quit", "leave, as Ctrl-D does; what you have wagered stays at stake", quit},
    {0},
};

/* Counts through every list. NULL past the last. */
static const struct slash_command *command_at(const struct visit *visit, size_t index)
{
    const struct slash_command *lists[] = {first_commands, visit->game->commands,
                                           visit->roster.seats ? between_games_commands : NULL,
                                           last_commands};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct slash_command *command = lists[i]; command && command->name; command++) {
            if (index-- == 0) {
                return command;
            }
        }
    }
    return NULL;
}

static void show_help(struct visit *visit, const char *text)
{
    struct buffer help = {0};
    const struct slash_command *command;
    (void)text;
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        buffer_printf(&help, "%-10s%s\n", command->name, command->help);
    }
    visit->game->write_help(visit, &help); /* last, where it stays in view */
    console_print(help.bytes);
    buffer_free(&help);
}

/* With or without its slash. */
static const struct slash_command *find_command(const struct visit *visit, const char *word)
{
    const struct slash_command *command;
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        if (strcasecmp(command->name + (*word != '/'), word) == 0) {
            break;
        }
    }
    return command;
}

static void run_command(struct visit *visit, char *line)
{
    const char *name = strsep(&line, " \t");
    const struct slash_command *command = find_command(visit, name);
    if (!command && IS_WORD(name, "/rules", "/ante")) { /* as the flags are called */
        command = find_command(visit, "/terms");
    }
    if (command) {
        command->run(visit, line ? text_trim(line) : "");
        return;
    }
    struct spelling guess = {.typed = name};
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        spelling_offer(&guess, command->name);
    }
    console_note("There is no command %.40s. Try %s", name, guess.best ? guess.best : "/help");
}

static void list_completions(const void *context, const char *typed, struct buffer *lines)
{
    const struct visit *visit = context;
    if (visit->game->complete && visit->asking) {
        visit->game->complete(visit, typed, lines);
    }
    const struct slash_command *command;
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        if (strncasecmp(command->name + (*typed != '/'), typed, strlen(typed)) == 0) {
            buffer_printf(lines, "%s\n", command->name);
        }
    }
}

/* Leaves an answer in `line`, and deals with anything else itself. */
static enum typed take_line(struct visit *visit, bool is_standing, struct buffer *line)
{
    enum input input = visit->leave_by ? INPUT_NONE : console_read(line);
    visit->hung_up |= input == INPUT_HUNG_UP;
    if (input == INPUT_ENDED) {
        (console_can_ask_again() ? between_games_leave : visit_leave)(visit);
    }
    if (input != INPUT_LINE && input != INPUT_STALE) {
        return TYPED_NOTHING;
    }
    char *text = text_trim(line->bytes);
    visit->typed_at = loop_now();
    if (text[0] == '/' || (console_is_personal() && find_command(visit, text))) {
        run_command(visit, text);
    } else if (!visit->asking && between_games_is_idle(visit)) {
        if (!between_games_take_line(visit, text)) {
            say(visit, text);
        }
    } else if (text[0] && ((!visit->asking && visit->seats[0].player.watches) ||
                           (visit->was_chatting && (input == INPUT_STALE || !visit->asking)))) {
        say(visit, text);
    } else if ((input == INPUT_LINE || is_standing) && visit->asking) {
        return TYPED_ANSWER;
    } else if (text[0] && visit->asking) {
        console_note("That was begun before the question, so it does not count.");
    } else if (text[0]) {
        console_note("No question is open, so that does not count. To chat: /say. To leave: /quit");
    }
    visit->question_lapsed = visit->was_chatting = false;
    buffer_free(line);
    return TYPED_OTHER;
}

static void take_lines_typed_ahead(struct visit *visit)
{
    struct buffer line = {0};
    while (take_line(visit, false, &line) != TYPED_NOTHING) {
    }
    buffer_free(&line);
}

/* With no question to ask: says what is being waited for, and waits until something may have
 * happened. */
static void idle(struct visit *visit)
{
    struct buffer status = {0};
    struct buffer line = {0};
    if (between_games_is_idle(visit)) {
        between_games_write_status(visit, &status);
        visit->was_chatting = true;
    } else if (visit->seat_count == 1 && !visit->seats[0].player.watches && !visit->leave_by) {
        visit->game->write_waiting(visit, &status);
    }
    console_await(buffer_string(&status));
    buffer_free(&status);
    if (take_line(visit, false, &line) == TYPED_NOTHING) {
        game_loop_wait(visit);
    }
}

static bool is_asked_to_agree(const struct visit *visit)
{
    return between_games_has_proposal(visit) && !roster_you(&visit->roster)->ready &&
           !visit->seats[0].player.has_errand;
}

struct proposal_question {
    struct question question;
    struct table_terms terms; /* that were shown */
};

static bool is_proposal_open(const struct visit *visit, const struct question *question)
{
    const struct proposal_question *asked = (const struct proposal_question *)question;
    return is_asked_to_agree(visit) && table_terms_meet(&visit->roster.proposal, &asked->terms);
}

/* Enter alone is no answer, since it may have been meant for what was asked a moment before. */
static void ask_to_agree(struct visit *visit)
{
    const struct roster *roster = &visit->roster;
    struct seat_name proposer = standings_name(roster, &roster->members[roster->proposer], true);
    struct terms_words words = table_terms_describe(&roster->proposal);
    struct buffer text = {0};
    struct buffer line = {0};
    if (strcmp(words.name, words.whole) == 0) {
        buffer_printf(&text, "%s proposes %s. ", proposer.text, words.name);
    } else { /* too long for a prompt */
        console_note("%s proposes %s.", proposer.text, words.whole);
    }
    buffer_append_string(&text, "Agree (Y/N)?");
    struct proposal_question asked = {{visit->seats, text.bytes, .is_open = is_proposal_open},
                                      roster->proposal};
    if (keyboard_ask(visit, &asked.question, &line)) {
        const char *word = text_trim(line.bytes);
        if (IS_WORD(word, "y", "yes", "n", "no")) {
            dialogue_rematch(&visit->seats[0].player,
                             IS_WORD(word, "y", "yes") ? &asked.terms : NULL);
            client_seat_obey(visit->seats);
        } else {
            console_note("Please answer Y (yes), or N (no) for %s. To chat: /say",
                         table_terms_describe(&roster->terms).name);
        }
    }
    buffer_free(&text);
    buffer_free(&line);
}

/* False if nothing is being asked. */
static bool take_turn(struct visit *visit)
{
    if (is_asked_to_agree(visit)) {
        ask_to_agree(visit);
        return true;
    }
    return !between_games_is_idle(visit) && visit->game->take_turn(visit);
}

enum exit_status keyboard_play(struct visit *visit)
{
    enum exit_status status = game_loop_open(visit);
    const struct client_seat *first = visit->seats;
    if (status == STATUS_DONE && !visit_failure(visit) &&
        (first->player.watches ? console_has_keyboard() : !first->is_bot)) {
        visit->typed_at = loop_now();
        console_open_input((struct completer){list_completions, visit});
    }
    while (status == STATUS_DONE) {
        game_loop_update(visit);
        if (visit_is_over(visit)) {
            break;
        }
        if (visit->leave_by || !take_turn(visit)) {
            idle(visit);
        }
    }
    return game_loop_close(visit, status);
}

static bool is_still_asked(const struct visit *visit, const struct question *question, int64_t game)
{
    return !visit_is_over(visit) && !visit->leave_by && visit->games_shown == game &&
           question->is_open(visit, question);
}

bool keyboard_ask(struct visit *visit, const struct question *question, struct buffer *answer)
{
    int64_t game = visit->games_shown;
    struct buffer prompt = {0};
    buffer_append_string(&prompt, question->text);
    if (!question->is_standing) {
        take_lines_typed_ahead(visit);
        visit_call(visit);
    }
    if (visit_is_personal(visit)) {
        buffer_append_string(&prompt, visit->help_mentioned ? "" : " (or /help)");
        visit->help_mentioned = true;
    }
    visit->asking = question->seat;
    enum typed typed = TYPED_OTHER;
    while (typed != TYPED_ANSWER && is_still_asked(visit, question, game)) {
        if (typed == TYPED_OTHER) {
            console_ask(prompt.bytes);
        }
        typed = take_line(visit, question->is_standing, answer);
        if (typed == TYPED_NOTHING) {
            game_loop_wait(visit);
            game_loop_update(visit);
        }
    }
    visit->asking = NULL;
    visit->question_lapsed = typed != TYPED_ANSWER;
    visit->was_chatting &= visit->question_lapsed;
    console_await("");
    buffer_free(&prompt);
    return typed == TYPED_ANSWER;
}
