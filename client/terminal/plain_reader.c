/* Answers from a pipe, a file or a terminal that cannot edit. */
#include "client/complain.h"
#include "client/input_file.h"
#include "client/terminal/reader.h"
#include "client/typeset.h"
#include "common/base/text.h"
#include "common/base/wire/lines.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

enum { LINE_MAX_BYTES = 64 * 1024, FILE_MAX_BYTES = 64 * 1024 * 1024 };

static struct lines lines;
static bool typed; /* on a terminal, which echoes by itself */
static bool ended;
static bool after_return;

bool reader_is_ready(int milliseconds)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) == 1;
}

/* A file is read whole, since it may have been saved in any encoding. */
static void open_reader(struct completer completion)
{
    (void)completion;
    struct stat input;
    typed = isatty(STDIN_FILENO);
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode)) {
        struct refusal why;
        if (!input_file_read("-", FILE_MAX_BYTES, &lines.bytes, &why)) {
            remark("%s", why.message);
        }
        lines_finish(&lines);
        ended = true;
    }
}

static void close_reader(void)
{
    lines_free(&lines);
}

static void show(const char *panel, const char *prompt)
{
    (void)panel;
    typeset_print(stdout, prompt);
}

static void hide(void)
{
    putchar('\n');
    if (typed && fflush(stdout) != 0) { /* Ctrl-C has ended the tee that showed the question */
        fputc('\n', stderr);
    }
}

static void new_question(void)
{
    tcflush(STDIN_FILENO, TCIFLUSH);
}

/* A line may end in CR, LF or both, and a NUL must not cut it short. */
static void feed(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] != '\n' || !after_return) {
            lines_feed(&lines, bytes[i] == '\r' ? "\n" : bytes[i] == '\0' ? "?" : &bytes[i], 1);
        }
        after_return = bytes[i] == '\r';
    }
}

static void read_more(void)
{
    char bytes[BUFSIZ];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (lines_rest(&lines).length > LINE_MAX_BYTES) {
        remark("standard input has a line of more than 64 KiB, and is read no further");
        lines_free(&lines);
        ended = true;
    } else if (length > 0) {
        feed(bytes, (size_t)length);
    } else if (length == 0 || (errno != EINTR && errno != EAGAIN)) {
        lines_finish(&lines);
        ended = true;
    }
}

static enum input read_line(struct buffer *line)
{
    struct line taken;
    while (!lines_take(&lines, &taken)) {
        if (ended) {
            return typed && !isatty(STDIN_FILENO) ? INPUT_HUNG_UP : INPUT_ENDED;
        }
        if (!reader_is_ready(0)) {
            return INPUT_NONE;
        }
        read_more();
    }
    buffer_append_string(line, text_trim(taken.text));
    if (!typed) {
        text_defuse(line->bytes);
        puts(line->bytes);
    }
    return INPUT_LINE;
}

const struct reader plain_reader = {
    .open = open_reader,
    .close = close_reader,
    .show = show,
    .hide = hide,
    .new_question = new_question,
    .read = read_line,
};
