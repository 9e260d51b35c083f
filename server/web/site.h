/* What the web port serves at each path: the page, a table's QR code, and the WebSocket. */
#pragma once

#include "os/web_flags.h"
#include "server/web/framing.h"
#include "server/web/http.h"

struct site {
    struct http_handler handler;  /* the context for http_service */
    struct framed_service game;   /* what /ws leads to */
    const struct url *public_url; /* or NULL */
    bool secure;
    bool is_private; /* on loopback, with no sign that others are meant to reach it */
};

/* `web` has the address as it was bound, and must last. */
void site_init(struct site *site, struct framed_service game, const struct web_config *web);
