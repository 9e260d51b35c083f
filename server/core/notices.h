/* Messages that are neither replies nor events. Times are milliseconds, or DEADLINE_NEVER. */
#pragma once

#include "common/base/buffer.h"
#include "server/core/settings.h"

void notice_write_welcome(struct buffer *out, const struct settings *settings);
void notice_write_presence(struct buffer *out, int seat, bool connected, uint64_t held_for);
void notice_write_warning(struct buffer *out, int seat, uint64_t time_left);
void notice_write_rematch(struct buffer *out, int seat);
void notice_write_progress(struct buffer *out, uint64_t done, uint64_t total);
void notice_write_replaced(struct buffer *out);
