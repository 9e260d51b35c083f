#include "server/peers/registry.h"

#include "common/base/memory.h"

static struct peer *peer_of(struct deadline *deadline)
{
    return CONTAINER_OF(deadline, struct peer, deadline);
}

/* A backlog keeps its place in the line until it is set to 0. */
static void set_queued(struct peer *peer, size_t bytes)
{
    struct registry *registry = peer->registry;
    if (peer->queued_bytes == 0 && bytes > 0) {
        TAILQ_INSERT_TAIL(&registry->backlogs, peer, backlog_link);
    } else if (peer->queued_bytes > 0 && bytes == 0) {
        TAILQ_REMOVE(&registry->backlogs, peer, backlog_link);
    }
    registry->queued_bytes += bytes - peer->queued_bytes;
    peer->queued_bytes = bytes;
}

static void stop_counting(struct peer *peer)
{
    if (!peer->dropped) {
        peer->dropped = peer->closing = true;
        peer->registry->count--;
        deadline_clear(&peer->deadline);
        chore_cancel(&peer->chore);
        set_queued(peer, 0);
    }
}

static void close_peer(struct transport *transport, bool abruptly)
{
    struct peer *peer = transport->peer;
    if (peer->dropped || (peer->closing && !abruptly)) {
        return;
    }
    if (abruptly) {
        stop_counting(peer);
    } else {
        peer_await(peer, PEER_WAIT_CLOSE);
        peer->closing = true;
    }
    peer->carrier->calls->close(peer->carrier, abruptly);
}

void peer_log_drop(struct peer *peer, const char *reason)
{
    drop_log_add(&peer->registry->drops, &peer->address, reason, peer->registry->now());
}

void peer_drop(struct peer *peer, const char *reason)
{
    if (!peer->dropped) {
        peer_log_drop(peer, reason);
        close_peer(&peer->transport, true);
    }
}

static void count_queued(struct peer *peer)
{
    set_queued(peer, peer->dropped ? 0 : peer->carrier->calls->queued(peer->carrier));
}

/* The largest backlog may be one big answer on its way to a good reader. The oldest is a hoard. */
static void send_to_peer(struct transport *transport, const char *bytes, size_t length)
{
    struct peer *peer = transport->peer;
    struct registry *registry = peer->registry;
    if (peer->closing) {
        return;
    }
    peer->carrier->calls->send(peer->carrier, bytes, length);
    count_queued(peer);
    while (registry->queued_bytes > registry->limits.queued_bytes) {
        peer_drop(TAILQ_FIRST(&registry->backlogs), "It hoards output that it does not read");
    }
}

static size_t queued_for_peer(const struct transport *transport)
{
    const struct transport *carrier = transport->peer->carrier;
    return carrier->calls->queued(carrier);
}

static void pause_peer(struct transport *transport, bool paused)
{
    struct peer *peer = transport->peer;
    if (!peer->closing) {
        peer->carrier->calls->pause(peer->carrier, paused);
    }
}

static void end_quiet(struct peer *peer)
{
    peer->quiet_since = peer->registry->now();
    TAILQ_REMOVE(&peer->registry->all, peer, link);
    TAILQ_INSERT_TAIL(&peer->registry->all, peer, link);
}

static bool make_room(struct registry *registry)
{
    for (struct peer *quiet; registry->count > registry->limits.peers &&
                             (quiet = TAILQ_FIRST(&registry->all)) &&
                             quiet->quiet_since + PEER_GIVE_WAY_MS <= registry->now();) {
        end_quiet(quiet); /* so that the next search does not start with it again */
        if (!quiet->dropped &&
            !(quiet->service->is_occupied && quiet->service->is_occupied(quiet->state))) {
            peer_drop(quiet, "It was idle, and gave way on a full server");
        }
    }
    return registry->count <= registry->limits.peers;
}

static void turn_away(struct peer *peer, const char *reason)
{
    if (peer->service->write_refusal) {
        struct buffer refusal = {0};
        peer->service->write_refusal(&refusal, reason);
        peer->carrier->calls->send(peer->carrier, refusal.bytes, refusal.length);
        buffer_free(&refusal);
    }
    peer->registry->turned_away++;
    peer_drop(peer, reason);
}

bool peer_forward(struct peer *peer, struct in6_addr address)
{
    quota_give_back(peer->quota, HELD_CONNECTIONS);
    peer->address = address;
    if (!quotas_admit(&peer->registry->quotas, &address, &peer->quota)) {
        turn_away(peer, "Your address has too many connections open");
    }
    return !peer->dropped;
}

static const struct in6_addr *find_proxy(const struct entrance *entrance,
                                         const struct in6_addr *address)
{
    for (size_t i = 0; i < entrance->proxy_count; i++) {
        if (memcmp(&entrance->proxies[i], address, sizeof *address) == 0) {
            return &entrance->proxies[i];
        }
    }
    return NULL;
}

void peer_hand_over(struct peer *peer, const struct service *service, void *context)
{
    peer_await(peer, PEER_WAIT_FIRST_REQUEST);
    peer->service = service;
    peer->state = service->open(context, &peer->transport);
}

static void resume_service(struct chore *chore)
{
    struct peer *peer = CONTAINER_OF(chore, struct peer, chore);
    peer->service->drained(peer->state);
}

bool peer_may_work(struct peer *peer, enum chore_line line)
{
    return !peer->dropped && chores_admit(&peer->registry->chores, &peer->chore, line);
}

void peer_open(struct peer *peer, const struct entrance *entrance, struct transport *carrier,
               struct in6_addr address)
{
    static const struct transport_calls calls = {send_to_peer, queued_for_peer, pause_peer,
                                                 close_peer};
    struct registry *registry = entrance->registry;
    *peer = (struct peer){.transport = {&calls, peer},
                          .carrier = carrier,
                          .registry = registry,
                          .service = entrance->service,
                          .address = address,
                          .chore.resume = resume_service,
                          .quiet_since = registry->now(),
                          .proxy = find_proxy(entrance, &address)};
    TAILQ_INSERT_TAIL(&registry->all, peer, link);
    registry->count++;
    if (!peer->proxy && !peer_forward(peer, address)) {
        return;
    }
    if (make_room(registry)) {
        peer_hand_over(peer, entrance->service, entrance->context);
    } else {
        turn_away(peer, "The server has too many connections open");
    }
}

void peer_received(struct peer *peer, const char *bytes, size_t length)
{
    if (!peer->closing) {
        peer->service->received(peer->state, bytes, length);
    }
}

void peer_input_ended(struct peer *peer)
{
    if (!peer->closing) {
        peer->service->input_ended(peer->state);
    }
}

void peer_drained(struct peer *peer)
{
    set_queued(peer, 0); /* it reads, and so goes to the back of the line */
    count_queued(peer);
    if (!peer->dropped) {
        peer->service->drained(peer->state);
    }
}

void peer_closed(struct peer *peer)
{
    struct registry *registry = peer->registry;
    stop_counting(peer);
    if (peer->state) {
        peer->service->closed(peer->state);
    }
    quota_give_back(peer->quota, HELD_CONNECTIONS);
    TAILQ_REMOVE(&registry->all, peer, link);
    registry->idle_since = registry->now();
}

void peer_heard(struct peer *peer)
{
    if (!peer->closing) {
        deadline_clear(&peer->deadline);
        end_quiet(peer);
    }
}

void peer_await(struct peer *peer, enum peer_wait wait)
{
    if (!peer->closing) {
        deadline_set(&peer->deadline, &peer->registry->waits[wait], peer->registry->now());
    }
}

static void on_no_first_request(struct deadline *deadline)
{
    peer_drop(peer_of(deadline), "It finished no request in time");
}

/* A browser can take minutes to notice that an idle connection is half closed. */
static void on_no_next_request(struct deadline *deadline)
{
    struct peer *peer = peer_of(deadline);
    if (peer->chore.line) {
        peer_await(peer, PEER_WAIT_NEXT_REQUEST); /* it is the server that is slow */
    } else {
        close_peer(&peer->transport, peer->queued_bytes == 0);
    }
}

static void on_no_close(struct deadline *deadline)
{
    peer_drop(peer_of(deadline), "It did not hang up in time");
}

void registry_init(struct registry *registry, struct registry_limits limits, uint64_t (*now)(void))
{
    *registry = (struct registry){.limits = limits, .now = now, .idle_since = now()};
    quotas_init(&registry->quotas, limits.per_address, now);
    chores_init(&registry->chores);
    TAILQ_INIT(&registry->all);
    TAILQ_INIT(&registry->backlogs);
    struct deadline_queue *waits = registry->waits;
    deadline_queue_init(&waits[PEER_WAIT_FIRST_REQUEST], PEER_FIRST_REQUEST_MS,
                        on_no_first_request);
    deadline_queue_init(&waits[PEER_WAIT_NEXT_REQUEST], PEER_NEXT_REQUEST_MS, on_no_next_request);
    deadline_queue_init(&waits[PEER_WAIT_CLOSE], PEER_CLOSE_MS, on_no_close);
}

void registry_close(struct registry *registry)
{
    struct peer *peer;
    TAILQ_FOREACH (peer, &registry->all, link) {
        close_peer(&peer->transport, true);
    }
    drop_log_flush(&registry->drops);
    quotas_close(&registry->quotas);
}

uint64_t registry_next_deadline(const struct registry *registry)
{
    uint64_t next = chores_are_waiting(&registry->chores) ? 0 : drop_log_deadline(&registry->drops);
    for (int i = 0; i < PEER_WAIT_COUNT; i++) {
        next = deadline_earlier(next, deadline_queue_next(&registry->waits[i]));
    }
    return next;
}

void registry_run_clocks(struct registry *registry)
{
    uint64_t now = registry->now();
    if (drop_log_deadline(&registry->drops) <= now) {
        drop_log_flush(&registry->drops);
    }
    for (int i = 0; i < PEER_WAIT_COUNT; i++) {
        deadline_queue_run(&registry->waits[i], now);
    }
}
