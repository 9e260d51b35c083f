/* Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), on all hands at once.
 */
#include "common/duel/bot/solver.h"

#include <math.h>

/* No stacks are known to need a tenth of the limit, which only bounds the time. */
enum { ITERATIONS_PER_CHECK = 20, MOST_ITERATIONS = 10000 };

#define NEGATIVE_REGRET_DISCOUNT 0.5F

/* Each player expects the other to slip into any action by this chance, which fades. Of the many
 * equilibria, that finds one which answers mistakes well, and plays on sensibly after its own. */
#define FIRST_SLIP_CHANCE 0.5F

struct bluff_solver {
    const struct tree *tree;
    float regret_discount;
    float weight; /* of this iteration in the average */
    float slip_chance;
    struct solver_position {
        struct mix regrets;
        struct mix latest;
        struct mix weighted_sum;
    } positions[TREE_MOST_POSITIONS];
};

/* Plays each action in proportion to the regret of not having played it, or else evenly. */
static void match_regrets(const struct tree_node *node, struct solver_position *position)
{
    struct by_hand total = {0};
    struct by_hand *chance = position->latest.chance;
    for (int action = 0; action < ACTION_COUNT; action++) {
        float least = node->next[action] ? 1e-12F : 0;
        for (int hand = 0; hand < HANDS; hand++) {
            float regret = position->regrets.chance[action].of[hand];
            chance[action].of[hand] = regret > least ? regret : least;
        }
        by_hand_add(&total, chance[action]);
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        for (int hand = 0; hand < HANDS; hand++) {
            chance[action].of[hand] /= total.of[hand];
        }
    }
}

static struct by_hand improve(struct bluff_solver *solver, const struct tree_node *node, int player,
                              const struct by_hand *range);

static struct by_hand improve_own_turn(struct bluff_solver *solver, const struct tree_node *node,
                                       const struct by_hand *range)
{
    struct solver_position *position = &solver->positions[node->position];
    struct by_hand after[ACTION_COUNT];
    struct by_hand values = {0};
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (node->next[action]) {
            after[action] =
                improve(solver, &solver->tree->nodes[node->next[action]], node->player, range);
            by_hand_add(&values, by_hand_times(&after[action], &position->latest.chance[action]));
        }
    }
    float discount = solver->regret_discount;
    for (int action = 0; action < ACTION_COUNT; action++) {
        float *regrets = position->regrets.chance[action].of;
        for (int hand = 0; node->next[action] && hand < HANDS; hand++) {
            float regret = regrets[hand] + after[action].of[hand] - values.of[hand];
            regrets[hand] = regret * (regret > 0 ? discount : NEGATIVE_REGRET_DISCOUNT);
        }
    }
    match_regrets(node, position);
    return values;
}

/* The opponent's range is at hand here, so this is where the opponent's average is kept. */
static struct by_hand improve_other_turn(struct bluff_solver *solver, const struct tree_node *node,
                                         const struct by_hand *range)
{
    struct solver_position *position = &solver->positions[node->position];
    struct by_hand values = {0};
    float weight = solver->weight;
    float slip_chance = solver->slip_chance;
    for (int action = 0; action < ACTION_COUNT; action++) {
        if (node->next[action]) {
            struct by_hand narrowed = by_hand_times(range, &position->latest.chance[action]);
            for (int hand = 0; hand < HANDS; hand++) {
                position->weighted_sum.chance[action].of[hand] += weight * narrowed.of[hand];
                narrowed.of[hand] += slip_chance * range->of[hand];
            }
            by_hand_add(&values, improve(solver, &solver->tree->nodes[node->next[action]],
                                         other_seat(node->player), &narrowed));
        }
    }
    return values;
}

/* Updates the player's regrets from `node` on. Returns what each hand wins there, weighted by the
 * opponent's range. */
static struct by_hand improve(struct bluff_solver *solver, const struct tree_node *node, int player,
                              const struct by_hand *range)
{
    if (node->kind == TREE_POSITION) {
        return node->player == player ? improve_own_turn(solver, node, range)
                                      : improve_other_turn(solver, node, range);
    }
    if (node->kind == TREE_DEAL) {
        struct by_hand dealt = tree_range_after_deal(range);
        struct by_hand values = improve(solver, node + 1, player, &dealt);
        return tree_values_before_deal(&values);
    }
    return tree_payouts(node, player, range);
}

static float mix_total(const struct mix *mix, int hand)
{
    float total = 0;
    for (int action = 0; action < ACTION_COUNT; action++) {
        total += mix->chance[action].of[hand];
    }
    return total;
}

/* Chances under `least` are what is left of the first guesses, such as folding a 12, and go. */
static void take_average(const struct solver_position *position, float least, struct mix *average)
{
    for (int hand = 0; hand < HANDS; hand++) {
        bool can_be_held = mix_total(&position->weighted_sum, hand) > 0;
        const struct mix *source = can_be_held ? &position->weighted_sum : &position->latest;
        float cut = least * mix_total(source, hand);
        for (int action = 0; action < ACTION_COUNT; action++) {
            float weight = source->chance[action].of[hand];
            average->chance[action].of[hand] = weight < cut ? 0 : weight;
        }
        float total = mix_total(average, hand);
        for (int action = 0; action < ACTION_COUNT; action++) {
            average->chance[action].of[hand] /= total;
        }
    }
}

static void iterate(struct bluff_solver *solver, float number)
{
    const struct by_hand range = tree_first_range();
    float growth = number * sqrtf(number);
    solver->regret_discount = growth / (growth + 1);
    solver->weight = number * number * number;
    solver->slip_chance = FIRST_SLIP_CHANCE / growth;
    for (int player = 0; player < SEATS; player++) {
        improve(solver, solver->tree->nodes, player, &range);
    }
}

void solver_solve(struct policy *policy, int64_t ante, int64_t cap)
{
    struct tree *tree = &policy->tree;
    struct bluff_solver solver = {.tree = tree};
    tree_build(tree, ante, cap);
    for (const struct tree_node *node = tree->nodes; node < tree->nodes + tree->node_count;
         node++) {
        if (node->kind == TREE_POSITION) {
            match_regrets(node, &solver.positions[node->position]);
        }
    }
    int done = 0;
    do {
        for (int i = 0; i < ITERATIONS_PER_CHECK; i++) {
            iterate(&solver, (float)++done);
        }
        for (int i = 0; i < tree->position_count; i++) {
            take_average(&solver.positions[i], 1 / (float)done, &policy->mixes[i]);
        }
    } while (policy_exploitability(policy) > SOLVER_TOLERANCE && done < MOST_ITERATIONS);
}

const struct policy *solver_equilibrium(struct solver_cache *cache, int64_t ante, int64_t cap)
{
    double depth = tree_depth(ante, cap);
    struct solver_cache_entry *entries = cache->entries;
    int found = 0;
    for (int i = 0; i < SOLVER_CACHE_SIZE && entries[found].depth != depth; i++) {
        if (entries[i].depth == depth || entries[i].last_use < entries[found].last_use) {
            found = i;
        }
    }
    if (entries[found].depth != depth) {
        solver_solve(&cache->policies[found], ante, cap);
    }
    entries[found] = (struct solver_cache_entry){depth, ++cache->uses};
    return &cache->policies[found];
}
