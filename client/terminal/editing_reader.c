/* Answers from a terminal, through libedit, one key at a time so that the game never waits for it.
 */
#include "client/loop.h"
#include "client/style.h"
#include "client/terminal/reader.h"

#include <errno.h>
#include <histedit.h>
#include <unistd.h>
#include <wchar.h>

enum {
    HISTORY_LINES = 200,
    /* How long the rest of a key's escape sequence may take. A lone Esc must not stall the game. */
    SEQUENCE_WAIT_MS = 250,
    CONTROL_D = 4,
};

static struct {
    EditLine *editor;
    History *history;
    uv_signal_t suspend;
    uv_signal_t resize;
    struct buffer prompt;
    bool editing; /* a line has been started, and the terminal is raw */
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
        size_t used = mbrtowc(character, &byte, 1, &partial);
        if (used != (size_t)-2) {
            *character = used == (size_t)-1 ? L'?' : *character;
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
        int width = wcwidth(*character) < 0 ? 2 : wcwidth(*character);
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
    fputs("\r\033[J", stdout);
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

static void on_resize(uv_signal_t *signal, int number)
{
    (void)signal;
    (void)number;
    bool was_showing = state.showing;
    if (was_showing) {
        hide();
    }
    el_resize(state.editor);
    if (was_showing) {
        draw();
    }
}

static void on_suspend(uv_signal_t *signal, int number)
{
    bool was_showing = state.showing;
    if (was_showing) {
        hide();
    }
    fflush(stdout);
    el_set(state.editor, EL_PREP_TERM, 0);
    uv_signal_stop(signal);
    raise(number);
    uv_signal_start(signal, on_suspend, number);
    el_set(state.editor, EL_PREP_TERM, state.editing);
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
    el_set(state.editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(state.editor, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_set(state.editor, EL_HIST, history, state.history);
    el_set(state.editor, EL_PROMPT, give_prompt);
    el_wset(state.editor, EL_GETCFN, read_character);
    uv_signal_init(loop_get(), &state.suspend);
    uv_signal_start(&state.suspend, on_suspend, SIGTSTP);
    uv_signal_init(loop_get(), &state.resize);
    uv_signal_start(&state.resize, on_resize, SIGWINCH);
}

static void close_reader(void)
{
    uv_close((uv_handle_t *)&state.suspend, NULL);
    uv_close((uv_handle_t *)&state.resize, NULL);
    el_end(state.editor);
    history_end(state.history);
    buffer_free(&state.prompt);
}

static void new_question(void)
{
    state.stale = state.editing && !is_empty();
}

static enum input finish_line(const char *text, struct buffer *line)
{
    enum input input = text[0] == CONTROL_D ? INPUT_ENDED : state.stale ? INPUT_STALE : INPUT_LINE;
    buffer_append(line, text, strcspn(text, "\n"));
    if (input == INPUT_ENDED) {
        putchar('\n');
    } else if (line->length > 0) {
        history(state.history, &(HistEvent){0}, H_ENTER, line->bytes);
    }
    el_set(state.editor, EL_UNBUFFERED, 0);
    state.editing = state.showing = state.stale = false;
    return input;
}

static enum input read_line(struct buffer *line)
{
    while (!state.hung_up && reader_is_ready(0)) {
        int length;
        const char *text = el_gets(state.editor, &length);
        if (text && (strchr(text, '\n') || text[0] == CONTROL_D)) {
            return finish_line(text, line);
        }
        state.stale = state.stale && !is_empty();
    }
    return state.hung_up ? INPUT_HUNG_UP : INPUT_NONE;
}

const struct reader editing_reader = {open_reader, close_reader, show,
                                      hide,        new_question, read_line};
