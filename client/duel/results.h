/* How a game's rounds came out, kept as they are settled and told in several ways. */
#pragma once

#include "client/duel/pictures.h"
#include "common/duel/bot/review.h"

/* Starts zeroed. */
struct game_results {
    enum rules_id rules;
    int64_t brought[SEATS];
    struct buffer rounds; /* of struct round_result */
    struct review reviews[SEATS];
};

/* The equilibria that this process has worked out, for its reviews and its bot alike. */
struct solver_cache *results_solver_cache(void);

/* `keys` has NULL for a seat whose hidden dice are not known. */
void results_add(struct game_results *results, const struct seat_names *names,
                 const struct duel_game *game, const struct duel_event *settled,
                 const struct fair_value *const keys[SEATS]);

void results_tell_last_round(const struct game_results *results, const struct seat_names *names,
                             struct buffer *out);

/* A line for each of the last few rounds. */
void results_list_rounds(const struct game_results *results, const struct seat_names *names,
                         struct buffer *out);

/* On a terminal a summary, and after bluff a review. */
void results_tell_game(const struct game_results *results, const struct seat_names *names,
                       struct buffer *out);

void results_free(struct game_results *results);
