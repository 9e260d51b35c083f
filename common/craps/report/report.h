/* The `craps_report` reply. */
#pragma once

#include "common/craps/log/dice_list.h"
#include "common/craps/report/sums.h"

#include <cJSON.h>

struct craps_report {
    const char *kernel; /* NULL for a replay, which has no seed either */
    uint64_t seed;
    int threads;
    struct craps_sums sums;
    bool stats;                /* the tally has a breakdown, and at least one round */
    uint64_t unfinished_rolls; /* at the end of a replay, and not counted */
    struct dice_list shown;    /* whole rounds */
};

/* Adds its fields to a message that has been begun. */
void craps_report_write(struct buffer *out, const struct craps_report *report);

/* `kernel` points into the message. Free `shown`, unless the message was refused. */
bool craps_report_read(const cJSON *message, struct craps_report *report, struct refusal *why);
