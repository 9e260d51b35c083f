/* Dice given in advance. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/refusal.h"
#include "common/craps/pass_line.h"

#include <stdint.h>

enum { DICE_LIST_MAX_ROLLS = 1000000 };

/* What a log knows of each throw. Only `dice rolls` has a use for the faces of one die. */
enum dice_kind { DICE_ROLLS, DICE_TOTALS, DICE_FACES };

/* Faces from 1 to 6, two to a roll. A zeroed list is empty. */
struct dice_list {
    uint8_t *faces;
    size_t count;
    bool totals_only; /* the faces are not known: these only stand in for their totals */
};

static inline size_t dice_list_rolls(const struct dice_list *list)
{
    return list->count / 2;
}

static inline struct dice_pair dice_list_roll(const struct dice_list *list, size_t index)
{
    return (struct dice_pair){list->faces[2 * index], list->faces[2 * index + 1]};
}

static inline struct dice_pair dice_list_stand_in(int total)
{
    return (struct dice_pair){(uint8_t)(total / 2), (uint8_t)(total - total / 2)};
}

/* Whether these are already too many to adopt, so that a reader may stop. */
static inline bool dice_list_overflows(const struct buffer *faces)
{
    return faces->length > 2 * DICE_LIST_MAX_ROLLS;
}

bool dice_list_refuse_length(struct refusal *why);

/* Takes over the faces if they were `read` and are neither none nor too many. Otherwise it frees
 * them and leaves the list empty. */
bool dice_list_adopt(struct dice_list *list, bool read, struct buffer *faces, struct refusal *why);

void dice_list_free(struct dice_list *list);
