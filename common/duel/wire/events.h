/* Events as JSON: the one form in which they are sent, stored and verified. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/json_reader.h"
#include "common/duel/rules/event.h"

/* Whether a message's type is that of an event. */
bool event_recognized(const cJSON *message);

bool event_read(const cJSON *message, struct event *event, struct refusal *why);

/* Appends one line. */
void event_write(const struct event *event, struct buffer *out);

const char *event_name(const struct event *event);

/* Compares only the fields that the type has. */
bool event_equals(const struct event *a, const struct event *b);
