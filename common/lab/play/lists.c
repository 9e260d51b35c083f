#include "common/lab/play/lists.h"

#include "common/lab/play/evaluate.h"

#include <string.h>

static unsigned append(struct evening *evening, struct value_list *list, int64_t item)
{
    if (list->length == PROGRAM_MAX_ITEMS) {
        evening->ending = ENDING_QUIT;
        evening->turn.needs_review = true;
        return NOTED(NOTE_LIST_LIMIT);
    }
    list->items[list->length++] = item;
    return NOTED(NOTE_ACTED);
}

unsigned lists_change(struct evening *evening, const struct program_statement *statement)
{
    const struct program *program = evening->program;
    struct value_list *list = &evening->lists[statement->list];
    enum statement_action action = statement->action;
    if (action == ACTION_APPEND) {
        return append(evening, list, evaluate(evening, statement->value));
    }
    if (action == ACTION_RESET_LIST) {
        const struct list_start *start = &program->lists[statement->list];
        list->length = (uint32_t)start->length;
        memcpy(list->items, &program->steps[start->first_step], list->length * sizeof *list->items);
        return NOTED(NOTE_ACTED);
    }
    if (action != ACTION_DROP_FIRST && list->length > 0) {
        list->length--;
    }
    if (action != ACTION_DROP_LAST && list->length > 0) {
        memmove(list->items, list->items + 1, --list->length * sizeof *list->items);
    }
    return NOTED(NOTE_ACTED);
}
