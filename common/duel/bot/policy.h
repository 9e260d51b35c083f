/* A way to play every position of a tree, and what it is worth to play against one. */
#pragma once

#include "common/duel/bot/tree.h"

/* The chance of each action, for each hand. */
struct mix {
    struct by_hand chance[ACTION_COUNT];
};

struct policy {
    struct tree tree;
    struct mix mixes[TREE_MOST_POSITIONS];
};

/* What each of a player's hands wins from `node` on, with the best play against the policy. It is
 * weighted by `range`, which is the opponent's there. */
struct by_hand policy_best_values(const struct policy *policy, const struct tree_node *node,
                                  int player, const struct by_hand *range);

/* What the best play wins from the policy in a round, averaged over the two seats. */
double policy_exploitability(const struct policy *policy);
