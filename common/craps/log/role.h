/* What the name of a column, or of a field in JSON, says that it holds. */
#pragma once

#include "common/craps/log/rows.h"

enum log_role {
    ROLE_FIRST_DIE,
    ROLE_SECOND_DIE,
    ROLE_TOTAL,
    ROLE_DICE, /* both faces, or their total */
    ROLE_ROLL, /* the same, or just the number of the roll */
    ROLE_NONE,
};

enum log_role log_role_of(struct log_span heading);

#define LOG_ONE_DIE_HEADINGS " die onedie d6 "
#define LOG_COUNT_HEADINGS                                                                         \
    " count counts frequency freq times timesrolled occurrences observed tally howmany howoften "

/* `names` are in lower case, with only their letters and digits, and a space on either side. */
bool log_heading_is(struct log_span heading, const char *names);
