/* Exact answers for the strategies of a request, worked out one after another. */
#pragma once

#include "common/base/simulation.h"
#include "common/lab/answer/ranking.h"

enum {
    EXACT_STEPS = 100,     /* of progress, for each strategy */
    EXACT_NAME_SHOWN = 80, /* the most bytes of a name that a refusal starts with */
};

struct exact_answer;

/* The request must outlive the answer. Adds to the size. */
struct exact_answer *exact_answer_new(const struct strategy_request *request,
                                      struct simulation_size *size);

/* These three keep the contracts of equip, advance and report in common/base/simulation.h. */
void exact_answer_equip(struct exact_answer *answer, struct simulation_room room);
enum simulation_outcome exact_answer_advance(struct exact_answer *answer,
                                             struct simulation_stage *next, struct refusal *why);
void exact_answer_write(const struct exact_answer *answer, struct buffer *out);

/* Writes the fields of its one strategy into an open object. A `distribution` of more than
 * `most_ends` amounts is null. */
struct answer_standing exact_answer_write_alone(const struct exact_answer *answer, size_t most_ends,
                                                struct buffer *out);

void exact_answer_free(struct exact_answer *answer);
