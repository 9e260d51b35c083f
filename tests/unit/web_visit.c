#include "tests/unit/web_visit.h"

#include "common/base/memory.h"
#include "server/server_log.h"

static uint64_t clock_ms;

static uint64_t now(void)
{
    return clock_ms;
}

static struct web_visit *visit_of(const struct transport *carrier)
{
    return CONTAINER_OF(carrier, struct web_visit, carrier);
}

static void send_bytes(struct transport *carrier, const char *bytes, size_t length)
{
    buffer_append(&visit_of(carrier)->sent, bytes, length);
    visit_of(carrier)->unread += length;
}

static size_t bytes_queued(const struct transport *carrier)
{
    return visit_of(carrier)->unread;
}

static void pause_input(struct transport *carrier, bool paused)
{
    visit_of(carrier)->paused = paused;
}

static void close_carrier(struct transport *carrier, bool abruptly)
{
    visit_of(carrier)->closed = true;
    visit_of(carrier)->aborted = abruptly;
}

static void *open_echo(void *context, struct transport *transport)
{
    struct web_visit *visit = context;
    visit->echo = transport;
    return visit;
}

static void echo(void *state, const char *bytes, size_t length)
{
    struct web_visit *visit = state;
    buffer_append(&visit->lines, bytes, length);
    if (memchr(bytes, '\n', length)) {
        peer_heard(&visit->peer);
        visit->echo->calls->send(visit->echo, bytes, length);
    }
}

static void ignore(void *state)
{
    (void)state;
}

void web_visit_begin(struct web_visit *visit)
{
    static const struct transport_calls calls = {send_bytes, bytes_queued, pause_input,
                                                 close_carrier};
    static const struct service echo_service = {
        .open = open_echo, .received = echo, .drained = ignore, .closed = ignore};
    static const struct web_config web = {.has_public_url = true,
                                          .public_url = {true, {"example.org", 443}, "/dice"}};
    *visit = (struct web_visit){.carrier.calls = &calls};
    server_log_silence();
    registry_init(&visit->registry, (struct registry_limits){.peers = 1, .queued_bytes = SIZE_MAX},
                  now);
    site_init(&visit->site, (struct framed_service){&echo_service, visit}, &web);
    const struct entrance entrance = {&visit->registry, &http_service, &visit->site.handler,
                                      &in6addr_loopback, 1};
    peer_open(&visit->peer, &entrance, &visit->carrier, in6addr_loopback);
}

void web_visit_read_all(struct web_visit *visit)
{
    while (visit->unread > 0) {
        visit->unread = 0;
        peer_drained(&visit->peer);
    }
}

void web_visit_pass_time(struct web_visit *visit, uint64_t milliseconds)
{
    clock_ms += milliseconds;
    registry_run_clocks(&visit->registry);
}

void web_visit_end(struct web_visit *visit)
{
    peer_closed(&visit->peer);
    registry_close(&visit->registry);
    buffer_free(&visit->sent);
    buffer_free(&visit->lines);
}
