#include "common/duel/bot/review.h"

#include "common/duel/bot/history_text.h"
#include "common/duel/rules/bluff.h"

/* An act that the equilibrium makes this often is no mistake, and nor is one that costs less than
 * this many antes: the solution is not exact enough to say so. */
#define LEAST_SOUND_CHANCE 0.01
#define LEAST_COST 0.02

/* Added to the chance of each of the opponent's acts, so that one which the equilibrium never makes
 * says nothing of their dice. */
#define SLIP_CHANCE 1e-4F

/* A point in a round, as the player saw it. */
struct review_point {
    const struct policy *policy;
    const struct tree_node *node;
    int64_t round;
    int64_t ante;
    int player;
    int64_t dice[ROLLS];
    struct by_hand range; /* the opponent's */
};

static int hand_at(const struct review_point *point, const struct tree_node *node)
{
    return (int)(point->dice[0] + (node->roll == ROLLS ? point->dice[1] : 0)) - 1;
}

/* What the player can expect from `node`, which is the point's or follows from the player's act. */
static double worth_of(const struct review_point *point, const struct tree_node *node)
{
    struct by_hand values = policy_best_values(point->policy, node, point->player, &point->range);
    return (double)point->ante * values.of[hand_at(point, node)] / by_hand_sum(&point->range);
}

static void rank_mistake(struct review *review, struct review_mistake mistake)
{
    review->mistakes++;
    review->cost += mistake.cost;
    for (int i = 0; i < REVIEW_MOST_MISTAKES; i++) {
        if (mistake.cost > review->costliest[i].cost) {
            struct review_mistake lesser = review->costliest[i];
            review->costliest[i] = mistake;
            mistake = lesser;
        }
    }
}

static void judge(struct review *review, const struct review_point *point, enum action taken)
{
    const struct tree_node *node = point->node;
    const struct mix *mix = &point->policy->mixes[node->position];
    struct review_mistake mistake = {
        .round = point->round,
        .dice = {point->dice[0], node->roll == ROLLS ? point->dice[1] : 0},
        .player = point->player,
        .action = taken};
    memcpy(mistake.history, node->history, sizeof mistake.history);
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        if (node->next[action]) {
            mistake.chances[action] = mix->chance[action].of[hand_at(point, node)];
            mistake.cost += (mistake.chances[action] - (action == taken)) *
                            worth_of(point, &point->policy->tree.nodes[node->next[action]]);
        }
    }
    review->decisions++;
    if (mistake.chances[taken] < LEAST_SOUND_CHANCE &&
        mistake.cost >= LEAST_COST * (double)point->ante) {
        rank_mistake(review, mistake);
    }
}

static void pass_act(struct review *review, struct review_point *point, enum action action)
{
    const struct tree_node *node = point->node;
    if (node->player == point->player) {
        judge(review, point, action);
    } else {
        const struct by_hand *chance = &point->policy->mixes[node->position].chance[action];
        for (int hand = 0; hand < HANDS; hand++) {
            point->range.of[hand] *= chance->of[hand] + SLIP_CHANCE;
        }
    }
    point->node = &point->policy->tree.nodes[node->next[action]];
}

static void pass_deal(struct review *review, struct review_point *point)
{
    review->dice_luck -= worth_of(point, point->node);
    point->node++;
    point->range = tree_range_after_deal(&point->range);
    review->dice_luck += worth_of(point, point->node);
}

void review_add(struct review *review, const struct played_round *played,
                struct solver_cache *cache)
{
    if (!played->history) {
        review->skipped_rounds++;
        review->skipped_result += played->result;
        return;
    }
    struct review_point point = {.policy = solver_equilibrium(cache, played->ante, played->cap),
                                 .round = played->round,
                                 .ante = played->ante,
                                 .player = !played->first,
                                 .dice = {played->dice[0], played->dice[1]},
                                 .range = tree_first_range()};
    point.node = point.policy->tree.nodes;
    review->rounds++;
    review->result += played->result;
    review->dice_luck += worth_of(&point, point.node);
    for (const char *letter = played->history; *letter; letter++) {
        if (*letter == '/') {
            pass_deal(review, &point);
        } else {
            pass_act(review, &point, history_action(*letter));
        }
    }
}

void review_round(struct review *review, const struct duel_game *game,
                  const struct duel_event *settled, int seat, const struct fair_value *key,
                  struct solver_cache *cache)
{
    const struct betting *betting = &game->betting;
    struct played_round played = {.round = game->round,
                                  .ante = betting->ante,
                                  .cap = betting->cap,
                                  .first = seat == betting->first,
                                  .result =
                                      settled->winner == seat ? settled->cents : -settled->cents};
    bool was_cut_short = settled->forfeit && betting->folder == NOBODY;
    if (!was_cut_short && bluff_dice(game, seat, key, played.dice) > 0) {
        played.history = betting->history;
    }
    review_add(review, &played, cache);
}
