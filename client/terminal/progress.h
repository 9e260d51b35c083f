/* A progress bar on standard error, if that is a terminal. */
#pragma once

#include <stdint.h>

void progress_show(uint64_t done, uint64_t total, const char *unit, double seconds);
void progress_clear(void);
