#include "client/terminal/console.h"

#include "client/complain.h"
#include "client/loop.h"
#include "client/typeset.h"
#include "client/wording.h"
#include "common/base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

static struct {
    const struct reader *reader; /* NULL if nothing is read */
    bool typed;                  /* by a person, as opposed to piped in */
    bool pollable;
    uv_poll_t keyboard;
    struct buffer panel;
    struct buffer prompt;
    int64_t seconds_left; /* shown before the prompt, unless 0 */
    struct buffer held;
    bool asking;
    bool showing;
    bool has_title; /* of its own, with the one before it kept by the terminal */
    bool after_blank_line;
} console;

bool console_has_keyboard(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp();
}

bool console_is_personal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

void console_open_input(struct completer completion)
{
    console.typed = isatty(STDIN_FILENO);
    console.reader = console.typed && style_of(stdout).movable ? &editing_reader : &plain_reader;
    console.reader->open(completion);
    /* libuv makes it non-blocking, and with it a terminal's output and the shell afterwards. */
    int flags = fcntl(STDIN_FILENO, F_GETFL);
    console.pollable = uv_poll_init(loop_get(), &console.keyboard, STDIN_FILENO) == 0;
    fcntl(STDIN_FILENO, F_SETFL, flags);
}

static bool is_editing(void)
{
    return console.reader == &editing_reader;
}

static void show_prompt(void)
{
    if (!console.showing && (console.asking || is_editing())) {
        struct buffer prompt = {0};
        if (console.seconds_left > 0) {
            buffer_printf(&prompt, "[%" PRId64 " s] ", console.seconds_left);
        }
        buffer_append_string(&prompt, buffer_string(&console.prompt));
        console.reader->show(buffer_string(&console.panel), prompt.bytes);
        buffer_free(&prompt);
        console.showing = true;
    }
}

void console_interrupt(void)
{
    if (console.showing) {
        console.reader->hide();
        console.showing = false;
        console.after_blank_line &= is_editing();
    }
    if (console.held.length == 0) {
        return;
    }
    struct buffer text = {0};
    for (const char *at = console.held.bytes; *at;) {
        size_t length = strcspn(at, "\n") + 1;
        if (length > 1 || !console.after_blank_line) {
            buffer_append(&text, at, length);
        }
        console.after_blank_line = length == 1;
        at += length;
    }
    typeset_print(stdout, buffer_string(&text));
    buffer_free(&text);
    buffer_free(&console.held);
}

void console_print(const char *text)
{
    buffer_append_string(&console.held, text);
    if (*text && (console.typed || !console.showing)) {
        console_interrupt();
    }
}

void console_note(const char *format, ...)
{
    struct buffer note = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);
    struct style style = style_of(stdout);
    if (style.terminal) {
        struct buffer line = {0};
        text_defuse(note.bytes);
        buffer_printf(&line, "%s* %s%s\n", style_ink(&style, INK_DIM), note.bytes,
                      style_ink(&style, INK_PLAIN));
        console_print(line.bytes);
        console_interrupt();
        buffer_free(&line);
    } else {
        if (console.typed) { /* the note and the open question meet on one screen */
            console_interrupt();
        }
        remark("%s", note.bytes);
    }
    buffer_free(&note);
}

void console_suggest(const char *note, const char *command)
{
    struct style style = style_of(stdout);
    if (style.terminal) {
        console_note("%s", note);
        printf("    %s%s%s\n", style_ink(&style, INK_BOLD), command, style_ink(&style, INK_PLAIN));
    } else {
        remark("%s %s", note, command);
    }
}

void console_call(const char *title)
{
    putchar('\a');
    if (is_editing() && !console.has_title) {
        printf("\033[22;2t\033]2;%s\033\\", title);
        console.has_title = true;
    }
}

/* A terminal that keeps no titles is left with none. */
static void restore_title(void)
{
    if (console.has_title) {
        fputs("\033]2;\033\\\033[23;2t", stdout);
        console.has_title = false;
    }
}

void console_pin(const char *lines)
{
    if (!console.typed || strcmp(lines, buffer_string(&console.panel)) == 0) {
        return;
    }
    console_interrupt();
    buffer_free(&console.panel);
    buffer_append_string(&console.panel, lines);
    if (!is_editing()) {
        console_print(lines);
    }
}

static void set_prompt(const char *prompt, bool asking)
{
    console_interrupt();
    buffer_free(&console.prompt);
    buffer_printf(&console.prompt, "%s%s", prompt, *prompt ? " " : "");
    console.asking = asking;
}

void console_ask(const char *question)
{
    set_prompt(question, true);
    if (console.typed) {
        console.reader->new_question();
    }
}

void console_await(const char *status)
{
    size_t length = strlen(status);
    bool said = console.prompt.length == length + (length > 0) &&
                strncmp(buffer_string(&console.prompt), status, length) == 0;
    if (said && !console.asking) {
        return;
    }
    set_prompt(status, false);
    if (*status && !is_editing()) {
        buffer_printf(&console.held, "%s\n", status);
        console_interrupt();
    }
}

void console_show_clock(int64_t seconds_left)
{
    if (is_editing() && seconds_left != console.seconds_left) {
        console_interrupt();
        console.seconds_left = seconds_left;
    }
}

bool console_can_ask_again(void)
{
    return is_editing();
}

static bool is_listening(void)
{
    return console.reader && (console.asking || console.typed);
}

enum input console_read(struct buffer *line)
{
    if (!is_listening()) {
        return INPUT_NONE;
    }
    show_prompt();
    enum input input = console.reader->read(line);
    if (input == INPUT_LINE || input == INPUT_STALE || (input == INPUT_ENDED && is_editing())) {
        console.showing = console.after_blank_line = false;
        restore_title();
        if (console.asking) {
            set_prompt("", false);
        }
    }
    return input;
}

static void on_readable(uv_poll_t *keyboard, int status, int events)
{
    (void)status;
    (void)events;
    uv_poll_stop(keyboard);
}

void console_wait(uint64_t deadline)
{
    show_prompt();
    if (fflush(stdout) != 0) {
        return;
    }
    if (is_listening() && console.pollable) {
        uv_poll_start(&console.keyboard, UV_READABLE, on_readable);
    }
    loop_wait(deadline);
}

void console_close(void)
{
    set_prompt("", false);
    restore_title();
    fflush(stdout);
    if (console.reader) {
        console.reader->close();
        console.reader = NULL;
    }
    if (console.pollable) {
        uv_close((uv_handle_t *)&console.keyboard, NULL);
        console.pollable = false;
        loop_wait(0); /* which finishes the closing of handles */
    }
    console.seconds_left = 0;
    buffer_free(&console.panel);
    buffer_free(&console.prompt);
}

enum confirmation console_confirm(const char *question)
{
    enum confirmation confirmation = CONFIRMATION_NONE;
    enum input input = INPUT_LINE;
    console_open_input((struct completer){0});
    while (confirmation == CONFIRMATION_NONE && input != INPUT_ENDED && input != INPUT_HUNG_UP &&
           !loop_stop_signal()) {
        if (input == INPUT_NONE) {
            console_wait(LOOP_FOREVER);
        } else {
            console_ask(question);
        }
        struct buffer line = {0};
        if ((input = console_read(&line)) == INPUT_LINE) {
            const char *word = text_trim(line.bytes);
            confirmation = IS_WORD(word, "", "y", "yes") ? CONFIRMATION_YES
                           : IS_WORD(word, "n", "no")    ? CONFIRMATION_NO
                                                         : CONFIRMATION_NONE;
        }
        buffer_free(&line);
    }
    console_close();
    return confirmation;
}
