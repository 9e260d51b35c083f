/* Dice given in advance: as people write them in a file, and as a request carries them. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"
#include "common/craps/rules.h"

#include <cJSON.h>
#include <stdint.h>

enum {
    DICE_LIST_MAX_ROLLS = 100000,
    DICE_LIST_MAX_FILE_BYTES = 16 * 1024 * 1024, /* room for a comment on every roll */
};

/* Faces from 1 to 6, two to a roll. A zeroed list is empty. */
struct dice_list {
    uint8_t *faces;
    size_t count;
};

static inline size_t dice_list_rolls(const struct dice_list *list)
{
    return list->count / 2;
}

static inline struct craps_roll dice_list_roll(const struct dice_list *list, size_t index)
{
    return (struct craps_roll){list->faces[2 * index], list->faces[2 * index + 1]};
}

/* The next three fill a list with at least one face, or refuse and leave nothing to free. */

/* Reads whole rolls such as "3 4", "3,4", "3-4" or "34", with comments from # to the end of the
 * line. A refusal for a mistake starts with its line: "line 3: ...". */
bool dice_list_parse(const char *text, struct dice_list *list, struct refusal *why);

/* Like dice_list_parse, but the number of faces may be odd. */
bool dice_list_parse_faces(const char *text, struct dice_list *list, struct refusal *why);

/* Reads whole rolls from a request's flat `dice` field. */
bool dice_list_read(const cJSON *request, struct dice_list *list, struct refusal *why);

/* Writes the `dice` field. */
void dice_list_write(struct buffer *out, const struct dice_list *list);

void dice_list_free(struct dice_list *list);
