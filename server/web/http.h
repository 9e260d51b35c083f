/* Serves GET and HEAD requests in order, as fast as the peer reads the answers. */
#pragma once

#include "common/base/web/http_head.h"
#include "server/transport.h"

struct http_response {
    int status;
    const char *type;     /* NULL for plain text */
    struct buffer fields; /* further lines of the head, each with its CRLF */
    struct buffer body;
    const struct service *next_service; /* with status 101: takes the connection over */
    void *next_context;
    const char *drop_reason; /* a literal, if the peer is to be closed and logged */
};

/* Part of whatever it answers for. */
struct http_handler {
    /* `path` has no query. The response comes zeroed, but for status 200. */
    void (*answer)(struct http_handler *handler, const struct http_head *request, const char *path,
                   struct http_response *response);
};

/* Its context is a struct http_handler. */
extern const struct service http_service;

/* A response that is one sentence. */
void http_say(struct http_response *response, int status, const char *sentence);

/* A whole response that is one sentence, and the last on its connection. */
void http_write_last_words(struct buffer *out, int status, const char *sentence);
