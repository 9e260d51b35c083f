/* The chance of every state with every amount of cash, and how a roll moves it.
 *
 * Chances lie in blocks: one state, with BLOCK_CELLS amounts of cash a stride apart. A step mostly
 * holds for a whole block, so a roll is a few runs of multiplying and adding. */
#pragma once

#include "common/lab/engine/step.h"
#include "common/lab/play/state_set.h"

enum { BLOCK_CELLS = 32 };

/* A block with less chance than this is dropped. It would take a billion of them to matter. */
#define CHAIN_NEGLIGIBLE 1e-18

/* A part of the chance in some cells goes to as many cells of another block. */
struct flow {
    double part;
    double wagered; /* the part times the amount */
    uint32_t to;
    uint8_t from_cell;
    uint8_t to_cell;
    uint8_t cells;
    bool counts; /* towards the length of the evening */
};

struct chance_block {
    double now[BLOCK_CELLS];
    double later[BLOCK_CELLS]; /* after one more unit of the evening's length */
    double staying;            /* the part that a roll leaves as it is, where that takes no time */
    struct growing flows;
    uint32_t flow_count;
    uint32_t known; /* a bit for each cell that has its flows */
    uint32_t state;
    int64_t cash; /* in the first cell */
    uint32_t known_by_class[ROLL_COUNT];
};

/* What is looked at for every block at every roll, kept apart from the blocks. */
struct block_mark {
    uint8_t ending; /* enum ending */
    bool is_over;
    bool has_now;
    bool has_later;
};

struct chain {
    const struct program *program;
    struct evening_terms terms;
    struct allowance *allowance;
    int64_t stride;
    bool closing; /* the next unit is the evening's last */
    struct state_set states;
    struct state_set places; /* of the blocks: a state and a cash */
    struct growing blocks;
    struct growing marks;
    double dropped;
    double wagered;
    uint64_t work; /* so far, in flows followed and their like */
    struct stepper stepper;
    struct activity activities[PROGRAM_MAX_STATEMENTS];
};

static inline struct chance_block *chain_block(const struct chain *chain, uint32_t index)
{
    return (struct chance_block *)chain->blocks.items + index;
}

static inline struct block_mark *chain_mark(const struct chain *chain, uint32_t index)
{
    return (struct block_mark *)chain->marks.items + index;
}

/* Starts a chain, zeroed but for its first three fields, before the first roll. This and the next
 * are false for want of memory. */
bool chain_begin(struct chain *chain);

/* Rolls once for all that a block has now, and adds its sum to `moved`; or drops it, if tiny. */
bool chain_roll(struct chain *chain, uint32_t index, double *moved);

/* Makes `later` now, and returns its sum. */
double chain_shift(struct chain *chain);

/* Drops every evening that has not ended. */
void chain_drop_unended(struct chain *chain);

/* From here on, the next unit is the last. */
void chain_close(struct chain *chain);

/* Frees all but what was learnt: `dropped`, `wagered` and the activities. */
void chain_free(struct chain *chain);
