/* Numbers strings of words, such as packed states, from 0 in the order that they are first met. */
#pragma once

#include "common/base/budget.h"

#include <stdint.h>

#define STATE_SET_FULL UINT32_MAX

/* Starts zeroed but for the allowance. */
struct state_set {
    struct allowance *allowance;
    uint32_t count;
    struct growing words;
    struct growing starts; /* of each string among the words */
    struct growing buckets;
};

/* The string's number, which is new if `count` grew; or STATE_SET_FULL for want of memory. */
uint32_t state_set_add(struct state_set *set, const uint32_t *words, size_t length);

/* Valid until the next string is added. */
static inline const uint32_t *state_set_at(const struct state_set *set, uint32_t number)
{
    return (const uint32_t *)set->words.items + ((const uint32_t *)set->starts.items)[number];
}

/* Leaves it empty and usable. */
void state_set_free(struct state_set *set);
