#include "common/base/wire/lines.h"

static void drop_taken(struct lines *lines)
{
    buffer_consume(&lines->bytes, lines->start);
    lines->scanned -= lines->start;
    lines->start = 0;
}

void lines_feed(struct lines *lines, const char *bytes, size_t length)
{
    drop_taken(lines);
    buffer_append(&lines->bytes, bytes, length);
}

void lines_finish(struct lines *lines)
{
    struct line rest = lines_rest(lines);
    if (rest.length > 0 && rest.text[rest.length - 1] != '\n') {
        lines_feed(lines, "\n", 1);
    }
}

bool lines_take(struct lines *lines, struct line *line)
{
    size_t unscanned = lines->bytes.length - lines->scanned;
    char *end = unscanned ? memchr(lines->bytes.bytes + lines->scanned, '\n', unscanned) : NULL;
    if (!end) {
        lines->scanned = lines->bytes.length;
        drop_taken(lines); /* so that a quiet connection holds no memory */
        return false;
    }
    line->text = lines->bytes.bytes + lines->start;
    lines->start = lines->scanned = (size_t)(end + 1 - lines->bytes.bytes);
    end -= end > line->text && end[-1] == '\r';
    *end = '\0';
    line->length = (size_t)(end - line->text);
    return true;
}

struct line lines_rest(const struct lines *lines)
{
    size_t length = lines->bytes.length - lines->start;
    return (struct line){length ? lines->bytes.bytes + lines->start : NULL, length};
}

bool line_is_blank(struct line line)
{
    return strspn(line.text, " \t\r") == line.length;
}

void lines_free(struct lines *lines)
{
    buffer_free(&lines->bytes);
    *lines = (struct lines){0};
}
