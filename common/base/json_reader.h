/* The only way JSON is read here. cJSON alone accepts trailing garbage, invalid UTF-8 and repeated
 * keys, cuts strings at \u0000 and rounds numbers. Any thread may parse, since cJSON's global error
 * pointer is never read. */
#pragma once

#include "common/base/refusal.h"

#include <cJSON.h>
#include <stddef.h>
#include <stdint.h>

enum { JSON_MAX_DEPTH = 16, JSON_MAX_FIELDS = 128 };

/* A double tells whole numbers apart up to here. */
#define JSON_MAX_INTEGER ((INT64_C(1) << 53) - 1)

/* Parses exactly one object, to be freed with cJSON_Delete. NULL if refused. */
cJSON *json_parse(const char *text, size_t length, struct refusal *why);

enum json_peek { JSON_PEEK_FOUND, JSON_PEEK_ABSENT, JSON_PEEK_UNKNOWN /* until it is parsed */ };

/* Finds a string field of an object of which only the start may have come. Cuts it to fit. */
enum json_peek json_peek_string(const char *text, size_t length, const char *name, char *value,
                                size_t size);

/* NULL if the field is absent or null, so `!json_field(...) || json_read_...` reads an option. */
const cJSON *json_field(const cJSON *object, const char *name);

/* Whether the field is this string. */
bool json_field_is(const cJSON *object, const char *name, const char *text);

/* Each refuses, as BAD_REQUEST, a field that is missing, of another type or out of range. */
bool json_read_integer(const cJSON *object, const char *name, int64_t min, int64_t max,
                       int64_t *value, struct refusal *why);
bool json_read_boolean(const cJSON *object, const char *name, bool *value, struct refusal *why);
bool json_read_string(const cJSON *object, const char *name, const char **value,
                      struct refusal *why);
bool json_read_array(const cJSON *object, const char *name, const cJSON **value,
                     struct refusal *why);
bool json_read_seed(const cJSON *object, const char *name, uint64_t *value, struct refusal *why);

/* Like json_read_integer, but a value above `limit` is TOO_LARGE. */
bool json_read_limited(const cJSON *object, const char *name, int64_t min, int64_t limit,
                       int64_t *value, struct refusal *why);

/* For an array's item, which may be NULL. `name` is for the message. */
bool json_item_integer(const cJSON *item, const char *name, int64_t min, int64_t max,
                       int64_t *value, struct refusal *why);

/* Refuses any field that is not in `names`, which ends with NULL. */
bool json_only_fields(const cJSON *object, const char *const *names, struct refusal *why);
