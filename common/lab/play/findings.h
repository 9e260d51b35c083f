/* What a strategy's author should know about its lines, gathered over any number of evenings. */
#pragma once

#include "common/base/buffer.h"
#include "common/lab/play/evening.h"

struct finding {
    struct activity seen;
    uint64_t evenings[NOTE_SEEN_COUNT]; /* in which each note arose */
};

/* Arrays are by statement. */
struct finding *findings_new(const struct program *program);
struct activity *activities_new(const struct program *program);

/* Adds activities to others, and clears them. */
void activities_move(const struct program *program, struct activity *into, struct activity *from);

/* Adds one evening's activities, and clears their notes for the next. */
void findings_add_evening(const struct program *program, struct finding *findings,
                          struct activity *activities);

void findings_merge(const struct program *program, struct finding *into,
                    const struct finding *from);

/* Writes the `warnings` field: bets refused or cut down, and lines that never did anything. */
void findings_write(struct buffer *out, const struct program *program,
                    const struct finding *findings);

/* The same for findings that say what can happen, and not in how many evenings. */
void findings_write_uncounted(struct buffer *out, const struct program *program,
                              const struct finding *findings);

/* Writes the `warnings` field for what these activities show to have been refused or cut down. */
void activities_write(struct buffer *out, const struct program *program,
                      const struct activity *activities);
