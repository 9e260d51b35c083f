/* Plays a request's cases, each a strategy with one combination of values, one after another, and
 * keeps only what the reply says of each: its answer, its partial result, or its evenings. */
#pragma once

#include "common/lab/answer/comparison.h"

struct sweep;

/* The request must outlive the sweep. Adds to the size. */
struct sweep *sweep_new(const struct strategy_request *request, struct simulation_size *size);

/* These five keep the contracts of equip, advance, run, merge and report in
 * common/base/simulation.h. */
void sweep_equip(struct sweep *sweep, struct simulation_room room);
enum simulation_outcome sweep_advance(struct sweep *sweep, struct simulation_stage *next,
                                      struct refusal *why);
struct comparison_part *sweep_run(const struct sweep *sweep, uint64_t slice);
void sweep_merge(struct sweep *sweep, struct comparison_part *part);
void sweep_write(const struct sweep *sweep, struct buffer *out);

/* In place of playing, as comparison_unpack. */
bool sweep_unpack(struct sweep *sweep, struct packing *parts, size_t count, struct refusal *why);

void sweep_free(struct sweep *sweep);
