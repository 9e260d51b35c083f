/* What the fuzz targets share. */
#pragma once

#include "common/base/refusal.h"
#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define HOLDS(property)                                                                            \
    ((property)                                                                                    \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #property), abort()))

/* Whether it is valid UTF-8 that cannot act on a terminal. */
static inline bool is_printable(const char *text)
{
    for (size_t left = strlen(text), size; left > 0; left -= size, text += size) {
        uint32_t character;
        size = text_decode(text, left, &character);
        if (size == 0 || text_is_dangerous(character)) {
            return false;
        }
    }
    return true;
}

static inline bool explains(const struct refusal *why)
{
    return why->message[0] != '\0' && is_printable(why->message);
}
