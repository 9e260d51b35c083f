/* Dice as a request carries them: as `dice`, as `packed_dice`, or as the text of a `log`. */
#pragma once

#include "common/craps/log/log.h"

#include <cJSON.h>

/* For a request's list of the fields that it knows. */
#define GIVEN_DICE_FIELDS "dice", "packed_dice", "log", "log_totals", "log_columns"

/* The name of the field that gives dice, or NULL if none does. */
const char *given_dice_field(const cJSON *request);

/* Leaves the list empty if no dice are given, or if they are refused. */
bool given_dice_read(const cJSON *request, struct dice_list *list, struct log_reading *reading,
                     struct refusal *why);

/* Writes `dice`, which every server knows, if that can hold them. */
void given_dice_write(struct buffer *out, const struct dice_list *list);

/* Adds `reading` to a reply, if there is anything to say. */
void given_dice_write_reading(struct buffer *out, const struct log_reading *reading);
