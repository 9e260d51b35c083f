/* One line on standard error for each notable event. What it quotes cannot act on a terminal. */
#pragma once

#include <stdbool.h>

enum { SERVER_LOG_LINES_PER_SECOND = 200 };

/* Play never waits for the log: past the rate, or if nobody reads it, lines are counted and
 * dropped. Call it on the event loop only. */
void server_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Why the server will not start or go on. Never dropped. */
void server_log_fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For tests that play a million games. */
void server_log_silence(void);
