/* A round of bluff in words. Each takes the game with the event already applied. */
#pragma once

#include "client/visit/seat_names.h"
#include "common/duel/rules/game.h"

/* The dice of a seat, as far as this screen may know them. */
struct known_hand {
    int count;
    int64_t dice[ROLLS];
};

void bluff_tell_rules(const struct duel_game *game, struct buffer *out);
void bluff_tell_ante(const struct duel_game *game, struct buffer *out);
void bluff_tell_deal(const struct seat_names *names, const struct duel_game *game,
                     const struct known_hand hands[SEATS], struct buffer *out);
void bluff_tell_act(const struct seat_names *names, const struct duel_game *game,
                    const struct duel_event *act, struct buffer *out);
void bluff_tell_showing(const struct seat_names *names, const struct duel_event *shown,
                        struct buffer *out);

/* What the seat to act holds, and what it may do at what cost. */
void bluff_write_question(const struct duel_game *game, const struct known_hand *hand,
                          struct buffer *out);
