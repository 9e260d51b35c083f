/* Many evenings of several strategies on the same dice, played in slices. */
#pragma once

#include "common/base/simulation.h"
#include "common/lab/answer/packing.h"
#include "common/lab/answer/ranking.h"

struct comparison;

/* What a range of trials adds up to. */
struct comparison_part;

/* The request must outlive the comparison. Adds to the size. */
struct comparison *comparison_new(const struct strategy_request *request,
                                  struct simulation_size *size);

/* These four keep the contracts of equip, run, merge and report in common/base/simulation.h. */
void comparison_equip(struct comparison *comparison, struct simulation_room room);
struct comparison_part *comparison_run(const struct comparison *comparison, uint64_t slice);
void comparison_merge(struct comparison *comparison, struct comparison_part *part);
void comparison_write(struct comparison *comparison, struct buffer *out);

/* Has the trials of its one strategy put here as they are played, and not summed up. */
void comparison_keep_trials(struct comparison *comparison, struct trial *trials);

/* These write into an open object: all the fields of its one strategy, and any one's `warnings`. */
struct answer_standing comparison_write_alone(struct comparison *comparison, struct buffer *out);
void comparison_write_warnings(const struct comparison *comparison, int strategy,
                               struct buffer *out);

/* Appends what a shard has played, as text that needs no escaping. That of no trials is empty. */
void comparison_pack(struct comparison *comparison, struct buffer *out);

/* In place of playing, merges what was packed by each of `count` shards, which are in order. If it
 * refuses, one of them has failed. */
bool comparison_unpack(struct comparison *comparison, struct packing *parts, size_t count,
                       struct refusal *why);

void comparison_free(struct comparison *comparison);
