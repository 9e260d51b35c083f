/* Puts a game's events into words. */
#pragma once

#include "client/duel/bluff_text.h"
#include "client/duel/results.h"
#include "client/duel/round_keys.h"
#include "client/saved/recent_games.h"

/* How a seat's moves are told. */
enum voice {
    VOICE_NEWS,    /* "Player 2 wagers $5.00" */
    VOICE_ANSWERS, /* as the question and its answer, with its hidden dice if they are known */
};

/* Starts zeroed, but for the voices, the names, and the keys. */
struct narrator {
    enum voice voices[SEATS];
    bool typed[SEATS];     /* the seat's next move is already on the screen */
    struct duel_game game; /* as far as it has been told */
    int64_t last_wagers[SEATS];
    bool has_wagered[SEATS];
    bool voted_to_stop;
    bool holds_review; /* until it is asked for, or it would push the last round off the screen */
    bool is_rematch;   /* so the rules and the players need no introduction */
    struct seat_names *names;      /* which it fills in as players sit down */
    struct fair_value keys[SEATS]; /* the latest of a seat that is played here */
    struct round_keys saved_keys;  /* and earlier ones */
    struct game_results results;
};

void narrator_ask(const struct narrator *narrator, int seat, enum ask ask, struct buffer *out);

/* The key to a seat's dice in this round of bluff, or NULL if this screen may not know them. */
const struct fair_value *narrator_key(const struct narrator *narrator, int seat);

/* Tells the next event, which has passed an audit. */
void narrator_tell(struct narrator *narrator, const struct duel_event *event, struct buffer *out);

void narrator_tell_balances(const struct narrator *narrator, struct buffer *out);

/* Fills in the rules, the opponent and the result, as the recent game's seat sees them. */
void narrator_sum_up(const struct narrator *narrator, struct recent_game *recent);

/* Frees it, and leaves it zeroed. */
void narrator_clear(struct narrator *narrator);
