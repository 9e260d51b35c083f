/* "Did you mean ...?" Start from {.typed = word}, offer each known word, then read `best`. */
#pragma once

#include <stddef.h>

struct spelling {
    const char *typed;
    const char *best; /* NULL while nothing offered is close enough to be what was meant */
    size_t distance;
};

void spelling_offer(struct spelling *spelling, const char *word);
