/* The client's event loop. Callbacks only note what happened; the code that cares waits here and
 * then looks, so a conversation reads from top to bottom. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#define LOOP_FOREVER UINT64_MAX

/* From the first call on, the signals below are noted instead of acting. */
uv_loop_t *loop_get(void);

uint64_t loop_now(void);

/* In milliseconds too, and goes on while the machine sleeps. */
uint64_t loop_wall_clock(void);

/* Returns when something may have happened, or at `deadline`. */
void loop_wait(uint64_t deadline);

/* SIGINT, SIGTERM, SIGHUP or SIGQUIT if one has come, else 0. */
int loop_stop_signal(void);

/* Closes every handle that is left. */
void loop_close(void);
