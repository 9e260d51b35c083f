#include "common/lab/variation.h"

#include "common/base/count.h"
#include "common/base/json_reader.h"
#include "common/base/json_writer.h"
#include "common/base/memory.h"
#include "common/base/money.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

struct variation *variations_add(struct variations *variations, const char *name,
                                 struct refusal *why)
{
    size_t length = strlen(name);
    if (strspn(name, LETTERS) == 0 || strspn(name, LETTERS "0123456789_") < length ||
        length >= PROGRAM_NAME_SIZE) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "\"%.40s\" is not a name that can be varied", name);
        return NULL;
    }
    for (int i = 0; i < variations->count; i++) {
        if (strcasecmp(variations->items[i].name, name) == 0) {
            refusal_set(why, REFUSAL_BAD_REQUEST, "%s is varied twice: give it one list", name);
            return NULL;
        }
    }
    if (variations->count == VARIATION_MAX_NAMES) {
        refusal_set(why, REFUSAL_TOO_LARGE, "at most %d names can be varied", VARIATION_MAX_NAMES);
        return NULL;
    }
    struct variation *variation = &variations->items[variations->count++];
    *variation =
        (struct variation){.values = memory_zeroed(VARIATION_MAX_ANSWERS, sizeof(int64_t))};
    for (size_t i = 0; i < length; i++) {
        bool is_capital = name[i] >= 'A' && name[i] <= 'Z';
        variation->name[i] = (char)(is_capital ? name[i] - 'A' + 'a' : name[i]);
    }
    return variation;
}

bool variation_add_value(struct variation *variation, int64_t value, struct refusal *why)
{
    for (size_t i = 0; i < variation->count; i++) {
        if (variation->values[i] == value) {
            return true;
        }
    }
    if (variation->count == VARIATION_MAX_ANSWERS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "%s has more than the limit of %s values",
                      variation->name, count_format(VARIATION_MAX_ANSWERS).text);
    }
    variation->values[variation->count++] = value;
    return true;
}

static bool read_values(const cJSON *list, struct variation *variation, struct refusal *why)
{
    if (!cJSON_IsArray(list) || !list->child) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"vary\" needs a list of numbers for %s",
                      variation->name);
    }
    if (cJSON_GetArraySize(list) > VARIATION_MAX_ANSWERS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "%s has more than the limit of %s values",
                      variation->name, count_format(VARIATION_MAX_ANSWERS).text);
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        double hundredths = round(item->valuedouble * ONE);
        if (!cJSON_IsNumber(item) || !(fabs(hundredths) <= (double)MONEY_MAX) ||
            hundredths / ONE != item->valuedouble) {
            return REFUSE(why, REFUSAL_BAD_REQUEST,
                          "A value of %s must be a number of at most a billion, with at most two "
                          "decimals",
                          variation->name);
        }
        if (!variation_add_value(variation, (int64_t)hundredths, why)) {
            return false;
        }
    }
    return true;
}

bool variations_read(const cJSON *request, struct variations *variations, struct refusal *why)
{
    const cJSON *lists = json_field(request, "vary");
    *variations = (struct variations){0};
    if (lists && (!cJSON_IsObject(lists) || !lists->child)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"vary\" must give names their values, as in {\"stake\":[5,10]}");
    }
    for (const cJSON *list = lists ? lists->child : NULL; list; list = list->next) {
        struct variation *variation = variations_add(variations, list->string, why);
        if (!variation || !read_values(list, variation, why) ||
            !variations_check_size(variations, 1, why)) {
            return false;
        }
    }
    return true;
}

void variations_add_to_request(cJSON *request, const struct variations *variations)
{
    cJSON *lists = variations->count > 0 ? cJSON_AddObjectToObject(request, "vary") : NULL;
    for (int i = 0; i < variations->count; i++) {
        const struct variation *variation = &variations->items[i];
        cJSON *list = cJSON_AddArrayToObject(lists, variation->name);
        for (size_t j = 0; j < variation->count; j++) {
            cJSON_AddItemToArray(list, cJSON_CreateNumber((double)variation->values[j] / ONE));
        }
    }
}

bool variations_check_size(const struct variations *variations, int strategies, struct refusal *why)
{
    double answers = strategies;
    for (int i = 0; i < variations->count; i++) {
        answers *= (double)variations->items[i].count;
    }
    return answers <= VARIATION_MAX_ANSWERS ||
           REFUSE(why, REFUSAL_TOO_LARGE,
                  "a sweep has at most %s combinations of strategies and values: take larger steps",
                  count_format(VARIATION_MAX_ANSWERS).text);
}

size_t variations_combinations(const struct variations *variations)
{
    size_t combinations = 1;
    for (int i = 0; i < variations->count; i++) {
        combinations *= variations->items[i].count;
    }
    return combinations;
}

int64_t variations_value(const struct variations *variations, size_t combination, int name)
{
    for (int later = variations->count - 1; later > name; later--) {
        combination /= variations->items[later].count;
    }
    return variations->items[name].values[combination % variations->items[name].count];
}

size_t variations_largest(const struct variations *variations)
{
    size_t combination = 0;
    for (int i = 0; i < variations->count; i++) {
        const struct variation *variation = &variations->items[i];
        size_t largest = 0;
        for (size_t j = 1; j < variation->count; j++) {
            largest = variation->values[j] > variation->values[largest] ? j : largest;
        }
        combination = combination * variation->count + largest;
    }
    return combination;
}

void variations_write_combination(struct buffer *out, const struct variations *variations,
                                  size_t combination)
{
    if (variations->count == 0) {
        return;
    }
    json_begin_object(out, "varied");
    for (int i = 0; i < variations->count; i++) {
        json_write_real(out, variations->items[i].name,
                        (double)variations_value(variations, combination, i) / ONE);
    }
    json_end_object(out);
}

void variations_describe(struct buffer *out, const struct variations *variations,
                         size_t combination)
{
    for (int i = 0; i < variations->count; i++) {
        buffer_printf(out, "%s %s=%.15g", i == 0 ? " with" : ",", variations->items[i].name,
                      (double)variations_value(variations, combination, i) / ONE);
    }
}

void variations_free(struct variations *variations)
{
    for (int i = 0; i < variations->count; i++) {
        free(variations->items[i].values);
    }
    variations->count = 0;
}
