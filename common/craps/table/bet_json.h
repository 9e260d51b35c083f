/* Bets and their results as JSON, alike in a replay and at the craps table. */
#pragma once

#include "common/base/buffer.h"
#include "common/craps/table/dealer.h"

extern const char *const fate_names[FATE_COUNT];

/* Begins an array's item with `bet`, `cents` and any `commission`. */
void bet_json_begin(struct buffer *out, const struct bet_layout *layout, int slot,
                    struct stake stake);

/* Writes the `bets` field. A bet that has been called has `working`. `calls` may be NULL. */
void bet_json_write_bets(struct buffer *out, const struct bet_layout *layout,
                         const struct felt *felt, const struct calls *calls);

/* Writes the `results` field. */
void bet_json_write_results(struct buffer *out, const struct bet_layout *layout,
                            const struct settlement *settlement);
