/* The server's side of a craps table: the game, and what only the server knows. It decides when
 * bets close and what the dice show. Its events are neither numbered nor applied yet. */
#pragma once

#include "common/craps/game/game.h"

enum craps_clock { CRAPS_CLOCK_BETS, CRAPS_CLOCK_COMMITS, CRAPS_CLOCK_SHARES, CRAPS_CLOCK_COUNT };

enum { CRAPS_BETS_MS = 20000, CRAPS_COMMITS_MS = 2000, CRAPS_SHARES_MS = 3000 };

struct craps_referee {
    struct craps_game game;
    unsigned present;
    unsigned sharing;     /* those of them who offer shares */
    bool time_is_up;      /* for what is being asked */
    bool is_void;         /* a restart has lost the commitments */
    int64_t clock_starts; /* of the clock for bets */
    bool clock_runs;
    struct fair_value secret;
    struct fair_value commits[MAX_SEATS];
    struct fair_value shares[MAX_SEATS];
};

/* Takes a `commit` or a `reveal`, which make no event of their own. */
bool craps_referee_take_share(struct craps_referee *referee, int seat,
                              const struct craps_move *move, struct refusal *why);

/* The next event that nobody need be waited for. Ask only when craps_game_due has none. */
bool craps_referee_next(struct craps_referee *referee, const struct chance *chance,
                        struct craps_event *event);

/* 0 if the clock is stopped, and otherwise a value that changes whenever it starts afresh. */
int64_t craps_referee_clock(const struct craps_referee *referee, enum craps_clock clock);

/* The seat that a newcomer gets: a free one, a rival's, or that of one who is away with no bet. */
int craps_referee_vacancy(const struct craps_referee *referee);

/* Who may start a match: of those present, whoever came first. */
int craps_referee_starter(const struct craps_referee *referee);
