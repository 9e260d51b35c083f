/* One run of the client at one table: the seats that it holds, and the screen that they share. */
#pragma once

#include "client/net/server_choice.h"
#include "client/visit/client_seat.h"
#include "client/visit/seat_names.h"

/* The second is for "dice local" and "dice play --bot". */
enum { VISIT_SEATS = 2 };

/* Starts zeroed, but for the first group. */
struct visit {
    struct server_choice server;
    struct client_seat seats[VISIT_SEATS];
    int seat_count;
    const struct arguments *arguments; /* that it was begun with; NULL for a seat that is resumed */

    struct roster roster; /* as it was last told */
    uint64_t ready_by;    /* for its `ms_left`, or 0 */

    struct buffer earlier_chat; /* held until the game so far has been told */

    /* Of the game on the screen */
    int64_t games_shown;
    const struct client_game *game;
    void *screen; /* its own */
    char game_id[ID_SIZE];
    struct seat_names names;
    bool told_gone[MAX_SEATS];     /* by the game itself, so that it is no news afterwards */
    uint64_t turn_ends[MAX_SEATS]; /* once the server has warned of it, else 0 */
    bool was_left_alone;           /* after it, at a table that does not last */
    bool was_offered_rematch;      /* these two by a server that does not tell of the roster */
    bool asked_for_rematch;

    struct client_seat *asking; /* whose question is open */
    uint64_t typed_at;          /* the last line, or the start */
    uint64_t leave_by;          /* once the user wants to go: when to stop waiting for the server */
    uint64_t warned_at;         /* a host, of what leaving would cut off */
    bool question_lapsed;       /* the last one, and nothing has been typed since */
    bool owes_invitation;       /* once all else that comes on arrival has been said */
    bool was_chatting; /* at the last prompt that was no question, and no line has ended since */
    bool terms_mentioned;
    bool hung_up;
    bool help_mentioned;
    bool had_watchers; /* when that was last said */
    bool is_muted;
};

/* Whether one person at a terminal plays one seat, and so gets more than a transcript. */
bool visit_is_personal(const struct visit *visit);

/* Whom the keyboard speaks for just now. */
struct client_seat *visit_speaker(struct visit *visit);

/* Calls a person back who may be in another window, since they have not typed for a while. */
void visit_call(const struct visit *visit);

/* The client goes on until the server has said what came of it. */
void visit_leave(struct visit *visit);

/* A player that has failed, or NULL. */
const struct player *visit_failure(const struct visit *visit);

bool visit_is_over(const struct visit *visit);
