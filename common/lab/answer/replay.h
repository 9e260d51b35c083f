/* One evening, told roll by roll. */
#pragma once

#include "common/lab/request.h"

/* A page that has this many bytes takes one more roll. */
enum { REPLAY_PAGE_BYTES = 1024 * 1024 };

/* Writes the `replay` field: the page of rolls after `request->after`. */
void replay_write(const struct strategy_request *request, struct buffer *out);

/* Writes the `replays` field: how each of the strategies came out on the given dice. */
void replay_write_results(const struct strategy_request *request, struct buffer *out);
