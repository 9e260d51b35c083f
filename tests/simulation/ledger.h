/* Everything that the server has told anyone, to which it is held ever after. */
#pragma once

#include "common/base/wire/lines.h"
#include "common/duel/audit/audit.h"
#include "server/store/store.h"

struct told_seat {
    struct fair_value token; /* empty until someone is told it */
    int64_t revealed_at; /* the last roll whose share was acknowledged, by ledger_opening_number */
    int64_t reveals_sent_at; /* likewise, the last that was sent, */
    int reveals_sent;        /* and how many times */
};

struct told_event {
    char *line;
    struct duel_game after;
};

struct told_game {
    char key[GAME_KEY_DIGITS + 1]; /* empty if only a watcher has heard of it */
    char table[TABLE_NAME_MAX + 1];
    struct told_seat seats[SEATS];
    struct duel_audit audit;
    struct told_event *events;
    int64_t brought;
    int64_t folded_at[SEATS];
    bool had_fold;
    bool closed; /* the store was seen to hold its end, or to have rightly forgotten it */
    LIST_ENTRY(told_game) link;
};

/* Starts zeroed. */
struct ledger {
    LIST_HEAD(, told_game) games; /* the newest first */
    int64_t full_games;
};

/* Each finds a game, or adds it. */
struct told_game *ledger_game(struct ledger *ledger, const char *key);
struct told_game *ledger_game_starting(struct ledger *ledger, const char *first_line);

void ledger_add_seat(struct ledger *ledger, struct told_game *game, int seat, const char *token);

/* Whether anyone has been told that it has two players. */
bool ledger_is_full(const struct told_game *game);

/* The game as it stood after an event that has been told, or before any for 0. */
const struct duel_game *ledger_view(const struct told_game *game, int64_t seq);

/* The line that was told as this event, or NULL. */
const char *ledger_line(const struct told_game *game, int64_t seq);

/* The line must be what others were told as event `seq`, or else follow from the game so far. */
void ledger_tell(struct told_game *game, int64_t seq, struct line line);
void ledger_tell_event(struct told_game *game, const struct duel_event *event);

/* Counts from 1 the times at which commitments may be opened: for each roll, then for neither. */
int64_t ledger_opening_number(int64_t round, int64_t roll);

/* The store must hold all that was told. Returns whether it has the game. */
bool ledger_check_store(struct told_game *game, struct store *store);

void ledger_free(struct ledger *ledger);
