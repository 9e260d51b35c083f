/* Growing bytes. A zeroed buffer is empty and owns no memory; any other ends in a NUL. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

struct buffer {
    char *bytes;
    size_t length;
    size_t capacity;
};

/* Makes room for `extra` more bytes and the NUL. */
void buffer_reserve(struct buffer *buffer, size_t extra);

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t length)
{
    if (!buffer->bytes || buffer->capacity - buffer->length <= length) {
        buffer_reserve(buffer, length);
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

static inline void buffer_append_string(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* The contents as a string, never NULL. */
const char *buffer_string(const struct buffer *buffer);

/* Drops the first `length` bytes. A buffer that this empties gives its memory back. */
void buffer_consume(struct buffer *buffer, size_t length);

/* Leaves the buffer empty and usable. */
void buffer_free(struct buffer *buffer);
