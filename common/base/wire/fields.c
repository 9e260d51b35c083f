#include "common/base/wire/fields.h"

#include "common/base/json_writer.h"
#include "common/base/text.h"

int shape_find(const struct message_shape *shapes, int count, const char *type)
{
    for (int i = 0; i < count; i++) {
        if (shapes[i].type && shapes[i].type[0] == type[0] && strcmp(shapes[i].type, type) == 0) {
            return i;
        }
    }
    return -1;
}

int shape_of(const struct message_shape *shapes, int count, const cJSON *message)
{
    const char *type = cJSON_GetStringValue(json_field(message, "type"));
    return type ? shape_find(shapes, count, type) : -1;
}

bool field_take_name(const char *text, char *name, struct refusal *why)
{
    if (text_length(text) > NAME_MAX_CHARACTERS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "A name is at most %d characters",
                      NAME_MAX_CHARACTERS);
    }
    text_copy(name, NAME_SIZE, text);
    text_defuse(name);
    return true;
}

bool field_check_table_name(const char *text, struct refusal *why)
{
    size_t length =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-");
    return (length >= 1 && length <= TABLE_NAME_MAX && text[length] == '\0') ||
           REFUSE(why, REFUSAL_BAD_REQUEST,
                  "A table's name is 1 to %d letters (A to Z), digits, - or _", TABLE_NAME_MAX);
}

bool field_check_chat(const char *text, struct refusal *why)
{
    if (text_length(text) > CHAT_MAX_CHARACTERS) {
        return REFUSE(why, REFUSAL_TOO_LARGE, "A chat message is at most %d characters",
                      CHAT_MAX_CHARACTERS);
    }
    return *text || REFUSE(why, REFUSAL_BAD_REQUEST, "There is nothing to say");
}

static bool read_fair(const cJSON *item, const char *name, struct fair_value *value,
                      struct refusal *why)
{
    const char *text = cJSON_GetStringValue(item);
    if (!text || *fair_read(text, value) || !fair_present(value)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be %d lower-case hex digits", name,
                      FAIR_DIGITS);
    }
    return true;
}

static int list_length(const struct field *field)
{
    return field->kind == FIELD_FAIR_LIST ? (int)field->max : 2;
}

static bool read_list(const struct field *field, enum field_kind kind, const cJSON *list,
                      void *value, struct refusal *why)
{
    int length = list_length(field);
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != length) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be a list of %d", field->name, length);
    }
    bool valid = true;
    for (int i = 0; valid && i < length; i++) {
        const cJSON *item = cJSON_GetArrayItem(list, i);
        if (kind == FIELD_HANDS) {
            valid = read_list(field, FIELD_PAIR, item, (int64_t(*)[2])value + i, why);
        } else if (kind == FIELD_PAIR) {
            valid = json_item_integer(item, field->name, field->min, field->max,
                                      (int64_t *)value + i, why);
        } else {
            valid = cJSON_IsNull(item) ||
                    read_fair(item, field->name, (struct fair_value *)value + i, why);
        }
    }
    return valid;
}

static bool read_seat(const struct field *field, const cJSON *item, int *seat, struct refusal *why)
{
    int64_t number = 0;
    if ((item || field->min > 0) &&
        !json_item_integer(item, field->name, 1, field->max, &number, why)) {
        return false;
    }
    *seat = (int)number - 1;
    return true;
}

/* -1 if it is none of them. */
static int find_choice(const struct field *field, const cJSON *item)
{
    const char *text = cJSON_GetStringValue(item);
    for (int i = (int)field->min; text && i <= field->max; i++) {
        if (strcmp(text, field->choices[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static bool refuse_unknown(const struct field *field, struct refusal *why)
{
    return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" has no value known here", field->name);
}

static bool read_choice(const struct field *field, const cJSON *item, unsigned *choice,
                        struct refusal *why)
{
    int found = find_choice(field, item);
    *choice = found < 0 ? 0 : (unsigned)found;
    return found >= 0 || refuse_unknown(field, why);
}

/* Passes over names that it does not know, which a later version may have. */
static bool read_set(const struct field *field, const cJSON *list, unsigned *set, unsigned *first,
                     struct refusal *why)
{
    if (!cJSON_IsArray(list)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must be a list", field->name);
    }
    const cJSON *item;
    cJSON_ArrayForEach (item, list) {
        int found = find_choice(field, item);
        if (!cJSON_IsString(item)) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" must list names", field->name);
        }
        if (found >= 0) {
            *first = *set ? *first : (unsigned)found;
            *set |= 1U << found;
        }
    }
    return *set || refuse_unknown(field, why);
}

static bool read_field(const struct field *field, const cJSON *message, void *value,
                       struct refusal *why)
{
    const cJSON *item = json_field(message, field->name);
    const char *text;
    if (!item && field->optional) {
        if (field->kind == FIELD_PAIR) {
            ((int64_t *)value)[0] = ((int64_t *)value)[1] = field->min - 1;
        } else if (field->kind == FIELD_SEAT) {
            *(int *)value = NOBODY;
        } else if (field->absent != 0) {
            *(int64_t *)value = field->absent;
        }
        return true;
    }
    switch (field->kind) {
    case FIELD_INTEGER:
        return json_item_integer(item, field->name, field->min, field->max, value, why);
    case FIELD_PAIR:
    case FIELD_HANDS:
    case FIELD_FAIR_LIST:
        return read_list(field, field->kind, item, value, why);
    case FIELD_SEAT:
        return read_seat(field, item, value, why);
    case FIELD_CHOICE:
        return read_choice(field, item, value, why);
    case FIELD_SET:
        return read_set(field, item, value, &(unsigned){0}, why);
    case FIELD_RULES:
        return read_set(field, item, &((struct rules_list *)value)->set,
                        &((struct rules_list *)value)->first, why);
    case FIELD_BOOLEAN:
        return json_read_boolean(message, field->name, value, why);
    case FIELD_FAIR:
        return read_fair(item, field->name, value, why);
    case FIELD_NAME:
        return json_read_string(message, field->name, &text, why) &&
               field_take_name(text, value, why);
    case FIELD_STRING:
        return json_read_string(message, field->name, value, why);
    case FIELD_TABLE_NAME:
        return json_read_string(message, field->name, value, why) &&
               field_check_table_name(*(const char **)value, why);
    case FIELD_CHAT:
        return json_read_string(message, field->name, value, why) &&
               field_check_chat(*(const char **)value, why);
    }
    return false;
}

static bool applies(const struct field *field, const void *value)
{
    return !field->applies || field->applies(value);
}

bool fields_read(const struct field *fields, const cJSON *message, void *value, struct refusal *why)
{
    for (const struct field *field = fields; field->name; field++) {
        if (applies(field, value) &&
            !read_field(field, message, (char *)value + field->offset, why)) {
            return false;
        }
    }
    return true;
}

static void write_string(const struct field *field, const char *text, struct buffer *out)
{
    if (!field->optional || (text && *text)) {
        json_write_string(out, field->name, text);
    }
}

static void write_list(const struct field *field, const char *name, enum field_kind kind,
                       const void *value, struct buffer *out)
{
    json_begin_array(out, name);
    for (int i = 0; i < list_length(field); i++) {
        if (kind == FIELD_HANDS) {
            write_list(field, NULL, FIELD_PAIR, (const int64_t *)value + i * 2, out);
        } else if (kind == FIELD_PAIR) {
            json_write_integer(out, NULL, ((const int64_t *)value)[i]);
        } else {
            const struct fair_value *share = (const struct fair_value *)value + i;
            json_write_string(out, NULL, fair_present(share) ? share->hex : NULL);
        }
    }
    json_end_array(out);
}

static void write_set(const struct field *field, unsigned set, unsigned first, struct buffer *out)
{
    if (set == 0) {
        return;
    }
    json_begin_array(out, field->name);
    for (unsigned i = 0, count = (unsigned)field->max + 1; i < count; i++) {
        unsigned choice = (first + i) % count;
        if (set >> choice & 1) {
            json_write_string(out, NULL, field->choices[choice]);
        }
    }
    json_end_array(out);
}

static void write_field(const struct field *field, const void *value, struct buffer *out)
{
    switch (field->kind) {
    case FIELD_INTEGER:
        if (!field->optional || *(const int64_t *)value != field->absent) {
            json_write_integer(out, field->name, *(const int64_t *)value);
        }
        break;
    case FIELD_PAIR:
    case FIELD_HANDS:
    case FIELD_FAIR_LIST:
        if (!field->optional || *(const int64_t *)value >= field->min) {
            write_list(field, field->name, field->kind, value, out);
        }
        break;
    case FIELD_SEAT:
        if (*(const int *)value != NOBODY) {
            json_write_integer(out, field->name, *(const int *)value + 1);
        } else if (!field->optional) {
            json_write_null(out, field->name);
        }
        break;
    case FIELD_CHOICE:
        if (!field->optional || *(const unsigned *)value != 0) {
            json_write_string(out, field->name, field->choices[*(const unsigned *)value]);
        }
        break;
    case FIELD_SET:
        write_set(field, *(const unsigned *)value, 0, out);
        break;
    case FIELD_RULES:
        write_set(field, ((const struct rules_list *)value)->set,
                  ((const struct rules_list *)value)->first, out);
        break;
    case FIELD_BOOLEAN:
        if (!field->optional || *(const bool *)value) {
            json_write_boolean(out, field->name, *(const bool *)value);
        }
        break;
    case FIELD_FAIR:
    case FIELD_NAME:
        write_string(field, value, out);
        break;
    case FIELD_STRING:
    case FIELD_TABLE_NAME:
    case FIELD_CHAT:
        write_string(field, *(const char *const *)value, out);
        break;
    }
}

void fields_write(const struct field *fields, const void *value, struct buffer *out)
{
    for (const struct field *field = fields; field->name; field++) {
        if (applies(field, value)) {
            write_field(field, (const char *)value + field->offset, out);
        }
    }
}
