/* Events as JSON: the one form in which they are sent, stored and verified. A move is the
 * request that becomes one. */
#pragma once

#include "common/base/wire/requests.h"
#include "common/duel/rules/event.h"

/* Whether a message's type is that of an event. */
bool duel_event_recognized(const cJSON *message);

bool duel_event_read(const cJSON *message, struct duel_event *event, struct refusal *why);

/* Appends one line. */
void duel_event_write(const struct duel_event *event, struct buffer *out);

const char *duel_event_name(const struct duel_event *event);

/* Compares only the fields that the type has. */
bool duel_event_equals(const struct duel_event *a, const struct duel_event *b);

/* Reads the event that a request would become, less its seat. */
bool move_read(const cJSON *message, struct duel_event *move, struct refusal *why);

/* `game`, unless it is NULL, keeps the move from counting in any other. */
void move_write(const struct duel_event *move, struct request_id id, const char *game,
                struct buffer *out);

/* An id by which the next function knows the reply. */
struct request_id move_tag(enum duel_event_type move);
bool message_answers_move(const cJSON *message, enum duel_event_type move);
