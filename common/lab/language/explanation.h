/* What the compiler can tell a person about a text. */
#pragma once

#include "common/base/buffer.h"
#include "common/lab/language/examples.h"
#include "common/lab/language/program.h"

enum { PROGRAM_MAX_MISTAKES = 20, PROGRAM_MAX_COMPLETIONS = 100, PROGRAM_MAX_EXPECTED = 3 };

/* What was understood of a text: a program and its read-back, or mistakes, one for each line. */
struct explanation {
    struct program *program;
    struct buffer read_back; /* a strategy that compiles to the same program */
    bool says_more;          /* than the text did */
    int mistake_count;
    struct mistake mistakes[PROGRAM_MAX_MISTAKES];
    struct buffer suggestions[PROGRAM_MAX_MISTAKES]; /* each line mended, where that is known */
    const struct example *examples[PROGRAM_MAX_MISTAKES][MOST_EXAMPLES + 1]; /* where it is not */
};

/* What could come next: phrases that take the place of the last line from a column on, and kinds of
 * thing that cannot be listed, such as "an amount". */
struct completions {
    int count;
    struct next_phrase {
        int column;
        char text[48];
    } items[PROGRAM_MAX_COMPLETIONS];
    const char *expected[PROGRAM_MAX_EXPECTED + 1]; /* ends with a NULL */
};
