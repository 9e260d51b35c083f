/* Events as JSON: the one form in which they are sent, stored and verified. A move is the
 * request that becomes one. */
#pragma once

#include "common/base/wire/requests.h"
#include "common/duel/rules/event.h"

/* Whether a message's type is that of an event. */
bool event_recognized(const cJSON *message);

bool event_read(const cJSON *message, struct event *event, struct refusal *why);

/* Appends one line. */
void event_write(const struct event *event, struct buffer *out);

const char *event_name(const struct event *event);

/* Compares only the fields that the type has. */
bool event_equals(const struct event *a, const struct event *b);

/* Reads the event that a request would become, less its seat. */
bool move_read(const cJSON *message, struct event *move, struct refusal *why);

/* `game`, unless it is NULL, keeps the move from counting in any other. */
void move_write(const struct event *move, struct request_id id, const char *game,
                struct buffer *out);

/* An id by which the next function knows the reply. */
struct request_id move_tag(enum event_type move);
bool message_answers_move(const cJSON *message, enum event_type move);
