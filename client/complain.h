/* One line on standard error, after "dice: ". What it quotes cannot act on the terminal. */
#pragma once

#include "common/base/options.h"

void remark(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For `return complain(STATUS_USAGE, ...)`. */
enum exit_status complain(enum exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
