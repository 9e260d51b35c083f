/* House rules as flags, and as a request carries them, in its `house` field. */
#pragma once

#include "common/base/parameters.h"
#include "common/craps/table/casino.h"

/* Fills a struct casino, which starts as casino_default(). */
extern const struct parameter house_parameters[];

/* The row for the table of a request that has house rules at this offset. */
#define HOUSE_PARAMETER(at)                                                                        \
    {                                                                                              \
        "house", .kind = PARAMETER_GROUP, .offset = (at), .group = house_parameters                \
    }

/* For a message that has no table. Gives the default rules if it has no `house`. */
bool house_read(const cJSON *message, struct casino *casino, struct refusal *why);

/* The flags that make `casino` of `base`, each after a space and safe in a shell. `base` has no
 * switch on, and no maximum, that `casino` lacks. */
void house_write_flags(const struct casino *casino, const struct casino *base, struct buffer *out);
