/* The keys of this user's rounds of bluff, a file for each game. Nothing else can tell a player's
 * folded dice afterwards. A key is found by its first share, which the game's events give. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/fair.h"

/* Zeroed, it has none. */
struct round_keys {
    struct buffer sorted; /* of struct round_key */
};

void round_keys_save(const char *game, const struct fair_value *share,
                     const struct fair_value *key);

void round_keys_load(struct round_keys *keys, const char *game);

/* NULL if it was not among those loaded. */
const struct fair_value *round_keys_find(const struct round_keys *keys,
                                         const struct fair_value *share);

void round_keys_free(struct round_keys *keys);
