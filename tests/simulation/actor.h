/* One connection's side of the protocol: it knows what each request deserves, and checks every line
 * that it is sent. */
#pragma once

#include "common/base/wire/requests.h"
#include "tests/simulation/cable.h"
#include "tests/simulation/ledger.h"

enum { ACTOR_MAX_UNANSWERED = 8 };

struct sent_request {
    struct request request;
    struct duel_event move; /* for REQUEST_MOVE and REQUEST_LEAVE */
    struct told_game *game; /* that a resume or a history names */
    int seat;               /* that a resume names; NOBODY if its token is wrong */
    bool must_be_found;
    bool garbled;
};

struct actor {
    struct cable cable;
    struct ledger *ledger;
    struct sent_request unanswered[ACTOR_MAX_UNANSWERED];
    int64_t sent;
    int64_t answered;
    bool following;
    struct told_game *game; /* a watcher learns it from the first event */
    int64_t seq;
    int seat;
    bool replaced;
};

void actor_connect(struct actor *actor, struct host *host, struct ledger *ledger);

/* Does nothing if too many requests are unanswered. */
void actor_send(struct actor *actor, struct sent_request sent);

/* Whether it follows a game that, as far as it has heard, goes on. */
bool actor_is_at_table(const struct actor *actor);

bool actor_is_seated(const struct actor *actor);

/* For a moment when nothing is on its way anywhere: the actor must be owed nothing. */
void actor_check_served(const struct actor *actor, const struct core *core);

/* For a connection that the core has closed: it must have had cause. */
void actor_check_closed(const struct actor *actor);
