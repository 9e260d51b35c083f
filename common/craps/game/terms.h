/* What whoever opens a craps table decides. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/json_reader.h"
#include "common/craps/table/casino.h"

enum { CRAPS_MAX_SHOOTERS = 1000 };

struct craps_terms {
    struct casino casino;
    int64_t shooters; /* the length of a match, or 0 for a table that is not one */
    int64_t bankroll; /* of each rival, and of everyone in a match */
};

/* Reads the fields `house`, `shooters` and `bankroll`. What is not given is as at the usual table.
 */
bool craps_terms_read(const cJSON *message, struct craps_terms *terms, struct refusal *why);

/* Leaves no rule to its default, so equal terms give equal text. */
void craps_terms_write(const struct craps_terms *terms, struct buffer *out);
