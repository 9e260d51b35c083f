/* Where a page of a replay stopped, in a form that the client hands back for the next page. The
 * server then neither remembers the evening nor plays it again from its start. It is sealed with a
 * key of this process's own, so nobody can read or alter it, or use it for another request. */
#pragma once

#include "common/base/buffer.h"

#include <cJSON.h>
#include <stdbool.h>
#include <stdint.h>

/* A hash of all in a request that decides the evening. */
struct bookmark_subject {
    unsigned char hash[32];
};

struct bookmark_subject bookmark_subject_of(const cJSON *request, uint64_t seed);

/* Writes the `bookmark` field. */
void bookmark_write(struct buffer *out, const struct bookmark_subject *subject, const void *place,
                    size_t size);

/* False unless this process wrote the text, for this subject and size. */
bool bookmark_read(const char *text, const struct bookmark_subject *subject, void *place,
                   size_t size);
