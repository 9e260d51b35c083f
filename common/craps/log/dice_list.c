#include "common/craps/log/dice_list.h"

#include "common/base/count.h"

#include <stdlib.h>

bool dice_list_refuse_length(struct refusal *why)
{
    return REFUSE(why, REFUSAL_TOO_LARGE, "too many dice: the limit is %s rolls",
                  count_format(DICE_LIST_MAX_ROLLS).text);
}

bool dice_list_adopt(struct dice_list *list, bool read, struct buffer *faces, struct refusal *why)
{
    if (read && faces->length == 0) {
        read = REFUSE(why, REFUSAL_BAD_REQUEST, "there are no dice in it");
    } else if (dice_list_overflows(faces)) {
        read = dice_list_refuse_length(why);
    }
    if (!read) {
        buffer_free(faces);
    }
    *list = (struct dice_list){(uint8_t *)faces->bytes, .count = faces->length};
    return read;
}

void dice_list_free(struct dice_list *list)
{
    free(list->faces);
    *list = (struct dice_list){0};
}
