#include "common/duel/bot/level.h"

#include <strings.h>

const char *const bot_level_names[BOT_LEVEL_COUNT] = {
    [BOT_NORMAL] = "normal", [BOT_EASY] = "easy", [BOT_PERFECT] = "perfect"};

/* A habit goes by its own dice alone. It raises from one total up, and facing a raise folds under
 * another; each is given for one die and for two. */
struct habit {
    double share; /* of the decisions. The rest are the equilibrium's */
    int bets_from[ROLLS];
    int raises_from[ROLLS];
    int calls_from[ROLLS];
};

static const struct habit habits[BOT_LEVEL_COUNT] = {
    /* Honest and curious: it bets good dice only, and pays to see yours with almost any. */
    [BOT_EASY] = {.share = 0.9, .bets_from = {5, 9}, .raises_from = {6, 11}, .calls_from = {1, 4}},
    /* A bully: it bets with anything, and backs down unless its dice are good. */
    [BOT_NORMAL] = {.share = 0.2,
                    .bets_from = {1, 2},
                    .raises_from = {6, 11},
                    .calls_from = {4, 8}},
};

bool bot_level_parse(const char *text, enum bot_level *level, struct refusal *why)
{
    for (int i = 0; i < BOT_LEVEL_COUNT; i++) {
        if (strcasecmp(text, bot_level_names[i]) == 0) {
            *level = (enum bot_level)i;
            return true;
        }
    }
    return REFUSE(why, REFUSAL_BAD_REQUEST, "\"%.40s\" is not a level: say easy, normal or perfect",
                  text);
}

static enum action act_from_habit(const struct habit *habit, const struct betting *betting,
                                  int total)
{
    unsigned allowed = betting_actions(betting);
    bool faces_raise = allowed >> ACTION_FOLD & 1;
    int roll = betting->roll - 1;
    if (allowed >> ACTION_RAISE & 1 &&
        total >= (faces_raise ? habit->raises_from : habit->bets_from)[roll]) {
        return ACTION_RAISE;
    }
    return faces_raise && total < habit->calls_from[roll] ? ACTION_FOLD : ACTION_CALL;
}

void bot_level_chances(enum bot_level level, const struct betting *betting, int total,
                       struct solver_cache *cache, double chances[ACTION_COUNT])
{
    const struct habit *habit = &habits[level];
    const struct policy *policy = solver_equilibrium(cache, betting->ante, betting->cap);
    const struct mix *mix = &policy->mixes[tree_find(&policy->tree, betting->history)->position];
    for (int action = 0; action < ACTION_COUNT; action++) {
        chances[action] = (1 - habit->share) * mix->chance[action].of[total - 1];
    }
    chances[act_from_habit(habit, betting, total)] += habit->share;
}
