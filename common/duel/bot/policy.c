#include "common/duel/bot/policy.h"

struct by_hand policy_best_values(const struct policy *policy, const struct tree_node *node,
                                  int player, const struct by_hand *range)
{
    if (node->kind == TREE_DEAL) {
        struct by_hand dealt = tree_range_after_deal(range);
        struct by_hand values = policy_best_values(policy, node + 1, player, &dealt);
        return tree_values_before_deal(&values);
    }
    if (node->kind != TREE_POSITION) {
        return tree_payouts(node, player, range);
    }
    struct by_hand values = {0};
    bool is_first = true;
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (!node->next[action]) {
            continue;
        }
        const struct tree_node *next = &policy->tree.nodes[node->next[action]];
        if (node->player != player) {
            struct by_hand narrowed =
                by_hand_times(range, &policy->mixes[node->position].chance[action]);
            by_hand_add(&values, policy_best_values(policy, next, player, &narrowed));
            continue;
        }
        struct by_hand after = policy_best_values(policy, next, player, range);
        for (int hand = 0; hand < HANDS; hand++) {
            if (is_first || after.of[hand] > values.of[hand]) {
                values.of[hand] = after.of[hand];
            }
        }
        is_first = false;
    }
    return values;
}

double policy_exploitability(const struct policy *policy)
{
    const struct by_hand range = tree_first_range();
    double sum = 0;
    for (int player = 0; player < SEATS; player++) {
        struct by_hand values = policy_best_values(policy, policy->tree.nodes, player, &range);
        values = by_hand_times(&values, &range);
        sum += by_hand_sum(&values);
    }
    return sum / SEATS;
}
