/* Whole games through the referee, on seeded chance. */
#pragma once

#include "common/duel/bot/bot.h"
#include "common/duel/rules/referee.h"

struct match {
    struct duel_referee referee;
    struct fair_value secrets[SEATS];
    struct bot bots[SEATS];
    /* Overrules a seat's bot, if it is set, on wagers and acts. */
    int64_t (*decide[SEATS])(const struct match *match, int seat);
};

extern struct solver_cache match_cache;

void match_entropy(void *bytes, size_t size);

/* With both seated, and the money brought. */
struct match match_start(enum rules_id rules, int64_t ante, int64_t first, int64_t second);

void match_take(struct match *match, struct duel_event move);

/* Plays on to the next `settled`. False if the game ends first. */
bool match_play_round(struct match *match, struct duel_event *settled);
