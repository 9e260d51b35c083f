/* A player's side of a game for two: it checks every event, and opens its commitments. Pure, as the
 * player is. */
#pragma once

#include "client/player/player.h"
#include "common/duel/audit/witness.h"
#include "common/duel/bot/bot.h"

struct duel_side {
    struct bot bot; /* that plays this seat, if one does */
    struct duel_witness witness;
    bool showed_key;   /* what it last sent to open a commitment was a key, not a share */
    bool acknowledged; /* and the server has replied to it */
    bool has_doubted;
    uint64_t heard_before_question; /* by the wall clock; 0 if not known */
    uint64_t asked_at; /* by the steady one; 0 if the question came while it was away */
    uint64_t answered_at;
};

static inline struct duel_side *side_of(const struct player *player)
{
    return player->side;
}

/* The game as far as this player has seen and checked it. */
static inline const struct duel_game *side_game(const struct player *player)
{
    return &side_of(player)->witness.audit.game;
}

/* What it needs a decision on now. */
enum ask side_asked(const struct player *player);

/* Gives that decision, as for duel_answer. */
void side_answer(struct player *player, int64_t decision, struct instant now);

/* For struct client_game. */
void side_begin(struct player *player);
int64_t side_reconnect(struct player *player);
void side_take_event(struct player *player, const cJSON *message);
bool side_take_reply(struct player *player, const cJSON *message);
void side_go_on(struct player *player);
void side_tick(struct player *player, bool alarm);
struct game_progress side_progress(const struct player *player);
const char *side_suspicion(const struct player *player);
void side_vouch(struct player *player);
void side_write(const struct player *player, struct buffer *out);
bool side_read(struct player *player, const cJSON *seat, int64_t format, struct refusal *why);
