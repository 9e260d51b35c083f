/* Checks a game's events against its rules and their formula for the dice, trusting none of them.
 */
#pragma once

#include "common/duel/rules/game.h"

struct duel_audit {
    struct duel_game game;
    bool accepts_scripted_dice;
    int64_t rolls_verified;
};

/* Applies the event if it is right. Otherwise says what is wrong with it. */
bool duel_audit_event(struct duel_audit *audit, const struct duel_event *event,
                      struct refusal *why);
