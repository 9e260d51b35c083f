/* The head of an HTTP/1 request or response. Nothing here has a use for a body. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

/* Well above the cookies that other programs on the same host may have set. */
enum { HTTP_HEAD_MAX_BYTES = 32 * 1024 };

struct http_head {
    const char *method;   /* of a request, */
    struct buffer target; /* likewise */
    int status;           /* of a response */
    struct buffer fields; /* each a NUL, then "name:value" */
    bool is_http_1_0;
    bool keeps_alive;
    bool upgrades;
    size_t length;
};

enum http_head_kind { HTTP_HEAD_REQUEST, HTTP_HEAD_RESPONSE };

enum http_head_state {
    HTTP_HEAD_PARTIAL,
    HTTP_HEAD_WHOLE,
    HTTP_HEAD_MALFORMED,
    HTTP_HEAD_TOO_LARGE
};

/* Reads from the start of all that has arrived. Free the head whatever the result. */
enum http_head_state http_head_read(enum http_head_kind kind, const struct buffer *input,
                                    struct http_head *head);

/* The value of the last field of this name, or NULL. */
const char *http_head_field(const struct http_head *head, const char *name);

void http_head_free(struct http_head *head);
