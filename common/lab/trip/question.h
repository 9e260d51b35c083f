/* A `trip` request: so much money, for so long, at this table. */
#pragma once

#include "common/base/parameters.h"
#include "common/lab/case.h"

struct trip_question {
    struct casino casino;
    struct evening_terms terms;
    int64_t hours; /* in hundredths */
    int64_t pace;
    bool fan;
};

extern const struct parameter trip_parameters[];

/* Also refuses a question that makes no sense. */
bool trip_question_read(const cJSON *message, struct trip_question *question, struct refusal *why);

/* Writes the `terms` field: the question with its defaults, as fields of a `strategy` request. */
void trip_question_write(struct buffer *out, const struct trip_question *question,
                         const cJSON *message);
