/* The names that a request varies, and their combinations. Values are in hundredths. */
#pragma once

#include "common/base/buffer.h"
#include "common/lab/language/program.h"

#include <cJSON.h>

enum {
    VARIATION_MAX_NAMES = 8,
    VARIATION_MAX_ANSWERS = 10000, /* combinations times strategies */
};

struct variation {
    char name[PROGRAM_NAME_SIZE]; /* in lower case */
    size_t count;
    int64_t *values;
};

/* A zeroed one varies nothing, and so has one combination. */
struct variations {
    int count;
    struct variation items[VARIATION_MAX_NAMES];
};

/* Adds a name with room for VARIATION_MAX_ANSWERS values, and none yet. NULL if it is refused. */
struct variation *variations_add(struct variations *variations, const char *name,
                                 struct refusal *why);

/* Leaves out a value that it has already. */
bool variation_add_value(struct variation *variation, int64_t value, struct refusal *why);

/* A request's `vary` field, which may be absent. Free the variations even if it is refused. */
bool variations_read(const cJSON *request, struct variations *variations, struct refusal *why);
void variations_add_to_request(cJSON *request, const struct variations *variations);

/* Refuses more combinations than a sweep of so many strategies may have. */
bool variations_check_size(const struct variations *variations, int strategies,
                           struct refusal *why);

/* Combinations are numbered from 0, and the last name changes fastest. */
size_t variations_combinations(const struct variations *variations);
int64_t variations_value(const struct variations *variations, size_t combination, int name);

/* The combination in which every name has its largest value. */
size_t variations_largest(const struct variations *variations);

/* Writes the `varied` field, if anything is. */
void variations_write_combination(struct buffer *out, const struct variations *variations,
                                  size_t combination);

/* Appends " with stake=5, stop=100", if anything is varied. */
void variations_describe(struct buffer *out, const struct variations *variations,
                         size_t combination);

void variations_free(struct variations *variations);
