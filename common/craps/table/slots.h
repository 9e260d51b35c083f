/* Sets of slots. A slot is a place on the layout where one bet can lie; see layout.h.
 * Many strategies need only the first word, so what runs on every roll goes word by word. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SLOT_LIMIT = 125, /* in crapless craps, which has the most bets */
    WORD_SLOTS = 64,
};

struct slots {
    uint64_t word[2];
};

#define SLOTS_NONE ((struct slots){{0, 0}})
#define SLOTS_ALL ((struct slots){{UINT64_MAX, UINT64_MAX}})

static inline uint64_t slot_bit(int slot)
{
    return UINT64_C(1) << ((unsigned)slot % WORD_SLOTS);
}

/* These two need at least one bit. */
static inline size_t slot_lowest_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

static inline int slot_first(int word, uint64_t bits)
{
    return word * WORD_SLOTS + __builtin_ctzll(bits);
}

static inline bool slots_has(struct slots set, int slot)
{
    return (set.word[slot / WORD_SLOTS] & slot_bit(slot)) != 0;
}

static inline void slots_add(struct slots *set, int slot)
{
    set->word[slot / WORD_SLOTS] |= slot_bit(slot);
}

static inline void slots_remove(struct slots *set, int slot)
{
    set->word[slot / WORD_SLOTS] &= ~slot_bit(slot);
}

static inline struct slots slots_of(int slot)
{
    struct slots set = SLOTS_NONE;
    slots_add(&set, slot);
    return set;
}

static inline struct slots slots_or(struct slots a, struct slots b)
{
    return (struct slots){{a.word[0] | b.word[0], a.word[1] | b.word[1]}};
}

static inline struct slots slots_and(struct slots a, struct slots b)
{
    return (struct slots){{a.word[0] & b.word[0], a.word[1] & b.word[1]}};
}

static inline struct slots slots_less(struct slots a, struct slots b)
{
    return (struct slots){{a.word[0] & ~b.word[0], a.word[1] & ~b.word[1]}};
}

/* The set itself or the empty one, chosen without a branch. */
static inline struct slots slots_if(bool wanted, struct slots set)
{
    uint64_t mask = 0 - (uint64_t)wanted;
    return (struct slots){{set.word[0] & mask, set.word[1] & mask}};
}

/* The slots that follow those of the set, within each word. */
static inline struct slots slots_following(struct slots set)
{
    return (struct slots){{set.word[0] << 1, set.word[1] << 1}};
}

static inline bool slots_any(struct slots set)
{
    return (set.word[0] | set.word[1]) != 0;
}

static inline bool slots_meet(struct slots a, struct slots b)
{
    return slots_any(slots_and(a, b));
}

static inline int slots_count(struct slots set)
{
    int count = __builtin_popcountll(set.word[0]);
    return set.word[1] != 0 ? count + __builtin_popcountll(set.word[1]) : count;
}

/* Removes the lowest slot from a set that is not empty, and returns it. */
static inline int slots_take(struct slots *set)
{
    int word = set->word[0] == 0;
    int slot = slot_first(word, set->word[word]);
    set->word[word] &= set->word[word] - 1;
    return slot;
}
