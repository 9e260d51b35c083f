/* What a player knows, and how its parts change that and tell of it. */
#pragma once

#include "common/base/wire/fields.h"
#include "common/base/wire/server_messages.h"
#include "common/duel/audit/witness.h"

#define PLAYER_NO_ALARM UINT64_MAX

enum { ID_SIZE = 129 };

/* The time in milliseconds, by two clocks. */
struct instant {
    uint64_t steady;
    uint64_t wall; /* which also runs while a laptop sleeps; never 0 */
};

/* Of the games between the same two, one rematch after another, as this seat sees them. */
struct match_score {
    int64_t won;
    int64_t lost;
    int64_t gain; /* in cents */
};

/* The place that a player asks for, and then has. */
struct seat_details {
    char game[ID_SIZE];
    char token[ID_SIZE]; /* with none, it joins */
    char table[TABLE_NAME_MAX + 1];
    char name[NAME_SIZE];
    int seat;
    struct rules_list rules; /* that it accepts, and once it is seated the table's */
    int64_t ante;            /* likewise; 0 leaves it to the server */
    struct match_score score;
    bool showed_key;    /* what it last sent to open a commitment was a key, not a share */
    bool any_table;     /* it asked for a public one */
    bool table_filled;  /* the other player came */
    bool scripted_dice; /* as first announced */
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
        REPORT_EVENT, /* which has been checked */
        REPORT_NOTE,
        REPORT_CHAT,
        REPORT_AWAY,
        REPORT_BACK,
        REPORT_LOW_CLOCK,
        REPORT_WATCHERS, /* their number, and as the text some names in quotes */
        REPORT_REMATCH_OFFERED,
        REPORT_STILL_ALONE, /* a while after it opened a table */
    } kind;
    struct event event;
    int seat; /* NOBODY for a watcher's chat */
    char watcher[NAME_SIZE];
    int64_t number;
    int64_t ms_left; /* below 0 if the server did not say */
    char text[4 * CHAT_MAX_CHARACTERS + 1];
};

/* What its owner is to do, in this order. */
struct player_output {
    bool save; /* the details and the testimony, so that they outlive a crash */
    struct buffer send;
    struct buffer reports; /* of struct player_report */
};

/* Starts zeroed, but for the first group, and for the testimony of a saved seat. */
struct player {
    fair_entropy *entropy;
    struct seat_details details;
    bool watches;
    bool stays;           /* at the table once the game is over, until it leaves */
    bool joins_again;     /* if its table closes before anyone comes */
    bool server_in_doubt; /* the seat was saved under another address */
    /* The file that it was saved in, if damage to that would have gone unseen. NULL once the
     * server's events have borne it out. */
    const char *unchecked_file;

    enum player_state state;
    struct refusal why; /* once it has failed */
    struct player_output output;
    struct witness witness;
    struct clocks clocks;   /* as first announced */
    bool asks_about_loss;   /* it has come back only to hear how many events the server has */
    bool server_lost_moves; /* so it said, at the resuming now under way */
    bool acknowledged;      /* the share or key that was last sent */
    bool has_doubted;
    bool is_rematch; /* so the stakes are not stated again */
    int64_t brought;
    bool is_away[SEATS];
    bool wants_rematch[SEATS];
    struct instant now;
    bool has_heard; /* since the last tick */
    /* By the wall clock; 0 if not known. */
    uint64_t heard_at; /* the last message before any outage or catching up */
    uint64_t heard_before_question;
    /* By the steady clock. */
    uint64_t alarm;    /* when it next has something to do of its own accord */
    uint64_t asked_at; /* 0 if the question came while it was away */
    uint64_t answered_at;
    uint64_t offline_since;
};

/* The game as far as this player has seen and checked it. */
static inline const struct game *player_game(const struct player *player)
{
    return &player->witness.audit.game;
}

static inline bool player_game_is_over(const struct player *player)
{
    return player_game(player)->phase == GAME_OVER;
}

static inline bool player_is_done(const struct player *player)
{
    return player->state >= PLAYER_FINISHED;
}

static inline bool player_has_failed(const struct player *player)
{
    return player->state >= PLAYER_FAILED;
}

/* Also cancels the alarm, which belonged to the state before. */
void state_enter(struct player *player, enum player_state state);

/* Ends as PLAYER_FAILED or PLAYER_STRANDED. Whatever the reason, state_suspicion follows it. */
void state_fail(struct player *player, enum player_state end, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Extends the testimony to all that has been seen, and asks for it to be saved. */
void state_save(struct player *player);

void state_send(struct player *player, struct request request);

/* Sends the answer that no event has borne out yet, if any. One sent again never counts twice. */
void state_send_answer(struct player *player);

void state_report(struct player *player, const struct player_report *report);
void state_note(struct player *player, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Leaves the table and fails, since the server has broken the rules. Where damaged files on either
 * side would explain that, it says so instead, and keeps its seat. */
void state_accuse(struct player *player, const char *charge);

/* What to add when the server goes away: "", unless it may be dodging a roll that it knows. */
const char *state_suspicion(const struct player *player);
