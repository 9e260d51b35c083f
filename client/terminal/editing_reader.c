/* Answers from a terminal, through libedit. It gets one key at a time, so the game never waits. */
#include "client/loop.h"
#include "client/style.h"
#include "client/terminal/reader.h"
#include "common/base/memory.h"

#include <errno.h>
#include <histedit.h>
#include <termios.h>
#include <unistd.h>
#include <wchar.h>

enum {
    HISTORY_LINES = 200,
    /* How long the rest of a key's escape sequence may take. A lone Esc must not stall the game. */
    SEQUENCE_WAIT_MS = 250,
    CONTROL_D = 4,
};

/* What libedit lacks, and its keys that would wait for another one. */
static const struct binding {
    const char *key;
    const char *action;
} bindings[] = {
    {"^W", "ed-delete-prev-word"},
    {"^U", "vi-kill-line-prev"},
    {"\033[1~", "ed-move-to-beg"},
    {"\033[4~", "ed-move-to-end"},
    {"\033[1;5D", "ed-prev-word"},
    {"\033[1;5C", "em-next-word"},
    {"\033[3~", "ed-delete-next-char"},
    {"\033[2~", "ed-ignore"},
    {"\033[5~", "ed-ignore"},
    {"\033[6~", "ed-ignore"},
    {"\033x", "ed-ignore"},
    {"\033X", "ed-ignore"},
    {"^V", "ed-ignore"},
};

static struct {
    EditLine *editor;
    History *history;
    uv_signal_t suspend;
    uv_signal_t resize;
    struct buffer prompt;
    bool editing; /* a line has been started */
    bool showing;
    bool stale;
    bool hung_up;
} state;

static const char *give_prompt(EditLine *editor)
{
    (void)editor;
    return buffer_string(&state.prompt);
}

static int read_character(EditLine *editor, wchar_t *character)
{
    (void)editor;
    mbstate_t partial = {0};
    while (reader_is_ready(SEQUENCE_WAIT_MS)) {
        char byte;
        ssize_t length = read(STDIN_FILENO, &byte, 1);
        if (length != 1) {
            state.hung_up = length == 0 || (errno != EINTR && errno != EAGAIN);
            break;
        }
        size_t used = mbrtowc(character, byte == '\t' ? " " : &byte, 1, &partial);
        if (used != (size_t)-2) {
            bool unknown = used == (size_t)-1 || ((byte & 0x80) && wcwidth(*character) < 0);
            *character = unknown ? L'?' : *character;
            return 1;
        }
    }
    return 0;
}

static bool is_empty(void)
{
    const LineInfoW *line = el_wline(state.editor);
    return line->lastchar == line->buffer;
}

/* libedit cannot erase its own line, so this works out how far the cursor has wrapped. */
static int rows_above_cursor(void)
{
    int columns = style_of(stdout).columns;
    int cells = (int)state.prompt.length;
    const LineInfoW *line = el_wline(state.editor);
    for (const wchar_t *character = line->buffer; character < line->cursor; character++) {
        int width = wcwidth(*character);
        cells += width + (cells % columns + width > columns);
    }
    return cells / columns;
}

static void hide(void)
{
    int rows = rows_above_cursor();
    if (rows > 0) {
        printf("\033[%dA", rows);
    }
    /* Erasing downwards from the top left corner makes tmux scroll the screen away. */
    fputs("\r \033[J\r\033[K", stdout);
    state.showing = false;
}

static void draw(void)
{
    if (state.editing) {
        el_set(state.editor, EL_REFRESH);
    } else {
        el_set(state.editor, EL_UNBUFFERED, 1);
    }
    state.editing = state.showing = true;
}

static void show(const char *prompt)
{
    buffer_free(&state.prompt);
    buffer_append_string(&state.prompt, prompt);
    draw();
}

static void suspend(void)
{
    fflush(stdout);
    el_set(state.editor, EL_PREP_TERM, 0);
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    el_set(state.editor, EL_PREP_TERM, 1);
}

/* After either signal, the window may have another size. */
static void on_signal(uv_signal_t *handle, int number)
{
    (void)handle;
    bool was_showing = state.showing;
    if (was_showing) {
        hide();
    }
    if (number == SIGTSTP) {
        suspend();
    }
    el_resize(state.editor);
    if (was_showing) {
        draw();
    }
}

static void open_reader(void)
{
    state.history = history_init();
    history(state.history, &(HistEvent){0}, H_SETSIZE, HISTORY_LINES);
    history(state.history, &(HistEvent){0}, H_SETUNIQUE, 1);
    state.editor = el_init("dice", stdin, stdout, stderr);
    el_set(state.editor, EL_EDITOR, "emacs");
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        el_set(state.editor, EL_BIND, bindings[i].key, bindings[i].action, NULL);
    }
    el_set(state.editor, EL_HIST, history, state.history);
    el_set(state.editor, EL_PROMPT, give_prompt);
    el_wset(state.editor, EL_GETCFN, read_character);
    uv_signal_init(loop_get(), &state.suspend);
    uv_signal_start(&state.suspend, on_signal, SIGTSTP);
    uv_signal_init(loop_get(), &state.resize);
    uv_signal_start(&state.resize, on_signal, SIGWINCH);
}

static void close_reader(void)
{
    uv_close((uv_handle_t *)&state.suspend, NULL);
    uv_close((uv_handle_t *)&state.resize, NULL);
    el_end(state.editor);
    history_end(state.history);
    buffer_free(&state.prompt);
    /* Keys that were meant for the game must not reach the shell. */
    tcflush(STDIN_FILENO, TCIFLUSH);
}

static void new_question(void)
{
    state.stale = state.editing && !is_empty();
}

static enum input finish_line(enum input input)
{
    el_set(state.editor, EL_UNBUFFERED, 0);
    el_set(state.editor, EL_PREP_TERM, 1); /* or the terminal would echo keys until the next line */
    state.editing = state.showing = state.stale = false;
    return input;
}

static enum input read_line(struct buffer *line)
{
    while (!state.hung_up && reader_is_ready(0)) {
        /* After each key this is the line so far, and nothing marks its end but `length`. */
        int length;
        const wchar_t *text = el_wgets(state.editor, &length);
        if (text && text[0] == CONTROL_D) {
            putchar('\n');
            return finish_line(INPUT_ENDED);
        }
        if (text && text[length - 1] == L'\n') {
            buffer_printf(line, "%ls", text);
            line->bytes[--line->length] = '\0';
            if (line->length > 0) {
                history(state.history, &(HistEvent){0}, H_ENTER, line->bytes);
            }
            return finish_line(state.stale ? INPUT_STALE : INPUT_LINE);
        }
        state.stale = state.stale && !is_empty();
    }
    return state.hung_up ? INPUT_HUNG_UP : INPUT_NONE;
}

const struct reader editing_reader = {
    .open = open_reader,
    .close = close_reader,
    .show = show,
    .hide = hide,
    .new_question = new_question,
    .read = read_line,
};
