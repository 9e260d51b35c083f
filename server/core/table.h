/* A place where games are played, one at a time. A table that a guest opened is *lasting*: it is
 * stored, and keeps its name and its people between games. Any other gives its name up when its
 * game ends, and is gone once nobody stays to talk or to play again. */
#pragma once

#include "common/base/memory.h"
#include "server/core/chat.h"
#include "server/core/company.h"
#include "server/core/table_game.h"

enum { TABLE_GAMES_KEPT = 100 };

enum table_queue {
    QUEUE_WATCHERS,      /* until a change of watchers is announced */
    QUEUE_READINESS,     /* until those who keep others waiting lose their seats */
    QUEUE_BRIEF_ABSENCE, /* a guest's, up to KEPT_IF_WANTED_MS */
    QUEUE_LONG_ABSENCE,  /* and on to KEPT_MS */
    QUEUE_CHAT,          /* until a table that nobody is at forgets what was said */
    TABLE_QUEUES
};

/* What all tables share. */
struct table_context {
    struct game_context games;
    struct deadline_queue queues[TABLE_QUEUES];
};

struct table {
    struct table_context *context;
    struct table_sign sign;
    struct audience audience;
    struct company company;
    struct chat chat;
    struct table_game *game;  /* the one in play, or else the last; may be NULL */
    struct buffer past_games; /* their keys, the oldest first, with nothing between */
    struct terms proposal;    /* with no text if there is none */
    int64_t proposer;         /* when that person arrived */
    int64_t last_round;       /* of this game, while somebody waits; or 0 */
    char opener[OPENER_DIGITS + 1];
    int64_t version; /* goes up with each change */
    bool is_scored;  /* its game is over, and all that follows from that has been done */
    bool regroups;   /* its followers must each be looked at again */
    unsigned missed; /* the seats that its followers were told are empty, since the game ended */
    struct deadline watchers_changed;
    struct deadline readiness;

    /* The lobby's */
    struct table_listing {
        bool is_named;
        bool is_waiting;
        bool is_idle;
        int64_t listed_game;
        int64_t finished_game;
        int64_t idle_since;
        struct fair_value stored_hash;
        struct deadline chat_lapse;
        struct table_list *pending; /* which list `link` is in */
        TAILQ_ENTRY(table) link;
        TAILQ_ENTRY(table) listed;
        TAILQ_ENTRY(table) waiting;
    } listing;
};

TAILQ_HEAD(table_list, table);

/* `terms` is for the caller to free. */
bool terms_read(enum rules_id rules, const cJSON *request, struct terms *terms,
                struct refusal *why);
bool terms_equal(const struct terms *a, const struct terms *b);

/* The fields by which a message about a game gives them. Classic rules go without saying. */
void terms_write(enum rules_id rules, const char *text, struct buffer *out);

/* Copies the sign. */
struct table *table_new(struct table_context *context, const struct table_sign *sign);

/* A lasting table as it was stored, without its game; or NULL. */
struct table *table_restore(struct table_context *context, const struct table_record *record,
                            bool *clocks_ran, struct refusal *why);

/* For a table that nobody follows. */
void table_free(struct table *table);

static inline struct table *table_of_game(const struct table_game *game)
{
    return CONTAINER_OF(game->audience, struct table, audience);
}

static inline bool table_is_playing(const struct table *table)
{
    return table->game && !table->game->view.over;
}

static inline uint64_t table_now(const struct table *table)
{
    return table->context->games.settings->now();
}

/* The next to get a seat: the first in line who is present, or else the first who was a moment ago.
 * NULL if nobody is waiting. */
struct person *table_next_in_line(const struct table *table);

/* How long an away guest's seat is kept from when they went, or 0 if that is up to the game. */
int64_t table_keeps_seats_for(const struct table *table);

void table_add_past_game(struct table *table, const char *key);

/* The notice `table`, left open for what concerns its reader alone. */
void table_write_notice(const struct table *table, struct buffer *out);

void table_write_stored(const struct table *table, struct buffer *out);
