#include "server/server_log.h"

#include "common/base/text.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static bool silenced;
static time_t second;
static unsigned lines_this_second;
static unsigned long dropped;

__attribute__((format(printf, 2, 0))) static void write_line(const char *prefix, const char *format,
                                                             va_list arguments)
{
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);
    text_defuse(text);
    fprintf(stderr, "%s %s\n", prefix, text);
}

void server_log(const char *format, ...)
{
    time_t now = time(NULL);
    lines_this_second = now == second ? lines_this_second + 1 : 1;
    second = now;
    struct pollfd output = {.fd = STDERR_FILENO, .events = POLLOUT};
    if (silenced || lines_this_second > SERVER_LOG_LINES_PER_SECOND || poll(&output, 1, 0) != 1) {
        dropped++;
        return;
    }
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
    if (dropped > 0) {
        fprintf(stderr, "%s %lu log lines were dropped\n", stamp, dropped);
        dropped = 0;
    }
    va_list arguments;
    va_start(arguments, format);
    write_line(stamp, format, arguments);
    va_end(arguments);
}

void server_log_fatal(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line("dice-server:", format, arguments);
    va_end(arguments);
}

void server_log_silence(void)
{
    silenced = true;
}
