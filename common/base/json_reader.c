#include "common/base/json_reader.h"

#include "common/base/count.h"
#include "common/base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct json_cursor {
    const char *at;
    const char *end;
};

static bool take(struct json_cursor *cursor, char byte)
{
    bool found = cursor->at < cursor->end && *cursor->at == byte;
    cursor->at += found;
    return found;
}

static size_t take_digits(struct json_cursor *cursor)
{
    const char *start = cursor->at;
    while (cursor->at < cursor->end && *cursor->at >= '0' && *cursor->at <= '9') {
        cursor->at++;
    }
    return (size_t)(cursor->at - start);
}

/* cJSON hands numbers to strtod, which also takes "01", "1." and "-.5". */
static bool take_number(struct json_cursor *cursor)
{
    take(cursor, '-');
    if (take(cursor, '0') ? take_digits(cursor) > 0 : take_digits(cursor) == 0) {
        return false;
    }
    if (take(cursor, '.') && take_digits(cursor) == 0) {
        return false;
    }
    if (take(cursor, 'e') || take(cursor, 'E')) {
        (void)(take(cursor, '+') || take(cursor, '-'));
        return take_digits(cursor) > 0;
    }
    return true;
}

static bool take_escape(struct json_cursor *cursor)
{
    if (!take(cursor, 'u')) {
        (void)(take(cursor, '"') || take(cursor, '\\')); /* cJSON checks the others */
        return true;
    }
    if (cursor->end - cursor->at < 4 || memcmp(cursor->at, "0000", 4) == 0) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        if (!isxdigit((unsigned char)*cursor->at++)) {
            return false;
        }
    }
    return true;
}

/* Each scan returns what is wrong, or NULL. */
static const char *scan_string(struct json_cursor *cursor)
{
    while (cursor->at < cursor->end && !take(cursor, '"')) {
        uint32_t character = (uint8_t)*cursor->at;
        size_t left = (size_t)(cursor->end - cursor->at);
        size_t size = character < 0x80 ? 1 : text_decode(cursor->at, left, &character);
        if (size == 0) {
            return "a string is not valid UTF-8";
        }
        cursor->at += size;
        if (character < ' ') {
            return "a string has a control character that is not escaped";
        }
        if (character == '\\' && !take_escape(cursor)) {
            return "a string has a bad \\u escape";
        }
    }
    return NULL;
}

/* Finds only the faults that cJSON would let through. */
static const char *scan(struct json_cursor cursor)
{
    const char *fault = NULL;
    int depth = 0;
    while (!fault && cursor.at < cursor.end) {
        char byte = *cursor.at;
        if (byte == '-' || (byte >= '0' && byte <= '9')) {
            fault = take_number(&cursor) ? NULL : "a number is malformed";
            continue;
        }
        cursor.at++;
        if (byte == '"') {
            fault = scan_string(&cursor);
        } else if (byte == '{' || byte == '[') {
            fault = ++depth > JSON_MAX_DEPTH ? "it is nested more than 16 deep" : NULL;
        } else if (byte == '}' || byte == ']') {
            depth--;
        } else if ((uint8_t)byte < ' ' && byte != '\t' && byte != '\r' && byte != '\n') {
            fault = "it has a control character";
        }
    }
    return fault;
}

static bool check_keys(const cJSON *parent, struct refusal *why)
{
    int fields = 0;
    for (const cJSON *item = parent->child; item; item = item->next) {
        if (item->string && ++fields > JSON_MAX_FIELDS) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "An object has more than %d fields",
                          JSON_MAX_FIELDS);
        }
        for (const cJSON *other = parent->child; item->string && other != item;
             other = other->next) {
            if (other->string && strcmp(other->string, item->string) == 0) {
                return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%.40s\" is repeated", item->string);
            }
        }
        if (item->child && !check_keys(item, why)) {
            return false;
        }
    }
    return true;
}

static void skip_space(struct json_cursor *scanner)
{
    while (scanner->at < scanner->end && isspace((unsigned char)*scanner->at)) {
        scanner->at++;
    }
}

static bool only_space(struct json_cursor rest)
{
    skip_space(&rest);
    return rest.at == rest.end;
}

cJSON *json_parse(const char *text, size_t length, struct refusal *why)
{
    const char *fault = scan((struct json_cursor){text, text + length});
    const char *rest = text;
    cJSON *root = fault ? NULL : cJSON_ParseWithLengthOpts(text, length, &rest, false);
    if (!root || !cJSON_IsObject(root) || !only_space((struct json_cursor){rest, text + length})) {
        refusal_set(why, REFUSAL_BAD_REQUEST, "The line is not one JSON object%s%s",
                    fault ? ": " : "", fault ? fault : "");
    } else if (check_keys(root, why)) {
        return root;
    }
    cJSON_Delete(root);
    return NULL;
}

static enum json_peek peek_value(struct json_cursor *scanner, char *value, size_t size)
{
    skip_space(scanner);
    if (!take(scanner, '"')) {
        return JSON_PEEK_ABSENT;
    }
    const char *start = scanner->at;
    scan_string(scanner);
    size_t length = (size_t)(scanner->at - start);
    if (scanner->at == scanner->end || memchr(start, '\\', length)) {
        return JSON_PEEK_UNKNOWN;
    }
    size_t kept = (length < size ? length : size) - 1; /* less the closing quote */
    memcpy(value, start, kept);
    value[kept] = '\0';
    return JSON_PEEK_FOUND;
}

enum json_peek json_peek_string(const char *text, size_t length, const char *name, char *value,
                                size_t size)
{
    struct json_cursor scanner = {text, text + length};
    for (int depth = 0; scanner.at < scanner.end;) {
        char byte = *scanner.at++;
        const char *key = scanner.at;
        depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        if (byte == '"' && depth > 0) {
            scan_string(&scanner);
            bool matches = depth == 1 && (size_t)(scanner.at - key) == strlen(name) + 1 &&
                           memcmp(key, name, strlen(name)) == 0;
            skip_space(&scanner);
            if (matches && take(&scanner, ':')) {
                return peek_value(&scanner, value, size);
            }
        } else if (depth <= 0 && isgraph((unsigned char)byte)) {
            return JSON_PEEK_ABSENT;
        }
    }
    return JSON_PEEK_UNKNOWN;
}

const cJSON *json_field(const cJSON *object, const char *name)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, name);
    return cJSON_IsNull(item) ? NULL : item;
}

bool json_field_is(const cJSON *object, const char *name, const char *text)
{
    const cJSON *item = json_field(object, name);
    return item && cJSON_IsString(item) && strcmp(item->valuestring, text) == 0;
}

static bool wrong_type(const cJSON *item, const char *name, const char *type, struct refusal *why)
{
    return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%s\" %s %s", name,
                  item ? "must be" : "is missing: it takes", type);
}

bool json_item_integer(const cJSON *item, const char *name, int64_t min, int64_t max,
                       int64_t *value, struct refusal *why)
{
    if (!item || !cJSON_IsNumber(item)) {
        return wrong_type(item, name, "a whole number", why);
    }
    min = min < -JSON_MAX_INTEGER ? -JSON_MAX_INTEGER : min;
    max = max > JSON_MAX_INTEGER ? JSON_MAX_INTEGER : max;
    double number = item->valuedouble;
    if (!(number >= (double)min && number <= (double)max) || (double)(int64_t)number != number) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"%s\" must be a whole number from %" PRId64 " to %" PRId64, name, min, max);
    }
    *value = (int64_t)number;
    return true;
}

bool json_read_integer(const cJSON *object, const char *name, int64_t min, int64_t max,
                       int64_t *value, struct refusal *why)
{
    return json_item_integer(json_field(object, name), name, min, max, value, why);
}

bool json_read_limited(const cJSON *object, const char *name, int64_t min, int64_t limit,
                       int64_t *value, struct refusal *why)
{
    if (!cJSON_IsNumber(json_field(object, name))) {
        return wrong_type(json_field(object, name), name, "a whole number", why);
    }
    if (!json_read_integer(object, name, min, JSON_MAX_INTEGER, value, why)) {
        return REFUSE(why, REFUSAL_BAD_REQUEST,
                      "\"%s\" must be a whole number from %" PRId64 " to %s", name, min,
                      count_format((uint64_t)limit).text);
    }
    return *value <= limit || REFUSE(why, REFUSAL_TOO_LARGE, "\"%s\" is over the limit of %s", name,
                                     count_format((uint64_t)limit).text);
}

bool json_read_boolean(const cJSON *object, const char *name, bool *value, struct refusal *why)
{
    const cJSON *item = json_field(object, name);
    if (!cJSON_IsBool(item)) {
        return wrong_type(item, name, "true or false", why);
    }
    *value = cJSON_IsTrue(item);
    return true;
}

bool json_read_string(const cJSON *object, const char *name, const char **value,
                      struct refusal *why)
{
    const cJSON *item = json_field(object, name);
    if (!item || !cJSON_IsString(item)) {
        return wrong_type(item, name, "a string", why);
    }
    *value = item->valuestring;
    return true;
}

bool json_read_array(const cJSON *object, const char *name, const cJSON **value,
                     struct refusal *why)
{
    *value = json_field(object, name);
    return (*value && cJSON_IsArray(*value)) || wrong_type(*value, name, "a list", why);
}

bool json_read_seed(const cJSON *object, const char *name, uint64_t *value, struct refusal *why)
{
    const cJSON *item = json_field(object, name);
    const char *digits = cJSON_GetStringValue(item);
    return (digits && !digits[strspn(digits, "0123456789")] &&
            count_parse(name, digits, 0, UINT64_MAX, value, why)) ||
           wrong_type(item, name, "a string of decimal digits, below 2^64", why);
}

bool json_only_fields(const cJSON *object, const char *const *names, struct refusal *why)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        const char *const *name = names;
        while (*name && strcmp(*name, item->string) != 0) {
            name++;
        }
        if (!*name) {
            return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%.40s\" is not a field that is known here",
                          item->string);
        }
    }
    return true;
}
