/* The two ways of reading answers, for console.c: a line editor, or plain lines. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum input {
    INPUT_NONE, /* nothing yet */
    INPUT_LINE,
    INPUT_STALE, /* a line that was begun before the question now open */
    INPUT_ENDED,
    INPUT_HUNG_UP, /* the terminal is gone, which is not the player's wish to leave */
};

/* What Tab does. Zeroed, it does nothing. */
struct completer {
    /* Appends each line that what is typed may become, with its line end. */
    void (*list)(const void *context, const char *typed, struct buffer *lines);
    const void *context;
};

struct reader {
    void (*open)(struct completer completion);
    void (*close)(void);
    /* `panel` is whole lines, which go when the prompt does. Only an editor can show them. */
    void (*show)(const char *panel, const char *prompt);
    void (*hide)(void);         /* makes room for output */
    void (*new_question)(void); /* what is half typed is not its answer */
    /* Does not wait. After a line or the end, the prompt is no longer showing. */
    enum input (*read)(struct buffer *line);
};

extern const struct reader editing_reader;
extern const struct reader plain_reader;

/* Whether reading standard input would return within this time. */
bool reader_is_ready(int milliseconds);
