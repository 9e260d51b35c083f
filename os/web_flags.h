/* The flags that describe a web port, which dice-server and "dice host" share. */
#pragma once

#include "common/base/options.h"
#include "os/url.h"

#include <netinet/in.h>

/* Beside --web, whose help each program words for itself. */
/* clang-format off */
#define WEB_FLAGS \
    {"--tls-cert", "FILE", "encrypt the web port with this certificate"}, \
    {"--tls-key", "FILE", "the certificate's private key"}, \
    {"--public-url", "URL", "the web port as others reach it, through a proxy or a tunnel"}, \
    {"--trusted-proxy", "ADDRESS", "believe this peer's X-Forwarded-For; may be repeated"}
/* clang-format on */

struct web_config {
    struct address address;
    const char *certificate; /* NULL for plain HTTP */
    const char *key;
    bool has_public_url;
    struct url public_url;
    struct in6_addr proxies[ARGUMENTS_MAX];
    size_t proxy_count;
};

/* `usual_address` stands for a missing --web. If that is NULL too, the other flags are refused. */
bool web_flags_read(const struct arguments *arguments, const char *usual_address,
                    struct web_config *web, struct refusal *why);
