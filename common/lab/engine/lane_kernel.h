/* The two inner loops of sampling, on several evenings side by side: drawing their dice, and taking
 * their shortcuts. Every kernel gives the same results. */
#pragma once

#include "common/craps/report/generator.h"
#include "common/lab/engine/machine.h"

enum {
    LANES = 32,
    STRETCH_ROLLS = 42, /* five hold an evening of the usual length, mostly with its playing out */
    LANE_MAX_CASH = 1 << 28, /* either way: a few such, and their shortcuts, add up in 32 bits */
};

struct lane_generators {
    uint64_t a[LANES], b[LANES], c[LANES], counter[LANES];
};

/* Where the lanes are, and a stretch of their rolls. */
struct lane_stretch {
    uint32_t rows[LANES];
    int32_t cash[LANES];
    int32_t lowest[LANES];
    uint32_t wagered[LANES];
    size_t time; /* the next roll */
    uint32_t classes[STRETCH_ROLLS][LANES];
    int32_t cash_after[STRETCH_ROLLS][LANES];
};

struct lane_kernel {
    /* Fills in the stretch's classes, of the rolls that evening_draw would give. */
    void (*draw)(struct lane_generators *generators, const uint8_t class_of[ROLL_COUNT],
                 struct lane_stretch *stretch);

    /* Walks to the end of the stretch, and returns 0; or through the first roll for which some
     * lanes have no shortcut, and returns a bit for each of those, which have not moved. */
    unsigned (*walk)(const struct machine *machine, struct lane_stretch *stretch);
};

extern const struct lane_kernel lane_kernel_portable;

/* The fastest that this processor can run. */
const struct lane_kernel *lane_kernel_best(void);

static inline struct craps_generator lane_generator(const struct lane_generators *all, int lane)
{
    return (struct craps_generator){all->a[lane], all->b[lane], all->c[lane], all->counter[lane]};
}

static inline void lane_set_generator(struct lane_generators *all, int lane,
                                      struct craps_generator one)
{
    all->a[lane] = one.a;
    all->b[lane] = one.b;
    all->c[lane] = one.c;
    all->counter[lane] = one.counter;
}
