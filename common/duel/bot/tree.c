#include "common/duel/bot/tree.h"

#include <assert.h>
#include <string.h>

static int add_node(struct tree *tree, struct betting betting)
{
    assert(tree->node_count < TREE_MOST_NODES);
    int index = tree->node_count++;
    struct tree_node *node = &tree->nodes[index];
    *node = (struct tree_node){.roll = betting.roll};
    memcpy(node->history, betting.history, sizeof node->history);
    if (betting.open) {
        assert(tree->position_count < TREE_MOST_POSITIONS);
        node->kind = TREE_POSITION;
        node->player = betting_actor(&betting);
        node->position = tree->position_count++;
        for (enum action action = 0; action < ACTION_COUNT; action++) {
            if (betting_actions(&betting) >> action & 1) {
                struct betting after = betting;
                betting_act(&after, action);
                node->next[action] = add_node(tree, after);
            }
        }
    } else if (betting.folder == NOBODY && betting.roll < ROLLS) {
        node->kind = TREE_DEAL;
        betting_deal(&betting);
        add_node(tree, betting);
    } else {
        node->kind = betting.folder == NOBODY ? TREE_SHOWDOWN : TREE_FOLD;
        node->player = betting.folder;
        node->stake = (float)((double)betting.put_in[betting.folder == 1] / (double)betting.ante);
    }
    return index;
}

void tree_build(struct tree *tree, int64_t ante, int64_t cap)
{
    struct betting betting = betting_start(ante, cap, 0);
    betting_deal(&betting);
    tree->node_count = tree->position_count = 0;
    add_node(tree, betting);
}

double tree_depth(int64_t ante, int64_t cap)
{
    struct betting betting = betting_start(ante, cap, 0);
    while (betting.roll < ROLLS) {
        betting_deal(&betting);
        while (betting.open) {
            bool may_raise = betting_actions(&betting) >> ACTION_RAISE & 1;
            betting_act(&betting, may_raise ? ACTION_RAISE : ACTION_CALL);
        }
    }
    return (double)betting.put_in[0] / (double)ante;
}

const struct tree_node *tree_find(const struct tree *tree, const char *history)
{
    const struct tree_node *node = tree->nodes;
    while (strcmp(node->history, history) != 0) {
        node++;
        assert(node < tree->nodes + tree->node_count);
    }
    return node;
}

struct by_hand tree_first_range(void)
{
    struct by_hand range = {0};
    for (int die = 0; die < FACES; die++) {
        range.of[die] = 1.0F / FACES;
    }
    return range;
}

struct by_hand tree_range_after_deal(const struct by_hand *range)
{
    struct by_hand after = {0};
    for (int hand = 0; hand < FACES; hand++) {
        for (int face = 1; face <= FACES; face++) {
            after.of[hand + face] += range->of[hand] * (1.0F / FACES);
        }
    }
    return after;
}

struct by_hand tree_values_before_deal(const struct by_hand *values)
{
    struct by_hand before = {0};
    for (int hand = 0; hand < FACES; hand++) {
        for (int face = 1; face <= FACES; face++) {
            before.of[hand] += values->of[hand + face] * (1.0F / FACES);
        }
    }
    return before;
}

struct by_hand tree_payouts(const struct tree_node *end, int player, const struct by_hand *range)
{
    struct by_hand payouts;
    float all = by_hand_sum(range);
    if (end->kind == TREE_FOLD) {
        float payout = all * (end->player == player ? -end->stake : end->stake);
        for (int hand = 0; hand < HANDS; hand++) {
            payouts.of[hand] = payout;
        }
        return payouts;
    }
    float lower = 0;
    for (int hand = 0; hand < HANDS; hand++) {
        float higher = all - lower - range->of[hand];
        payouts.of[hand] = end->stake * (lower - higher);
        lower += range->of[hand];
    }
    return payouts;
}
