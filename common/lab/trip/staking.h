/* A staking is a system that a trip may recommend: a file in strategies/trip/, with its own values
 * on the lines that start its names. */
#pragma once

#include "common/base/buffer.h"
#include "common/lab/case.h"

enum staking_family { STAKING_FLAT, STAKING_BOLD, STAKING_CAREFUL };

/* The files say what these mean. Money is in cents. */
struct staking {
    enum staking_family family;
    bool is_dont;
    int64_t least; /* the smallest bet */
    int64_t chip;
    int64_t target;
    bool stops; /* at the target */
    int64_t parts;
    int64_t shares;
    int64_t reserve;
    int64_t step;
    bool is_strict;
};

/* That of its file. */
const char *staking_name(const struct staking *staking);

/* Appends it as a strategy. */
void staking_write_text(struct buffer *out, const struct staking *staking,
                        const struct casino *casino);

/* Writes what to bet: `card`, in a player's words, and `card_rows`, as amounts for some sums of
 * money. The case is the staking's text, compiled. */
void staking_write_card(struct buffer *out, const struct staking *staking,
                        const struct casino *casino, const struct strategy_case *one);

/* The systems' files, and the ready strategies that a trip shows, as the build copies them in. */
extern const struct built_in_strategy {
    const char *name;
    const char *text;
} built_in_strategies[];

/* The text of one of those. */
const char *staking_file(const char *name);
