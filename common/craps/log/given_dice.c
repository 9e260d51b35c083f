#include "common/craps/log/given_dice.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/craps/log/rows.h"
#include "common/craps/table/roll.h"

enum { MAX_LISTED_ROLLS = 100000 };

/* A character for each roll from 1-1, 1-2 to 6-6, and then for each total from 2 to 12. */
static const char codes[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJK";

static const char *const sources[] = {"dice", "packed_dice", "log"};

const char *given_dice_field(const cJSON *request)
{
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (json_field(request, sources[i])) {
            return sources[i];
        }
    }
    return NULL;
}

static bool read_listed(const cJSON *request, struct buffer *faces, struct refusal *why)
{
    const cJSON *array = NULL;
    if (!json_read_array(request, "dice", &array, why)) {
        return false;
    }
    int count = cJSON_GetArraySize(array);
    if (count > 2 * MAX_LISTED_ROLLS) {
        return REFUSE(why, REFUSAL_TOO_LARGE,
                      "too many dice: the limit is %s rolls, or more in \"packed_dice\"",
                      count_format(MAX_LISTED_ROLLS).text);
    }
    if (count == 0 || count % 2 != 0) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"dice\" must hold one or more rolls of two faces each");
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        int64_t face = 0;
        if (!json_item_integer(item, "dice", 1, CRAPS_FACES, &face, why)) {
            return false;
        }
        buffer_append(faces, &(uint8_t){(uint8_t)face}, 1);
    }
    return true;
}

static bool read_packed(const cJSON *request, struct dice_list *list, struct refusal *why)
{
    const char *text = NULL;
    if (!json_read_string(request, "packed_dice", &text, why)) {
        return false;
    }
    struct buffer faces = {0};
    bool totals = *text >= 'A' && *text <= 'Z';
    for (const char *code;
         *text != '\0' && (code = strchr(codes, *text)) && (code - codes >= ROLL_COUNT) == totals;
         text++) {
        int index = (int)(code - codes);
        struct dice_pair roll =
            totals ? dice_list_stand_in(index - ROLL_COUNT + CRAPS_LOWEST_TOTAL)
                   : (struct dice_pair){(uint8_t)roll_first(index), (uint8_t)roll_second(index)};
        buffer_append(&faces, (uint8_t[]){roll.first, roll.second}, 2);
    }
    bool read =
        *text == '\0' ||
        REFUSE(why, REFUSAL_BAD_REQUEST,
               "\"packed_dice\" takes 0 to 9 and a to z for faces, or else A to K for totals");
    read = dice_list_adopt(list, read, &faces, why);
    list->totals_only = read && totals;
    return read;
}

static bool read_log_options(const cJSON *request, struct log_options *options, struct refusal *why)
{
    const cJSON *columns = NULL;
    if ((json_field(request, "log_totals") &&
         !json_read_boolean(request, "log_totals", &options->totals, why)) ||
        (json_field(request, "log_columns") &&
         !json_read_array(request, "log_columns", &columns, why))) {
        return false;
    }
    int count = cJSON_GetArraySize(columns);
    for (int i = 0; i < count && count <= 2; i++) {
        int64_t column = 0;
        if (!json_item_integer(cJSON_GetArrayItem(columns, i), "log_columns", 1, LOG_MAX_COLUMNS,
                               &column, why)) {
            return false;
        }
        options->columns[i] = (int)column;
    }
    return count <= 2 ||
           REFUSE(why, REFUSAL_BAD_REQUEST, "\"log_columns\" takes one or two columns");
}

static bool read_log(const cJSON *request, struct dice_list *list, struct log_reading *reading,
                     struct refusal *why)
{
    const char *text = NULL;
    struct log_options options = {0};
    return json_read_string(request, "log", &text, why) &&
           read_log_options(request, &options, why) &&
           (log_parse(text, options, list, reading, why) ||
            REFUSE(why, why->code, "log: %s", why->message));
}

bool given_dice_read(const cJSON *request, struct dice_list *list, struct log_reading *reading,
                     struct refusal *why)
{
    *list = (struct dice_list){0};
    *reading = (struct log_reading){0};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        count += json_field(request, sources[i]) != NULL;
    }
    if (count > 1) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "Give only one of \"dice\", \"packed_dice\" and \"log\"");
    }
    if (json_field(request, "log")) {
        return read_log(request, list, reading, why);
    }
    if (json_field(request, "log_totals") || json_field(request, "log_columns")) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"log_totals\" and \"log_columns\" need \"log\"");
    }
    if (json_field(request, "packed_dice")) {
        return read_packed(request, list, why);
    }
    struct buffer faces = {0};
    return count == 0 || dice_list_adopt(list, read_listed(request, &faces, why), &faces, why);
}

void given_dice_write(struct buffer *out, const struct dice_list *list)
{
    if (!list->totals_only && dice_list_rolls(list) <= MAX_LISTED_ROLLS) {
        json_begin_array(out, "dice");
        for (size_t index = 0; index < list->count; index++) {
            json_write_integer(out, NULL, list->faces[index]);
        }
        json_end_array(out);
        return;
    }
    struct buffer packed = {0};
    for (size_t index = 0; index < dice_list_rolls(list); index++) {
        struct dice_pair roll = dice_list_roll(list, index);
        int code = list->totals_only ? ROLL_COUNT + dice_pair_total(roll) - CRAPS_LOWEST_TOTAL
                                     : roll_of(roll.first, roll.second);
        buffer_append(&packed, &codes[code], 1);
    }
    json_write_string(out, "packed_dice", buffer_string(&packed));
    buffer_free(&packed);
}

void given_dice_write_reading(struct buffer *out, const struct log_reading *reading)
{
    if (reading->text[0] != '\0') {
        json_write_string(out, "reading", reading->text);
    }
}
