/* One key from a terminal in raw mode: a character, or a whole escape sequence. */
#pragma once

#include <stdbool.h>

enum { ESCAPE = 27 };

struct key {
    char bytes[24]; /* a string; empty if nothing could be read */
};

/* Call it when there is something to read. False if the terminal is gone. */
bool key_read(struct key *key);
