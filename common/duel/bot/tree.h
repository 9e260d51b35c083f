/* Every way that a round of bluff can be bet, and what its ends are worth. Money is in antes, and
 * player 0 is whoever acts first.
 *
 * A hand is the total of a player's dice so far. Once the second die is dealt, how the total was
 * made affects neither the payout nor the opponent's dice, so nothing is lost by forgetting it. */
#pragma once

#include "common/duel/rules/betting.h"

enum { FACES = 6, HANDS = ROLLS * FACES };

/* With full stacks, which make the largest tree. */
enum { TREE_MOST_NODES = 90, TREE_MOST_POSITIONS = 36 };

/* A number for each hand, at its total less one. */
struct by_hand {
    float of[HANDS];
};

enum tree_node_kind { TREE_POSITION, TREE_DEAL, TREE_FOLD, TREE_SHOWDOWN };

struct tree_node {
    enum tree_node_kind kind;
    int roll;
    int player;             /* who is to act, or who has folded */
    int position;           /* its number, if a player is to act */
    int next[ACTION_COUNT]; /* 0 if not allowed. What follows a deal is the next node */
    float stake;            /* what the loser pays, at an end */
    char history[BETTING_HISTORY_SIZE];
};

/* The root, nodes[0], is just after the first die. A node comes before all that follow from it. */
struct tree {
    int node_count;
    int position_count;
    struct tree_node nodes[TREE_MOST_NODES];
};

/* `cap` is the smaller balance, in cents like the ante. */
void tree_build(struct tree *tree, int64_t ante, int64_t cap);

/* The most that a player can come to put in. Rounds that agree in this have the same tree. */
double tree_depth(int64_t ante, int64_t cap);

/* The node that a history of the tree's round leads to. */
const struct tree_node *tree_find(const struct tree *tree, const char *history);

/* A range is the chance that a player holds each hand and has bet as the history says. */
struct by_hand tree_first_range(void);
struct by_hand tree_range_after_deal(const struct by_hand *range);

/* What each hand wins at a fold or a showdown, weighted by the opponent's range. */
struct by_hand tree_payouts(const struct tree_node *end, int player, const struct by_hand *range);

/* What each first die is worth, given what each total is. */
struct by_hand tree_values_before_deal(const struct by_hand *values);

static inline struct by_hand by_hand_times(const struct by_hand *a, const struct by_hand *b)
{
    struct by_hand product;
    for (int hand = 0; hand < HANDS; hand++) {
        product.of[hand] = a->of[hand] * b->of[hand];
    }
    return product;
}

static inline void by_hand_add(struct by_hand *sum, struct by_hand term)
{
    for (int hand = 0; hand < HANDS; hand++) {
        sum->of[hand] += term.of[hand];
    }
}

static inline float by_hand_sum(const struct by_hand *terms)
{
    float sum = 0;
    for (int hand = 0; hand < HANDS; hand++) {
        sum += terms->of[hand];
    }
    return sum;
}
