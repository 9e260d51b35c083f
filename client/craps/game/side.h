/* A player's side of a craps table: the witness, between the player and the screen. Pure. */
#pragma once

#include "client/player/player.h"
#include "common/craps/game/witness.h"

/* An event that has been checked, as it is reported. */
struct craps_news {
    struct craps_event event;
    struct craps_state state; /* after it */
    bool is_told;             /* or else it only brings a newcomer up to date */
    bool is_live;
};

static inline struct craps_witness *craps_side(const struct player *player)
{
    return player->side;
}

/* Sends a move, unless the rules forbid it. */
bool craps_side_move(struct player *player, const struct craps_move *move, struct refusal *why);

/* For struct client_game. */
void craps_side_begin(struct player *player);
int64_t craps_side_reconnect(struct player *player);
void craps_side_take_event(struct player *player, const cJSON *message);
bool craps_side_take_reply(struct player *player, const cJSON *message);
void craps_side_go_on(struct player *player);
void craps_side_tick(struct player *player, bool alarm);
struct game_progress craps_side_progress(const struct player *player);
const char *craps_side_suspicion(const struct player *player);
void craps_side_vouch(struct player *player);
void craps_side_write(const struct player *player, struct buffer *out);
bool craps_side_read(struct player *player, const cJSON *seat, int64_t format, struct refusal *why);
