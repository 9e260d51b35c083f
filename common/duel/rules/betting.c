#include "common/duel/rules/betting.h"

#include <string.h>

enum { MOST_RAISES = 2, ANTES_PER_RAISE_PER_DIE = 2 };

static int64_t capped(const struct betting *betting, int64_t cents)
{
    return cents < betting->cap ? cents : betting->cap;
}

static void record(struct betting *betting, char letter)
{
    betting->history[strlen(betting->history)] = letter;
}

struct betting betting_start(int64_t ante, int64_t cap, int first)
{
    struct betting betting = {.ante = ante, .cap = cap, .first = first, .folder = NOBODY};
    betting.put_in[0] = betting.put_in[1] = capped(&betting, ante);
    return betting;
}

void betting_deal(struct betting *betting)
{
    if (betting->roll++ > 0) {
        record(betting, '/');
    }
    betting->step = 1;
    betting->raises = 0;
    betting->open = betting->put_in[0] < betting->cap;
}

int betting_actor(const struct betting *betting)
{
    return betting->step % 2 ? betting->first : other_seat(betting->first);
}

static int64_t to_match(const struct betting *betting)
{
    return betting->put_in[other_seat(betting_actor(betting))];
}

unsigned betting_actions(const struct betting *betting)
{
    bool may_fold = betting->raises > 0;
    bool may_raise = betting->raises < MOST_RAISES && to_match(betting) < betting->cap;
    return 1U << ACTION_CALL | (unsigned)may_fold << ACTION_FOLD |
           (unsigned)may_raise << ACTION_RAISE;
}

int64_t betting_cost(const struct betting *betting, enum action action)
{
    if (action == ACTION_FOLD) {
        return 0;
    }
    int64_t raise =
        action == ACTION_RAISE ? betting->ante * ANTES_PER_RAISE_PER_DIE * betting->roll : 0;
    return capped(betting, to_match(betting) + raise) - betting->put_in[betting_actor(betting)];
}

void betting_act(struct betting *betting, enum action action)
{
    int actor = betting_actor(betting);
    betting->put_in[actor] += betting_cost(betting, action);
    betting->folder = action == ACTION_FOLD ? actor : NOBODY;
    betting->raises += action == ACTION_RAISE;
    betting->open = action == ACTION_RAISE || betting->step == 1;
    betting->step++;
    record(betting, action_names[action][0]);
}
