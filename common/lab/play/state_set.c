#include "common/lab/play/state_set.h"

#include <string.h>

enum { FEWEST_BUCKETS = 64 };

struct state_bucket {
    uint32_t hash; /* 0 if it is empty */
    uint32_t number;
};

static uint32_t hash_of(const uint32_t *words, size_t length)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = length % 2 != 0 ? words[length - 1] * odd : 0;
    for (size_t i = 0; i + 1 < length; i += 2) {
        hash = ((hash << 27 | hash >> 37) ^ ((uint64_t)words[i + 1] << 32 | words[i])) * odd;
    }
    return (uint32_t)((hash ^ hash >> 32) * odd >> 32) | UINT32_C(1) << 31;
}

static size_t bucket_count(const struct state_set *set)
{
    return set->buckets.bytes / sizeof(struct state_bucket);
}

static bool double_buckets(struct state_set *set)
{
    size_t count = set->count == 0 ? FEWEST_BUCKETS : 2 * bucket_count(set);
    struct growing grown = {0};
    if (!growing_reserve(&grown, count * sizeof(struct state_bucket), set->allowance)) {
        return false;
    }
    struct state_bucket *buckets = memset(grown.items, 0, grown.bytes);
    const struct state_bucket *old = set->buckets.items;
    for (size_t i = 0; i < bucket_count(set); i++) {
        size_t at = old[i].hash & (count - 1);
        while (old[i].hash != 0 && buckets[at].hash != 0) {
            at = (at + 1) & (count - 1);
        }
        buckets[at] = old[i].hash != 0 ? old[i] : buckets[at];
    }
    growing_free(&set->buckets, set->allowance);
    set->buckets = grown;
    return true;
}

static bool is_string(const struct state_set *set, uint32_t number, const uint32_t *words,
                      size_t length)
{
    const uint32_t *starts = set->starts.items;
    return starts[number + 1] - starts[number] == length &&
           memcmp(state_set_at(set, number), words, length * sizeof *words) == 0;
}

static bool append(struct state_set *set, const uint32_t *words, size_t length)
{
    size_t start = set->count > 0 ? ((const uint32_t *)set->starts.items)[set->count] : 0;
    if (start + length > UINT32_MAX ||
        !growing_reserve(&set->starts, (set->count + 2) * sizeof(uint32_t), set->allowance) ||
        !growing_reserve(&set->words, (start + length) * sizeof *words, set->allowance)) {
        return false;
    }
    uint32_t *starts = set->starts.items;
    memcpy((uint32_t *)set->words.items + start, words, length * sizeof *words);
    starts[set->count] = (uint32_t)start;
    starts[++set->count] = (uint32_t)(start + length);
    return true;
}

uint32_t state_set_add(struct state_set *set, const uint32_t *words, size_t length)
{
    if (2 * (size_t)set->count >= bucket_count(set) && !double_buckets(set)) {
        return STATE_SET_FULL;
    }
    struct state_bucket *buckets = set->buckets.items;
    uint32_t hash = hash_of(words, length);
    size_t mask = bucket_count(set) - 1;
    size_t at = hash & mask;
    for (; buckets[at].hash != 0; at = (at + 1) & mask) {
        if (buckets[at].hash == hash && is_string(set, buckets[at].number, words, length)) {
            return buckets[at].number;
        }
    }
    if (!append(set, words, length)) {
        return STATE_SET_FULL;
    }
    buckets[at] = (struct state_bucket){hash, set->count - 1};
    return set->count - 1;
}

void state_set_free(struct state_set *set)
{
    growing_free(&set->words, set->allowance);
    growing_free(&set->starts, set->allowance);
    growing_free(&set->buckets, set->allowance);
    set->count = 0;
}
