/* All that the server knows of a game. A game is pure: chance and the passing of time are given to
 * it, and it answers with events, one line of JSON each, whose `seq` counts from 1 without a gap.
 * The server stores them, and only then sends them to everyone at the table. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/fair.h"
#include "common/base/json_reader.h"
#include "common/base/wire/vocabulary.h"

enum { GAME_CLOCKS = 4, TERMS_SIZE = 1024 };

/* What a game is lent for one call. */
struct game_call {
    const struct chance *chance;
    struct buffer *events; /* to append to */

    /* Whether the mover's address may still add to the disk. Ask where stopping costs no money. */
    bool (*may_store)(const struct game_call *call, struct refusal *why);
};

enum presence { PRESENCE_AWAY, PRESENCE_HERE, PRESENCE_SHARING /* joined with `shares` */ };

struct seat_view {
    const char *name; /* "" for none; it lasts until the next call */
    const char *bot;  /* as it was given to `seat`, or NULL */
    bool taken;       /* once this turns false, the seat is scored and its token is void */
    bool is_bot;
    bool gone;    /* its player has left, though the seat is not free yet */
    bool asked;   /* the server's turn clock runs, and ends in `leave` */
    bool spared;  /* its player may be away for longer, since it is another who is waited for */
    bool won;     /* like `gain`, read when the game ends or the seat has just become free */
    int64_t gain; /* in cents */
};

/* The server reads this after every call, and acts on what has changed. */
struct game_view {
    int64_t seq;
    int64_t round;    /* 0 until play has begun */
    int64_t question; /* when this changes, the turn clock starts again for all who are asked */
    bool over;
    const char *ending; /* why it is over, for the log; may be NULL */

    /* The seq of the latest event that gives the whole state, or 0 for none. A newcomer is sent the
     * events from that one on, and a restart replays only those. */
    int64_t snapshot;

    /* The seat that a newcomer would get, or NOBODY. If it is taken, `leave` must free it at once.
     * A new game's seats fill from 0 upwards. */
    int vacancy;

    /* 0 stops a clock, and any other new value starts it afresh. */
    int64_t clocks[GAME_CLOCKS];
    struct seat_view seats[MAX_SEATS];
};

struct game_type {
    int seats;

    /* With fewer, no clock runs, only a guest's seat is held, and a game that ends is forgotten. */
    int fewest_players;

    uint64_t away_ms; /* how long a seat is held; 0 for the server's --reconnect-timeout */
    uint64_t clock_ms[GAME_CLOCKS];

    /* Writes the terms that a request asks for, with their defaults, as the members of an object
     * that has been begun: `"ante":100`. Equal terms give equal text, shorter than TERMS_SIZE. The
     * server keeps it, and puts it into the messages that describe a table. */
    bool (*read_terms)(enum rules_id rules, const cJSON *request, struct buffer *terms,
                       struct refusal *why);

    /* Whether there is a bot of this name, for the `bot` of a `join`. */
    bool (*check_bot)(const char *bot, struct refusal *why);

    /* Whether a request is a well-formed move, whoever sends it. One that is another game's is
     * REFUSAL_UNKNOWN_TYPE, here and from `move`. */
    bool (*check_move)(const cJSON *request, struct refusal *why);

    /* An empty game, or NULL if the terms, given as an object, are not such as read_terms writes.
     */
    void *(*open)(enum rules_id rules, const cJSON *terms);
    void (*close)(void *game);

    /* `view` starts zeroed. */
    void (*describe)(const void *game, struct game_view *view);

    /* Fills the vacancy, with a bot if `bot` is not NULL. A person counts as away until told. */
    void (*seat)(void *game, const char *name, const char *bot, const struct game_call *call);

    /* Plays the move and all that follows from it; or changes nothing, and returns false. */
    bool (*move)(void *game, int seat, const cJSON *request, const struct game_call *call,
                 struct refusal *why);

    /* For a seat that is taken, and either not gone or the vacancy. */
    void (*leave)(void *game, int seat, bool timed_out, const struct game_call *call);

    /* These three are stored only if they make an event. The last two may be NULL. */
    void (*set_presence)(void *game, int seat, enum presence presence,
                         const struct game_call *call);
    void (*clock_ran_out)(void *game, int clock, const struct game_call *call);
    void (*restarted)(void *game, const struct game_call *call); /* everyone is away */

    /* Appends what a restart needs and no event shows. It is stored with every move. */
    void (*write_secrets)(const void *game, struct buffer *out);

    /* Rebuild a game that was just opened: each stored event, from the first or from a snapshot,
     * then the last secrets unless it is over. Both refuse what does not follow from the rules.
     * They may run on the store's thread. */
    bool (*replay)(void *game, const cJSON *event, struct refusal *why);
    bool (*read_secrets)(void *game, const char *text, struct refusal *why);
};
