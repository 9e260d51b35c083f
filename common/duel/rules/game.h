/* A game under any rules, as a state machine over its public events. The server's referee, the
 * client's checks and every screen run on these same functions. */
#pragma once

#include "common/duel/rules/rules.h"

const struct rules *game_rules(const struct game *game);

/* The ante of a table that is opened with this wish, which may be 0. */
int64_t game_ante(enum rules_id rules, int64_t wanted);

/* What the game is waiting for from this seat. */
enum ask game_asks(const struct game *game, int seat);

/* Whether a player may make this move now. Fills in what the rules decide of it, and its seq. */
bool game_allows(const struct game *game, struct event *move, struct refusal *why);

/* The event that the rules call for next, or false if it is up to a player. What chance decides is
 * left blank. */
bool game_due(const struct game *game, struct event *event);

/* Takes in an event that is allowed or due. */
void game_apply(struct game *game, const struct event *event);

/* The move by which a seat answers what it is asked. `decision` is cents, an `enum action`, or for
 * a vote whether to go on; an ante or an opening takes none. `secret` is the player's own, and must
 * be kept between moves. */
struct event game_answer(const struct game *game, int seat, int64_t decision,
                         struct fair_value *secret, fair_entropy *entropy);

/* False if either balance is 0, else decided by the two votes. */
bool play_again(const int64_t balances[SEATS], const bool votes[SEATS]);
