#include "client/input_file.h"

#include "common/base/count.h"
#include "common/base/text.h"

#include <errno.h>
#include <stdio.h>

static bool read_stream(FILE *file, size_t limit, struct buffer *text, struct refusal *why)
{
    char block[BUFSIZ];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;) {
        if (length > limit - text->length) {
            return REFUSE(why, REFUSAL_TOO_LARGE, "larger than the limit of %s bytes",
                          count_format(limit).text);
        }
        buffer_append(text, block, length);
    }
    if (ferror(file)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "%s", strerror(errno));
    }
    return text_normalize(text) || REFUSE(why, REFUSAL_BAD_REQUEST, "not a text file");
}

bool input_file_read(const char *path, size_t limit, struct buffer *text, struct refusal *why)
{
    bool named = strcmp(path, "-") != 0;
    FILE *file = named ? fopen(path, "rb") : stdin;
    if (!file) {
        return REFUSE(why, REFUSAL_NOT_FOUND, "%s: %s", path, strerror(errno));
    }
    bool read = read_stream(file, limit, text, why);
    if (named) {
        fclose(file);
    }
    if (!read) {
        buffer_free(text);
        refusal_set(why, why->code, "%s: %s", named ? path : "standard input", why->message);
    }
    return read;
}
