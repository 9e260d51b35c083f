/* One game at a table, whatever its rules: its seats, its clocks, and the way of its events to the
 * journal and the audience. It knows seats, and nothing of the people in them. */
#pragma once

#include "server/core/audience.h"
#include "server/core/journal.h"
#include "server/core/settings.h"
#include "server/deadline.h"
#include "server/peers/quota.h"

/* How the names begin that the server gives to tables. */
#define MADE_UP_PREFIX "table-"

/* What a table's games are played under. */
struct terms {
    enum rules_id rules;
    char *text; /* as the game's type wrote them; owned */
};

/* What a game needs to know of its table, which changes only between games. */
struct table_sign {
    char name[TABLE_NAME_MAX + 1];
    bool is_public;
    bool lasting;
    struct terms terms;
};

enum seat_clock { CLOCK_WARNING, CLOCK_TURN, CLOCK_AWAY, SEAT_CLOCKS };

/* A queue for warnings and one for turns; then for each rules, one for absences and the game's. */
enum { GAME_QUEUES = CLOCK_AWAY + RULES_COUNT * (1 + GAME_CLOCKS) };

struct table_game;

/* What all games share. */
struct game_context {
    const struct settings *settings;
    struct journal *journal;
    struct deadline_queue queues[GAME_QUEUES];
    struct buffer events; /* of the call being made */
    void *by_guest;       /* a tsearch tree of the guests' seats at tables with made-up names */
    size_t live_games;
    size_t running_games;                      /* those of them whose clocks run */
    void (*reshaped)(struct table_game *game); /* by one of its clocks; may free it */
};

struct table_seat {
    struct table_game *game;
    struct seat_row record;
    struct quota *quota; /* pays for the seat and its moves, until the game ends */
    size_t unpaid;       /* bytes stored for it before that */
    enum presence presence;
    bool presence_is_known;
    bool is_indexed;
    bool timed_out;
    struct deadline clocks[SEAT_CLOCKS];
};

struct table_game {
    struct game_context *context;
    const struct table_sign *sign;
    struct audience *audience;
    const struct game_type *type;
    void *state; /* NULL once it is over */
    struct game_view view;
    int64_t number;
    char key[GAME_KEY_DIGITS + 1];
    struct journal_cursor cursor;
    bool lost_moves;
    bool clocks_run;   /* once its players have all been present together */
    bool is_abandoned; /* it is over, and the store forgets it */
    bool is_reshaped;  /* it has begun or ended, or a seat has changed hands; the table clears it */
    struct game_clock {
        struct table_game *game;
        struct deadline deadline;
    } clocks[GAME_CLOCKS];
    struct table_seat seats[]; /* as many as its type has */
};

void game_context_init(struct game_context *context, const struct settings *settings,
                       struct journal *journal, void (*reshaped)(struct table_game *game));
void game_context_free(struct game_context *context);

/* A game with no seat taken, which the caller must see to at once. */
struct table_game *table_game_new(struct game_context *context, const struct table_sign *sign,
                                  struct audience *audience);

/* One from the store. It takes over `state`, which is NULL for a game that is over. */
struct table_game *table_game_restore(struct game_context *context, const struct table_sign *sign,
                                      struct audience *audience, const struct game_record *record,
                                      int64_t last_seq, void *state);

/* The game stays in the store. Takes NULL too. */
void table_game_free(struct table_game *game);

/* The game in which this guest has a seat, if the server made up its table's name; or NULL. */
struct table_game *table_game_of_guest(const struct game_context *context,
                                       const struct fair_value *guest_hash);

int table_game_players(const struct table_game *game);

/* Whether its player is away and could come back. */
bool table_game_misses(const struct table_game *game, int seat);

/* The notice of it. For one who is away, it has the time until the seat's first clock runs out. */
struct notice table_game_presence(const struct table_game *game, int seat, bool connected);

/* A token for the seat, in place of any other. With a guest's secret it is the same each time. */
struct fair_value table_game_issue_token(struct table_game *game, int seat,
                                         const struct fair_value *guest);

/* The rest are for a game that is not over. */

/* Fills the vacancy, which must be free. `bot` is NULL for a person. */
void table_game_seat(struct table_game *game, const char *name, const char *bot,
                     const struct fair_value *guest_hash);

/* Charges the seat to an address, unless it is charged to one already. */
void table_game_charge(struct table_game *game, int seat, struct quota *quota);

/* A move takes two steps, so that its reply can go ahead of its events. */
bool table_game_try_move(struct table_game *game, int seat, const cJSON *request,
                         struct refusal *why);
void table_game_finish_move(struct table_game *game, int seat);

/* Does nothing if the seat has gone already. */
void table_game_leave(struct table_game *game, int seat, bool timed_out);

/* Holds the seat of a player who is away, or closes a game that nobody would wait at. */
void table_game_set_presence(struct table_game *game, int seat, enum presence presence);

/* Ends and forgets a game in which play has not begun. */
void table_game_abandon(struct table_game *game);

/* Starts the clocks of one that was restored. */
void table_game_reopen(struct table_game *game, bool clocks_run);
