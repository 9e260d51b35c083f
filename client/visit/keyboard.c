#include "client/visit/keyboard.h"

#include "client/loop.h"
#include "client/terminal/console.h"
#include "client/visit/after_game.h"
#include "client/visit/game_loop.h"
#include "common/base/memory.h"
#include "common/base/spelling.h"
#include "common/base/text.h"

#include <strings.h>

/* A question that comes this long after the last line was typed rings the bell. */
enum { BELL_AFTER_MS = 3000 };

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
    visit_leave(visit);
}

static void show_help(struct visit *visit, const char *text);

static const struct slash_command first_commands[] = {
    {"/say", "send a message to the table: /say good luck", say},
    {0},
};

static const struct slash_command last_commands[] = {
    {"/help", "show this", show_help},
    {"/quit", "leave, as Ctrl-D does; what you have wagered stays at stake", quit},
    {0},
};

/* Counts through every list. NULL past the last. */
static const struct slash_command *command_at(const struct visit *visit, size_t index)
{
    const struct slash_command *lists[] = {first_commands, visit->game->commands, last_commands};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct slash_command *command = lists[i]; command->name; command++) {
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
    visit->game->write_help(visit, &help);
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        buffer_printf(&help, "%-10s%s\n", command->name, command->help);
    }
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

static void list_completions(const void *visit, const char *typed, struct buffer *lines)
{
    const struct slash_command *command;
    for (size_t i = 0; (command = command_at(visit, i)); i++) {
        if (strncasecmp(command->name + (*typed != '/'), typed, strlen(typed)) == 0) {
            buffer_printf(lines, "%s\n", command->name);
        }
    }
}

/* Leaves an answer in `line`, and deals with anything else itself. */
static enum typed take_line(struct visit *visit, struct buffer *line)
{
    enum input input = visit->leave_by ? INPUT_NONE : console_read(line);
    visit->hung_up |= input == INPUT_HUNG_UP;
    if (input == INPUT_ENDED) {
        visit_leave(visit);
    }
    if (input != INPUT_LINE && input != INPUT_STALE) {
        return TYPED_NOTHING;
    }
    char *text = text_trim(line->bytes);
    visit->typed_at = loop_now();
    if (text[0] == '/' || (console_is_personal() && find_command(visit, text))) {
        run_command(visit, text);
    } else if (after_game_has_begun(visit)) {
        if (!after_game_take_line(visit, text)) {
            say(visit, text);
        }
    } else if (text[0] && visit->seats[0].player.watches) {
        say(visit, text);
    } else if (input == INPUT_LINE && visit->asking) {
        return TYPED_ANSWER;
    } else if (text[0] && visit->asking) {
        console_note("That was begun before the question, so it does not count.");
    } else if (text[0]) {
        console_note("No question is open, so that does not count. To chat: /say");
    }
    visit->question_lapsed = false;
    buffer_free(line);
    return TYPED_OTHER;
}

static void take_lines_typed_ahead(struct visit *visit)
{
    struct buffer line = {0};
    while (take_line(visit, &line) != TYPED_NOTHING) {
    }
    buffer_free(&line);
}

/* With no question to ask: says what is being waited for, and waits until something may have
 * happened. */
static void idle(struct visit *visit)
{
    struct buffer status = {0};
    struct buffer line = {0};
    if (after_game_has_begun(visit)) {
        after_game_write_status(visit, &status);
    } else if (visit->seat_count == 1 && !visit->seats[0].player.watches && !visit->leave_by) {
        visit->game->write_waiting(visit, &status);
    }
    console_await(buffer_string(&status));
    buffer_free(&status);
    if (take_line(visit, &line) == TYPED_NOTHING) {
        game_loop_wait(visit);
    }
}

enum exit_status keyboard_play(struct visit *visit)
{
    enum exit_status status = game_loop_open(visit);
    const struct client_seat *first = visit->seats;
    if (status == STATUS_DONE && !visit_failure(visit) &&
        (first->player.watches ? console_has_keyboard() : !first->is_bot)) {
        visit->typed_at = loop_now();
        console_open_input((struct completion){list_completions, visit});
    }
    while (status == STATUS_DONE) {
        game_loop_update(visit);
        if (visit_is_over(visit)) {
            break;
        }
        if (visit->leave_by || !visit->game->take_turn(visit)) {
            idle(visit);
        }
    }
    return game_loop_close(visit, status);
}

static bool is_still_asked(const struct visit *visit, const struct question *question, int seat)
{
    const struct player *player = &question->seat->player;
    return !visit_is_over(visit) && !visit->leave_by && player->game == question->game &&
           player->details.seat == seat && question->is_open(question);
}

bool keyboard_ask(struct visit *visit, const struct question *question, struct buffer *answer)
{
    int seat = question->seat->player.details.seat;
    struct buffer prompt = {0};
    buffer_append_string(&prompt, question->text);
    take_lines_typed_ahead(visit);
    if (visit_is_personal(visit)) {
        buffer_append_string(&prompt, visit->help_mentioned ? "" : " (or /help)");
        visit->help_mentioned = true;
        if (loop_now() - visit->typed_at >= BELL_AFTER_MS) {
            console_ring_bell();
        }
    }
    visit->asking = question->seat;
    enum typed typed = TYPED_OTHER;
    while (typed != TYPED_ANSWER && is_still_asked(visit, question, seat)) {
        if (typed == TYPED_OTHER) {
            console_ask(prompt.bytes);
        }
        typed = take_line(visit, answer);
        if (typed == TYPED_NOTHING) {
            game_loop_wait(visit);
            game_loop_update(visit);
        }
    }
    visit->asking = NULL;
    visit->question_lapsed = typed != TYPED_ANSWER;
    console_await("");
    buffer_free(&prompt);
    return typed == TYPED_ANSWER;
}
