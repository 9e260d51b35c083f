/* What an output stream can show. A pipe or a file gets plain ASCII, 80 columns wide. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct style {
    bool terminal;
    bool movable; /* the cursor can be moved: a terminal, and not a dumb one */
    bool colour;
    bool unicode;
    int columns;
};

enum ink { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW, INK_MAGENTA, INK_CYAN };

/* Honours NO_COLOR, TERM=dumb, the locale and the window's size at this moment. */
struct style style_of(FILE *stream);

/* The sequence that switches to an ink, or "" without colour. INK_PLAIN switches back. */
const char *style_ink(const struct style *style, enum ink ink);
