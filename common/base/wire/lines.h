/* Cuts bytes into lines, however they were split or merged on the way. Starts zeroed. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

struct lines {
    struct buffer bytes;
    size_t start;   /* of what has not been taken */
    size_t scanned; /* no line ends between start and here */
};

struct line {
    char *text; /* without its LF or CRLF, and ended by a NUL */
    size_t length;
};

void lines_feed(struct lines *lines, const char *bytes, size_t length);

/* At the end of the input, makes a line of what lacks a line end. */
void lines_finish(struct lines *lines);

/* Takes the next whole line, which is valid until the next call on `lines`. */
bool lines_take(struct lines *lines, struct line *line);

/* What has not been taken. */
struct line lines_rest(const struct lines *lines);

bool line_is_blank(struct line line);

void lines_free(struct lines *lines);
