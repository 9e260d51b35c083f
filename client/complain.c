#include "client/complain.h"

#include "client/typeset.h"
#include "common/base/text.h"

#include <stdio.h>

__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list arguments)
{
    struct buffer line = {0};
    buffer_append_string(&line, "dice: ");
    buffer_vprintf(&line, format, arguments);
    text_defuse(line.bytes);
    buffer_append_string(&line, "\n");
    fflush(stdout);
    typeset_print(stderr, line.bytes);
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
