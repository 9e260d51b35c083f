/* Checks a craps table's events against its rules and its formula for the dice, trusting none of
 * them but the snapshot that it starts from. */
#pragma once

#include "common/base/json_reader.h"
#include "common/craps/game/game.h"

/* Starts zeroed, but for whether it accepts scripted dice. */
struct craps_audit {
    bool accepts_scripted_dice;
    int64_t rolls_verified;
    int64_t no_rolls;
    struct craps_game game;
};

/* Reads the next event and says whether it is right, or else what is wrong with it. The first must
 * be a snapshot, which is loaded at once. */
bool craps_audit_check(struct craps_game *game, const cJSON *message, struct craps_event *event,
                       struct refusal *why);

/* Applies and counts an event that has been checked, unless its dice are scripted and may not be.
 */
bool craps_audit_accept(struct craps_audit *audit, const struct craps_event *event,
                        struct refusal *why);

/* Both of those. */
bool craps_audit_event(struct craps_audit *audit, const cJSON *message, struct craps_event *event,
                       struct refusal *why);
