/* The files of web/, which embed.sh builds into the server. */
#pragma once

#include <stddef.h>

struct page_bytes {
    const unsigned char *bytes; /* with a NUL after them */
    size_t length;
};

struct page_file {
    const char *path; /* "/index.html" */
    struct page_bytes plain;
    struct page_bytes gzipped;
};

/* A checksum of them all. */
extern const char page_version[];

/* Ends with {0}. */
extern const struct page_file page_files[];
