/* One player, or watcher, at one table, in any game: what it knows, and how that is changed and
 * told of. It has no socket, clock or file. dialogue.h tells it what happens, and each call leaves
 * what to save, send and show for player_take_output. */
#pragma once

#include "client/game.h"
#include "client/player/roster.h"
#include "common/base/wire/server_messages.h"

#define PLAYER_NO_ALARM UINT64_MAX

enum { ID_SIZE = 129, CHAT_LINES_REMEMBERED = 64 /* more than a server keeps */ };

/* A shorter clock draws a warning, and one that is not announced is taken to be this long. */
enum { PLAYER_SHORTEST_USUAL_MS = 10000 };

/* The time in milliseconds, by two clocks. */
struct instant {
    uint64_t steady;
    uint64_t wall; /* which also runs while a laptop sleeps; never 0 */
};

/* The place that a player asks for, and then has. */
struct seat_details {
    char game[ID_SIZE];  /* "" if it follows none, or watches on a server that does not say */
    char token[ID_SIZE]; /* "" unless it plays that game */
    char table[TABLE_NAME_MAX + 1];
    char name[NAME_SIZE];
    int seat;
    struct rules_list rules;  /* that it accepts, and once it is seated the table's */
    struct table_terms terms; /* likewise, for the first of those rules */
    bool takes_any_terms;     /* at a table that is there: its own are only for one that it opens */
    struct fair_value guest;  /* who it is at this table, if it has been asked to say */
    bool any_table;           /* it asked for a public one */
    bool table_filled;        /* the game had players enough to begin */
    bool stands;              /* it has asked to give up its seat in this game, and stay to watch */
    bool scripted_dice;       /* as first announced */
};

enum player_state {
    PLAYER_NEW,            /* has never been connected */
    PLAYER_ENTERING,       /* has asked to join, resume or watch */
    PLAYER_CATCHING_UP,    /* on what happened while it was away */
    PLAYER_MISSING_EVENTS, /* should have caught up, but has seen further before */
    PLAYER_LIVE,
    PLAYER_OFFLINE, /* wants its connection closed, and another from the alarm on */
    /* The ends */
    PLAYER_FINISHED, /* saw the game end, and does not stay */
    PLAYER_LEFT,
    PLAYER_FAILED,
    PLAYER_STRANDED, /* failed, but the seat may still be there to resume */
};

/* Something to show. */
struct player_report {
    enum report_kind {
        REPORT_SEATED, /* again, if it had to join again */
        REPORT_REMATCHED,
        REPORT_EVENT,  /* which has been checked */
        REPORT_ROSTER, /* with the roster in place of an event */
        REPORT_NOTE,
        REPORT_CHAT,
        REPORT_AWAY,
        REPORT_BACK,
        REPORT_LOW_CLOCK,
        REPORT_WATCHERS, /* their number, and as the text some names in quotes */
        REPORT_REMATCH_OFFERED,
        REPORT_STILL_ALONE, /* a while after it opened a table */
    } kind;
    size_t event_size;    /* that follows it among the reports */
    int seat;             /* NOBODY for a watcher's chat */
    char name[NAME_SIZE]; /* of whoever chats, if the server says */
    bool is_own;          /* that chat */
    bool is_earlier;      /* than the player's arrival */
    int64_t number;
    int64_t ms_left; /* below 0 if the server did not say */
    char text[4 * CHAT_MAX_CHARACTERS + 1];
};

/* What its owner is to do, in this order. */
struct player_output {
    bool save;       /* the details and the game's side, so that they outlive a crash */
    bool save_guest; /* who it is, and at which table */
    struct buffer send;
    struct buffer reports; /* of struct player_report */
};

/* Starts zeroed, but for the first group. player_choose_game comes before any other call. */
struct player {
    fair_entropy *entropy;
    struct seat_details details;
    bool watches;         /* for a guest, only the game that it now follows */
    bool stays;           /* at the table once the game is over, until it leaves */
    bool joins_again;     /* if its table closes before anyone comes */
    bool server_in_doubt; /* the seat was saved under another address */
    /* The file that it was saved in, if damage to that would have gone unseen. NULL once the
     * server's events have borne it out. */
    const char *unchecked_file;

    enum player_state state;
    struct refusal why;    /* once it has failed */
    struct refusal charge; /* once it has accused the server */
    struct player_output output;
    const struct client_game *game;
    void *side; /* the game's own */
    bool leaving;
    struct clocks clocks;   /* as first announced */
    bool asks_about_loss;   /* it has come back only to hear how many events the server has */
    bool server_lost_moves; /* so it said, at the resuming now under way */
    bool joins_anew;        /* since its table closed before anyone came */
    bool brings_again;      /* what it brought to that one, which had the same stakes */
    bool is_rematch;        /* so the stakes are not stated again */

    bool is_guest;    /* the server knows it by its secret, and tells it of the table */
    bool has_arrived; /* as a guest, and so comes back as it was */
    bool proposes;    /* its wish, once it has seen that the table has other terms */
    struct table_terms wish;
    enum request_type asked_by; /* for its place */
    bool has_errand; /* which is sent again over a new connection, until it is answered */
    struct request errand;
    struct table_terms errand_terms;
    bool has_seat;   /* at the table, whatever the game */
    bool has_roster; /* has been told of it over this connection */
    int64_t chat_lines[CHAT_LINES_REMEMBERED];
    size_t chat_count;

    struct instant now;
    bool has_heard; /* since the last tick */
    /* By the wall clock; 0 if not known. */
    uint64_t heard_at; /* the last message before any outage or catching up */
    /* By the steady clock. */
    uint64_t alarm; /* when it next has something to do of its own accord */
    uint64_t offline_since;
};

static inline struct game_progress player_progress(const struct player *player)
{
    return player->game->progress(player);
}

static inline bool player_game_is_over(const struct player *player)
{
    return player_progress(player).is_over;
}

static inline bool player_is_between_games(const struct player *player)
{
    return player_game_is_over(player) ||
           (player->is_guest && player->has_arrived && !player->details.game[0]);
}

/* NOBODY for a watcher. */
static inline int player_seat(const struct player *player)
{
    return player->watches ? NOBODY : player->details.seat;
}

static inline bool player_is_done(const struct player *player)
{
    return player->state >= PLAYER_FINISHED;
}

static inline bool player_has_failed(const struct player *player)
{
    return player->state >= PLAYER_FAILED;
}

/* Keeps its side if it has this game already. */
void player_choose_game(struct player *player, const struct client_game *game);
void player_free(struct player *player);

/* Whether what was saved is still worth keeping. */
bool player_may_resume(const struct player *player);

/* The buffers are the caller's to free. */
struct player_output player_take_output(struct player *player);

/* Takes the first of some reports, and its event if it has one. False if there is none. */
bool player_take_report(struct buffer *reports, struct player_report *report, struct buffer *event);

/* Also cancels the alarm, which belonged to the state before. */
void player_enter(struct player *player, enum player_state state);

/* Ends as PLAYER_FAILED or PLAYER_STRANDED. Whatever the reason, the game's suspicion follows it.
 */
void player_fail(struct player *player, enum player_state end, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Extends the testimony to all that has been seen, and asks for it to be saved. */
void player_save(struct player *player);

void player_send(struct player *player, struct request request);

void player_report(struct player *player, const struct player_report *report);
void player_report_event(struct player *player, const void *event, size_t size);
void player_note(struct player *player, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Leaves the table and fails, since the server has broken the rules. Where damaged files on either
 * side would explain that, it says so instead, and keeps its seat. */
void player_accuse(struct player *player, const char *charge);
