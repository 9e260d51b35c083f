#include "server/web/framing.h"

#include "common/base/memory.h"
#include "common/base/web/websocket.h"
#include "server/peers/registry.h"

#include <stdlib.h>

struct framing {
    struct transport inner; /* what the service is given */
    struct transport *outer;
    struct websocket *websocket;
    const struct service *service;
    void *state; /* the service's, or NULL once the WebSocket is closed */
    bool service_paused;
    bool pongs_waiting; /* the service knows nothing of pings, so they need a brake of their own */
};

static struct framing *framing_of(const struct transport *inner)
{
    return CONTAINER_OF(inner, struct framing, inner);
}

static void send_frames(struct framing *framing, struct buffer *frames)
{
    if (frames->length > 0) {
        framing->outer->calls->send(framing->outer, frames->bytes, frames->length);
    }
    buffer_free(frames);
}

static void send_lines(struct transport *inner, const char *bytes, size_t length)
{
    struct buffer frames = {0};
    websocket_write(framing_of(inner)->websocket, bytes, length, &frames);
    send_frames(framing_of(inner), &frames);
}

static size_t bytes_queued(const struct transport *inner)
{
    const struct transport *outer = framing_of(inner)->outer;
    return outer->calls->queued(outer);
}

static void pause_input(struct transport *inner, bool paused)
{
    struct framing *framing = framing_of(inner);
    framing->service_paused = paused;
    framing->outer->calls->pause(framing->outer, paused || framing->pongs_waiting);
}

static void close_websocket(struct transport *inner, bool abruptly)
{
    struct framing *framing = framing_of(inner);
    if (!abruptly) {
        struct buffer frames = {0};
        websocket_end(framing->websocket, &frames);
        send_frames(framing, &frames);
    }
    framing->outer->calls->close(framing->outer, abruptly);
}

static void *on_open(void *context, struct transport *outer)
{
    static const struct transport_calls calls = {send_lines, bytes_queued, pause_input,
                                                 close_websocket};
    const struct framed_service *framed = context;
    struct framing *framing = memory_zeroed(1, sizeof *framing);
    *framing = (struct framing){.inner = {&calls, outer->peer},
                                .outer = outer,
                                .websocket = websocket_new(WEBSOCKET_SERVER),
                                .service = framed->service};
    framing->state = framing->service->open(framed->context, &framing->inner);
    return framing;
}

static void end_service(struct framing *framing)
{
    if (framing->state) {
        framing->service->closed(framing->state);
        framing->state = NULL;
    }
}

/* A WebSocket is never half open, and half a message is none. */
static void on_input_ended(void *state)
{
    struct framing *framing = state;
    end_service(framing);
    framing->outer->calls->close(framing->outer, false);
}

static void on_received(void *state, const char *bytes, size_t length)
{
    struct framing *framing = state;
    struct buffer lines = {0};
    struct buffer frames = {0};
    enum websocket_state outcome =
        websocket_read(framing->websocket, bytes, length, &lines, &frames);
    bool answered = frames.length > 0;
    send_frames(framing, &frames);
    if (lines.length > 0) {
        framing->service->received(framing->state, lines.bytes, lines.length);
    }
    buffer_free(&lines);
    if (outcome == WEBSOCKET_BROKEN) {
        peer_log_drop(framing->outer->peer, "It sent something other than WebSocket text");
    }
    if (outcome != WEBSOCKET_OPEN) {
        on_input_ended(framing);
    } else if (answered && bytes_queued(&framing->inner) > 0) {
        framing->pongs_waiting = true;
        pause_input(&framing->inner, framing->service_paused);
    }
}

static void on_drained(void *state)
{
    struct framing *framing = state;
    if (framing->pongs_waiting && bytes_queued(&framing->inner) == 0) {
        framing->pongs_waiting = false;
        pause_input(&framing->inner, framing->service_paused);
    }
    if (framing->state) {
        framing->service->drained(framing->state);
    }
}

static void on_closed(void *state)
{
    struct framing *framing = state;
    end_service(framing);
    websocket_free(framing->websocket);
    free(framing);
}

static bool is_occupied(const void *state)
{
    const struct framing *framing = state;
    return framing->state && framing->service->is_occupied &&
           framing->service->is_occupied(framing->state);
}

const struct service framing_service = {
    .open = on_open,
    .received = on_received,
    .input_ended = on_input_ended,
    .drained = on_drained,
    .closed = on_closed,
    .is_occupied = is_occupied,
};
