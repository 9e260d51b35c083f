#include "client/complain.h"

#include "client/style.h"
#include "common/base/text.h"

#include <stdio.h>

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments)
{
    struct buffer line = {0};
    buffer_vprintf(&line, format, arguments);
    text_defuse(line.bytes);
    fflush(stdout);
    /* To a terminal that does not take UTF-8, some of its bytes are control codes. */
    struct style style = style_of(stderr);
    for (char *byte = line.bytes; style.terminal && !style.unicode && *byte; byte++) {
        *byte = (char)(*byte & 0x80 ? '?' : *byte);
    }
    fprintf(stderr, "dice: %s\n", line.bytes);
    buffer_free(&line);
}

void remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

enum exit_status complain(enum exit_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    return status;
}
