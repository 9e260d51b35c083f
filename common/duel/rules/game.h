/* A game under any rules, as a state machine over its public events. The server's referee, the
 * client's checks and every screen run on these same functions. */
#pragma once

#include "common/duel/rules/rules.h"

const struct duel_rules *duel_rules_of(const struct duel_game *game);

/* The ante of a table that is opened with this wish, which may be 0. */
int64_t duel_ante(enum rules_id rules, int64_t wanted);

/* What the game is waiting for from this seat. */
enum ask duel_asks(const struct duel_game *game, int seat);

/* Whether a player may make this move now. Fills in what the rules decide of it, and its seq. */
bool duel_allows(const struct duel_game *game, struct duel_event *move, struct refusal *why);

/* The event that the rules call for next, or false if it is up to a player. What chance decides is
 * left blank. */
bool duel_due(const struct duel_game *game, struct duel_event *event);

/* Takes in an event that is allowed or due. */
void duel_apply(struct duel_game *game, const struct duel_event *event);

/* The move by which a seat answers what it is asked. `decision` is cents, an `enum action`, or for
 * a vote whether to go on; an ante or an opening takes none. `secret` is the player's own, and must
 * be kept between moves. */
struct duel_event duel_answer(const struct duel_game *game, int seat, int64_t decision,
                              struct fair_value *secret, fair_entropy *entropy);

/* False if either balance is 0, else decided by the two votes. */
bool play_again(const int64_t balances[SEATS], const bool votes[SEATS]);
