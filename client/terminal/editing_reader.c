/* Answers from a terminal, through libedit. It gets one key at a time, so the game never waits. */
#include "client/loop.h"
#include "client/style.h"
#include "client/terminal/reader.h"
#include "client/typeset.h"
#include "common/base/memory.h"

#include <errno.h>
#include <histedit.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum { HISTORY_LINES = 200, CONTROL_C = 3, CONTROL_D = 4, ESCAPE = 27 };

/* An escape sequence that is not here is ignored, since libedit would type the end of it. */
static const struct binding {
    const char *action;
    const char *keys[4]; /* as different terminals send them */
} bindings[] = {
    {"ed-prev-history", {"\033[A", "\033OA"}},
    {"ed-next-history", {"\033[B", "\033OB"}},
    {"ed-next-char", {"\033[C", "\033OC"}},
    {"ed-prev-char", {"\033[D", "\033OD"}},
    {"ed-move-to-beg", {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {"ed-move-to-end", {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {"ed-prev-word", {"\033b", "\033[1;5D", "\033[1;3D"}},
    {"em-next-word", {"\033f", "\033[1;5C", "\033[1;3C"}},
    {"ed-delete-next-char", {"\033[3~"}},
    {"ed-delete-prev-word", {"^W", "\033\177"}},
    {"em-delete-next-word", {"\033d"}},
    {"vi-kill-line-prev", {"^U"}},
    {"ed-ignore", {"^V"}}, /* it would wait for another key */
};

static struct {
    EditLine *editor;
    History *history;
    uv_signal_t suspend;
    uv_signal_t resize;
    struct completer completion;
    struct buffer panel;
    struct buffer prompt;
    struct buffer wrapped; /* as it was last drawn */
    bool editing;          /* a line has been started */
    bool showing;
    bool stale;
} input_line;

/* libedit would break a long prompt in mid-word, so it gets only the last row. */
static const char *give_prompt(EditLine *editor)
{
    (void)editor;
    const char *last_break = strrchr(buffer_string(&input_line.wrapped), '\n');
    return last_break ? last_break + 1 : buffer_string(&input_line.wrapped);
}

/* Keys are pushed whole, so libedit asks for more only when there is none. */
static int give_no_character(EditLine *editor, wchar_t *character)
{
    (void)editor;
    *character = L'\0';
    return 0;
}

static bool is_empty(void)
{
    const LineInfoW *line = el_wline(input_line.editor);
    return line->lastchar == line->buffer;
}

/* libedit cannot erase its own line, so this works out how far the cursor has wrapped. */
static int rows_above_cursor(void)
{
    int columns = style_of(stdout).columns;
    int rows = 0;
    const char *row = buffer_string(&input_line.wrapped);
    for (const char *end; (end = strchr(row, '\n')); row = end + 1) {
        rows += 1 + (typeset_width(row) - 1) / columns;
    }
    int cells = typeset_width(row);
    const LineInfoW *line = el_wline(input_line.editor);
    for (const wchar_t *character = line->buffer; character < line->cursor; character++) {
        int width = wcwidth(*character);
        cells += width + (cells % columns + width > columns);
    }
    return rows + cells / columns;
}

static void hide(void)
{
    int rows = rows_above_cursor();
    if (rows > 0) {
        printf("\033[%dA", rows);
    }
    /* Erasing downwards from the top left corner makes tmux scroll the screen away. */
    fputs("\r \033[J\r\033[K", stdout);
    input_line.showing = false;
}

/* As a key, Ctrl-C keeps its place among the others, and reaches no other process. libedit undoes
 * this with its own changes. */
static void take_terminal(void)
{
    struct termios modes;
    el_set(input_line.editor, EL_PREP_TERM, 1);
    if (tcgetattr(STDIN_FILENO, &modes) == 0 && modes.c_cc[VINTR] == CONTROL_C) {
        modes.c_cc[VINTR] = _POSIX_VDISABLE;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
}

static void draw(void)
{
    struct style style = style_of(stdout);
    buffer_free(&input_line.wrapped);
    typeset_fit(&style, buffer_string(&input_line.panel), "", &input_line.wrapped);
    typeset_fit(&style, buffer_string(&input_line.prompt), "", &input_line.wrapped);
    const char *rows = buffer_string(&input_line.wrapped);
    printf("%.*s", (int)(give_prompt(input_line.editor) - rows), rows);
    if (input_line.editing) {
        el_set(input_line.editor, EL_REFRESH);
    } else {
        take_terminal();
        el_set(input_line.editor, EL_UNBUFFERED, 1);
    }
    input_line.editing = input_line.showing = true;
}

static void show(const char *panel, const char *prompt)
{
    buffer_free(&input_line.panel);
    buffer_append_string(&input_line.panel, panel);
    buffer_free(&input_line.prompt);
    buffer_append_string(&input_line.prompt, prompt);
    draw();
}

/* With the terminal handed back, "kill %1" may end the job without waiting for a "fg". */
static void suspend(void)
{
    const struct sigaction by_default = {.sa_handler = SIG_DFL};
    struct sigaction on_stop;
    struct sigaction on_terminate;
    fflush(stdout);
    el_set(input_line.editor, EL_PREP_TERM, 0);
    sigaction(SIGTSTP, &by_default, &on_stop);
    sigaction(SIGTERM, &by_default, &on_terminate);
    raise(SIGTSTP);
    take_terminal();
    sigaction(SIGTSTP, &on_stop, NULL);
    sigaction(SIGTERM, &on_terminate, NULL);
}

/* After either signal, the window may have another size. */
static void on_signal(uv_signal_t *handle, int number)
{
    (void)handle;
    bool was_showing = input_line.showing;
    if (was_showing) {
        hide();
    }
    if (number == SIGTSTP) {
        suspend();
    }
    el_resize(input_line.editor);
    if (was_showing) {
        draw();
    }
}

static void open_reader(struct completer completion)
{
    input_line.completion = completion;
    input_line.editing = input_line.stale = false;
    input_line.history = history_init();
    history(input_line.history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(input_line.history, &(HistEvent){0}, H_SETUNIQUE, 1);
    input_line.editor = el_init("dice", stdin, stdout, stderr);
    el_set(input_line.editor, EL_EDITOR, "emacs");
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        for (size_t k = 0; k < COUNT_OF(bindings[i].keys) && bindings[i].keys[k]; k++) {
            el_set(input_line.editor, EL_BIND, bindings[i].keys[k], bindings[i].action, NULL);
        }
    }
    el_set(input_line.editor, EL_HIST, history, input_line.history);
    el_set(input_line.editor, EL_PROMPT, give_prompt);
    el_wset(input_line.editor, EL_GETCFN, give_no_character);
    uv_signal_init(loop_get(), &input_line.suspend);
    uv_signal_start(&input_line.suspend, on_signal, SIGTSTP);
    uv_signal_init(loop_get(), &input_line.resize);
    uv_signal_start(&input_line.resize, on_signal, SIGWINCH);
}

static void close_reader(void)
{
    uv_close((uv_handle_t *)&input_line.suspend, NULL);
    uv_close((uv_handle_t *)&input_line.resize, NULL);
    el_end(input_line.editor);
    history_end(input_line.history);
    buffer_free(&input_line.panel);
    buffer_free(&input_line.prompt);
    buffer_free(&input_line.wrapped);
    /* Keys that were meant for the game must not reach the shell. */
    tcflush(STDIN_FILENO, TCIFLUSH);
}

static void new_question(void)
{
    input_line.stale = input_line.editing && !is_empty();
}

static enum input finish_line(enum input input)
{
    el_set(input_line.editor, EL_UNBUFFERED, 0);
    take_terminal(); /* or the terminal would echo keys until the next line */
    input_line.editing = input_line.showing = input_line.stale = false;
    return input;
}

/* A character, or a whole escape sequence. */
struct key {
    char bytes[24]; /* a string; empty if nothing could be read */
};

/* How long the rest of a key may take. A lone Esc must not stall the game. */
enum { NEXT_BYTE_MS = 100 };

static bool is_whole(const char *bytes, size_t length)
{
    if (bytes[0] != ESCAPE) {
        return mbrlen(bytes, length, &(mbstate_t){0}) != (size_t)-2;
    }
    if (length <= 2) { /* with Alt, Esc comes before the character */
        return length == 2 && bytes[1] != '[' && bytes[1] != 'O';
    }
    return bytes[length - 1] < ' ' || bytes[length - 1] >= '@';
}

/* Call it when there is something to read. False if the terminal is gone. */
static bool read_key(struct key *key)
{
    *key = (struct key){0};
    size_t length = 0;
    do {
        ssize_t count = read(STDIN_FILENO, &key->bytes[length++], 1);
        if (count != 1) {
            return count < 0 && (errno == EINTR || errno == EAGAIN);
        }
    } while (!is_whole(key->bytes, length) && length < sizeof key->bytes - 1 &&
             reader_is_ready(NEXT_BYTE_MS));
    return true;
}

static bool is_bound(const struct key *key)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        for (size_t k = 0; k < COUNT_OF(bindings[i].keys) && bindings[i].keys[k]; k++) {
            if (strcmp(bindings[i].keys[k], key->bytes) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Only characters of a known width get into the line, or it could not be erased. */
static void push_key(const struct key *key)
{
    wchar_t wide[sizeof key->bytes];
    bool known = mbstowcs(wide, key->bytes, COUNT_OF(wide)) != (size_t)-1 &&
                 (wide[0] < 0x80 || wcwidth(wide[0]) >= 0);
    el_wpush(input_line.editor, !known ? L"?" : wide[0] == L'\t' ? L" " : wide);
}

static void replace_line(const char *text)
{
    const LineInfoW *line = el_wline(input_line.editor);
    hide();
    el_cursor(input_line.editor, (int)(line->lastchar - line->cursor));
    el_deletestr(input_line.editor, (int)(line->lastchar - line->buffer));
    el_insertstr(input_line.editor, text);
    draw();
}

static void interrupt(void)
{
    if (is_empty()) {
        raise(SIGINT);
    } else {
        replace_line("");
        input_line.stale = false;
    }
}

/* Shows each of some lines from the last word that they all start. */
static void list_endings(const char *lines, size_t shared)
{
    while (shared > 0 && lines[shared - 1] != ' ') {
        shared--;
    }
    struct buffer list = {0};
    for (const char *each = lines; *each; each = strchr(each, '\n') + 1) {
        const char *joint = each == lines ? "" : *each == '/' && shared == 0 ? " " : ", ";
        buffer_printf(&list, "%s%.*s", joint, (int)strcspn(each + shared, "\n"), each + shared);
    }
    buffer_append_string(&list, "\n");
    hide();
    typeset_print(stdout, list.bytes);
    draw();
    buffer_free(&list);
}

/* Completes the line, or lists what it may become. False if nothing. */
static bool complete(void)
{
    const LineInfo *line = el_line(input_line.editor);
    struct buffer typed = {0};
    struct buffer fitting = {0};
    buffer_append(&typed, line->buffer, (size_t)(line->lastchar - line->buffer));
    if (input_line.completion.list) {
        input_line.completion.list(input_line.completion.context, buffer_string(&typed), &fitting);
    }
    int count = 0;
    const char *first = buffer_string(&fitting);
    size_t shared = strcspn(first, "\n");
    for (const char *each = first; *each; each = strchr(each, '\n') + 1, count++) {
        while (strncmp(first, each, shared) != 0) {
            shared--;
        }
    }
    if (count == 1 || (shared > typed.length && typed.length > 0)) {
        fitting.length = shared;
        buffer_append_string(&fitting, count == 1 ? " " : "");
        replace_line(fitting.bytes);
    } else if (count > 1) {
        list_endings(first, shared);
    }
    buffer_free(&typed);
    buffer_free(&fitting);
    return count > 0;
}

static enum input press(const struct key *key, struct buffer *line)
{
    if (key->bytes[0] == CONTROL_C) {
        interrupt();
        return INPUT_NONE;
    }
    if (key->bytes[0] == '\t' && complete()) {
        return INPUT_NONE;
    }
    bool ends_line = strchr("\r\n", key->bytes[0]) || (key->bytes[0] == CONTROL_D && is_empty());
    if (ends_line && input_line.panel.length > 0) { /* the line stays on the screen, but not that */
        hide();
        buffer_free(&input_line.panel);
        draw();
    }
    push_key(key);
    int length;
    const wchar_t *text = el_wgets(input_line.editor, &length); /* only `length` marks its end */
    if (text && text[0] == CONTROL_D) {
        putchar('\n');
        return finish_line(INPUT_ENDED);
    }
    if (!text || text[length - 1] != L'\n') {
        input_line.stale = input_line.stale && !is_empty();
        return INPUT_NONE;
    }
    buffer_printf(line, "%ls", text);
    line->bytes[--line->length] = '\0';
    if (line->length > 0) {
        history(input_line.history, &(HistEvent){0}, H_ENTER, line->bytes);
    }
    return finish_line(input_line.stale ? INPUT_STALE : INPUT_LINE);
}

static enum input read_line(struct buffer *line)
{
    enum input input = INPUT_NONE;
    while (input == INPUT_NONE && reader_is_ready(0)) {
        struct key key;
        if (!read_key(&key)) {
            return INPUT_HUNG_UP;
        }
        if (key.bytes[0] && (key.bytes[0] != ESCAPE || is_bound(&key))) {
            input = press(&key, line);
        }
    }
    return input;
}

const struct reader editing_reader = {
    .open = open_reader,
    .close = close_reader,
    .show = show,
    .hide = hide,
    .new_question = new_question,
    .read = read_line,
};
