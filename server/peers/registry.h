/* Every connection, whatever carries it, and the limits on them all: who is let in, how long one
 * may say nothing, how much of a turn it may take, and how much output may wait. It stands between
 * a carrier and a service:
 *
 *     carrier (TCP, or a test)  --peer_received-->  peer  --received-->  service
 *                               <--send-----------        <--send------
 */
#pragma once

#include "server/peers/chores.h"
#include "server/peers/drop_log.h"
#include "server/peers/quota.h"
#include "server/transport.h"

enum {
    /* For all peers together. Past it, those whose output has waited longest are dropped. */
    REGISTRY_MAX_QUEUED_BYTES = 256 * 1024 * 1024,
    /* On a full server, a peer with nothing going on gives way after this much quiet. */
    PEER_GIVE_WAY_MS = 3000,
    PEER_FIRST_REQUEST_MS = 60000,
    PEER_NEXT_REQUEST_MS = 3000,
    PEER_CLOSE_MS = 60000,
};

/* What a peer can be on the clock for. */
enum peer_wait {
    PEER_WAIT_FIRST_REQUEST,
    PEER_WAIT_NEXT_REQUEST, /* of a browser that is fetching files; it then is closed in peace */
    PEER_WAIT_CLOSE,        /* to take the last output and hang up */
    PEER_WAIT_COUNT
};

struct registry_limits {
    size_t peers;
    size_t queued_bytes;
    struct quota_limits per_address;
};

struct registry {
    struct registry_limits limits;
    uint64_t (*now)(void);
    TAILQ_HEAD(, peer) all;      /* the longest quiet first */
    TAILQ_HEAD(, peer) backlogs; /* those with output queued, the longest waiting first */
    struct quotas quotas;
    struct chores chores;
    struct deadline_queue waits[PEER_WAIT_COUNT];
    struct drop_log drops;
    size_t count; /* less those that are dropped and not yet closed */
    size_t queued_bytes;
    uint64_t turned_away;
    uint64_t idle_since; /* when the last peer closed */
};

/* A way in, and what it leads to. */
struct entrance {
    struct registry *registry;
    const struct service *service;
    void *context;
    const struct in6_addr *proxies; /* counted only as whom they say that they speak for */
    size_t proxy_count;
};

/* Part of its carrier. */
struct peer {
    struct transport transport; /* what the service is given */
    struct transport *carrier;
    struct registry *registry;
    const struct service *service;
    void *state; /* the service's, or NULL if the peer was turned away */
    struct in6_addr address;
    const struct in6_addr *proxy; /* its own address, if it speaks for others */
    struct quota *quota;          /* NULL if the address is not counted */
    struct deadline deadline;
    struct chore chore;
    uint64_t quiet_since;
    size_t queued_bytes;
    bool closing;
    bool dropped;
    TAILQ_ENTRY(peer) link;
    TAILQ_ENTRY(peer) backlog_link;
};

void registry_init(struct registry *registry, struct registry_limits limits, uint64_t (*now)(void));

/* Drops every peer. Their carriers still have to call peer_closed. */
void registry_close(struct registry *registry);

uint64_t registry_next_deadline(const struct registry *registry);
void registry_run_clocks(struct registry *registry);

/* For a carrier. Opening may close it again at once; peer_closed is its last call in any case. */
void peer_open(struct peer *peer, const struct entrance *entrance, struct transport *carrier,
               struct in6_addr address);
void peer_received(struct peer *peer, const char *bytes, size_t length);
void peer_input_ended(struct peer *peer);
void peer_drained(struct peer *peer);
void peer_closed(struct peer *peer);

/* A whole request has arrived, which stops the clock. */
void peer_heard(struct peer *peer);

/* Asked before each chore. If not, the service is called again as `drained` when it may. */
bool peer_may_work(struct peer *peer, enum chore_line line);

void peer_await(struct peer *peer, enum peer_wait wait);

/* Counts a proxy's connection against the client that it names. False if that one has its fill. */
bool peer_forward(struct peer *peer, struct in6_addr address);

/* Another service takes over. The old one gets no further call. */
void peer_hand_over(struct peer *peer, const struct service *service, void *context);

/* For a service that is about to close a peer against its will. `reason` is a literal. */
void peer_log_drop(struct peer *peer, const char *reason);

/* Logs, and closes abruptly. May be called again. */
void peer_drop(struct peer *peer, const char *reason);
