/* The line between what carries bytes (TCP, or a test) and what they mean. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>
#include <stddef.h>

/* One peer's connection. None of these calls back into the service before it returns. */
struct transport {
    const struct transport_calls {
        void (*send)(struct transport *transport, const char *bytes, size_t length);
        size_t (*queued)(const struct transport *transport);
        void (*pause)(struct transport *transport, bool paused);
        /* Sends what is queued first, unless `abruptly`. May be called again. */
        void (*close)(struct transport *transport, bool abruptly);
    } * calls;
    struct peer *peer; /* in the registry; a carrier has none */
};

/* What an entrance's connections are for. `state` is what open returned. */
struct service {
    void *(*open)(void *context, struct transport *transport);
    void (*received)(void *state, const char *bytes, size_t length);
    void (*input_ended)(void *state);
    void (*drained)(void *state);           /* queued output has left, or a chore may be done */
    void (*closed)(void *state);            /* the last call: the transport is gone */
    bool (*is_occupied)(const void *state); /* if not, it gives way on a full server; may be NULL */
    /* What a peer that is not let in is told; may be NULL. */
    void (*write_refusal)(struct buffer *out, const char *reason);
};
